// RUN: minir-opt --split-input-file --verify-diagnostics

func.func @f(%i: index) {
  // expected-error @+1 {{takes 1 dimensions and 1 symbols, but is given 2 and 0}}
  %0 = affine.apply affine_map<(d0)[s0] -> (d0)>(%i, %i)
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{exactly one result}}
  %0 = affine.apply affine_map<(d0) -> (d0, d0)>(%i)
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{at least one result}}
  %0 = affine.min affine_map<(d0) -> ()>(%i)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has 0 operands for the map's 1}}
  %0 = "affine.max"() <{map = affine_map<(d0) -> (d0)>}> : () -> index
  return
}
