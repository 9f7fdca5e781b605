// --linalg-tile-for-registers: a reduction works on a small tile of its init at a time, which stays in
// registers.
//
// It takes two loops of the init, a *column* loop and a *row* loop, such that no input depends on both. Then
// one element of an input serves a whole row or column of the tile. For `c[i, j] += a[i, k] * b[k, j]`:
//
//   for a block of 512 rows                              which stays in the cache
//     for j0 in steps of 32
//       panel[k, x] = b[k, j0 + x]                       packed, so that it is contiguous and near
//       for i0 in the block, in steps of 8
//         tile[y, x] = c[i0 + y, j0 + x]
//         for k
//           for x in 0..16                               the C compiler makes this loop one vector
//             tile[0, x] += a[i0, k] * panel[k, x]       and so on, for each of 8 rows and 2 vectors
//         c[i0 + y, j0 + x] = tile[y, x]
//
// A convolution differs only in having more loops, and a transposed operand only in how it is packed. Where a
// tile hangs over the edge, it repeats the last row or column, so no element is computed that the op would
// not compute. Where `b` has become a constant of the body, nothing is packed.
//
// An elementwise op that makes the init, such as a fill, is computed into the tile, and one that reads the
// result is computed from it. Then `c` may never be in memory at all.
#include "Lowering/Schedule/Neighbours.h"
#include "Lowering/Schedule/Schedule.h"
#include "minir/Support/MapVector.h"

namespace minir::lowering {
namespace {

struct TileChoice {
  unsigned rowLoop = 0, columnLoop = 0;
  int64_t numRows = 0, numColumns = 0;
  int64_t numLanes = 0; ///< The columns in one vector.
};

bool isPacked(linalg::LinalgOp op, OpOperand &operand, unsigned columnLoop) {
  return op.isDpsInput(&operand) && op.payloadUsesValueFromOperand(&operand) &&
         usesLoop(op, operand, columnLoop);
}

/// The share of the tiles that lies inside the extent.
double getFilledShare(int64_t extent, int64_t tile) {
  return double(extent) / double(divideCeil(extent, tile)) / double(tile);
}

/// The pair of loops that wastes the least: on overhang, and on packing a panel that few rows use.
std::optional<TileChoice> chooseTile(linalg::LinalgOp op, ArrayRef<int64_t> extents, int64_t vectorBytes) {
  Type element = cast<ShapedType>(op.getDpsInits()[0].getType()).getElementType();
  int64_t numLanes = vectorBytes / (element.isIndex() || element.getIntOrFloatBitWidth() > 32 ? 8 : 4);
  int64_t mostRows = vectorBytes < 64 ? 6 : 8; // Machines with shorter vectors have fewer of them, too.
  std::optional<TileChoice> best;
  double bestScore = 0.15; // Below that, plain loops do as well.
  for (unsigned column : reverse(seq(op.getNumLoops()))) {
    auto isPackedInput = [&](OpOperand &each) { return isPacked(op, each, column); };
    if (isReduction(op, column))
      continue;
    SmallVector<unsigned> sharing; // The loops that one panel serves.
    double numUses = 1;
    for (unsigned loop : reverse(seq(op.getNumLoops()))) {
      auto needsLoop = [&](OpOperand &each) { return isPackedInput(each) && usesLoop(op, each, loop); };
      if (loop != column && !isReduction(op, loop) && none_of(op->getOpOperands(), needsLoop)) {
        sharing.push_back(loop);
        numUses *= double(extents[loop]);
      }
    }
    // A second vector halves the loads of the other input, which is worth a fifth.
    double narrow = 0.8 * getFilledShare(extents[column], numLanes),
           wide = getFilledShare(extents[column], 2 * numLanes);
    for (unsigned row : sharing) {
      // Rows are shared out evenly: 14 make two tiles of 7. Fewer rows hide less of each sum's latency.
      int64_t numRows = divideCeil(extents[row], divideCeil(extents[row], mostRows));
      double score = std::max(narrow, wide) * getFilledShare(extents[row], numRows) * double(numRows) /
                     double(mostRows) * numUses / (numUses + 8);
      if (score > bestScore * 1.05) {
        best = TileChoice{row, column, numRows, wide > narrow ? 2 * numLanes : numLanes, numLanes};
        bestScore = score;
      }
    }
  }
  return best;
}

class TiledNest : ScheduleBuilder {
public:
  TiledNest(linalg::LinalgOp op, TileChoice choice, const Neighbours &neighbours, OpBuilder &builder);
  void build();

private:
  Value countInside(unsigned loop, Value first, int64_t count) const;
  void forEachColumn(function_ref<void(Value)> buildBody);
  void padColumns(Value buffer, SmallVector<Value> subscripts);
  SmallVector<Value> locateInPanel(OpOperand &input, Value column) const;
  void pack(OpOperand &input);
  void accumulateTile(ArrayRef<Value> rows);
  void computeTile(Value firstRow);
  void computeBlock(Value firstRow, Value endRow);

  TileChoice choice;
  const Neighbours &neighbours;
  OpOperand &init;
  /// The loops around a panel, those between it and a tile, and those inside a tile.
  SmallVector<unsigned> outerLoops, innerLoops, reductions;
  MapVector<OpOperand *, Value> panels;
  Value hasTerms, tile, firstColumn, numValidColumns;
};

TiledNest::TiledNest(linalg::LinalgOp op, TileChoice choice, const Neighbours &neighbours, OpBuilder &builder)
    : ScheduleBuilder(op, builder), choice(choice), neighbours(neighbours), init(*op.getDpsInitOperand(0)) {
  for (unsigned loop : seq(op.getNumLoops())) {
    auto needsLoop = [&](OpOperand &each) {
      return isPacked(op, each, choice.columnLoop) && usesLoop(op, each, loop);
    };
    if (isReduction(op, loop))
      reductions.push_back(loop);
    else if (loop != choice.rowLoop && loop != choice.columnLoop)
      (any_of(op->getOpOperands(), needsLoop) ? outerLoops : innerLoops).push_back(loop);
  }
}

/// How many of `count` points from `first`, a multiple of it, `loop` has.
Value TiledNest::countInside(unsigned loop, Value first, int64_t count) const {
  std::optional<int64_t> extent = getConstantIntValue(extents[loop]);
  if (extent && (*extent < count || *extent % count == 0))
    return index(std::min(*extent, count));
  Value left = fold<arith::SubIOp>(extents[loop], first);
  return fold<arith::MinSIOp>(left, index(count));
}

/// Visits the columns of the tile that exist.
void TiledNest::forEachColumn(function_ref<void(Value)> buildBody) {
  forRange(index(0), numValidColumns, 1, [&](Value column) {
    point[choice.columnLoop] = fold<arith::AddIOp>(firstColumn, column);
    buildBody(column);
  });
}

/// Fills the other columns of one row of `buffer` with the last that exists.
void TiledNest::padColumns(Value buffer, SmallVector<Value> subscripts) {
  if (getConstantIntValue(numValidColumns) == choice.numColumns)
    return;
  subscripts.back() = fold<arith::SubIOp>(numValidColumns, index(1));
  Value last = element(buffer, subscripts);
  forRange(numValidColumns, index(choice.numColumns), 1, [&](Value column) {
    subscripts.back() = column;
    create<memref::StoreOp>(last, buffer, subscripts);
  });
}

/// A panel has a dimension for each reduction that its input uses, and one for the columns.
SmallVector<Value> TiledNest::locateInPanel(OpOperand &input, Value column) const {
  SmallVector<Value> subscripts;
  for (unsigned loop : reductions)
    if (usesLoop(op, input, loop))
      subscripts.push_back(point[loop]);
  subscripts.push_back(column);
  return subscripts;
}

void TiledNest::pack(OpOperand &input) {
  Value panel = panels.lookup(&input);
  auto used =
      to_vector(make_filter_range(reductions, [&](unsigned loop) { return usesLoop(op, input, loop); }));
  forEachPoint(used, [&] {
    forEachColumn(
        [&](Value column) { create<memref::StoreOp>(read(input), panel, locateInPanel(input, column)); });
    padColumns(panel, locateInPanel(input, nullptr));
  });
}

/// The rows and vectors are written out one by one, so that each place in the tile can be a register.
void TiledNest::accumulateTile(ArrayRef<Value> rows) {
  Value lastColumn = fold<arith::SubIOp>(extents[choice.columnLoop], index(1));
  auto addTerm = [&](Value y, Value x) {
    SmallVector<Value> next = cloneBody([&](OpOperand &operand) {
      if (&operand == &init)
        return element(tile, {y, x});
      return panels.contains(&operand) ? element(panels.lookup(&operand), locateInPanel(operand, x))
                                       : read(operand);
    });
    create<memref::StoreOp>(next[0], tile, ValueRange({y, x}));
  };
  forEachPoint(reductions, [&] {
    forRange(index(0), index(choice.numLanes), 1, [&](Value lane) {
      for (auto [y, row] : enumerate(rows)) {
        for (int64_t firstLane = 0; firstLane < choice.numColumns; firstLane += choice.numLanes) {
          Value x = fold<arith::AddIOp>(lane, index(firstLane));
          point[choice.rowLoop] = row;
          point[choice.columnLoop] = fold<arith::MinSIOp>(fold<arith::AddIOp>(firstColumn, x), lastColumn);
          addTerm(index(y), x);
        }
      }
    });
  });
}

void TiledNest::computeTile(Value firstRow) {
  Value numValidRows = countInside(choice.rowLoop, firstRow, choice.numRows);
  Value lastValid = fold<arith::SubIOp>(numValidRows, index(1));
  auto getRow = [&](Value y) {
    bool isWhole = getConstantIntValue(numValidRows) == choice.numRows;
    return fold<arith::AddIOp>(firstRow, isWhole ? y : fold<arith::MinSIOp>(y, lastValid));
  };
  forRange(index(0), index(choice.numRows), 1, [&](Value y) {
    point[choice.rowLoop] = getRow(y);
    forEachColumn([&](Value x) {
      create<memref::StoreOp>(neighbours.getFirstValue(getSubscripts(init), builder), tile,
                              ValueRange({y, x}));
    });
    padColumns(tile, {y, nullptr});
  });
  accumulateTile(map_to_vector(seq(choice.numRows), [&](int64_t y) { return getRow(index(y)); }));
  forRange(index(0), numValidRows, 1, [&](Value y) {
    point[choice.rowLoop] = fold<arith::AddIOp>(firstRow, y);
    forEachColumn([&](Value x) {
      Value result = element(tile, {y, x});
      neighbours.useResult(result, getSubscripts(init), builder);
    });
  });
}

void TiledNest::computeBlock(Value firstRow, Value endRow) {
  forRange(index(0), extents[choice.columnLoop], choice.numColumns, [&](Value column) {
    firstColumn = column;
    numValidColumns = countInside(choice.columnLoop, column, choice.numColumns);
    when(hasTerms, [&] { // Otherwise the op reads nothing, and its subscripts may be anything.
      for (auto [input, panel] : panels)
        pack(*input);
    });
    forEachPoint(innerLoops,
                 [&] { forRange(firstRow, endRow, choice.numRows, [&](Value row) { computeTile(row); }); });
  });
}

void TiledNest::build() {
  // The neighbours run even if there is no term to add. Then no reduction may start, however long.
  hasTerms = hasPoints(map_to_vector(reductions, [&](unsigned loop) { return extents[loop]; }));
  for (unsigned loop : reductions)
    extents[loop] = fold<arith::SelectOp>(hasTerms, extents[loop], index(0));

  when(hasPoints(sizes(init.get())), [&] {
    auto getElementType = [](OpOperand &operand) {
      return cast<ShapedType>(operand.get().getType()).getElementType();
    };
    point = extents;
    for (OpOperand &input : op->getOpOperands()) {
      if (!isPacked(op, input, choice.columnLoop))
        continue;
      SmallVector<Value> panelSizes = locateInPanel(input, index(choice.numColumns));
      auto shape = map_to_vector(
          panelSizes, [](Value each) { return getConstantIntValue(each).value_or(ShapedType::kDynamic); });
      panels[&input] = allocate(MemRefType::get(shape, getElementType(input)), panelSizes);
    }
    tile =
        create<memref::AllocaOp>(MemRefType::get({choice.numRows, choice.numColumns}, getElementType(init)));

    Value allRows = extents[choice.rowLoop];
    int64_t blockRows = 64 * choice.numRows;
    forEachPoint(outerLoops, [&] {
      if (getConstantIntValue(allRows).value_or(INT64_MAX) < 2 * blockRows)
        return computeBlock(index(0), allRows);
      forRange(index(0), allRows, blockRows, [&](Value first) {
        computeBlock(first, fold<arith::AddIOp>(first, countInside(choice.rowLoop, first, blockRows)));
      });
    });
    for (auto [input, panel] : panels)
      create<memref::DeallocOp>(panel);
  });
}

} // namespace

const char *tileForRegisters(linalg::LinalgOp op, int64_t vectorBytes, PatternRewriter &rewriter) {
  constexpr double kMinTerms = 4, kMaxTerms = 1 << 20;
  constexpr size_t kMaxBodySize = 32;
  if (const char *reason = whyOrderMatters(op))
    return reason;
  if (op.getNumDpsInits() != 1 || !op.getBlock()->back().getOperand(0).getType().isIntOrIndexOrFloat())
    return "it does not have one init, of numbers";
  SmallVector<int64_t> extents = estimateExtents(op);
  double numTerms = 1;
  for (auto [loop, extent] : enumerate(extents))
    numTerms *= isReduction(op, loop) ? double(extent) : 1;
  if (is_contained(extents, 0) || numTerms < kMinTerms || numTerms > kMaxTerms)
    return "its reductions are too short to pay for a tile, or too long to pack";
  if (op.getBlock()->getOperations().size() > kMaxBodySize)
    return "its body is too long to be repeated for each row";
  std::optional<TileChoice> choice = chooseTile(op, extents, vectorBytes);
  if (!choice)
    return "no input would serve enough rows of a tile";

  Neighbours neighbours(op);
  neighbours.replaceAll(rewriter, [&] { TiledNest(op, *choice, neighbours, rewriter).build(); });
  return nullptr;
}

} // namespace minir::lowering
