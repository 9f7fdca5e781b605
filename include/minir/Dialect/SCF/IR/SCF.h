// The scf dialect: structured control flow. Loops and conditionals hold their code in regions, and hand
// values out of them with scf.yield. A yield of nothing may be left out of the text.
#pragma once

#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Utils/StaticValueUtils.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Interfaces/DestinationStyleOpInterface.h"
#include "minir/Interfaces/LoopLikeInterface.h"

namespace minir::scf {

struct SCFDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "scf"; }
  explicit SCFDialect(MLIRContext *context);
};

/// `scf.yield %a, %b : i32, f32`. The enclosing op says where the values go.
struct YieldOp : Op<YieldOp, "scf.yield", Pure, IsTerminator, ReturnLike> {
  using Op::Op;
  MINIR_FIELDS((Operands, Results, Type));
  static constexpr auto syntax = "attr-dict ($results^ `:` type($results))?";
  LogicalResult verify();
};

/// `scf.condition(%goOn) %a : i32`: ends the first region of an scf.while.
struct ConditionOp : Op<ConditionOp, "scf.condition", Pure, IsTerminator, RegionBranchTerminatorOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Condition, I1), (Operands, Args, Type));
  static constexpr auto syntax = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
  LogicalResult verify();
  MutableOperandRange getMutableSuccessorOperands(RegionBranchPoint) { return getArgsMutable(); }
  void getSuccessorRegions(ArrayRef<Attribute> constants, SmallVectorImpl<RegionSuccessor> &regions);
};

/// `%sum = scf.for %i = %lb to %ub step %s iter_args(%acc = %zero) -> (f32) { ... scf.yield %next : f32 }`.
///
/// It runs while `%i < %ub`, as signed numbers. The step must be positive.
struct ForOp : Op<ForOp, "scf.for", SingleBlockImplicitTerminator<YieldOp>, RecursiveMemoryEffects,
                  ConditionallySpeculatable, LoopLikeOpInterface, RegionBranchOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, LowerBound, Type), (Operand, UpperBound, Type), (Operand, Step, Type),
               (Operands, InitArgs, Type), (Results, Results, Type), (Region, Region, void));
  /// Takes the induction variable and the iteration arguments, and must end the body with a yield.
  using BodyBuilderFn = function_ref<void(OpBuilder &, Location, Value, ValueRange)>;
  /// Without `buildBody`, the body is empty but for a yield, and that only if there are no `initArgs`.
  static void build(OpBuilder &builder, OperationState &state, Value lowerBound, Value upperBound, Value step,
                    ValueRange initArgs = {}, BodyBuilderFn buildBody = nullptr);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verifyRegions();
  void getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions);
  OperandRange getEntrySuccessorOperands(RegionBranchPoint) { return getInitArgs(); }
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);

  Value getInductionVar() const { return getBody()->getArgument(0); }
  Block::BlockArgListType getRegionIterArgs() const { return getBody()->getArguments().drop_front(); }
  BlockArgument getRegionIterArg(unsigned index) const { return getRegionIterArgs()[index]; }
  unsigned getNumRegionIterArgs() const { return getRegionIterArgs().size(); }
  OperandRange getInits() const { return getInitArgs(); }
  OperandRange getYieldedValues() const { return getBody()->getTerminator()->getOperands(); }
  unsigned getNumControlOperands() const { return 3; }
  /// What goes with one of the iteration arguments.
  OpOperand *getTiedLoopInit(BlockArgument carried) const {
    return &getInitArgsMutable()[carried.getArgNumber() - 1];
  }
  OpResult getTiedLoopResult(BlockArgument carried) const { return getResults()[carried.getArgNumber() - 1]; }
  OpOperand *getTiedLoopYieldedValue(BlockArgument carried) const {
    return &getBody()->getTerminator()->getOpOperand(carried.getArgNumber() - 1);
  }
  Block::iterator begin() const { return getBody()->begin(); }
  Block::iterator end() const { return getBody()->end(); }
  template <class OpT> auto getOps() const { return getBody()->getOps<OpT>(); }
  void setLowerBound(Value bound) { getLowerBoundMutable().set(bound); }
  void setUpperBound(Value bound) { getUpperBoundMutable().set(bound); }
  void setStep(Value step) { getStepMutable().set(step); }
  std::optional<APInt> getConstantStep() const;
  /// How often the body runs, if the bounds and the step tell.
  std::optional<uint64_t> getConstantTripCount() const;

  SmallVector<Region *> getLoopRegions() { return {&getRegion()}; }
  std::optional<Value> getSingleInductionVar() { return getInductionVar(); }
  std::optional<OpFoldResult> getSingleLowerBound() { return getLowerBound(); }
  std::optional<OpFoldResult> getSingleUpperBound() { return getUpperBound(); }
  std::optional<OpFoldResult> getSingleStep() { return getStep(); }
  bool isDefinedOutsideOfLoop(Value value) {
    return LoopLikeOpInterface(*this).isDefinedOutsideOfLoop(value);
  }
  void moveOutOfLoop(Operation *op) { op->moveBefore(*this); }
  Speculation::Speculatability getSpeculatability();
};

/// The loop whose induction variable `value` is, or null.
ForOp getForInductionVarOwner(Value value);

using ValueVector = SmallVector<Value>;
struct LoopNest {
  SmallVector<ForOp> loops; ///< From the outermost in.
  ValueVector results;
};
/// Makes one loop for each bound. `buildBody` gets the induction variables and the iteration arguments, makes
/// no yield, and returns the values to carry on.
LoopNest
buildLoopNest(OpBuilder &builder, Location loc, ValueRange lowerBounds, ValueRange upperBounds,
              ValueRange steps, ValueRange inits,
              function_ref<ValueVector(OpBuilder &, Location, ValueRange, ValueRange)> buildBody = nullptr);
LoopNest buildLoopNest(OpBuilder &builder, Location loc, ValueRange lowerBounds, ValueRange upperBounds,
                       ValueRange steps,
                       function_ref<void(OpBuilder &, Location, ValueRange)> buildBody = nullptr);

/// `%r = scf.if %c -> (f32) { scf.yield %a : f32 } else { scf.yield %b : f32 }`. Without results, `else` is
/// optional.
struct IfOp : Op<IfOp, "scf.if", SingleBlockImplicitTerminator<YieldOp>, NoRegionArguments,
                 RecursiveMemoryEffects, RecursivelySpeculatable, RegionBranchOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Condition, I1), (Results, Results, Type), (Region, ThenRegion, void),
               (Region, ElseRegion, void));
  /// The blocks are empty but for a yield, and that only if there are no results.
  static void build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, Value condition,
                    bool withElseRegion);
  static void build(OpBuilder &builder, OperationState &state, Value condition, bool withElseRegion = false);
  /// The blocks, if any, are empty.
  static void build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, Value condition,
                    bool addThenBlock, bool addElseBlock);
  /// Each function must end its block with a yield. The results have the types that `buildThen` yields.
  using BodyBuilderFn = function_ref<void(OpBuilder &, Location)>;
  template <std::invocable<OpBuilder &, Location> Fn>
  static void build(OpBuilder &builder, OperationState &state, Value condition, Fn buildThen,
                    BodyBuilderFn buildElse = nullptr) {
    buildBranches(builder, state, condition, buildThen, buildElse);
  }
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verifyRegions();
  void getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions);
  void getEntrySuccessorRegions(ArrayRef<Attribute> constants, SmallVectorImpl<RegionSuccessor> &regions);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);

  Block *thenBlock() const { return &getThenRegion().front(); }
  /// Null if there is none.
  Block *elseBlock() const { return getElseRegion().empty() ? nullptr : &getElseRegion().front(); }
  YieldOp thenYield() const { return cast<YieldOp>(thenBlock()->getTerminator()); }
  YieldOp elseYield() const { return cast<YieldOp>(getElseRegion().front().getTerminator()); }
  /// These insert at the end of the block, before its yield if it has one.
  OpBuilder getThenBodyBuilder(OpBuilder::Listener *listener = nullptr) const {
    return getBodyBuilder(0, listener);
  }
  OpBuilder getElseBodyBuilder(OpBuilder::Listener *listener = nullptr) const {
    return getBodyBuilder(1, listener);
  }

private:
  static void buildBranches(OpBuilder &builder, OperationState &state, Value condition,
                            BodyBuilderFn buildThen, BodyBuilderFn buildElse);
  OpBuilder getBodyBuilder(unsigned region, OpBuilder::Listener *listener) const;
};

/// `scf.while (%a = %init) : (i32) -> f32 { ... scf.condition(%c) %x : f32 } do { ^bb0(%b: f32): ...
/// scf.yield }`.
///
/// The first region decides whether to go on. Its values go to the second region if so, and to the results if
/// not.
struct WhileOp : Op<WhileOp, "scf.while", SingleBlock, RecursiveMemoryEffects, LoopLikeOpInterface,
                    RegionBranchOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operands, Inits, Type), (Results, Results, Type), (Region, Before, void),
               (Region, After, void));
  using BodyBuilderFn = function_ref<void(OpBuilder &, Location, ValueRange)>;
  static void build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inits,
                    BodyBuilderFn buildBefore, BodyBuilderFn buildAfter);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verifyRegions();
  void getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions);
  OperandRange getEntrySuccessorOperands(RegionBranchPoint) { return getInits(); }
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);

  Block *getBeforeBody() const { return &getBefore().front(); }
  Block *getAfterBody() const { return &getAfter().front(); }
  Block::BlockArgListType getBeforeArguments() const { return getBeforeBody()->getArguments(); }
  Block::BlockArgListType getAfterArguments() const { return getAfterBody()->getArguments(); }
  ConditionOp getConditionOp() const { return cast<ConditionOp>(getBeforeBody()->getTerminator()); }
  YieldOp getYieldOp() const { return cast<YieldOp>(getAfterBody()->getTerminator()); }
  Block::BlockArgListType getRegionIterArgs() const { return getBeforeArguments(); }
  OperandRange getYieldedValues() const { return getYieldOp()->getOperands(); }
  SmallVector<Region *> getLoopRegions() { return {&getBefore(), &getAfter()}; }
};

/// `%r = scf.execute_region -> i32 { ... }`: runs its region once. The region may have several blocks.
struct ExecuteRegionOp
    : Op<ExecuteRegionOp, "scf.execute_region", NoRegionArguments, RegionBranchOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Results, Results, Type), (Region, Region, void));
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verifyRegions();
  void getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `%r = scf.index_switch %i -> i32 case 2 { ... } default { ... }`.
struct IndexSwitchOp : Op<IndexSwitchOp, "scf.index_switch", SingleBlockImplicitTerminator<YieldOp>,
                          NoRegionArguments, RecursiveMemoryEffects, RegionBranchOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Arg, IndexType), (Attr, Cases, DenseI64ArrayAttr), (Results, Results, Type),
               (Region, DefaultRegion, void), (Regions, CaseRegions, void));
  static void build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, Value arg,
                    ArrayRef<int64_t> cases, unsigned numCaseRegions);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verifyRegions();
  void getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions);
  void getEntrySuccessorRegions(ArrayRef<Attribute> constants, SmallVectorImpl<RegionSuccessor> &regions);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);

  unsigned getNumCases() const { return getCases().size(); }
  Block &getDefaultBlock() const { return getDefaultRegion().front(); }
  Block &getCaseBlock(unsigned index) const { return getCaseRegions()[index].front(); }
};

// Parallel loops. Their iterations may run in any order, or at once.

/// `scf.reduce.return %sum : f32`.
struct ReduceReturnOp : Op<ReduceReturnOp, "scf.reduce.return", Pure, IsTerminator> {
  using Op::Op;
  MINIR_FIELDS((Operand, Result, Type));
  static constexpr auto syntax = "$result attr-dict `:` type($result)";
  LogicalResult verify();
};

/// `scf.reduce(%x : f32) { ^bb0(%a: f32, %b: f32): ... }`: ends an scf.parallel with what this iteration
/// contributes to each result, and with a region that combines two contributions.
struct ReduceOp : Op<ReduceOp, "scf.reduce", IsTerminator, RegionBranchTerminatorOpInterface,
                     RecursiveMemoryEffects, SingleBlock> {
  using Op::Op;
  MINIR_FIELDS((Operands, Values, Type), (Regions, Reductions, void));
  static constexpr auto syntax = "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict";
  /// Each region gets an empty block with its two arguments.
  static void build(OpBuilder &builder, OperationState &state, ValueRange values = {});
  MutableOperandRange getMutableSuccessorOperands(RegionBranchPoint) { return {getOperation(), 0, 0}; }
  LogicalResult verifyRegions();
};

/// `%sum = scf.parallel (%i, %j) = (%c0, %c0) to (%m, %n) step (%c1, %c1) init (%zero) -> f32 { ... }`.
struct ParallelOp
    : Op<ParallelOp, "scf.parallel", AttrSizedOperandSegments, SingleBlockImplicitTerminator<ReduceOp>,
         RegionBranchOpInterface, RecursiveMemoryEffects, LoopLikeOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operands, LowerBound, IndexType), (Operands, UpperBound, IndexType),
               (Operands, Step, IndexType), (Operands, InitVals, Type), (Results, Results, Type),
               (Region, Region, void));
  /// `buildBody` gets the induction variables and `initVals`. It ends the body only if there are such.
  static void build(OpBuilder &builder, OperationState &state, ValueRange lowerBounds, ValueRange upperBounds,
                    ValueRange steps, ValueRange initVals,
                    function_ref<void(OpBuilder &, Location, ValueRange, ValueRange)> buildBody = nullptr);
  static void build(OpBuilder &builder, OperationState &state, ValueRange lowerBounds, ValueRange upperBounds,
                    ValueRange steps,
                    function_ref<void(OpBuilder &, Location, ValueRange)> buildBody = nullptr);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verifyRegions();
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);

  SmallVector<Value> getInductionVars() const { return {getBody()->args_begin(), getBody()->args_end()}; }
  unsigned getNumLoops() const { return getStep().size(); }
  unsigned getNumReductions() const { return getInitVals().size(); }
  void getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions);
  ReduceOp getReduceOp() const { return cast<ReduceOp>(getBody()->getTerminator()); }
  SmallVector<Region *> getLoopRegions() { return {&getRegion()}; }
};

/// Ends an scf.forall. It holds a tensor.parallel_insert_slice for each slice that the iteration writes.
struct InParallelOp
    : Op<InParallelOp, "scf.forall.in_parallel", Pure, IsTerminator, RegionBranchTerminatorOpInterface,
         SingleBlock, NoTerminator, HasOnlyGraphRegion, NoRegionArguments> {
  using Op::Op;
  MINIR_FIELDS((Region, Region, void));
  static void build(OpBuilder &builder, OperationState &state);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verifyRegions();
  Block &getYieldingOps() const { return *getBody(); }
};

/// `%r = scf.forall (%i) in (%n) shared_outs(%out = %t) -> (tensor<?xf32>) { ... }`, or with
/// `(%i) = (0) to (%n) step (4)`. Each result is its shared tensor with the slices of all iterations in it.
struct ForallOp
    : Op<ForallOp, "scf.forall", AttrSizedOperandSegments, SingleBlockImplicitTerminator<InParallelOp>,
         RegionBranchOpInterface, RecursiveMemoryEffects, LoopLikeOpInterface, DestinationStyleOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operands, DynamicLowerBound, IndexType), (Operands, DynamicUpperBound, IndexType),
               (Operands, DynamicStep, IndexType),
               (Attr, StaticLowerBound, DenseI64ArrayAttr, "staticLowerBound"),
               (Attr, StaticUpperBound, DenseI64ArrayAttr, "staticUpperBound"),
               (Attr, StaticStep, DenseI64ArrayAttr, "staticStep"), (Operands, Outputs, RankedTensorType),
               (OptionalAttr, Mapping, ArrayAttr), (Results, Results, Type), (Region, Region, void));
  /// Takes the induction variables and then the shared tensors, and must end the body.
  using BodyBuilderFn = function_ref<void(OpBuilder &, Location, ValueRange)>;
  static void build(OpBuilder &builder, OperationState &state, ArrayRef<OpFoldResult> lowerBounds,
                    ArrayRef<OpFoldResult> upperBounds, ArrayRef<OpFoldResult> steps, ValueRange outputs,
                    std::optional<ArrayAttr> mapping, BodyBuilderFn buildBody = nullptr);
  static void build(OpBuilder &builder, OperationState &state, ArrayRef<OpFoldResult> upperBounds,
                    ValueRange outputs, std::optional<ArrayAttr> mapping, BodyBuilderFn buildBody = nullptr);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);

  int64_t getRank() const { return getStaticLowerBound().size(); }
  SmallVector<OpFoldResult> getMixedLowerBound() const {
    return getMixedValues(getStaticLowerBound(), getDynamicLowerBound(), getContext());
  }
  SmallVector<OpFoldResult> getMixedUpperBound() const {
    return getMixedValues(getStaticUpperBound(), getDynamicUpperBound(), getContext());
  }
  SmallVector<OpFoldResult> getMixedStep() const {
    return getMixedValues(getStaticStep(), getDynamicStep(), getContext());
  }
  /// Whether every loop starts at 0 and steps by 1.
  bool isNormalized() const;
  SmallVector<Value> getInductionVars() const {
    return {getBody()->args_begin(), getBody()->args_begin() + getRank()};
  }
  Value getInductionVar(int64_t index) const { return getBody()->getArgument(index); }
  Block::BlockArgListType getRegionOutArgs() const { return getBody()->getArguments().drop_front(getRank()); }
  Block::BlockArgListType getRegionIterArgs() const { return getRegionOutArgs(); }
  void getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions);
  InParallelOp getTerminator() const { return cast<InParallelOp>(getBody()->getTerminator()); }
  OperandRange getInits() const { return getOutputs(); }
  MutableOperandRange getDpsInitsMutable() const { return getOutputsMutable(); }
  SmallVector<Region *> getLoopRegions() { return {&getRegion()}; }
};

} // namespace minir::scf
