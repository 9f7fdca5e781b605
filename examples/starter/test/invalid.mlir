// RUN: ring-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{the modulus must be from 2 to 2147483647}}
func.func private @trivial_ring(!ring.int<1>)

// -----

// expected-error @+1 {{must be from 0 to 6}}
%0 = ring.constant 7 : !ring.int<7>

// -----

func.func @not_in_a_ring(%x: i32) {
  // expected-error @+1 {{must be an integer modulo a number}}
  %0 = "ring.neg"(%x) : (i32) -> i32
  return
}
