// How linalg.pack and linalg.unpack are checked and lowered. Each becomes a tensor.generate.
#include "Lowering/Models/Models.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"

namespace minir::lowering {
namespace {

/// How a packed tensor is laid out. With `inner_dims_pos = [1] inner_tiles = [8]`, element (i, j) of the
/// plain tensor is element (i, j / 8, j % 8) of the packed one. `outer_dims_perm` then reorders all but the
/// tiles.
struct Packing {
  Packing(linalg::RelayoutOp op, const At &at)
      : tiledDims(op.getTiledDims()), order(op.getOuterDims()), tiles(at.indices(op.getMixedTiles())) {
    if (order.empty())
      append_range(order, seq(op.getUnpackedType().getRank()));
  }

  /// A position or a shape of the packed tensor. `split` takes one dimension apart into its outer and inner
  /// part.
  SmallVector<Value> pack(ArrayRef<Value> plain,
                          function_ref<std::pair<Value, Value>(Value, Value)> split) const {
    SmallVector<Value> outer(plain), inner;
    for (auto [dim, tile] : zip(tiledDims, tiles))
      std::tie(outer[dim], inner.emplace_back()) = split(plain[dim], tile);
    SmallVector<Value> packed = map_to_vector(order, [&](int64_t dim) { return outer[dim]; });
    packed.append(inner);
    return packed;
  }

  SmallVector<Value> unpack(ValueRange packed, const At &at) const {
    SmallVector<Value> plain(order.size(), Value());
    for (auto [position, dim] : enumerate(order))
      plain[dim] = packed[position];
    for (auto [number, dim] : enumerate(tiledDims))
      plain[dim] = at.addProduct(packed[order.size() + number], plain[dim], tiles[number]);
    return plain;
  }

  SmallVector<int64_t> tiledDims, order;
  SmallVector<Value> tiles;
};

/// The packed tensor must have room for the plain one, and exactly that if nothing fills the rest or
/// the dimension is not tiled.
void checkPacking(const Packing &packing, Value plain, Value packed, bool mayHaveRest, const Checker &c) {
  for (Value tile : packing.tiles)
    c.require(c.compare(CmpIPredicate::sgt, tile, c.index(0)), "has a tile size that is not positive");
  SmallVector<Value> needed = packing.pack(c.sizes(plain), [&](Value size, Value tile) {
    if (!mayHaveRest)
      c.requireEqual(c.fold<arith::RemUIOp>(size, tile), c.index(0));
    return std::pair(c.fold<arith::CeilDivUIOp>(size, tile), tile);
  });
  for (auto [dim, size] : enumerate(c.sizes(packed))) {
    if (mayHaveRest && dim < packing.order.size() && is_contained(packing.tiledDims, packing.order[dim]))
      c.require(c.compare(CmpIPredicate::sge, size, needed[dim]), "has sizes that do not match");
    else
      c.requireEqual(size, needed[dim]);
  }
}

void checkPack(linalg::PackOp op, const Checker &c) {
  checkPacking({op, c}, op.getSource(), op.getDest(), bool(op.getPaddingValue()), c);
}

void checkUnPack(linalg::UnPackOp op, const Checker &c) {
  checkPacking({op, c}, op.getDest(), op.getSource(), true, c);
}

/// Replaces `op` by a tensor of the shape of `dest`.
LogicalResult replaceByElements(Operation *op, Value dest, PatternRewriter &rewriter,
                                function_ref<Value(ValueRange)> buildElement) {
  At at{rewriter, op->getLoc()};
  auto type = cast<RankedTensorType>(dest.getType());
  rewriter.replaceOpWithNewOp<tensor::GenerateOp>(
      op, type, selectDynamicSizes(type, at.sizes(dest)),
      [&](OpBuilder &, Location, ValueRange point) { at.create<tensor::YieldOp>(buildElement(point)); });
  return success();
}

LogicalResult lowerPack(linalg::PackOp op, PatternRewriter &rewriter) {
  At at{rewriter, op.getLoc()};
  SmallVector<Value> sizes = at.sizes(op.getSource());
  Packing packing(op, at);
  return replaceByElements(op, op.getDest(), rewriter, [&](ValueRange point) {
    SmallVector<Value> plain = packing.unpack(point, at);
    if (!op.getPaddingValue())
      return at.element(op.getSource(), plain);
    Value isInside = at.truth(true);
    for (auto [position, size] : zip(plain, sizes))
      isInside = at.both(at.isBelow(position, size), isInside);
    auto read = [&](OpBuilder &, Location) {
      at.create<scf::YieldOp>(ValueRange(at.element(op.getSource(), plain)));
    };
    auto pad = [&](OpBuilder &, Location) { at.create<scf::YieldOp>(ValueRange(op.getPaddingValue())); };
    return at.create<scf::IfOp>(isInside, read, pad).getResult(0);
  });
}

LogicalResult lowerUnPack(linalg::UnPackOp op, PatternRewriter &rewriter) {
  At at{rewriter, op.getLoc()};
  Packing packing(op, at);
  auto split = [&](Value position, Value tile) {
    Value outer = at.fold<arith::DivUIOp>(position, tile);
    return std::pair(outer, at.fold<arith::RemUIOp>(position, tile));
  };
  return replaceByElements(op, op.getDest(), rewriter, [&](ValueRange point) {
    return at.element(op.getSource(), packing.pack(SmallVector<Value>(point), split));
  });
}

} // namespace

void attachPackingModels(MLIRContext *context) {
  attachChecks<checkPack, checkUnPack>(context);
  attachLowerings<lowerPack, lowerUnPack>(context);
}

} // namespace minir::lowering
