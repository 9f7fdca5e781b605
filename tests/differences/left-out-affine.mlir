// FLAGS: --canonicalize
// MLIR: omits (s0 * 3, 8)
// minir: prints (s0 * 3, 8)
func.func @f(%x: index) -> index {
  %r = affine.min affine_map<()[a] -> (a * 3, 8)>()[%x]
  return %r : index
}

// -----

// FLAGS: --canonicalize
// MLIR: omits %1 = affine.min
// minir: prints %1 = affine.min
func.func @f(%x: index, %y: index) -> index {
  %a = affine.min affine_map<()[a] -> (8, a)>()[%x]
  %r = affine.min affine_map<()[a, b] -> (a, b)>()[%a, %y]
  return %r : index
}
