// RUN: minir-opt --symbol-dce --allow-unregistered-dialect
// EXPECTED: as MLIR

// Only the symbols whose names start with "dead" go.
func.func private @called()
func.func private @in_attribute()
func.func private @dead_declaration()
func.func nested @dead_nested()
func.func private @dead_ping() {
  call @dead_pong() : () -> ()
  call @dead_declaration() : () -> ()
  return
}
func.func private @dead_pong() {
  call @dead_ping() : () -> ()
  return
}
func.func @main() attributes {a.list = [{key = @in_attribute}, @library::@reached]} {
  call @called() : () -> ()
  return
}
module @library attributes {sym_visibility = "private"} {
  func.func nested @reached()
  func.func nested @dead_unreached()
}
module @dead_library attributes {sym_visibility = "private"} {
  func.func @f() {
    return
  }
}
module {
  func.func private @dead_in_unnamed()
}
