// A bias and a GELU, y * 0.5 * (1 + erf(y / sqrt(2))) with y = x + bias, as a front end emits them: one op and
// one tensor for each step. --linalg-fuse-elementwise-ops leaves a single op.
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (j)>
#unary = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
#binary = {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
!matrix = tensor<128x768xf32>

func.func @bias_gelu(%x: !matrix, %bias: tensor<768xf32>) -> !matrix {
  %sqrt2 = arith.constant dense<1.41421356> : !matrix
  %one = arith.constant dense<1.0> : !matrix
  %half = arith.constant dense<0.5> : !matrix
  %init = tensor.empty() : !matrix
  %biases = linalg.generic {indexing_maps = [#row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%bias : tensor<768xf32>) outs(%init : !matrix) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> !matrix
  %y = linalg.generic #binary ins(%x, %biases : !matrix, !matrix) outs(%init : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.addf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %scaled = linalg.generic #binary ins(%y, %sqrt2 : !matrix, !matrix) outs(%init : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.divf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %erf = linalg.generic #unary ins(%scaled : !matrix) outs(%init : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = math.erf %a : f32
    linalg.yield %r : f32
  } -> !matrix
  %shifted = linalg.generic #binary ins(%erf, %one : !matrix, !matrix) outs(%init : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.addf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %gate = linalg.generic #binary ins(%shifted, %half : !matrix, !matrix) outs(%init : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.mulf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %gelu = linalg.generic #binary ins(%y, %gate : !matrix, !matrix) outs(%init : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.mulf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  return %gelu : !matrix
}
