// RUN: minir-opt --split-input-file --verify-diagnostics
// The error for an op that is written as in older tutorials names the op to write.

// expected-error @+1 {{did you mean 'func.func' or 'llvm.func'?}}
func @f()

// -----

// expected-error @+1 {{did you mean 'arith.addi'?}}
func.func @f(%a: i32) { %r = addi %a, %a : i32 return }

// -----

// expected-error @+1 {{'arith.constant'}}
func.func @f() { %r = constant 4 : i32 return }

// -----

// expected-error @+1 {{did you mean 'func.call' or 'llvm.call'?}}
func.func @f(%c: i1) { scf.if %c { call @f(%c) : (i1) -> () } return }

// -----

// expected-error @+1 {{did you mean 'arith.maximumf'?}}
func.func @f(%a: f32) { %r = arith.maxf %a, %a : f32 return }

// -----

// expected-error @+1 {{did you mean 'tensor.empty'?}}
%0 = linalg.init_tensor [4] : tensor<4xf32>

// -----

// expected-error @+1 {{did you mean 'arith.mulf'?}}
func.func @f(%a: f32) { %r = "std.mulf"(%a, %a) : (f32, f32) -> f32 return }
