// Each pair that is left gets one remark, and so does each reshape beside a structured op.
// RUN: minir-opt --linalg-fuse-elementwise-ops --explain --verify-diagnostics

#id = affine_map<(d0) -> (d0)>
#unary = {indexing_maps = [#id, #id], iterator_types = ["parallel"]}

func.func @several_uses(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  // expected-note @below {{the producer is this 'linalg.generic'}}
  %shared = linalg.generic #unary ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %0 = math.exp %in : f32
    linalg.yield %0 : f32
  } -> tensor<4xf32>
  // expected-remark @below {{operand #0 of 'linalg.generic' is not fused: the value has 3 uses}}
  %negated = linalg.generic #unary ins(%shared : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %0 = arith.negf %in : f32
    linalg.yield %0 : f32
  } -> tensor<4xf32>
  // expected-note @below {{another use is in this 'func.call'}}
  call @sink(%shared) : (tensor<4xf32>) -> ()
  // expected-note @below {{another use is in this 'func.return'}}
  return %shared, %negated : tensor<4xf32>, tensor<4xf32>
}
func.func private @sink(tensor<4xf32>)

func.func @fill_reduce_and_named(%x: tensor<4x8xf32>, %zero: f32, %out: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{the producer is this 'linalg.fill'}}
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<4xf32>) -> tensor<4xf32>
  // expected-remark @below {{operand #1 of 'linalg.reduce' is not fused: the value is an init of the consumer}}
  // expected-note @below {{the producer is this 'linalg.reduce'}}
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>) dimensions = [1]
  // expected-remark @below {{operand #0 of 'linalg.mul' is not fused: the producer has a reduction loop}}
  // expected-note @below {{the producer is this 'linalg.mul'}}
  %squares = linalg.mul ins(%sums, %sums : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
  // expected-remark @below {{the producer is a named op}}
  %roots = linalg.sqrt ins(%squares : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
  return %roots : tensor<4xf32>
}

func.func @reshapes(%x: tensor<2x2xf32>, %y: tensor<4xf32>, %out: tensor<2x2xf32>)
    -> (tensor<4xf32>, tensor<4xf32>) {
  // expected-remark @below {{'tensor.expand_shape' is not moved: expansion moves only a collapse_shape before an op}}
  %square = tensor.expand_shape %y [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  // expected-note @below {{it stays before this 'linalg.add'}}
  %sum = linalg.add ins(%x, %square : tensor<2x2xf32>, tensor<2x2xf32>) outs(%out : tensor<2x2xf32>) -> tensor<2x2xf32>
  // Of its two sides, this is the one that expansion could have moved it across.
  // expected-remark @below {{'tensor.collapse_shape' is not moved: the value has 2 uses}}
  %flat = tensor.collapse_shape %sum [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  // expected-note @below {{it stays before this 'linalg.exp'}}
  %powers = linalg.exp ins(%flat : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  // expected-note @below {{another use is in this 'func.return'}}
  return %flat, %powers : tensor<4xf32>, tensor<4xf32>
}
