// RUN: minir-opt --convert-linalg-to-affine-loops --check-rewrites --mlir-print-local-scope
// RUN: minir-opt --convert-linalg-to-affine-loops --explain --verify-diagnostics -o /dev/null
// EXPECTED: as MLIR

func.func @matmul(%a: memref<?x3xf32>, %b: memref<3x2xf32>, %c: memref<?x2xf32>) {
  linalg.matmul ins(%a, %b : memref<?x3xf32>, memref<3x2xf32>) outs(%c : memref<?x2xf32>)
  return
}

func.func @window(%a: memref<6xi32>, %k: memref<3xi32>, %b: memref<4xi32>, %zero: i32) {
  linalg.fill ins(%zero : i32) outs(%b : memref<4xi32>)
  linalg.conv_1d ins(%a, %k : memref<6xi32>, memref<3xi32>) outs(%b : memref<4xi32>)
  return
}

func.func @iota(%a: memref<4xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%a : memref<4xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

func.func @tensors(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  // expected-remark @below {{not turned into affine loops: it works on tensors; bufferize it first}}
  %r = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
