// FLAGS: --loop-invariant-code-motion
// MLIR: omits       %extracted
// minir: prints       %extracted
func.func private @use(i32)
func.func @f(%n: index, %t: tensor<?xi32>) {
  scf.for %i = %n to %n step %n {
    %r = tensor.extract %t[%n] : tensor<?xi32>
    func.call @use(%r) : (i32) -> ()
  }
  return
}

// -----

// FLAGS: --loop-invariant-code-motion
// MLIR: omits       %extracted_slice
// minir: prints       %extracted_slice
func.func private @use(tensor<2xi32>)
func.func @f(%n: index, %t: tensor<?xi32>) {
  scf.for %i = %n to %n step %n {
    %r = tensor.extract_slice %t[%n] [2] [1] : tensor<?xi32> to tensor<2xi32>
    func.call @use(%r) : (tensor<2xi32>) -> ()
  }
  return
}

// -----

// FLAGS: --loop-invariant-code-motion
// MLIR: omits       %0 = tensor.empty
// minir: prints       %0 = tensor.empty
func.func private @use(tensor<?xi32>)
func.func @f(%n: index, %size: index) {
  scf.for %i = %n to %n step %n {
    %r = tensor.empty(%size) : tensor<?xi32>
    func.call @use(%r) : (tensor<?xi32>) -> ()
  }
  return
}

// -----

// FLAGS: --loop-invariant-code-motion
// MLIR: omits       %0 = affine.apply
// minir: prints       %0 = affine.apply
func.func private @use(index)
func.func @f(%n: index, %m: index) {
  scf.for %i = %n to %n step %n {
    %r = affine.apply affine_map<()[a, b] -> (a floordiv b)>()[%m, %n]
    func.call @use(%r) : (index) -> ()
  }
  return
}
