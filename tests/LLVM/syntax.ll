; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"

@text = internal constant [2 x i8] c"a\00"
@numbers = global [2 x i32] [i32 1, i32 2], align 8
@elsewhere = external global [0 x i8]
@computed = private unnamed_addr global { i32, ptr } zeroinitializer

declare i32 @printf(ptr, ...)

declare signext i8 @types(ptr addrspace(1) noalias, <{ i8, [2 x float], {  } }>)

define internal void @memory(ptr %v1, i64 %v2) {
bb0:
  %v3 = call i32 (ptr, ...) @printf(ptr @text, i64 %v2)
  call void %v1(i64 %v2)
  %v4 = call ptr @llvm.stacksave()
  %v5 = alloca i32, i64 %v2, align 4
  %v6 = load volatile i32, ptr %v5, align 4
  store i32 %v6, ptr %v5
  %v7 = getelementptr inbounds { i8, float }, ptr %v1, i64 %v2, i32 1
  call void @llvm.memcpy.p0.p0.i64(ptr %v1, ptr %v7, i64 %v2, i1 0)
  call void @llvm.stackrestore(ptr %v4)
  %v8 = ptrtoint ptr %v1 to i64
  %v9 = icmp eq ptr %v1, %v7
  unreachable
}

define float @numbers_and_branches(i8 %v1, float %v2, <2 x float> %v3) {
bb0:
  %v4 = add nuw nsw i8 %v1, %v1
  %v5 = sdiv exact i8 %v4, %v1
  %v6 = or i8 %v4, %v5
  %v7 = zext i8 %v6 to i64
  %v8 = trunc i64 %v7 to i4
  %v9 = fcmp nnan afn olt float %v2, %v2
  %v10 = bitcast float %v2 to i32 
  %v11 = bitcast float %v2 to i32 
  %v12 = and i32 %v10, %v11
  %v13 = bitcast i32 %v12 to float 
  %v14 = fcmp ogt float %v2, %v2
  %v15 = select i1 %v14, float %v2, float %v2
  %v16 = fcmp oeq float %v2, %v2
  %v17 = select i1 %v16, float %v13, float %v15
  %v18 = fcmp uno float %v2, %v2
  %v19 = fadd float %v2, %v2
  %v20 = select i1 %v18, float %v19, float %v17
  %v21 = select i1 %v9, float %v2, float %v20
  %v22 = call i8 @llvm.ctlz.i8(i8 %v1, i1 0)
  %v23 = fptrunc float %v2 to half
  %v24 = call float @llvm.powi.f32.i8(float %v2, i8 %v1)
  %v25 = extractelement <2 x float> %v3, i64 1
  %v26 = insertelement <2 x float> %v3, float %v2, i64 1
  %v27 = insertvalue { i8, [2 x float] } poison, float %v2, 1, 0
  %v28 = extractvalue { i8, [2 x float] } %v27, 0
  %v29 = fneg float %v2
  switch i8 %v1, label %bb0.0 [
    i8 -3, label %bb1
    i8 4, label %bb0.2
  ]
bb0.0:
  br label %bb2
bb0.2:
  br label %bb2

bb1:
  br i1 %v9, label %bb1, label %bb2

bb2:
  %v30 = phi float [ %v2, %bb0.0 ], [ %v21, %bb0.2 ], [ %v20, %bb1 ]
  ret float %v30
}

declare ptr @llvm.stacksave()

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

declare void @llvm.stackrestore(ptr)

declare i8 @llvm.ctlz.i8(i8, i1)

declare float @llvm.powi.f32.i8(float, i8)
