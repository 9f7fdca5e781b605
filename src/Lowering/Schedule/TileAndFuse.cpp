// --linalg-tile-and-fuse: ops that work along the same rows take turns on a few rows at a time, while those
// are in the cache. That reaches across reductions, which no single linalg op can. For a softmax:
//
//   %max = memref.alloc : 512                  %max = memref.alloc : 8
//   %exp = memref.alloc : 512x768              %exp = memref.alloc : 8x768         a temporary shrinks
//   reduce ins(%x) outs(%max)                  for i in steps of 8
//   generic ins(%x, %max) outs(%exp)             reduce ins(%x[i : i + 8]) outs(%max)
//   ...                                          generic ins(%x[i : i + 8], %max) outs(%exp)
//                                                ...
//
// It is sound if, wherever one op writes a buffer that another touches, row i of both is the same slice of
// it.
#include "Lowering/Aliasing.h"
#include "Lowering/LinalgToLoops.h"
#include "Lowering/Schedule/Schedule.h"
#include "minir/Support/MapVector.h"

namespace minir::lowering {
namespace {

/// How an op touches a buffer: `dim` is the one that its row loop indexes, if any.
struct RowAccess {
  Value buffer;
  std::optional<unsigned> dim;
  bool isWrite;
};

/// Nothing if `loop` is a reduction, is part of a computed subscript, or has rows that are scattered over
/// memory.
std::optional<SmallVector<RowAccess>> getRowAccesses(linalg::LinalgOp op, unsigned loop) {
  SmallVector<RowAccess> accesses;
  for (OpOperand &operand : op->getOpOperands()) {
    std::optional<unsigned> rowDim;
    for (auto [dim, subscript] : enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
      if (!subscript.isFunctionOfDim(loop))
        continue;
      bool isOutermost =
          all_of(op.getShape(&operand).take_front(dim), [](int64_t size) { return size == 1; });
      if (rowDim || !isOutermost || !isa<AffineDimExpr>(subscript) || !hasStrides(operand.get().getType()))
        return std::nullopt;
      rowDim = dim;
    }
    if (op.isDpsInit(&operand) && !rowDim)
      return std::nullopt;
    if (!op.isScalar(&operand))
      accesses.push_back({operand.get(), rowDim, op.isDpsInit(&operand)});
  }
  for (memref::LoadOp load : op.getBlock()->getOps<memref::LoadOp>())
    accesses.push_back({load.getMemref(), std::nullopt, false});
  return accesses;
}

/// Where a size comes from: a number, a value, or a dimension of a buffer that was not allocated here.
std::pair<Value, int64_t> traceRowCount(RowAccess access) {
  constexpr int kMaxSteps = 32;
  Value buffer = access.buffer;
  int64_t dim = *access.dim;
  for (int step = 0; step < kMaxSteps; ++step) {
    auto type = dyn_cast<MemRefType>(buffer.getType());
    if (!type || dim < 0 || dim >= type.getRank())
      break;
    if (type.isStaticDim(dim))
      return {nullptr, type.getDimSize(dim)};
    auto allocation = buffer.getDefiningOp<memref::AllocOp>();
    if (!allocation)
      break;
    Value size = allocation.getDynamicSizes()[type.getDynamicDimIndex(dim)];
    auto asked = size.getDefiningOp<memref::DimOp>();
    if (!asked || !asked.getConstantIndex())
      return {size, 0};
    buffer = asked.getSource();
    dim = *asked.getConstantIndex();
  }
  return {buffer, dim};
}

/// Ops of one block, each with its row loop, and nothing between them that they could not be moved past.
class RowGroup {
public:
  /// Null if `op` joins. Otherwise the reason.
  const char *add(linalg::LinalgOp op);
  /// Null if that would not pay.
  scf::ForOp fuse(RewriterBase &rewriter, DenseSet<Value> &shrunk, RefusalHandler onRefusal);
  bool empty() const { return rowLoops.empty(); }
  /// One between its ops has to wait for them all.
  void addDealloc(memref::DeallocOp op) {
    if (!empty())
      deallocs.push_back(op);
  }

private:
  bool fits(ArrayRef<RowAccess> others) const;
  int64_t chooseNumRows(int64_t extent) const;
  bool isTemporary(Value buffer, const DenseSet<Value> &shrunk) const;

  MapVector<Operation *, unsigned> rowLoops;
  SmallVector<RowAccess> accesses;
  SmallVector<memref::DeallocOp> deallocs;
};

bool RowGroup::fits(ArrayRef<RowAccess> others) const {
  bool hasSameRows = accesses.empty();
  for (RowAccess other : others) {
    for (RowAccess own : accesses) {
      bool isSameSlice = own.buffer == other.buffer && own.dim && own.dim == other.dim;
      if ((own.isWrite || other.isWrite) && !isSameSlice && mayAlias(own.buffer, other.buffer))
        return false;
      hasSameRows = hasSameRows || (own.dim && other.dim && traceRowCount(own) == traceRowCount(other));
    }
  }
  return hasSameRows;
}

const char *RowGroup::add(linalg::LinalgOp op) {
  constexpr size_t kMaxAccesses = 96; // Keeps the pass linear.
  if (accesses.size() + op->getNumOperands() > kMaxAccesses)
    return "it has too many operands";
  if (const char *reason = whyOrderMatters(op))
    return reason;
  // No view can be taken of a dimension of size 0.
  if (any_of(op->getOpOperands(), [&](OpOperand &each) { return is_contained(op.getShape(&each), 0); }))
    return "an operand has no elements";
  SmallVector<int64_t> extents = estimateExtents(op);
  unsigned loop = find_if(extents, [](int64_t extent) { return extent != 1; }) - extents.begin();
  std::optional<SmallVector<RowAccess>> others = getRowAccesses(op, loop);
  if (!others || !fits(*others))
    return "its first loop does not run over whole rows";
  rowLoops[op] = loop;
  accesses.append(*others);
  return nullptr;
}

/// Enough rows to keep several sums going at once, and to make short rows worth a loop. Very long ones go
/// alone.
int64_t RowGroup::chooseNumRows(int64_t extent) const {
  constexpr double kLongRow = 8192, kLeastElements = 2048;
  constexpr int64_t kLeastRows = 8;
  double rowLength = 1;
  for (auto [op, loop] : rowLoops) {
    SmallVector<int64_t> extents = estimateExtents(cast<linalg::LinalgOp>(op));
    double numPoints = 1;
    for (int64_t each : ArrayRef<int64_t>(extents).drop_front(loop + 1))
      numPoints *= double(each);
    rowLength = std::max(rowLength, numPoints);
  }
  if (rowLength >= kLongRow)
    return 1;
  int64_t wanted = std::max(kLeastRows, int64_t(kLeastElements / rowLength));
  for (int64_t numRows = wanted; ShapedType::isStatic(extent) && numRows < 2 * wanted; ++numRows)
    if (extent % numRows == 0)
      return numRows;
  return wanted;
}

/// Whether the buffer holds nothing before the group or after it.
bool RowGroup::isTemporary(Value buffer, const DenseSet<Value> &shrunk) const {
  auto isOwn = [&](Operation *user) { return rowLoops.contains(user) || isa<memref::DeallocOp>(user); };
  auto isRowOrOther = [&](RowAccess access) { return access.buffer != buffer || access.dim; };
  bool isNew = buffer.getDefiningOp<memref::AllocOp>() &&
               cast<MemRefType>(buffer.getType()).getLayout().isIdentity() &&
               (buffer.getParentBlock() == rowLoops.begin()->first->getBlock() || shrunk.contains(buffer));
  return isNew && all_of(buffer.getUsers(), isOwn) && all_of(accesses, isRowOrOther);
}

/// Gives a temporary `numRows` rows.
Value shrinkRows(RowAccess access, int64_t numRows, RewriterBase &rewriter) {
  Operation *old = access.buffer.getDefiningOp();
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(old);
  auto type = cast<MemRefType>(access.buffer.getType());
  SmallVector<int64_t> shape(type.getShape());
  SmallVector<Value> sizes(old->getOperands());
  if (type.isDynamicDim(*access.dim))
    sizes.erase(sizes.begin() + type.getDynamicDimIndex(*access.dim));
  shape[*access.dim] = numRows;
  return rewriter.create<memref::AllocOp>(old->getLoc(), cast<MemRefType>(type.clone(shape)), sizes);
}

Value sliceRows(Value buffer, unsigned dim, OpFoldResult first, OpFoldResult count, const At &at) {
  SmallVector<OpFoldResult> sizes = memref::getMixedSizes(at.builder, at.loc, buffer);
  if (sizes[dim] == count && getConstantIntValue(first) == 0)
    return buffer;
  SmallVector<OpFoldResult> offsets(sizes.size(), at.builder.getIndexAttr(0));
  SmallVector<OpFoldResult> strides(sizes.size(), at.builder.getIndexAttr(1));
  offsets[dim] = first;
  sizes[dim] = count;
  return at.create<memref::SubViewOp>(buffer, offsets, sizes, strides);
}

/// A linalg.index of the row loop now counts from `first`.
void shiftIndices(linalg::LinalgOp op, unsigned loop, Value first, RewriterBase &rewriter) {
  OpBuilder::InsertionGuard guard(rewriter);
  for (linalg::IndexOp position : op.getBlock()->getOps<linalg::IndexOp>()) {
    if (position.getDim() != loop)
      continue;
    rewriter.setInsertionPointAfter(position);
    auto shifted = rewriter.create<arith::AddIOp>(position.getLoc(), first, position);
    rewriter.replaceAllUsesExcept(position, shifted, shifted);
  }
}

scf::ForOp RowGroup::fuse(RewriterBase &rewriter, DenseSet<Value> &shrunk, RefusalHandler onRefusal) {
  auto refuse = [&](const char *reason) {
    for (auto member : rowLoops)
      onRefusal(member.first, reason);
    return scf::ForOp();
  };
  auto reduces = [](auto member) { return !cast<linalg::LinalgOp>(member.first).isAllParallelLoops(); };
  if (rowLoops.size() < 2 || none_of(rowLoops, reduces))
    return refuse("it is in no group of several ops along the same rows, with a reduction among them");
  RowAccess some = *find_if(accesses, [](RowAccess access) { return access.dim.has_value(); });
  int64_t extent = cast<MemRefType>(some.buffer.getType()).getDimSize(*some.dim);
  int64_t numRows = chooseNumRows(extent);
  if (ShapedType::isStatic(extent) && extent < 2 * numRows)
    return refuse("it has too few rows");

  Operation *last = rowLoops.back().first;
  rewriter.setInsertionPoint(last);
  At at{rewriter, last->getLoc()};
  MapVector<Value, Value> smaller;
  for (RowAccess access : accesses)
    if (access.isWrite && !smaller.contains(access.buffer) && isTemporary(access.buffer, shrunk))
      smaller[access.buffer] = shrinkRows(access, numRows, rewriter);

  Value zero = at.index(0), end = at.size(some.buffer, *some.dim), step = at.index(numRows);
  auto loop = at.create<scf::ForOp>(zero, end, step);
  for (memref::DeallocOp dealloc : deallocs)
    if (dealloc->isBeforeInBlock(loop))
      rewriter.moveOpAfter(dealloc, loop);
  Operation *yield = loop.getBody()->getTerminator();
  rewriter.setInsertionPoint(yield);
  Value first = loop.getInductionVar();
  OpFoldResult count = rewriter.getIndexAttr(numRows);
  if (numRows > 1 && (ShapedType::isDynamic(extent) || extent % numRows != 0))
    count = at.fold<arith::MinSIOp>(at.fold<arith::SubIOp>(end, first), step);

  DenseMap<std::pair<Value, unsigned>, Value> slices;
  for (auto [op, rowLoop] : rowLoops) {
    SmallVector<Value> operands(op->getOperands());
    for (OpOperand &operand : op->getOpOperands()) {
      AffineMap map = cast<linalg::LinalgOp>(op).getMatchingIndexingMap(&operand);
      std::optional<unsigned> dim = map.getResultPosition(rewriter.getAffineDimExpr(rowLoop));
      if (!dim)
        continue;
      Value &slice = slices[{operand.get(), *dim}], temporary = smaller.lookup(operand.get());
      if (!slice)
        slice = temporary ? sliceRows(temporary, *dim, rewriter.getIndexAttr(0), count, at)
                          : sliceRows(operand.get(), *dim, first, count, at);
      operands[operand.getOperandNumber()] = slice;
    }
    rewriter.moveOpBefore(op, yield);
    rewriter.modifyOpInPlace(op, [&, op = op] { op->setOperands(operands); });
    shiftIndices(cast<linalg::LinalgOp>(op), rowLoop, first, rewriter);
  }
  for (auto [buffer, temporary] : smaller) {
    rewriter.replaceOp(buffer.getDefiningOp(), temporary);
    shrunk.erase(buffer);
    shrunk.insert(temporary);
  }
  return loop;
}

void fuseRowsOfBlock(Block &block, RewriterBase &rewriter, DenseSet<Value> &shrunk,
                     RefusalHandler onRefusal) {
  SmallVector<RowGroup, 0> groups(1);
  for (Operation &op : block) {
    if (auto structured = dyn_cast<linalg::LinalgOp>(&op)) {
      const char *reason = groups.back().add(structured);
      if (reason)
        reason = groups.emplace_back().add(structured);
      if (reason)
        onRefusal(structured, reason);
    } else if (auto dealloc = dyn_cast<memref::DeallocOp>(&op)) {
      groups.back().addDealloc(dealloc);
    } else if (!mayPassLinalgOps(&op) && !groups.back().empty()) {
      groups.emplace_back();
    }
  }
  for (RowGroup &group : groups) {
    scf::ForOp loop = group.fuse(rewriter, shrunk, onRefusal);
    if (loop && getConstantIntValue(loop.getStep()) == 1) // A long row may have rows of its own.
      fuseRowsOfBlock(*loop.getBody(), rewriter, shrunk, [](Operation *, const char *) {});
  }
}

} // namespace

void tileAndFuse(ModuleOp module, RefusalHandler onRefusal) {
  IRRewriter rewriter(module.getContext());
  module.walk([&](linalg::SoftmaxOp op) {
    rewriter.setInsertionPoint(op);
    if (op.getNumResults() == 0)
      (void)decomposeSoftmax(op, rewriter);
  });
  SetVector<Block *> blocks;
  module.walk([&](linalg::LinalgOp op) { blocks.insert(op->getBlock()); });
  DenseSet<Value> shrunk;
  for (Block *block : blocks)
    fuseRowsOfBlock(*block, rewriter, shrunk, onRefusal);
}

} // namespace minir::lowering
