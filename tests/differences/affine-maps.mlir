// FLAGS: --canonicalize
// MLIR: prints (s0 floordiv 2)
// minir: omits (s0 floordiv 2)
func.func @f(%a: index, %b: index) -> index {
  %r = affine.apply affine_map<(d0)[s0] -> (((d0 * s0) floordiv 2) floordiv s0)>(%a)[%b]
  return %r : index
}
