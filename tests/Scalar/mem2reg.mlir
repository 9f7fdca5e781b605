// RUN: minir-opt --mem2reg --allow-unregistered-dialect
// EXPECTED: as MLIR

// %t is stored on both arms but dead at the join, and %u is read before any store.
func.func @pruned(%c: i1, %x: i32) -> (i32, f32) {
  %r = memref.alloca() : memref<i32>
  %t = memref.alloca() : memref<1xi32>
  %u = memref.alloca() : memref<f32>
  %c0 = arith.constant 0 : index
  cf.cond_br %c, ^then, ^else
^then:
  memref.store %x, %t[%c0] : memref<1xi32>
  %0 = memref.load %t[%c0] : memref<1xi32>
  memref.store %0, %r[] : memref<i32>
  cf.br ^join
^else:
  memref.store %x, %t[%c0] : memref<1xi32>
  cf.cond_br %c, ^join, ^join
^unreachable:
  %1 = memref.load %r[] : memref<i32>
  "test.use"(%1) : (i32) -> ()
  cf.br ^join
^join:
  %2 = memref.load %r[] : memref<i32>
  %3 = memref.load %u[] : memref<f32>
  return %2, %3 : i32, f32
}

func.func @two_entries(%c: i1, %x: i32) -> i32 {
  %v = memref.alloca() : memref<i32>
  memref.store %x, %v[] : memref<i32>
  cf.cond_br %c, ^left, ^right
^left:
  %0 = memref.load %v[] : memref<i32>
  %1 = arith.addi %0, %x : i32
  memref.store %1, %v[] : memref<i32>
  cf.br ^right
^right:
  %2 = memref.load %v[] : memref<i32>
  cf.switch %2 : i32, [default: ^left, 0: ^exit, 1: ^right]
^exit:
  return %2 : i32
}

func.func @through_a_pointer(%x: i32) -> i32 {
  %v = memref.alloca() : memref<i32>
  %p = memref.alloca() : memref<memref<i32>>
  memref.store %v, %p[] : memref<memref<i32>>
  %0 = memref.load %p[] : memref<memref<i32>>
  memref.store %x, %0[] : memref<i32>
  %1 = memref.load %v[] : memref<i32>
  return %1 : i32
}

llvm.func @in_llvm(%c: i1, %x: f32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %v = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %volatile = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %escapes = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store volatile %one, %volatile : i32, !llvm.ptr
  llvm.store %escapes, %escapes : !llvm.ptr, !llvm.ptr
  llvm.cond_br %c, ^then, ^join
^then:
  llvm.store %x, %v : f32, !llvm.ptr
  llvm.br ^join
^join:
  %0 = llvm.load %v : !llvm.ptr -> i32
  llvm.return %0 : i32
}
