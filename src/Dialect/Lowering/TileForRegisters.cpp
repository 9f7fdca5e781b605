// --linalg-tile-for-registers: a reduction works on a small tile of its init at a time, which stays in registers.
//
// It takes two loops of the init, a *column* loop and a *row* loop, such that no input depends on both. Then one
// element of an input serves a whole row or column of the tile. For `c[i, j] += a[i, k] * b[k, j]`:
//
//   for j0 in steps of 16
//     panel[k, x] = b[k, j0 + x]                       packed once, contiguous, and small enough for the cache
//     for i0 in steps of 8
//       tile[y, x] = c[i0 + y, j0 + x]
//       for k
//         for x in 0..16                               the C compiler makes this loop one vector
//           tile[0, x] += a[i0, k] * panel[k, x]       and so on, for each of the 8 rows
//       c[i0 + y, j0 + x] = tile[y, x]
//
// A convolution differs only in having more loops, and a transposed operand only in how it is packed. Where a tile
// hangs over the edge, it repeats the last row or column, so no element is computed that the op would not compute.
#include "Dialect/Lowering/Schedule.h"
#include "minir/Support/MapVector.h"

namespace minir::lowering {
namespace {

constexpr int64_t kTileRows = 8;

struct TileChoice {
  unsigned rowLoop = 0, columnLoop = 0;
  int64_t numRows = 0, numColumns = 0;
};

bool isPacked(linalg::LinalgOp op, OpOperand &operand, unsigned columnLoop) {
  return op.isDpsInput(&operand) && op.payloadUsesValueFromOperand(&operand) && usesLoop(op, operand, columnLoop);
}

/// The share of the tiles that lies inside the extent.
double getFilledShare(int64_t extent, int64_t tile) { return double(extent) / double(divideCeil(extent, tile)) / double(tile); }

/// The pair of loops that wastes the least: on overhang, and on packing a panel that few rows use.
std::optional<TileChoice> chooseTile(linalg::LinalgOp op, ArrayRef<int64_t> extents) {
  Type element = cast<ShapedType>(op.getDpsInits()[0].getType()).getElementType();
  int64_t width = element.isIndex() || element.getIntOrFloatBitWidth() > 32 ? 8 : 16;
  std::optional<TileChoice> best;
  double bestScore = 0.15; // Below that, plain loops do as well.
  for (unsigned column : reverse(seq(op.getNumLoops()))) {
    auto isPackedInput = [&](OpOperand &each) { return isPacked(op, each, column); };
    if (isReduction(op, column) || none_of(op->getOpOperands(), isPackedInput))
      continue;
    SmallVector<unsigned> sharing; // The loops that one panel serves.
    double numUses = 1;
    for (unsigned loop : reverse(seq(op.getNumLoops()))) {
      auto needsLoop = [&](OpOperand &each) { return isPackedInput(each) && usesLoop(op, each, loop); };
      if (!isReduction(op, loop) && none_of(op->getOpOperands(), needsLoop)) {
        sharing.push_back(loop);
        numUses *= double(extents[loop]);
      }
    }
    for (unsigned row : sharing) {
      // Rows are shared out evenly: 14 make two tiles of 7. Fewer rows hide less of each sum's latency.
      int64_t numRows = divideCeil(extents[row], divideCeil(extents[row], kTileRows));
      double score = getFilledShare(extents[column], width) * getFilledShare(extents[row], numRows) *
                     double(numRows) / kTileRows * numUses / (numUses + 8);
      if (score > bestScore * 1.05) {
        best = TileChoice{row, column, numRows, width};
        bestScore = score;
      }
    }
  }
  return best;
}

class TiledNest : ScheduleBuilder {
public:
  TiledNest(linalg::LinalgOp op, TileChoice choice, OpBuilder &builder);
  void build();

private:
  void forEachColumn(function_ref<void(Value)> buildBody);
  void padColumns(Value buffer, SmallVector<Value> subscripts);
  SmallVector<Value> locateInPanel(OpOperand &input, Value column) const;
  void pack(OpOperand &input);
  void computeTile(Value firstRow);

  TileChoice choice;
  OpOperand &init;
  /// The loops around a panel, those between it and a tile, and those inside a tile.
  SmallVector<unsigned> outerLoops, innerLoops, reductions;
  MapVector<OpOperand *, Value> panels;
  Value tile, firstColumn, numValidColumns;
};

TiledNest::TiledNest(linalg::LinalgOp op, TileChoice choice, OpBuilder &builder)
    : ScheduleBuilder(op, builder), choice(choice), init(*op.getDpsInitOperand(0)) {
  for (unsigned loop : seq(op.getNumLoops())) {
    auto needsLoop = [&](OpOperand &each) { return isPacked(op, each, choice.columnLoop) && usesLoop(op, each, loop); };
    if (isReduction(op, loop))
      reductions.push_back(loop);
    else if (loop != choice.rowLoop && loop != choice.columnLoop)
      (any_of(op->getOpOperands(), needsLoop) ? outerLoops : innerLoops).push_back(loop);
  }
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
  auto used = to_vector(make_filter_range(reductions, [&](unsigned loop) { return usesLoop(op, input, loop); }));
  forEachPoint(used, [&] {
    forEachColumn([&](Value column) { create<memref::StoreOp>(read(input), panel, locateInPanel(input, column)); });
    padColumns(panel, locateInPanel(input, nullptr));
  });
}

void TiledNest::computeTile(Value firstRow) {
  Value lastRow = fold<arith::SubIOp>(extents[choice.rowLoop], index(1));
  bool overhangs = getConstantIntValue(extents[choice.rowLoop]).value_or(1) % choice.numRows != 0;
  auto getRow = [&](Value y) {
    Value row = fold<arith::AddIOp>(firstRow, y);
    return overhangs ? fold<arith::MinSIOp>(row, lastRow) : row;
  };
  // The rows are written out one by one, so that each place in the tile can be a register.
  SmallVector<Value> ys = map_to_vector(seq(choice.numRows), [&](int64_t y) { return index(y); });
  SmallVector<Value> rows = map_to_vector(ys, getRow);
  auto forEachRow = [&](function_ref<void(Value)> buildRow) {
    for (auto [y, row] : zip(ys, rows)) {
      point[choice.rowLoop] = row;
      buildRow(y);
    }
  };

  forEachRow([&](Value y) {
    forEachColumn([&](Value x) { create<memref::StoreOp>(read(init), tile, ValueRange({y, x})); });
    padColumns(tile, {y, nullptr});
  });
  Value lastColumn = fold<arith::SubIOp>(extents[choice.columnLoop], index(1));
  forEachPoint(reductions, [&] {
    forRange(index(0), index(choice.numColumns), 1, [&](Value x) {
      point[choice.columnLoop] = fold<arith::MinSIOp>(fold<arith::AddIOp>(firstColumn, x), lastColumn);
      forEachRow([&](Value y) {
        SmallVector<Value> next = cloneBody([&](OpOperand &operand) {
          if (&operand == &init)
            return element(tile, {y, x});
          return panels.contains(&operand) ? element(panels.lookup(&operand), locateInPanel(operand, x)) : read(operand);
        });
        create<memref::StoreOp>(next[0], tile, ValueRange({y, x}));
      });
    });
  });
  forEachRow([&](Value y) {
    forEachColumn([&](Value x) { create<memref::StoreOp>(element(tile, {y, x}), init.get(), getSubscripts(init)); });
  });
}

void TiledNest::build() {
  when(hasPoints(extents), [&] {
    auto getElementType = [](OpOperand &operand) { return cast<ShapedType>(operand.get().getType()).getElementType(); };
    point = extents;
    for (OpOperand &input : op->getOpOperands()) {
      if (!isPacked(op, input, choice.columnLoop))
        continue;
      SmallVector<Value> sizes = locateInPanel(input, index(choice.numColumns));
      auto shape = map_to_vector(sizes, [](Value size) { return getConstantIntValue(size).value_or(ShapedType::kDynamic); });
      panels[&input] = allocate(MemRefType::get(shape, getElementType(input)), sizes);
    }
    tile = create<memref::AllocaOp>(MemRefType::get({choice.numRows, choice.numColumns}, getElementType(init)));

    Value numColumns = extents[choice.columnLoop];
    bool overhangs = getConstantIntValue(numColumns).value_or(1) % choice.numColumns != 0;
    forEachPoint(outerLoops, [&] {
      forRange(index(0), numColumns, choice.numColumns, [&](Value column) {
        firstColumn = column;
        numValidColumns = index(choice.numColumns);
        if (overhangs)
          numValidColumns = fold<arith::MinSIOp>(fold<arith::SubIOp>(numColumns, column), numValidColumns);
        for (auto [input, panel] : panels)
          pack(*input);
        forEachPoint(innerLoops, [&] {
          forRange(index(0), extents[choice.rowLoop], choice.numRows, [&](Value row) { computeTile(row); });
        });
      });
    });
    for (auto [input, panel] : panels)
      create<memref::DeallocOp>(panel);
  });
}

} // namespace

LogicalResult tileForRegisters(linalg::LinalgOp op, PatternRewriter &rewriter) {
  constexpr double kMinTerms = 4, kMaxTerms = 1 << 20;
  constexpr size_t kMaxBodySize = 32;
  if (const char *reason = whyOrderMatters(op))
    return rewriter.notifyMatchFailure(op, reason);
  if (op.getNumDpsInits() != 1 || !op.getBlock()->back().getOperand(0).getType().isIntOrIndexOrFloat())
    return rewriter.notifyMatchFailure(op, "it does not have one init, of numbers");
  SmallVector<int64_t> extents = estimateExtents(op);
  double numTerms = 1;
  for (auto [loop, extent] : enumerate(extents))
    numTerms *= isReduction(op, loop) ? double(extent) : 1;
  if (is_contained(extents, 0) || numTerms < kMinTerms || numTerms > kMaxTerms)
    return rewriter.notifyMatchFailure(op, "its reductions are too short to pay for a tile, or too long to pack");
  if (op.getBlock()->getOperations().size() > kMaxBodySize)
    return rewriter.notifyMatchFailure(op, "its body is too long to be repeated for each row");
  std::optional<TileChoice> choice = chooseTile(op, extents);
  if (!choice)
    return rewriter.notifyMatchFailure(op, "no input would serve enough rows of a tile");
  TiledNest(op, *choice, rewriter).build();
  rewriter.eraseOp(op);
  return success();
}

} // namespace minir::lowering
