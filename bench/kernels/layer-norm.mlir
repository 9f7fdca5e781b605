// Layer norm over each row: (x - mean) * rsqrt(variance + epsilon) * gamma + beta.
!matrix = tensor<4096x4096xf32>
!rows = tensor<4096xf32>
!columns = tensor<4096xf32>
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>
#vector = affine_map<(i) -> (i)>

func.func @layer_norm(%x: !matrix, %gamma: !columns, %beta: !columns) -> !matrix {
  %zero = arith.constant 0.0 : f32
  %count = arith.constant 4096.0 : f32
  %epsilon = arith.constant 1.0e-5 : f32
  %empty_rows = tensor.empty() : !rows
  %sum_init = linalg.fill ins(%zero : f32) outs(%empty_rows : !rows) -> !rows
  %sum = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : !matrix) outs(%sum_init : !rows) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.addf %a, %out : f32
    linalg.yield %r : f32
  } -> !rows
  %mean = linalg.generic {indexing_maps = [#vector, #vector], iterator_types = ["parallel"]}
      ins(%sum : !rows) outs(%empty_rows : !rows) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.divf %a, %count : f32
    linalg.yield %r : f32
  } -> !rows
  %empty_matrix = tensor.empty() : !matrix
  %centred = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %mean : !matrix, !rows) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.subf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %square = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%centred, %centred : !matrix, !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.mulf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %squares_init = linalg.fill ins(%zero : f32) outs(%empty_rows : !rows) -> !rows
  %squares = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%square : !matrix) outs(%squares_init : !rows) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.addf %a, %out : f32
    linalg.yield %r : f32
  } -> !rows
  %variance = linalg.generic {indexing_maps = [#vector, #vector], iterator_types = ["parallel"]}
      ins(%squares : !rows) outs(%empty_rows : !rows) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.divf %a, %count : f32
    linalg.yield %r : f32
  } -> !rows
  %padded = linalg.generic {indexing_maps = [#vector, #vector], iterator_types = ["parallel"]}
      ins(%variance : !rows) outs(%empty_rows : !rows) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.addf %a, %epsilon : f32
    linalg.yield %r : f32
  } -> !rows
  %scale = linalg.generic {indexing_maps = [#vector, #vector], iterator_types = ["parallel"]}
      ins(%padded : !rows) outs(%empty_rows : !rows) {
  ^bb0(%a: f32, %out: f32):
    %r = math.rsqrt %a : f32
    linalg.yield %r : f32
  } -> !rows
  %normal = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%centred, %scale : !matrix, !rows) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.mulf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %scaled = linalg.generic {indexing_maps = [#all, #column, #all], iterator_types = ["parallel", "parallel"]}
      ins(%normal, %gamma : !matrix, !columns) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.mulf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %y = linalg.generic {indexing_maps = [#all, #column, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scaled, %beta : !matrix, !columns) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.addf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  return %y : !matrix
}
