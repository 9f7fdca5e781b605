// FLAGS: --linalg-fuse-elementwise-ops
// MLIR: says integer return type must be signless
// minir: prints dense<200>
func.func @splat_unsigned_elements() -> tensor<2x3xui8> {
  %k = arith.constant dense<200> : tensor<3xui8>
  %e = tensor.empty() : tensor<2x3xui8>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%k : tensor<3xui8>) outs(%e : tensor<2x3xui8>) {
  ^bb0(%x: ui8, %o: ui8):
    linalg.yield %x : ui8
  } -> tensor<2x3xui8>
  return %r : tensor<2x3xui8>
}
