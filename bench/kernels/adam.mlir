// One step of Adam. The caller folds the bias correction into the rate.
//
//   m = 0.9 * m + 0.1 * g;  v = 0.999 * v + 0.001 * g^2;  w = w - rate * m / (sqrt(v) + epsilon)
!matrix = tensor<4096x4096xf32>
#all = affine_map<(i, j) -> (i, j)>

func.func @adam(%w: !matrix, %g: !matrix, %m: !matrix, %v: !matrix, %rate: f32) -> (!matrix, !matrix, !matrix) {
  %beta1 = arith.constant 0.9 : f32
  %rest1 = arith.constant 0.1 : f32
  %beta2 = arith.constant 0.999 : f32
  %rest2 = arith.constant 0.001 : f32
  %epsilon = arith.constant 1.0e-8 : f32
  %empty_matrix = tensor.empty() : !matrix
  %m_kept = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%m : !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.mulf %a, %beta1 : f32
    linalg.yield %r : f32
  } -> !matrix
  %m_added = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%g : !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.mulf %a, %rest1 : f32
    linalg.yield %r : f32
  } -> !matrix
  %new_m = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%m_kept, %m_added : !matrix, !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.addf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %v_kept = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%v : !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.mulf %a, %beta2 : f32
    linalg.yield %r : f32
  } -> !matrix
  %square = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%g, %g : !matrix, !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.mulf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %v_added = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%square : !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.mulf %a, %rest2 : f32
    linalg.yield %r : f32
  } -> !matrix
  %new_v = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%v_kept, %v_added : !matrix, !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.addf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %root = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%new_v : !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = math.sqrt %a : f32
    linalg.yield %r : f32
  } -> !matrix
  %divisor = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%root : !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.addf %a, %epsilon : f32
    linalg.yield %r : f32
  } -> !matrix
  %direction = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%new_m, %divisor : !matrix, !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.divf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  %step = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%direction : !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %out: f32):
    %r = arith.mulf %a, %rate : f32
    linalg.yield %r : f32
  } -> !matrix
  %new_w = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%w, %step : !matrix, !matrix) outs(%empty_matrix : !matrix) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.subf %a, %b : f32
    linalg.yield %r : f32
  } -> !matrix
  return %new_w, %new_m, %new_v : !matrix, !matrix, !matrix
}
