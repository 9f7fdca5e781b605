// RUN: minir-opt --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{needs a positive step}}
  affine.for %i = 0 to 4 step -1 {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs 'min' before a bound that has several results}}
  affine.for %i = 0 to affine_map<()[n] -> (n, 4)>()[%n] {}
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{needs symbol 0 to be defined at the top level of the function}}
    affine.for %j = 0 to %i {}
  }
  return
}

// -----

func.func @f(%m: memref<4xindex>) {
  affine.for %i = 0 to 4 {
    %j = affine.load %m[%i] : memref<4xindex>
    // expected-error @+1 {{needs dimension 0 to be a symbol, an affine induction variable}}
    affine.store %i, %m[%j] : memref<4xindex>
  }
  return
}

// -----

func.func @f(%x: f32, %y: i32) {
  %r = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 {
    // expected-error @+1 {{types differ at position 0}}
    affine.yield %y : i32
  }
  return
}

// -----

func.func @f(%i: index, %x: f32) {
  // expected-error @+1 {{must have an else block if it has results}}
  %r = affine.if affine_set<(i) : (i >= 0)>(%i) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{cannot reduce values of type 'i32' with addf}}
  %r = affine.parallel (%i) = (0) to (4) reduce ("addf") -> i32 {
    affine.yield %x : i32
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{has the size 0, which is not positive}}
  %r:2 = affine.delinearize_index %i into (2, 0) : index, index
  return
}

// -----

// expected-error @+1 {{expected '>=', '<=' or '==' in a constraint}}
#set = affine_set<(i) : (i)>
