// Programs for CompiledProgramTest.cpp, mostly on who owns a buffer. Each must give what the interpreter gives,
// without a leak.

// Results that are arguments, constants, views and each other.
// INPUT: dense<[1, 2, 3, 4]> : tensor<4xi32>
func.func @f(%a: tensor<?xi32>) -> (tensor<?xi32>, tensor<2xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?x2xi32>) {
  %k = arith.constant dense<[7, 8]> : tensor<2xi32>
  %b = arith.addi %a, %a : tensor<?xi32>
  %c2 = arith.constant 2 : index
  %v = tensor.expand_shape %b [[0, 1]] output_shape [%c2, 2] : tensor<?xi32> into tensor<?x2xi32>
  return %a, %k, %b, %b, %v : tensor<?xi32>, tensor<2xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?x2xi32>
}

// -----
// An update through a view must not reach the source, which is read later.
// INPUT: dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
func.func @f(%a: tensor<2x2xi32>) -> (tensor<4xi32>, i32, index) {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %b = arith.muli %a, %a : tensor<2x2xi32>
  %v = tensor.collapse_shape %b [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  %w = tensor.insert %nine into %v[%c0] : tensor<4xi32>
  %x = tensor.extract %b[%c0, %c0] : tensor<2x2xi32>
  %n = tensor.rank %b : tensor<2x2xi32>
  return %w, %x, %n : tensor<4xi32>, i32, index
}

// -----
// A loop swaps two tensors, drops a third, and updates one that comes from outside it on some trips only.
// INPUT: dense<[1, 2, 3]> : tensor<3xi64>
// INPUT: 5 : index
func.func @f(%a: tensor<?xi64>, %n: index) -> (tensor<?xi64>, tensor<?xi64>, tensor<?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = arith.addi %a, %a : tensor<?xi64>
  %r:3 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %b, %y = %a, %z = %b) -> (tensor<?xi64>, tensor<?xi64>, tensor<?xi64>) {
    %odd = arith.index_cast %i : index to i1
    %k = arith.index_cast %i : index to i64
    %next = scf.if %odd -> tensor<?xi64> {
      %u = tensor.insert %k into %x[%c1] : tensor<?xi64>
      scf.yield %u : tensor<?xi64>
    } else {
      scf.yield %x : tensor<?xi64>
    }
    %w = tensor.insert %k into %b[%c0] : tensor<?xi64>
    %s = arith.select %odd, %w, %y : tensor<?xi64>
    scf.yield %y, %next, %s : tensor<?xi64>, tensor<?xi64>, tensor<?xi64>
  }
  return %r#0, %r#1, %r#2 : tensor<?xi64>, tensor<?xi64>, tensor<?xi64>
}

// -----
// A tensor grows in a while loop; a switch and a region with branches choose among tensors.
// INPUT: dense<[1.5]> : tensor<1xf32>
// INPUT: 2 : index
// INPUT: false
func.func @f(%a: tensor<?xf32>, %which: index, %c: i1) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %r:2 = scf.while (%t = %a) : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
    %n = tensor.dim %t, %c0 : tensor<?xf32>
    %more = arith.cmpi slt, %n, %c6 : index
    scf.condition(%more) %t, %t : tensor<?xf32>, tensor<?xf32>
  } do {
  ^bb0(%p: tensor<?xf32>, %q: tensor<?xf32>):
    %m = arith.negf %q : tensor<?xf32>
    %j = tensor.concat dim(0) %p, %m : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %j : tensor<?xf32>
  }
  %s = scf.index_switch %which -> tensor<?xf32>
  case 1 { scf.yield %a : tensor<?xf32> }
  case 2 { scf.yield %r#1 : tensor<?xf32> }
  default { scf.yield %r#0 : tensor<?xf32> }
  %e = scf.execute_region -> tensor<?xf32> {
    %d = arith.addf %s, %s : tensor<?xf32>
    cf.cond_br %c, ^one, ^other
  ^one:
    scf.yield %d : tensor<?xf32>
  ^other:
    scf.yield %a : tensor<?xf32>
  }
  return %s, %e : tensor<?xf32>, tensor<?xf32>
}

// -----
// Branches: one tensor lives across a loop, one dies on an edge, and a block stands before its dominator.
// INPUT: dense<[1, 2]> : tensor<2xi16>
// INPUT: 3 : i8
func.func @f(%a: tensor<2xi16>, %n: i8) -> tensor<2xi16> {
  %one = arith.constant 1 : i8
  %kept = arith.addi %a, %a : tensor<2xi16>
  %spare = arith.muli %a, %a : tensor<2xi16>
  cf.br ^head(%n, %kept, %a : i8, tensor<2xi16>, tensor<2xi16>)
^body:
  %m = arith.subi %i, %one : i8
  %sum = arith.addi %x, %kept : tensor<2xi16>
  cf.br ^head(%m, %y, %sum : i8, tensor<2xi16>, tensor<2xi16>)
^head(%i: i8, %x: tensor<2xi16>, %y: tensor<2xi16>):
  cf.switch %i : i8, [default: ^body, 0: ^exit(%y : tensor<2xi16>), -1: ^exit(%spare : tensor<2xi16>)]
^exit(%r: tensor<2xi16>):
  return %r : tensor<2xi16>
^unreachable:
  return %spare : tensor<2xi16>
}

// -----
// Recursion, several results, an unused result and an indirect call.
// INPUT: dense<[1, 2]> : tensor<2xi32>
func.func private @"count down"(%t: tensor<2xi32>, %n: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %one = arith.constant 1 : i32
  %done = arith.cmpi slt, %n, %one : i32
  cf.cond_br %done, ^stop, ^go
^stop:
  return %t, %t : tensor<2xi32>, tensor<2xi32>
^go:
  %m = arith.subi %n, %one : i32
  %u = arith.addi %t, %t : tensor<2xi32>
  %r:2 = call @"count down"(%u, %m) : (tensor<2xi32>, i32) -> (tensor<2xi32>, tensor<2xi32>)
  return %r#1, %u : tensor<2xi32>, tensor<2xi32>
}
func.func private @apply(%f: (tensor<2xi32>, i32) -> (tensor<2xi32>, tensor<2xi32>), %a: tensor<2xi32>) -> tensor<2xi32> {
  %three = arith.constant 3 : i32
  %r:2 = call_indirect %f(%a, %three) : (tensor<2xi32>, i32) -> (tensor<2xi32>, tensor<2xi32>)
  return %r#0 : tensor<2xi32>
}
func.func @f(%a: tensor<2xi32>) -> tensor<2xi32> {
  %f = constant @"count down" : (tensor<2xi32>, i32) -> (tensor<2xi32>, tensor<2xi32>)
  %r = call @apply(%f, %a) : ((tensor<2xi32>, i32) -> (tensor<2xi32>, tensor<2xi32>), tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----
// The tensor ops that the random programs lack, and unranked tensors.
// INPUT: dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
// INPUT: 3 : i32
func.func @f(%a: tensor<*xf32>, %n: i32) -> (tensor<*xf32>, tensor<?x?xui32>, tensor<?x2xindex>, tensor<2x1xi32>, tensor<?xf32>) {
  %two = arith.constant 2 : i32
  %shape = tensor.from_elements %n, %two : tensor<2xi32>
  %r = tensor.reshape %a(%shape) : (tensor<*xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %bits = tensor.bitcast %r : tensor<?x?xf32> to tensor<?x?xui32>
  %rank = tensor.rank %a : tensor<*xf32>
  %g = tensor.generate %rank {
  ^bb0(%i: index, %j: index):
    %d = tensor.dim %a, %i : tensor<*xf32>
    %m = affine.min affine_map<(d0, d1) -> ((d0 - 7) floordiv 2 + d1, (d1 - 3) mod 4 - 6, (d0 - 9) ceildiv 4)>(%d, %j)
    tensor.yield %m : index
  } : tensor<?x2xindex>
  %column = tensor.from_elements %two, %n : tensor<2x1xi32>
  %step = arith.constant -1 : index
  %ranked = tensor.cast %a : tensor<*xf32> to tensor<?x3xf32>
  %row = tensor.extract_slice %ranked[1, 2] [1, %rank] [1, %step] : tensor<?x3xf32> to tensor<?xf32>
  return %a, %bits, %g, %column, %row : tensor<*xf32>, tensor<?x?xui32>, tensor<?x2xindex>, tensor<2x1xi32>, tensor<?xf32>
}

// -----
// Constants of each kind.
func.func @f() -> (tensor<3xf32>, tensor<2x2xi24>, tensor<2xi16>, tensor<2000xsi8>, tensor<0xf64>, tensor<3xi32>, tensor<2xi1>) {
  %odd = arith.constant dense<[0x7FA00001, 0xFF800000, -0.0]> : tensor<3xf32>
  %bits = arith.bitcast %odd : tensor<3xf32> to tensor<3xi32>
  %sparse = arith.constant sparse<[[0, 1], [1, 0]], [-5, 6]> : tensor<2x2xi24>
  %blob = arith.constant dense_resource<blob> : tensor<2xi16>
  %splat = arith.constant dense<-3> : tensor<2000xsi8>
  %none = arith.constant dense<> : tensor<0xf64>
  %flags = arith.constant dense<[true, false]> : tensor<2xi1>
  return %odd, %sparse, %blob, %splat, %none, %bits, %flags
      : tensor<3xf32>, tensor<2x2xi24>, tensor<2xi16>, tensor<2000xsi8>, tensor<0xf64>, tensor<3xi32>, tensor<2xi1>
}
{-# dialect_resources: { builtin: { blob: "0x020000000100FEFF" } } #-}

// -----
// Memrefs: a linalg op whose input is its init, and an alloca that outlives its region.
// INPUT: 3 : index
// INPUT: true
func.func @f(%n: index, %c: i1) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %m = memref.alloc(%n) : memref<?xi32>
  linalg.fill ins(%one : i32) outs(%m : memref<?xi32>)
  linalg.generic {indexing_maps = [affine_map<(i) -> (0)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<?xi32>) outs(%m : memref<?xi32>) {
  ^bb0(%first: i32, %x: i32):
    %y = arith.addi %first, %x : i32
    linalg.yield %y : i32
  }
  %copy = scf.if %c -> memref<?xi32> {
    %s = memref.alloca() : memref<3xi32>
    memref.copy %m, %s : memref<?xi32> to memref<3xi32>
    %d = memref.cast %s : memref<3xi32> to memref<?xi32>
    scf.yield %d : memref<?xi32>
  } else {
    scf.yield %m : memref<?xi32>
  }
  memref.store %one, %m[%c2] : memref<?xi32>
  %x = memref.load %copy[%c2] : memref<?xi32>
  %y = memref.load %m[%c0] : memref<?xi32>
  memref.dealloc %m : memref<?xi32>
  return %x, %y : i32, i32
}

// -----
// Loops on narrow types, and one whose next index would overflow.
// INPUT: -3 : i5
// INPUT: 9223372036854775807 : i64
func.func @f(%from: i5, %end: i64) -> (i5, i64) {
  %to = arith.constant 15 : i5
  %by = arith.constant 7 : i5
  %r = scf.for %i = %from to %to step %by iter_args(%x = %from) -> i5 : i5 {
    %y = arith.maxui %x, %i : i5
    %z = arith.addi %y, %i : i5
    scf.yield %z : i5
  }
  %zero = arith.constant 0 : i64
  %step = arith.constant 5000000000000000000 : i64
  %s = scf.for %i = %zero to %end step %step iter_args(%x = %end) -> i64 : i64 {
    %y = arith.addi %x, %i : i64
    scf.yield %y : i64
  }
  return %r, %s : i5, i64
}

// -----
// Softmax along an outer dimension, and a convolution of dynamic size.
// INPUT: dense<[[1.0, -2.0], [0.5, 3.0], [2.0, 2.0]]> : tensor<3x2xf64>
// INPUT: dense<[[1.0], [2.0]]> : tensor<2x1xf64>
func.func @f(%a: tensor<?x2xf64>, %k: tensor<?x?xf64>) -> (tensor<?x2xf64>, tensor<2x2xf64>) {
  %s = linalg.softmax dimension(0) ins(%a : tensor<?x2xf64>) outs(%a : tensor<?x2xf64>) -> tensor<?x2xf64>
  %init = arith.constant dense<1.0> : tensor<2x2xf64>
  %c = linalg.conv_2d ins(%s, %k : tensor<?x2xf64>, tensor<?x?xf64>) outs(%init : tensor<2x2xf64>) -> tensor<2x2xf64>
  return %s, %c : tensor<?x2xf64>, tensor<2x2xf64>
}

// -----
// Affine loops, sets and accesses, a global that is written, and the ops on indices.
// INPUT: dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : tensor<3x4xi32>
// INPUT: 7 : index
memref.global "private" constant @weights : memref<4xi32> = dense<[2, 3, 5, 7]>
memref.global "private" @cell : memref<i32> = uninitialized
func.func @f(%t: tensor<3x4xi32>, %n: index) -> (i32, i32, index) {
  %zero = arith.constant 0 : i32
  %m = bufferization.to_buffer %t read_only : tensor<3x4xi32> to memref<3x4xi32>
  %weights = memref.get_global @weights : memref<4xi32>
  %cell = memref.get_global @cell : memref<i32>
  affine.store %zero, %cell[] : memref<i32>
  affine.for %i = 0 to 3 {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<()[s0] -> (s0, 4)>()[%n] {
      %x = affine.if affine_set<(d0, d1) : ((d0 + d1) mod 2 == 0)>(%i, %j) -> i32 {
        %even = affine.load %m[%i, 3 - %j] : memref<3x4xi32>
        affine.yield %even : i32
      } else {
        %odd = affine.load %weights[%j] : memref<4xi32>
        affine.yield %odd : i32
      }
      %old = affine.load %cell[] : memref<i32>
      %new = arith.addi %old, %x : i32
      affine.store %new, %cell[] : memref<i32>
    }
  }
  %total = affine.load %cell[] : memref<i32>
  %product = affine.parallel (%j) = (0) to (4) reduce ("muli") -> i32 {
    %w = affine.load %weights[%j] : memref<4xi32>
    affine.yield %w : i32
  }
  %at:2 = affine.delinearize_index %n into (3, 4) : index, index
  %swapped = affine.linearize_index [%at#1, %at#0] by (4, 3) : index
  return %total, %product, %swapped : i32, i32, index
}

// -----
// Parallel loops, on memrefs and on tensors, and the ops of bufferization.
// INPUT: dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
func.func @f(%t: tensor<6xi32>) -> (tensor<6xi32>, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %out = bufferization.alloc_tensor() copy(%t) : tensor<6xi32>
  %squares = scf.forall (%i) = (0) to (4) step (2) shared_outs(%shared = %out) -> tensor<6xi32> {
    %pair = tensor.extract_slice %t[%i] [2] [1] : tensor<6xi32> to tensor<2xi32>
    %square = arith.muli %pair, %pair : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %shared[%i] [2] [1] : tensor<2xi32> into tensor<6xi32>
    }
  }
  %m = memref.alloc() : memref<6xi32>
  bufferization.materialize_in_destination %squares in writable %m : (tensor<6xi32>, memref<6xi32>) -> ()
  %aligned = memref.assume_alignment %m, 4 : memref<6xi32>
  %odd = memref.subview %aligned[1] [3] [2] : memref<6xi32> to memref<3xi32, strided<[2], offset: 1>>
  %sum = scf.parallel (%i) = (%c0) to (%c3) step (%c1) init (%zero) -> i32 {
    %x = memref.load %odd[%i] : memref<3xi32, strided<[2], offset: 1>>
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %c = arith.addi %a, %b : i32
      scf.reduce.return %c : i32
    }
  }
  memref.dealloc %m : memref<6xi32>
  return %squares, %sum : tensor<6xi32>, i32
}
