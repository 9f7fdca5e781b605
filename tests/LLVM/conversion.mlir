// RUN: minir-opt --convert-to-llvm --reconcile-unrealized-casts --canonicalize --split-input-file
// EXPECTED: ours, because it computes addresses and descriptors with fewer ops
func.func private @made_in_c(memref<*xf32>) -> memref<f32> attributes {llvm.emit_c_interface}

func.func @called_from_c(%m: memref<?xf32>, %i: index) -> (f32, index) attributes {llvm.emit_c_interface} {
  %x = memref.load %m[%i] : memref<?xf32>
  %y = arith.addf %x, %x fastmath<reassoc,nnan> : f32
  %j = arith.muli %i, %i overflow<nsw> : index
  return %y, %j : f32, index
}

// -----
// What LLVM has no type for stays as it is.
func.func @left(%t: tensor<2xf32>, %x: f8E5M2) -> (tensor<2xf32>, f8E5M2) {
  %0 = arith.addf %t, %t : tensor<2xf32>
  %1 = arith.addf %x, %x : f8E5M2
  return %0, %1 : tensor<2xf32>, f8E5M2
}
