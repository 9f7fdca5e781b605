// RUN: minir-opt --split-input-file --verify-diagnostics

func.func @f(%x: f32) {
  // expected-error @+1 {{a signless integer or index}}
  scf.for %i = %x to %x step %x : f32 {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 0 yielded values but 1 results}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 1 initial values but 2 types}}
  %0:2 = scf.for %i = %n to %n step %n iter_args(%a = %n) -> (index, index) {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{expected an induction variable}}
  "scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{must have an else block}}
  %0 = scf.if %c -> i1 { scf.yield %c : i1 }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{types differ at position 0}}
  %0 = scf.execute_region -> i8 { scf.yield %c : i1 }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must have a block}}
  scf.execute_region {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{to end with 'scf.condition'}}
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{but 0 'after' arguments}}
  %0 = scf.while : () -> i1 { scf.condition(%c) %c : i1 } do { scf.yield }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{two cases for the value 1}}
  scf.index_switch %n case 1 {} case 1 {} default {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{scf.execute_region}}
  scf.yield
}
