// RUN: minir-opt --split-input-file --verify-diagnostics
// expected-error @+1 {{has 0 operands, but enclosing function (@f) returns 1}}
func.func @f() -> i32 { return }
// -----
// expected-error @+1 {{type of return operand 0 ('i8') doesn't match function result type ('i32')}}
func.func @f(%x: i8) -> i32 { return %x : i8 }
// -----
// expected-error @+1 {{'g' does not reference a valid function}}
func.func @f() { call @g() : () -> () return }
// -----
// expected-error @+1 {{incorrect number of results for callee}}
func.func @f() { %x = call @f() : () -> i1 return }
// -----
// expected-error @+1 {{refers to a function of type '() -> ()'}}
func.func @f() { %f = constant @f : () -> i1 return }
// -----
// expected-error @+1 {{expected non-empty function body}}
func.func @f() {}
// -----
// expected-error @+1 {{all of its arguments, or none}}
func.func private @f(%x: i1, i1)
// -----
// expected-error @+1 {{arguments may only have dialect attributes}}
func.func private @f(i1 {plain})
// -----
// expected-error @+1 {{from its signature}}
func.func private @f() attributes {sym_name = "g"}
// -----
// expected-error @+1 {{entry block must have the arguments of the signature}}
func.func @f(i1) { return }
// -----
// expected-error @+1 {{cannot have a label}}
func.func @f(%x: i1) { ^entry: return }
