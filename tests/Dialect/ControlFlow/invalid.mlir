// RUN: minir-opt --split-input-file --verify-diagnostics

func.func @f(%c: i1) {
  // expected-error @+1 {{a branch weight for each}}
  cf.cond_br %c weights([1]), ^end, ^end
^end:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{nor all zero}}
  cf.cond_br %c weights([0, 0]), ^end, ^end
^end:
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{does not fit 'i8'}}
  cf.switch %x : i8, [default: ^end, 256: ^end]
^end:
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{has 0 case values for 1 case destinations}}
  "cf.switch"(%x)[^end, ^end] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{must divide the case operands}}
  "cf.switch"(%x)[^end, ^end] <{case_operand_segments = array<i32: 9>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}
