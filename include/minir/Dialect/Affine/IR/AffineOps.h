// The affine dialect: loops, conditions and memory accesses whose indices are affine maps of values.
//
// The operands of a map are its dimensions, then its symbols. A *symbol* keeps one value throughout the loops
// around it. A *dimension* may also be an induction variable, or be computed from such by the ops of this
// dialect. So a pass can tell from the maps alone which elements a loop touches: see docs/loops.md.
#pragma once

#include "minir/Dialect/Arith/Utils/Reductions.h"
#include "minir/Dialect/Utils/StaticValueUtils.h"
#include "minir/IR/IntegerSet.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Interfaces/LoopLikeInterface.h"

namespace minir::affine {

struct AffineDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "affine"; }
  explicit AffineDialect(MLIRContext *context);
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) override;
};

/// What the three ops share. Each gives one index, and they differ only in what they make of several results.
struct AffineMapOp : OpFamily<AffineMapOp, Pure, FallibleOpInterface> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Attr, Map, AffineMapAttr), (Operands, MapOperands, IndexType), (Result, Result, IndexType));
  static Type inferResultType(Adaptor adaptor) { return IndexType::get(adaptor.getContext()); }
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);

  AffineMap getAffineMap() const { return getMap(); }
  OperandRange getDimOperands() const { return getMapOperands().take_front(getMap().getNumDims()); }
  OperandRange getSymbolOperands() const { return getMapOperands().drop_front(getMap().getNumDims()); }
  /// Whether it might overflow, or divide by a number below 1.
  bool mayFail();
};

/// `%r = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0)>(%i)[%n]`.
struct AffineApplyOp : Op<AffineApplyOp, "affine.apply", Extends<AffineMapOp>> {
  using Op::Op;
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// The least of the map's results, as signed numbers.
struct AffineMinOp : Op<AffineMinOp, "affine.min", Extends<AffineMapOp>> {
  using Op::Op;
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// The greatest of the map's results.
struct AffineMaxOp : Op<AffineMaxOp, "affine.max", Extends<AffineMapOp>> {
  using Op::Op;
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `%i, %j = affine.delinearize_index %n into (4, 8) : index, index`: the digits of a number whose places
/// have those sizes. The first size says only how large the first digit gets, and may be left out.
struct AffineDelinearizeIndexOp
    : Op<AffineDelinearizeIndexOp, "affine.delinearize_index", NoMemoryEffect, ConditionallySpeculatable> {
  using Op::Op;
  MINIR_FIELDS((Operand, LinearIndex, IndexType), (Operands, DynamicBasis, IndexType),
               (Attr, StaticBasis, DenseI64ArrayAttr), (Results, MultiIndex, IndexType));
  static void build(OpBuilder &builder, OperationState &state, Value index, ArrayRef<OpFoldResult> basis,
                    bool hasOuterBound = true);
  static void build(OpBuilder &builder, OperationState &state, Value index, ValueRange basis,
                    bool hasOuterBound = true);
  static void build(OpBuilder &builder, OperationState &state, Value index, ArrayRef<int64_t> basis,
                    bool hasOuterBound = true);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);
  Speculation::Speculatability getSpeculatability() {
    return getDynamicBasis().empty() ? Speculation::Speculatable : Speculation::NotSpeculatable;
  }
  bool hasOuterBound() const { return getNumResults() == getStaticBasis().size(); }
  SmallVector<OpFoldResult> getMixedBasis() const {
    return getMixedValues(getStaticBasis(), getDynamicBasis(), getContext());
  }
  /// Without the first size.
  SmallVector<OpFoldResult> getEffectiveBasis() const;
};

/// `%n = affine.linearize_index [%i, %j] by (4, 8) : index`: the reverse, here `%i * 8 + %j`. With
/// `disjoint`, each digit is promised to lie within its size.
struct AffineLinearizeIndexOp
    : Op<AffineLinearizeIndexOp, "affine.linearize_index", Pure, AttrSizedOperandSegments> {
  using Op::Op;
  MINIR_FIELDS((Operands, MultiIndex, IndexType), (Operands, DynamicBasis, IndexType),
               (Attr, StaticBasis, DenseI64ArrayAttr), (OptionalAttr, DisjointFlag, Attribute, "disjoint"),
               (Result, LinearIndex, IndexType));
  static void build(OpBuilder &builder, OperationState &state, ValueRange indices,
                    ArrayRef<OpFoldResult> basis, bool disjoint = false);
  static void build(OpBuilder &builder, OperationState &state, ValueRange indices, ValueRange basis,
                    bool disjoint = false);
  static void build(OpBuilder &builder, OperationState &state, ValueRange indices, ArrayRef<int64_t> basis,
                    bool disjoint = false);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  bool getDisjoint() const;
  bool hasOuterBound() const { return getMultiIndex().size() == getStaticBasis().size(); }
  SmallVector<OpFoldResult> getMixedBasis() const {
    return getMixedValues(getStaticBasis(), getDynamicBasis(), getContext());
  }
  SmallVector<OpFoldResult> getEffectiveBasis() const;
};

// Memory.

/// A load or a store. The results of its map are the indices.
struct AffineAccessOp : OpFamily<AffineAccessOp, MemoryEffectOpInterface> {
  using OpFamily::OpFamily;
  bool isStore() const { return getNumResults() == 0; }
  unsigned getMemRefOperandIndex() const { return isStore() ? 1 : 0; }
  Value getMemRef() const { return getOperand(getMemRefOperandIndex()); }
  void setMemRef(Value memref) const { setOperand(getMemRefOperandIndex(), memref); }
  MemRefType getMemRefType() const { return cast<MemRefType>(getMemRef().getType()); }
  AffineMap getAffineMap() const { return cast<AffineMapAttr>(getOperation()->getAttrSlots()[0]).getValue(); }
  OperandRange getMapOperands() const { return getOperands().drop_front(getMemRefOperandIndex() + 1); }
  void setMapAndOperands(AffineMap map, ValueRange operands) const;

  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  using OpBase::print;
  LogicalResult verify();
  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects);
};

/// `%x = affine.load %m[%i + 1, symbol(%n)] : memref<4x8xf32>`.
struct AffineLoadOp : Op<AffineLoadOp, "affine.load", Extends<AffineAccessOp>> {
  using Op::Op;
  MINIR_FIELDS((Operand, Memref, MemRefType), (Operands, Indices, IndexType), (Attr, Map, AffineMapAttr),
               (Result, Result, Type));
  static void build(OpBuilder &builder, OperationState &state, Value memref, ValueRange indices = {});
  static void build(OpBuilder &builder, OperationState &state, Value memref, AffineMap map,
                    ValueRange mapOperands);
  /// The memref is the first of the operands.
  static void build(OpBuilder &builder, OperationState &state, AffineMap map, ValueRange operands) {
    build(builder, state, operands.front(), map, operands.drop_front());
  }
  Value getValue() const { return getResult(); }
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `affine.store %x, %m[%i + 1, symbol(%n)] : memref<4x8xf32>`.
struct AffineStoreOp : Op<AffineStoreOp, "affine.store", Extends<AffineAccessOp>> {
  using Op::Op;
  MINIR_FIELDS((Operand, Value, Type), (Operand, Memref, MemRefType), (Operands, Indices, IndexType),
               (Attr, Map, AffineMapAttr));
  static void build(OpBuilder &builder, OperationState &state, Value value, Value memref, ValueRange indices);
  static void build(OpBuilder &builder, OperationState &state, Value value, Value memref, AffineMap map,
                    ValueRange mapOperands) {
    buildFields(builder, state, value, memref, mapOperands, map);
  }
  Value getValueToStore() const { return getValue(); }
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

using AffineReadOpInterface = AffineLoadOp;
using AffineWriteOpInterface = AffineStoreOp;

// Loops and conditions.

/// `affine.yield %a : f32`. A yield of nothing may be left out of the text.
struct AffineYieldOp : Op<AffineYieldOp, "affine.yield", Pure, IsTerminator, ReturnLike> {
  using Op::Op;
  MINIR_FIELDS((Operands, Values, Type));
  static constexpr auto syntax = "attr-dict ($values^ `:` type($values))?";
  LogicalResult verify();
};

/// `%sum = affine.for %i = 0 to min #map(%j)[%n] step 2 iter_args(%acc = %zero) -> (f32) { ... }`.
///
/// It starts at the greatest result of its lower bound, and stops before the least result of its upper bound.
struct AffineForOp
    : Op<AffineForOp, "affine.for", AttrSizedOperandSegments, SingleBlockImplicitTerminator<AffineYieldOp>,
         RecursiveMemoryEffects, ConditionallySpeculatable, FallibleOpInterface, LoopLikeOpInterface,
         RegionBranchOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operands, LowerBoundOperands, IndexType), (Operands, UpperBoundOperands, IndexType),
               (Operands, Inits, Type), (Attr, LowerBoundMap, AffineMapAttr, "lowerBoundMap"),
               (Attr, UpperBoundMap, AffineMapAttr, "upperBoundMap"), (Attr, StepValue, IntegerAttr, "step"),
               (Results, Results, Type), (Region, Region, void));
  /// Takes the induction variable and the iteration arguments, and must end the body with a yield.
  using BodyBuilderFn = function_ref<void(OpBuilder &, Location, Value, ValueRange)>;
  /// Without `buildBody`, the body is empty but for a yield, and that only if there are no `iterArgs`.
  static void build(OpBuilder &builder, OperationState &state, int64_t lowerBound, int64_t upperBound,
                    int64_t step = 1, ValueRange iterArgs = {}, BodyBuilderFn buildBody = nullptr);
  static void build(OpBuilder &builder, OperationState &state, ValueRange lowerOperands, AffineMap lowerMap,
                    ValueRange upperOperands, AffineMap upperMap, int64_t step = 1, ValueRange iterArgs = {},
                    BodyBuilderFn buildBody = nullptr);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verifyRegions();
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);

  BlockArgument getInductionVar() const { return getBody()->getArgument(0); }
  Block::BlockArgListType getRegionIterArgs() const { return getBody()->getArguments().drop_front(); }
  unsigned getNumRegionIterArgs() const { return getInits().size(); }
  unsigned getNumIterOperands() const { return getInits().size(); }
  unsigned getNumControlOperands() const { return getNumOperands() - getInits().size(); }
  OperandRange getControlOperands() const { return getOperands().take_front(getNumControlOperands()); }
  OperandRange getYieldedValues() const { return getBody()->getTerminator()->getOperands(); }
  Block::iterator begin() const { return getBody()->begin(); }
  Block::iterator end() const { return getBody()->end(); }
  template <class OpT> auto getOps() const { return getBody()->getOps<OpT>(); }

  int64_t getStepAsInt() const { return getStepValue(); }
  APInt getStep() const { return getStepValueAttr().getValue(); }
  void setStep(int64_t step) const { setStepValueAttr(Builder(getContext()).getIndexAttr(step)); }
  bool hasConstantLowerBound() const { return getLowerBoundMap().isSingleConstant(); }
  bool hasConstantUpperBound() const { return getUpperBoundMap().isSingleConstant(); }
  bool hasConstantBounds() const { return hasConstantLowerBound() && hasConstantUpperBound(); }
  int64_t getConstantLowerBound() const { return getLowerBoundMap().getSingleConstantResult(); }
  int64_t getConstantUpperBound() const { return getUpperBoundMap().getSingleConstantResult(); }
  void setLowerBound(ValueRange operands, AffineMap map) const;
  void setUpperBound(ValueRange operands, AffineMap map) const;
  void setConstantLowerBound(int64_t bound) const {
    setLowerBound({}, AffineMap::getConstantMap(bound, getContext()));
  }
  void setConstantUpperBound(int64_t bound) const {
    setUpperBound({}, AffineMap::getConstantMap(bound, getContext()));
  }

  SmallVector<Region *> getLoopRegions() { return {&getRegion()}; }
  void getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions);
  OperandRange getEntrySuccessorOperands(RegionBranchPoint) { return getInits(); }
  std::optional<Value> getSingleInductionVar() { return getInductionVar(); }
  std::optional<OpFoldResult> getSingleLowerBound();
  std::optional<OpFoldResult> getSingleUpperBound();
  std::optional<OpFoldResult> getSingleStep() { return getStepValueAttr(); }
  bool isDefinedOutsideOfLoop(Value value) {
    return LoopLikeOpInterface(*this).isDefinedOutsideOfLoop(value);
  }
  void moveOutOfLoop(Operation *op) { op->moveBefore(*this); }
  Speculation::Speculatability getSpeculatability();
  bool mayFail();
};

/// `%r = affine.if #set(%i)[%n] -> f32 { ... } else { ... }`: tests whether a point lies in an integer set.
struct AffineIfOp
    : Op<AffineIfOp, "affine.if", SingleBlockImplicitTerminator<AffineYieldOp>, NoRegionArguments,
         RecursiveMemoryEffects, RecursivelySpeculatable, FallibleOpInterface, RegionBranchOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operands, SetOperands, IndexType), (Attr, Condition, IntegerSetAttr),
               (Results, Results, Type), (Region, ThenRegion, void), (Region, ElseRegion, void));
  /// The blocks are empty but for a yield, and that only if there are no results.
  static void build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, IntegerSet set,
                    ValueRange operands, bool withElseRegion);
  static void build(OpBuilder &builder, OperationState &state, IntegerSet set, ValueRange operands,
                    bool withElseRegion) {
    build(builder, state, TypeRange(), set, operands, withElseRegion);
  }
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verifyRegions();
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
  bool mayFail();
  void getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions);

  IntegerSet getIntegerSet() const { return getConditionAttr().getValue(); }
  void setIntegerSet(IntegerSet set) const { setConditionAttr(IntegerSetAttr::get(set)); }
  void setConditional(IntegerSet set, ValueRange operands) const;
  bool hasElse() const { return !getElseRegion().empty(); }
  Block *getThenBlock() const { return getBody(0); }
  Block *getElseBlock() const { return getBody(1); }
  OpBuilder getThenBodyBuilder() const { return OpBuilder::atBlockTerminator(getThenBlock()); }
  OpBuilder getElseBodyBuilder() const { return OpBuilder::atBlockTerminator(getElseBlock()); }
};

/// `%sum = affine.parallel (%i, %j) = (0, 0) to (min(%n, 8), 4) reduce ("addf") -> (f32) { ... }`. Its
/// iterations may run in any order, and each result combines what they yield.
///
/// One map holds the lower bounds of all loops, and the "groups" say how many of its results each loop has.
struct AffineParallelOp
    : Op<AffineParallelOp, "affine.parallel", SingleBlockImplicitTerminator<AffineYieldOp>,
         RecursiveMemoryEffects, LoopLikeOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Attr, Reductions, ArrayAttr), (Attr, LowerBoundsMap, AffineMapAttr, "lowerBoundsMap"),
               (Attr, LowerBoundsGroups, DenseIntElementsAttr, "lowerBoundsGroups"),
               (Attr, UpperBoundsMap, AffineMapAttr, "upperBoundsMap"),
               (Attr, UpperBoundsGroups, DenseIntElementsAttr, "upperBoundsGroups"),
               (Attr, StepArray, ArrayAttr, "steps"), (Operands, MapOperands, IndexType),
               (Results, Results, Type), (Region, Region, void));
  /// Loops from 0 to each of `ranges`.
  static void build(OpBuilder &builder, OperationState &state, TypeRange resultTypes,
                    ArrayRef<arith::AtomicRMWKind> reductions, ArrayRef<int64_t> ranges);
  /// The maps of one side all take the same operands.
  static void build(OpBuilder &builder, OperationState &state, TypeRange resultTypes,
                    ArrayRef<arith::AtomicRMWKind> reductions, ArrayRef<AffineMap> lowerMaps,
                    ValueRange lowerOperands, ArrayRef<AffineMap> upperMaps, ValueRange upperOperands,
                    ArrayRef<int64_t> steps);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verifyRegions();
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);

  unsigned getNumDims() const { return getStepArray().size(); }
  Block::BlockArgListType getIVs() const { return getBody()->getArguments(); }
  SmallVector<int64_t, 8> getSteps() const;
  arith::AtomicRMWKind getReduction(unsigned result) const {
    return cast<arith::AtomicRMWKindAttr>(getReductions()[result]).getValue();
  }
  AffineMap getLowerBoundMap(unsigned loop) const;
  AffineMap getUpperBoundMap(unsigned loop) const;
  OperandRange getLowerBoundsOperands() const {
    return getOperands().take_front(getLowerBoundsMap().getNumInputs());
  }
  OperandRange getUpperBoundsOperands() const {
    return getOperands().drop_front(getLowerBoundsMap().getNumInputs());
  }
  OpBuilder getBodyBuilder() const { return OpBuilder::atBlockTerminator(getBody()); }
  SmallVector<Region *> getLoopRegions() { return {&getRegion()}; }
};

/// Makes one affine.for for each bound. `buildBody` gets the induction variables, and makes no yield.
void buildAffineLoopNest(OpBuilder &builder, Location loc, ArrayRef<int64_t> lowerBounds,
                         ArrayRef<int64_t> upperBounds, ArrayRef<int64_t> steps,
                         function_ref<void(OpBuilder &, Location, ValueRange)> buildBody = nullptr);
void buildAffineLoopNest(OpBuilder &builder, Location loc, ValueRange lowerBounds, ValueRange upperBounds,
                         ArrayRef<int64_t> steps,
                         function_ref<void(OpBuilder &, Location, ValueRange)> buildBody = nullptr);

/// The affine.for whose induction variable `value` is, or null.
AffineForOp getForInductionVarOwner(Value value);
inline bool isAffineForInductionVar(Value value) { return bool(getForInductionVarOwner(value)); }
/// The same question, also of affine.parallel.
bool isAffineInductionVar(Value value);
/// How often the body runs, if the bounds tell: they may be `%n` and `%n + 4`.
std::optional<uint64_t> getConstantTripCount(AffineForOp loop);
/// Each upper bound less the lower bound. The map is null if there are several lower bounds.
void getSpanMapAndOperands(AffineForOp loop, AffineMap *map, SmallVectorImpl<Value> *operands);

// Maps and their operands.

/// Whether `value` is an index that is defined at the top level of a function, or computed from such by pure
/// ops. The search is bounded: past a few hundred ops the answer is no, which is always safe.
bool isValidSymbol(Value value);
/// Whether it is that, an induction variable of this dialect, or computed from those by this dialect.
bool isValidDim(Value value);
/// Whether a memref.dim of that dimension would be a valid symbol.
bool isValidSymbolSize(Value memref, int64_t dim);

/// One map with the results of several. `operands` gets the dimensions of all, and then their symbols.
AffineMap joinAffineMaps(ArrayRef<std::pair<AffineMap, ValueRange>> maps, SmallVectorImpl<Value> &operands);

/// Turns dimensions into symbols where that is valid, inlines constants, and drops unused and repeated
/// operands.
void canonicalizeMapAndOperands(AffineMap *map, SmallVectorImpl<Value> *operands);
/// Substitutes the affine.apply ops that define operands, as far as the map stays small; then canonicalizes.
void fullyComposeAffineMapAndOperands(AffineMap *map, SmallVectorImpl<Value> *operands);

/// Makes an affine.apply of the composed map. In the forms that take an expression, the operands are as many
/// dimensions as it uses, then its symbols.
AffineApplyOp makeComposedAffineApply(OpBuilder &builder, Location loc, AffineMap map,
                                      ArrayRef<OpFoldResult> operands);
AffineApplyOp makeComposedAffineApply(OpBuilder &builder, Location loc, AffineExpr expr,
                                      ArrayRef<OpFoldResult> operands);
/// These make no op if the result is a constant or one of the operands.
OpFoldResult makeComposedFoldedAffineApply(OpBuilder &builder, Location loc, AffineMap map,
                                           ArrayRef<OpFoldResult> operands);
OpFoldResult makeComposedFoldedAffineApply(OpBuilder &builder, Location loc, AffineExpr expr,
                                           ArrayRef<OpFoldResult> operands);
OpFoldResult makeComposedFoldedAffineMin(OpBuilder &builder, Location loc, AffineMap map,
                                         ArrayRef<OpFoldResult> operands);
OpFoldResult makeComposedFoldedAffineMax(OpBuilder &builder, Location loc, AffineMap map,
                                         ArrayRef<OpFoldResult> operands);

} // namespace minir::affine
