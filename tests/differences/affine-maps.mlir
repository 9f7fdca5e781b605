// FLAGS: --canonicalize
// MLIR: omits floordiv
// minir: prints floordiv
func.func @f(%a: index, %b: index) -> index {
  %r = affine.apply affine_map<(d0)[s0] -> ((d0 * s0 + s0 * 2) floordiv s0)>(%a)[%b]
  return %r : index
}
