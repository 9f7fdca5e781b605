// RUN: minir-opt --convert-func-to-llvm=use-bare-ptr-memref-call-conv --finalize-memref-to-llvm --reconcile-unrealized-casts --canonicalize
// EXPECTED: ours, because it computes addresses with fewer ops
func.func private @fill(memref<4x8xf32>)

func.func @get(%m: memref<4x8xf32> {llvm.noalias}, %i: index) -> f32 {
  call @fill(%m) : (memref<4x8xf32>) -> ()
  %x = memref.load %m[%i, %i] : memref<4x8xf32>
  return %x : f32
}
