// FLAGS: --convert-scf-to-cf
// MLIR: prints index to i32
// minir: prints index to i64
func.func @f(%n: index, %a: i8, %b: i8) -> i8 {
  %r = scf.index_switch %n -> i8
  case 0 {
    scf.yield %a : i8
  }
  default {
    scf.yield %b : i8
  }
  return %r : i8
}
