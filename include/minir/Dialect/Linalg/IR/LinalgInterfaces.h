// LinalgOp: what all structured ops have in common.
//
// A structured op is a nest of loops around a scalar body. Each operand has an *indexing map* from the loops
// to its indices, and an argument in the body that holds the element there. The body yields one value for
// each init.
//
// Invariants of a verified op: inputs come before inits; tensors and memrefs do not mix; each loop is a bare
// result of some map, which gives its extent. Queries about one operand take the same time however many there
// are.
#pragma once

#include "minir/Dialect/Utils/StaticValueUtils.h"
#include "minir/Dialect/Utils/StructuredOpsUtils.h"
#include "minir/Interfaces/DestinationStyleOpInterface.h"
#include "minir/Interfaces/SideEffectInterfaces.h"

namespace minir::linalg {

struct YieldOp;

struct LinalgOp
    : OpFamily<LinalgOp, Extends<DestinationStyleOpInterface>, SingleBlock, RecursiveMemoryEffects,
               MemoryEffectOpInterface, ConditionallySpeculatable, FallibleOpInterface> {
  using OpFamily::OpFamily;

  // Operands.

  int64_t getNumDpsInits() const;
  int64_t getNumDpsInputs() const { return getNumOperands() - getNumDpsInits(); }
  MutableOperandRange getDpsInitsMutable() const;
  OperandRange getInputs() const { return getOperands().drop_back(getNumDpsInits()); }
  OperandRange getDpsInits() const { return getOperands().take_back(getNumDpsInits()); }
  bool isSingleInputOutput() const { return getNumOperands() == 2 && getNumDpsInits() == 1; }
  bool hasPureTensorSemantics() const { return getNumResults() > 0 || OpFamily::hasPureTensorSemantics(); }
  /// Empty for a scalar, and a vector counts as one.
  ArrayRef<int64_t> getShape(OpOperand *operand) const {
    return isScalar(operand) ? ArrayRef<int64_t>()
                             : ShapedType(operand->get().getType().getImpl()).getShape();
  }
  int64_t getRank(OpOperand *operand) const { return getShape(operand).size(); }
  bool hasDynamicShape() const;

  // Indexing maps.

  AffineMap getMatchingIndexingMap(OpOperand *operand) const;
  AffineMap getIndexingMapMatchingResult(OpResult result) const {
    return getMatchingIndexingMap(getTiedOpOperand(result));
  }
  SmallVector<AffineMap> getIndexingMapsArray() const;
  ArrayAttr getIndexingMaps() const;
  bool hasOnlyProjectedPermutations() const;
  /// All maps as one, from the loops to the dimensions of all operands in turn.
  AffineMap getLoopsToShapesMap() const { return concatAffineMaps(getIndexingMapsArray(), getContext()); }
  AffineMap getShapesToLoopsMap() const { return inversePermutation(getLoopsToShapesMap()); }
  /// Whether the other operands still give the extent of every loop.
  bool canOpOperandsBeDropped(ArrayRef<OpOperand *> dropped) const;
  /// Whether every element of this init is certain to be written. A map such as `(i) -> (i, i)` misses some,
  /// and so does a loop outside the map whose extent may be 0.
  bool isInitFullyWritten(OpOperand *init) const;

  // Loops.

  unsigned getNumLoops() const;
  SmallVector<utils::IteratorType> getIteratorTypesArray() const;
  unsigned getNumReductionLoops() const;
  unsigned getNumParallelLoops() const { return getNumLoops() - getNumReductionLoops(); }
  bool isAllParallelLoops() const { return getNumReductionLoops() == 0; }
  bool hasSingleReductionLoop() const { return getNumLoops() == 1 && getNumReductionLoops() == 1; }
  void getParallelDims(SmallVectorImpl<unsigned> &loops) const;
  void getReductionDims(SmallVectorImpl<unsigned> &loops) const;
  /// Finds the first operand dimension that the bare `loop` indexes. Its size is the extent of the loop.
  LogicalResult mapIterationSpaceDimToOperandDim(unsigned loop, Value &operand, unsigned &dim) const;
  /// The extents, with ShapedType::kDynamic where the dimension that gives one is dynamic.
  SmallVector<int64_t, 4> getStaticLoopRanges() const;
  /// `0`, extent and `1` for each loop. Dynamic extents are read by new `dim` ops.
  SmallVector<Range, 4> createLoopRanges(OpBuilder &builder, Location loc) const;

  // The body. In linalg.map alone, the init has no argument.

  Block *getBlock() const { return getBody(); }
  Block::BlockArgListType getRegionInputArgs() const {
    return getBody()->getArguments().take_front(getNumDpsInputs());
  }
  Block::BlockArgListType getRegionOutputArgs() const {
    return getBody()->getArguments().drop_front(getNumDpsInputs());
  }
  BlockArgument getMatchingBlockArgument(OpOperand *operand) const {
    return getBody()->getArgument(operand->getOperandNumber());
  }
  OpOperand *getMatchingOpOperand(BlockArgument argument) const {
    return &getOperation()->getOpOperand(argument.getArgNumber());
  }
  OpOperand *getMatchingYieldValue(OpOperand *init) const {
    return &getBody()->back().getOpOperand(init->getOperandNumber() - getNumDpsInputs());
  }
  /// Whether the body reads the operand's elements.
  bool payloadUsesValueFromOperand(OpOperand *operand) const {
    return operand->getOperandNumber() < getBody()->getNumArguments() &&
           !getMatchingBlockArgument(operand).use_empty();
  }
  bool isInitTensor(OpOperand *operand) const {
    return isDpsInit(operand) && payloadUsesValueFromOperand(operand);
  }
  /// Whether the body has a linalg.index.
  bool hasIndexSemantics() const;

  // Hooks.

  LogicalResult verifyRegions();
  LogicalResult fold(minir::detail::AdaptorBase<ArrayRef<Attribute>>, SmallVectorImpl<OpFoldResult> &);
  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects);
  Speculation::Speculatability getSpeculatability();
  bool mayFail();
};

/// The size of a dimension of a tensor or memref: an attribute if it is static, else a new `dim` op.
OpFoldResult createFoldedDimOp(OpBuilder &builder, Location loc, Value source, int64_t dim);
/// The same, always as a value.
Value createOrFoldDimOp(OpBuilder &builder, Location loc, Value source, int64_t dim);

/// Whether all loops are parallel, all maps are projected permutations, those of the inits permutations, and
/// the body only computes on scalars.
bool isElementwise(LinalgOp op);

} // namespace minir::linalg
