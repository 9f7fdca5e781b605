// RUN: minir-opt
// EXPECTED: as MLIR

func.func @branches(%c: i1, %flag: i8, %x: f32) -> f32 {
  cf.assert %c, "must hold"
  cf.cond_br %c weights([1, 9]), ^choose, ^done(%x : f32)
^choose:
  cf.switch %flag : i8, [
    default: ^last,
    -1: ^done(%x : f32),
    7: ^choose
  ] {note}
^last:
  cf.switch %flag : i8, [default: ^leave]
^leave:
  cf.br ^done(%x : f32)
^done(%result: f32):
  return %result : f32
}
