// FLAGS: --inline
// MLIR: omits call @ping
// minir: prints call @ping
func.func private @ping(%x: i32) {
  call @pong(%x) : (i32) -> ()
  return
}
func.func private @pong(%x: i32) {
  %y = arith.muli %x, %x : i32
  call @pong2(%y) : (i32) -> ()
  return
}
func.func private @pong2(%x: i32) {
  call @ping(%x) : (i32) -> ()
  return
}
func.func @main(%x: i32) {
  call @pong(%x) : (i32) -> ()
  return
}

// -----

// FLAGS: --inline
// MLIR: prints func.call
// minir: omits func.call
func.func private @half(%i: index) -> index {
  %r = affine.apply affine_map<()[s] -> (s floordiv 2)>()[%i]
  return %r : index
}
func.func @f() -> tensor<4xindex> {
  %r = tensor.generate {
  ^bb0(%i: index):
    %v = func.call @half(%i) : (index) -> index
    tensor.yield %v : index
  } : tensor<4xindex>
  return %r : tensor<4xindex>
}
