// A bias, a scale and a ReLU after a matrix product, with a reshape in the way. docs/trace.png shows its trace.
// RUN: minir-opt --linalg-fuse-elementwise-ops
// EXPECTED: as MLIR

#same = affine_map<(d0, d1) -> (d0, d1)>
#column = affine_map<(d0, d1) -> (d1)>
#flat = affine_map<(d0) -> (d0)>

func.func @layer(%x: tensor<8x16xf32>, %weights: tensor<16x4xf32>, %bias: tensor<4xf32>,
                 %scale: tensor<8x4xf32>) -> tensor<32xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<8x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<8x4xf32>) -> tensor<8x4xf32>
  %product = linalg.matmul ins(%x, %weights : tensor<8x16xf32>, tensor<16x4xf32>)
                           outs(%zeros : tensor<8x4xf32>) -> tensor<8x4xf32>
  %biased = linalg.generic {indexing_maps = [#same, #column, #same], iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<8x4xf32>, tensor<4xf32>) outs(%empty : tensor<8x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<8x4xf32>
  %scaled = linalg.generic {indexing_maps = [#same, #same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%biased, %scale : tensor<8x4xf32>, tensor<8x4xf32>) outs(%empty : tensor<8x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %times = arith.mulf %a, %b : f32
    linalg.yield %times : f32
  } -> tensor<8x4xf32>
  %flat = tensor.collapse_shape %scaled [[0, 1]] : tensor<8x4xf32> into tensor<32xf32>
  %flat_empty = tensor.empty() : tensor<32xf32>
  %relu = linalg.generic {indexing_maps = [#flat, #flat], iterator_types = ["parallel"]}
      ins(%flat : tensor<32xf32>) outs(%flat_empty : tensor<32xf32>) {
  ^bb0(%a: f32, %out: f32):
    %max = arith.maximumf %a, %zero : f32
    linalg.yield %max : f32
  } -> tensor<32xf32>
  return %relu : tensor<32xf32>
}
