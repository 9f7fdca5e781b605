// RUN: minir-opt --inline --split-input-file --allow-unregistered-dialect
// EXPECTED: ours, because MLIR inlines recursive functions, and no affine.apply into tensor.generate

// A callee of several blocks goes where blocks may go: not into a loop or a linalg body.
func.func private @clamp(%x: i32, %limit: i32) -> i32 {
  %over = arith.cmpi sgt, %x, %limit : i32
  cf.cond_br %over, ^high, ^low
^high:
  return %limit : i32
^low:
  %twice = arith.addi %x, %x : i32
  return %twice : i32
}
func.func @blocks(%x: i32, %y: i32, %t: tensor<4xi32>) -> (i32, tensor<4xi32>) {
  %a = call @clamp(%x, %y) : (i32, i32) -> i32
  %b = scf.for %i = %x to %y step %y iter_args(%s = %a) -> i32 : i32 {
    %c = func.call @clamp(%s, %i) : (i32, i32) -> i32
    scf.yield %c : i32
  }
  %m = linalg.map ins(%t : tensor<4xi32>) outs(%t : tensor<4xi32>) (%e: i32) {
    %c = func.call @clamp(%e, %b) : (i32, i32) -> i32
    linalg.yield %c : i32
  }
  return %b, %m : i32, tensor<4xi32>
}

// -----

// Ops of every dialect are inlined, into the regions of any.
func.func private @root(%m: memref<4xf32>, %t: tensor<4xf32>, %i: index) -> f32 {
  %j = affine.apply affine_map<()[s] -> (s floordiv 2)>()[%i]
  %a = memref.load %m[%j] : memref<4xf32>
  %b = tensor.extract %t[%i] : tensor<4xf32>
  %r = math.powf %a, %b : f32
  return %r : f32
}
func.func @dialects(%m: memref<4xf32>, %t: tensor<4xf32>) -> tensor<4xf32> {
  %r = tensor.generate {
  ^bb0(%i: index):
    %e = func.call @root(%m, %t, %i) : (memref<4xf32>, tensor<4xf32>, index) -> f32
    tensor.yield %e : f32
  } : tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// One reference becomes two calls, so the first must copy the callee.
func.func private @square(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}
func.func private @twice(%f: (i32) -> i32, %x: i32) -> i32 {
  %a = call_indirect %f(%x) : (i32) -> i32
  %b = call_indirect %f(%a) : (i32) -> i32
  return %b : i32
}
func.func @indirect(%x: i32) -> i32 {
  %f = constant @square : (i32) -> i32
  %r = call @twice(%f, %x) : ((i32) -> i32, i32) -> i32
  return %r : i32
}

// -----

// A cycle stays, but what it calls is inlined.
func.func private @leaf(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}
func.func private @a(%x: i32) -> i32 {
  %r = call @b(%x) : (i32) -> i32
  return %r : i32
}
func.func private @b(%x: i32) -> i32 {
  %y = call @leaf(%x) : (i32) -> i32
  %r = call @c(%y) : (i32) -> i32
  return %r : i32
}
func.func @c(%x: i32) -> i32 {
  %r = call @a(%x) : (i32) -> i32
  return %r : i32
}

// -----

// A callee with an unknown op, or marked no_inline, stays. Its own calls are still inlined.
func.func private @nothing() {
  return
}
func.func private @opaque() {
  call @nothing() : () -> ()
  "unknown.op"() : () -> ()
  return
}
func.func private @marked() attributes {no_inline} {
  call @nothing() : () -> ()
  return
}
func.func @refusals() {
  call @opaque() : () -> ()
  call @marked() : () -> ()
  return
}
