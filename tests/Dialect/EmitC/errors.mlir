// RUN: minir-opt --split-input-file --verify-diagnostics

func.func @f(%x: f32) {
  // expected-error @+1 {{operand #0 must be an integer type that C has}}
  %0 = emitc.rem %x, %x : (f32, f32) -> f32
  return
}

// -----

// expected-error @+1 {{value must be an #emitc.opaque or have the result's type}}
%0 = "emitc.constant"() <{value = 1 : i8}> : () -> i32

// -----

// expected-error @+1 {{has no operand #0}}
emitc.call_opaque "f"() {args = [0 : index]} : () -> ()

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{one result with one use}}
  %0 = emitc.expression : i32 {
    %1 = emitc.unary_minus %x : (i32) -> i32
    %2 = emitc.add %1, %1 : (i32, i32) -> i32
    emitc.yield %2 : i32
  }
  return
}

// -----

// expected-error @+1 {{for a pointer, use !emitc.ptr}}
func.func private @f(!emitc.opaque<"char *">)
