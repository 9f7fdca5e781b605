// RUN: minir-opt --mem2reg --explain --allow-unregistered-dialect --verify-diagnostics

func.func @f(%c: i1, %x: i32) -> i32 {
  // expected-remark @+1 {{stays in memory: it is no single value}}
  %array = memref.alloca() : memref<2xi32>
  // expected-remark @+1 {{its address escapes}}
  %escapes = memref.alloca() : memref<i32>
  // expected-note @+1 {{by this 'test.use'}}
  "test.use"(%escapes) : (memref<i32>) -> ()
  // expected-remark @+1 {{used inside a nested region}}
  %nested = memref.alloca() : memref<i32>
  scf.if %c {
    // expected-note @+1 {{by this 'memref.store'}}
    memref.store %x, %nested[] : memref<i32>
  }
  // expected-remark @+1 {{a branch cannot pass its value on}}
  %merged = memref.alloca() : memref<i32>
  // expected-note @+1 {{by this 'test.branch'}}
  "test.branch"()[^then, ^join] : () -> ()
^then:
  memref.store %x, %merged[] : memref<i32>
  cf.br ^join
^join:
  %0 = memref.load %merged[] : memref<i32>
  return %0 : i32
}
