// RUN: minir-opt --split-input-file --verify-diagnostics

// expected-error @+1 {{a pointer has no element type}}
llvm.func @typed(!llvm.ptr<i8>)

// -----
// expected-error @+1 {{LLVM has no values of type 'index'}}
llvm.func @field(!llvm.struct<(index)>)

// -----
// expected-error @+1 {{which LLVM does not have}}
llvm.func @argument(memref<4xf32>)

// -----
// expected-error @+1 {{one result at most}}
llvm.func @results() -> (i32, i32)

// -----
// expected-error @+1 {{its linkage must be external}}
llvm.func internal @declared()

// -----
// expected-error @+1 {{does not fit the type}}
llvm.mlir.global @short(dense<1> : tensor<3xi32>) : !llvm.array<4 x i32>

// -----
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs 'vararg'}}
  %0 = llvm.call @printf(%p) : (!llvm.ptr) -> i32
  llvm.return
}

// -----
llvm.func @f(%x: i32) {
  // expected-error @+1 {{do not fit its callee's type}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----
llvm.func @f(%x: i32) -> i64 {
  // expected-error @+1 {{must return a 'i64'}}
  llvm.return %x : i32
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{it must be the number of a field}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, f32)>
  llvm.return
}

// -----
llvm.func @f(%s: !llvm.struct<(i8)>) {
  // expected-error @+1 {{finds nothing at this position}}
  %0 = llvm.extractvalue %s[1] : !llvm.struct<(i8)>
  llvm.return
}

// -----
llvm.func @f(%x: i32) {
  // expected-error @+1 {{cannot cast 'i32' to 'i8'}}
  %0 = llvm.sext %x : i32 to i8
  llvm.return
}

// -----
llvm.func @f(%x: f32) {
  // expected-error @+1 {{expected 2 operands, got 1}}
  %0 = llvm.intr.pow(%x) : (f32) -> f32
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @+1 {{does not reference an llvm.mlir.global}}
  %0 = llvm.mlir.addressof @nothing : !llvm.ptr
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @+1 {{MLIR has it and minir does not}}
  "llvm.fence"() {ordering = 7} : () -> ()
  llvm.return
}
