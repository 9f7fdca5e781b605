// GELU as GPT-2 has it: 0.5 * x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))).
!matrix = tensor<4096x4096xf32>
#all = affine_map<(i, j) -> (i, j)>

func.func @gelu_tanh(%x: !matrix) -> !matrix {
  %cubic = arith.constant 0.044715 : f32
  %one = arith.constant 1.0 : f32
  %empty_matrix = tensor.empty() : !matrix
  %square = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %x : !matrix, !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.mulf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %cube = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%square, %x : !matrix, !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.mulf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %term = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%cube : !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.mulf %a, %cubic : f32
    linalg.yield %r : f32
  } -> !matrix
  %inner = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %term : !matrix, !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.addf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %root = arith.constant 0.797884583 : f32
  %half = arith.constant 0.5 : f32
  %u = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%inner : !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.mulf %a, %root : f32
    linalg.yield %r : f32
  } -> !matrix
  %tanh = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%u : !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = math.tanh %a fastmath<afn> : f32
    linalg.yield %r : f32
  } -> !matrix
  %gate = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%tanh : !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.addf %a, %one : f32
    linalg.yield %r : f32
  } -> !matrix
  %halved = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x : !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.mulf %a, %half : f32
    linalg.yield %r : f32
  } -> !matrix
  %y = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%halved, %gate : !matrix, !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.mulf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  return %y : !matrix
}
