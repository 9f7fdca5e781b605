// Softmax over each row: exp(x - max) / sum(exp(x - max)).
!matrix = tensor<4096x4096xf32>
!rows = tensor<4096xf32>
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

func.func @softmax(%x: !matrix) -> !matrix {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %empty_rows = tensor.empty() : !rows
  %max_init = linalg.fill ins(%lowest : f32) outs(%empty_rows : !rows) -> !rows
  %max = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : !matrix) outs(%max_init : !rows) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.maximumf %a, %out : f32
    linalg.yield %r : f32
  } -> !rows
  %empty_matrix = tensor.empty() : !matrix
  %shifted = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %max : !matrix, !rows) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.subf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %exp = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%shifted : !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = math.exp %a : f32
    linalg.yield %r : f32
  } -> !matrix
  %sum_init = linalg.fill ins(%zero : f32) outs(%empty_rows : !rows) -> !rows
  %sum = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%exp : !matrix) outs(%sum_init : !rows) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.addf %a, %out : f32
    linalg.yield %r : f32
  } -> !rows
  %y = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%exp, %sum : !matrix, !rows) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.divf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  return %y : !matrix
}
