// RUN: minir-opt
// RUN: minir-opt --mlir-print-op-generic
// EXPECTED: as MLIR
llvm.mlir.global internal constant @text("a\00")
llvm.mlir.global @numbers(dense<[1, 2]> : tensor<2xi32>) {alignment = 8 : i64} : !llvm.array<2 x i32>
llvm.mlir.global @elsewhere() : !llvm.array<0 x i8>
llvm.mlir.global private unnamed_addr @computed() : !llvm.struct<(i32, ptr)> {
  %0 = llvm.mlir.zero : !llvm.struct<(i32, ptr)>
  llvm.return %0 : !llvm.struct<(i32, ptr)>
}
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @types(!llvm.ptr<1> {llvm.noalias}, !llvm.struct<"a", packed (i8, array<2 x f32>, struct<()>)>) -> (i8 {llvm.signext})

llvm.func internal @memory(%p: !llvm.ptr, %i: i64) attributes {llvm.emit_c_interface} {
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %0 = llvm.call @printf(%text, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.call %p(%i) : !llvm.ptr, (i64) -> ()
  %mark = llvm.intr.stacksave : !llvm.ptr
  %1 = llvm.alloca %i x i32 {alignment = 4} : (i64) -> !llvm.ptr
  %2 = llvm.load volatile %1 {alignment = 4, nontemporal} : !llvm.ptr -> i32
  llvm.store %2, %1 : i32, !llvm.ptr
  %3 = llvm.getelementptr inbounds|nuw %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, f32)>
  "llvm.intr.memcpy"(%p, %3, %i) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.intr.stackrestore %mark : !llvm.ptr
  %4 = llvm.ptrtoint %p : !llvm.ptr to i64
  %same = llvm.icmp "eq" %p, %3 : !llvm.ptr
  llvm.intr.assume %same ["align"(%p, %i : !llvm.ptr, i64)] : i1
  llvm.unreachable
}

llvm.func @numbers_and_branches(%a: i8, %x: f32, %v: vector<2xf32>) -> f32 {
  %0 = llvm.add %a, %a overflow<nsw, nuw> : i8
  %1 = llvm.sdiv exact %0, %a : i8
  %2 = llvm.or disjoint %0, %1 : i8
  %3 = llvm.zext nneg %2 : i8 to i64
  %4 = llvm.trunc %3 overflow<nsw> : i64 to i4
  %5 = llvm.fcmp "olt" %x, %x {fastmathFlags = #llvm.fastmath<nnan, afn>} : f32
  %6 = llvm.intr.maximum(%x, %x) : (f32, f32) -> f32
  %7 = llvm.select %5, %x, %6 : i1, f32
  %8 = "llvm.intr.ctlz"(%a) <{is_zero_poison = false}> : (i8) -> i8
  %9 = llvm.intr.experimental.constrained.fptrunc %x towardzero ignore : f32 to f16
  %10 = llvm.intr.powi(%x, %a) : (f32, i8) -> f32
  %11 = llvm.mlir.constant(1 : index) : i64
  %12 = llvm.extractelement %v[%11 : i64] : vector<2xf32>
  %13 = llvm.insertelement %x, %v[%11 : i64] : vector<2xf32>
  %14 = llvm.mlir.poison : !llvm.struct<(i8, array<2 x f32>)>
  %15 = llvm.insertvalue %x, %14[1, 0] : !llvm.struct<(i8, array<2 x f32>)>
  %16 = llvm.extractvalue %15[0] : !llvm.struct<(i8, array<2 x f32>)>
  %17 = llvm.fneg %x : f32
  llvm.switch %a : i8, ^done(%x : f32) [-3: ^again, 4: ^done(%7 : f32)]
^again:
  llvm.cond_br %5 weights([1, 2]), ^again, ^done(%6 : f32)
^done(%result: f32):
  llvm.return %result : f32
}
