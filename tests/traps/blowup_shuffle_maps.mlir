// Trap (compile time): 28 index scrambles in a row. The map uses i twice, so composing it naively doubles the
// expression at every step; the pass must finish quickly, fused or not.
// INPUT: dense<[1, 8, 2, 9, 3, 10, 4, 11, 5, 12, 6, 13, 7, 1, 8, 2]> : tensor<16xi32>
// INPUT: 1 : i32
// RESULT: dense<[29, 34, 38, 29, 34, 38, 29, 34, 38, 29, 34, 38, 29, 34, 38, 29]> : tensor<16xi32>
func.func @blowup_shuffle_maps(%v0: tensor<16xi32>, %s: i32) -> tensor<16xi32> {
  %e = tensor.empty() : tensor<16xi32>
  %v1 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v0 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v2 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v1 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v3 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v2 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v4 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v3 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v5 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v4 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v6 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v5 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v7 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v6 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v8 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v7 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v9 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v8 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v10 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v9 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v11 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v10 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v12 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v11 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v13 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v12 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v14 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v13 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v15 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v14 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v16 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v15 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v17 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v16 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v18 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v17 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v19 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v18 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v20 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v19 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v21 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v20 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v22 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v21 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v23 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v22 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v24 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v23 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v25 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v24 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v26 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v25 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v27 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v26 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  %v28 = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((i * 5 + i floordiv 3) mod 16)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%v27 : tensor<16xi32>) outs(%e : tensor<16xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.addi %x, %s : i32
    linalg.yield %v : i32
  } -> tensor<16xi32>
  return %v28 : tensor<16xi32>
}
