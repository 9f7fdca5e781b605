// The LLVM dialect's registration, and the names of its enums.
#include "minir/LLVM/Dialect.h"

#include "minir/Transforms/InliningUtils.h"
#include "LLVM/Dialect/MemorySlots.h"

namespace minir::LLVM {

#define MINIR_ENUM(Enum, mnemonic, isBitmask, separator, ...)                                                \
  const EnumInfo &getEnumInfo(Enum) {                                                                        \
    static constexpr EnumCase cases[] = {__VA_ARGS__};                                                       \
    static const EnumInfo info = {"llvm", mnemonic, cases, isBitmask, separator};                            \
    return info;                                                                                             \
  }
// clang-format off
MINIR_ENUM(Linkage, "linkage", false, "", {"external", 0}, {"internal", 1}, {"private", 2}, {"weak", 3},
           {"weak_odr", 4}, {"linkonce", 5}, {"linkonce_odr", 6})
MINIR_ENUM(UnnamedAddr, "", false, "", {"", 0}, {"local_unnamed_addr", 1}, {"unnamed_addr", 2})
MINIR_ENUM(ICmpPredicate, "", false, "", {"eq", 0}, {"ne", 1}, {"slt", 2}, {"sle", 3}, {"sgt", 4}, {"sge", 5},
           {"ult", 6}, {"ule", 7}, {"ugt", 8}, {"uge", 9})
MINIR_ENUM(FCmpPredicate, "", false, "", {"_false", 0}, {"oeq", 1}, {"ogt", 2}, {"oge", 3}, {"olt", 4}, {"ole", 5},
           {"one", 6}, {"ord", 7}, {"ueq", 8}, {"ugt", 9}, {"uge", 10}, {"ult", 11}, {"ule", 12}, {"une", 13},
           {"uno", 14}, {"_true", 15})
MINIR_ENUM(IntegerOverflowFlags, "overflow", true, ", ", {"none", 0}, {"nsw", 1}, {"nuw", 2})
MINIR_ENUM(GEPNoWrapFlags, "", true, "|", {"none", 0}, {"inbounds", 3}, {"nusw", 2}, {"nuw", 4})
MINIR_ENUM(FastmathFlags, "fastmath", true, ", ", {"none", 0}, {"nnan", 1}, {"ninf", 2}, {"nsz", 4}, {"arcp", 8},
           {"contract", 16}, {"afn", 32}, {"reassoc", 64}, {"fast", 127})
MINIR_ENUM(RoundingMode, "", false, "", {"towardzero", 0}, {"tonearest", 1}, {"upward", 2}, {"downward", 3},
           {"tonearestaway", 4})
MINIR_ENUM(CConv, "cconv", false, "", {"ccc", 0})
MINIR_ENUM(TailCallKind, "tailcallkind", false, "", {"none", 0})
MINIR_ENUM(AtomicOrdering, "", false, "", {"not_atomic", 0})
MINIR_ENUM(Visibility, "", false, "", {"", 0})
MINIR_ENUM(FPExceptionBehavior, "", false, "", {"ignore", 0})
// clang-format on
#undef MINIR_ENUM

namespace {

struct LLVMInliner final : AlwaysInlinable {
  using AlwaysInlinable::AlwaysInlinable;
  using AlwaysInlinable::handleTerminator;
  using AlwaysInlinable::isLegalToInline;

  /// The linker may replace a weak function, and an argument with attributes may stand for a copy.
  bool isLegalToInline(Operation *, Operation *callable, bool) const override {
    auto callee = dyn_cast<LLVMFuncOp>(callable);
    return callee && callee.getLinkage() <= Linkage::Private && !callee.getNoInline() && !callee.isVarArg() &&
           !callee.getArgAttrs();
  }
  /// In a loop of the caller, an llvm.alloca would fill the stack.
  bool isLegalToInline(Operation *op, Region *, bool, IRMapping &) const override {
    return op->isRegistered() && !isa<AllocaOp, UnreachableOp>(op);
  }
  void handleTerminator(Operation *terminator, Block *after) const override {
    if (!isa<ReturnOp>(terminator))
      return;
    OpBuilder(terminator).create<BrOp>(terminator->getLoc(), terminator->getOperands(), after);
    terminator->erase();
  }
};

constexpr StringRef kLackingNames =
    "addrspacecast atomicrmw blockaddress blocktag call_intrinsic cmpxchg comdat comdat_selector "
    "dso_local_equivalent fence freeze indirectbr inline_asm intr.annotation intr.bitreverse intr.bswap "
    "intr.coro.align intr.coro.begin intr.coro.end intr.coro.free intr.coro.id intr.coro.promise "
    "intr.coro.resume intr.coro.save intr.coro.size intr.coro.suspend intr.dbg.declare intr.dbg.label "
    "intr.dbg.value intr.debugtrap intr.eh.typeid.for intr.exp10 intr.expect intr.expect.with.probability "
    "intr.experimental.constrained.fpext intr.experimental.constrained.sitofp "
    "intr.experimental.constrained.uitofp intr.experimental.noalias.scope.decl "
    "intr.experimental.vp.strided.load intr.experimental.vp.strided.store intr.fmuladd intr.frexp intr.fshl "
    "intr.fshr intr.get.active.lane.mask intr.invariant.end intr.invariant.start intr.is.constant "
    "intr.launder.invariant.group intr.ldexp intr.lifetime.end intr.lifetime.start intr.llrint intr.llround "
    "intr.lrint intr.lround intr.masked.compressstore intr.masked.expandload intr.masked.gather "
    "intr.masked.load intr.masked.scatter intr.masked.store intr.matrix.column.major.load "
    "intr.matrix.column.major.store intr.matrix.multiply intr.matrix.transpose intr.memcpy.inline "
    "intr.memmove intr.memset intr.memset.inline intr.nearbyint intr.prefetch intr.ptr.annotation "
    "intr.ptrmask intr.rint intr.sadd.sat intr.sadd.with.overflow intr.smul.with.overflow intr.ssa.copy "
    "intr.sshl.sat intr.ssub.sat intr.ssub.with.overflow intr.stepvector intr.strip.invariant.group "
    "intr.threadlocal.address intr.trap intr.uadd.sat intr.ubsantrap intr.umul.with.overflow intr.ushl.sat "
    "intr.usub.sat intr.usub.with.overflow intr.vacopy intr.vaend intr.var.annotation intr.vastart "
    "intr.vector.deinterleave2 intr.vector.extract intr.vector.insert intr.vector.interleave2 "
    "intr.vector.reduce.add intr.vector.reduce.and intr.vector.reduce.fadd intr.vector.reduce.fmax "
    "intr.vector.reduce.fmaximum intr.vector.reduce.fmin intr.vector.reduce.fminimum "
    "intr.vector.reduce.fmul intr.vector.reduce.mul intr.vector.reduce.or intr.vector.reduce.smax "
    "intr.vector.reduce.smin intr.vector.reduce.umax intr.vector.reduce.umin intr.vector.reduce.xor "
    "intr.vp.add intr.vp.and intr.vp.ashr intr.vp.fadd intr.vp.fdiv intr.vp.fma intr.vp.fmul "
    "intr.vp.fmuladd intr.vp.fneg intr.vp.fpext intr.vp.fptosi intr.vp.fptoui intr.vp.fptrunc intr.vp.frem "
    "intr.vp.fsub intr.vp.inttoptr intr.vp.load intr.vp.lshr intr.vp.merge intr.vp.mul intr.vp.or "
    "intr.vp.ptrtoint intr.vp.reduce.add intr.vp.reduce.and intr.vp.reduce.fadd intr.vp.reduce.fmax "
    "intr.vp.reduce.fmin intr.vp.reduce.fmul intr.vp.reduce.mul intr.vp.reduce.or intr.vp.reduce.smax "
    "intr.vp.reduce.smin intr.vp.reduce.umax intr.vp.reduce.umin intr.vp.reduce.xor intr.vp.sdiv "
    "intr.vp.select intr.vp.sext intr.vp.shl intr.vp.sitofp intr.vp.smax intr.vp.smin intr.vp.srem "
    "intr.vp.store intr.vp.sub intr.vp.trunc intr.vp.udiv intr.vp.uitofp intr.vp.umax intr.vp.umin "
    "intr.vp.urem intr.vp.xor intr.vp.zext intr.vscale invoke landingpad linker_options mlir.alias "
    "mlir.global_ctors mlir.global_dtors mlir.none module_flags resume shufflevector va_arg #access_group "
    "#alias_scope #alias_scope_domain #blockaddress #blocktag #cgprofile_entry #comdat #constant_range "
    "#dependent_libraries #dereferenceable #di_annotation #di_basic_type #di_common_block #di_compile_unit "
    "#di_composite_type #di_derived_type #di_expression #di_expression_elem #di_file #di_generic_subrange "
    "#di_global_variable #di_global_variable_expression #di_imported_entity #di_label #di_lexical_block "
    "#di_lexical_block_file #di_local_variable #di_module #di_namespace #di_null_type #di_string_type "
    "#di_subprogram #di_subrange #di_subroutine_type #dso_local_equivalent #framePointerKind "
    "#loop_annotation #loop_distribute #loop_interleave #loop_licm #loop_peeled #loop_pipeline #loop_unroll "
    "#loop_unroll_and_jam #loop_unswitch #loop_vectorize #memory_effects #mlir.module_flag "
    "#mlir.workgroup_attribution #overflow #poison #profile_summary #profile_summary_detailed "
    "#target_features #tbaa_member #tbaa_root #tbaa_tag #tbaa_type_desc #undef #uwtableKind #vec_type_hint "
    "#vscale_range #zero !token !label !metadata !target !ppc_fp128 !x86_amx";

} // namespace

LLVMDialect::LLVMDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<LLVMDialect>()) {
  addInterfaces<LLVMInliner>();
  addEnums<Linkage, FastmathFlags, CConv, TailCallKind>();
  setLacking(kLackingNames);
  addOperations<
#define LLVM_TWIN(Class, ...) Class,
#include "minir/LLVM/ScalarOps.def"
      PtrToIntOp, IntToPtrOp, ConstrainedFPTruncIntr, PowIOp, IsFPClass, UAddWithOverflowOp>();
  addOperations<ConstantOp, ZeroOp, UndefOp, PoisonOp, ExtractValueOp, InsertValueOp, ExtractElementOp,
                InsertElementOp, AllocaOp, LoadOp, StoreOp, GEPOp, MemcpyOp, StackSaveOp, StackRestoreOp,
                AssumeOp, GlobalOp, LLVMFuncOp, AddressOfOp, CallOp, ReturnOp, UnreachableOp, BrOp, CondBrOp,
                SwitchOp>();
  attachMemorySlotModels(*context);
}

Operation *LLVMDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) {
  bool fits =
      isa<IntegerAttr, FloatAttr, DenseElementsAttr>(value) && cast<TypedAttr>(value).getType() == type;
  return fits && isCompatibleType(type) ? builder.create<ConstantOp>(loc, type, value) : nullptr;
}

} // namespace minir::LLVM
