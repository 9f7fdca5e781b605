// RUN: minir-opt --allow-unregistered-dialect --canonicalize --split-input-file --verify-diagnostics
// EXPECTED: ours, because MLIR knows these ops and prints their custom forms

// Nothing is known of such an op, so it stays even though its result is unused.
func.func @kept(%m: memref<4xf32>, %i: index) {
  %v = "vector.load"(%m, %i) : (memref<4xf32>, index) -> vector<4xf32>
  "memref.alloca_scope"() ({
    "memref.alloca_scope.return"() : () -> ()
  }) : () -> ()
  return
}

// -----

func.func @misspelled(%m: memref<4xf32>) {
  // expected-error @+1 {{did you mean 'memref.dealloc'?}}
  "memref.delloc"(%m) : (memref<4xf32>) -> ()
  return
}
