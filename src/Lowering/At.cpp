// A short way to make the ops that lowerings are made of.
#include "Lowering/At.h"

#include "minir/Dialect/Affine/Analysis/Dependence.h"
#include "minir/Dialect/Bufferization/IR/Bufferization.h"

namespace minir::lowering {

Value At::hasPoints(ArrayRef<Value> extents) const {
  Value all = truth(true);
  for (Value extent : extents)
    if (getConstantIntValue(extent).value_or(0) == 0)
      all = both(compare(CmpIPredicate::ne, extent, index(0)), all);
  return all;
}

Value At::addProduct(Value a, Value b, Value c) const {
  return fold<arith::AddIOp>(fold<arith::MulIOp>(b, c), a);
}

Value At::rank(Value shaped) const {
  auto type = cast<ShapedType>(shaped.getType());
  if (type.hasRank())
    return index(type.getRank());
  return isa<TensorType>(type) ? Value(create<tensor::RankOp>(shaped)) : create<memref::RankOp>(shaped);
}

Value At::size(Value shaped, Value dim) const {
  return isa<TensorType>(shaped.getType()) ? Value(create<tensor::DimOp>(shaped, dim))
                                           : fold<memref::DimOp>(shaped, dim);
}

Value At::size(Value shaped, int64_t dim) const {
  auto type = cast<ShapedType>(shaped.getType());
  if (type.hasRank() && type.isStaticDim(dim))
    return index(type.getDimSize(dim));
  return size(shaped, index(dim));
}

SmallVector<Value> At::sizes(Value shaped) const {
  return map_to_vector(seq(cast<ShapedType>(shaped.getType()).getRank()),
                       [&](int64_t dim) { return size(shaped, dim); });
}

Value At::element(Value shaped, ValueRange subscripts) const {
  return isa<TensorType>(shaped.getType()) ? Value(create<tensor::ExtractOp>(shaped, subscripts))
                                           : create<memref::LoadOp>(shaped, subscripts);
}

Value At::allocate(MemRefType type, ArrayRef<Value> sizes) const {
  return create<memref::AllocOp>(type, selectDynamicSizes(type, sizes));
}

Value At::copyOf(Value buffer) const {
  auto type = dyn_cast<MemRefType>(buffer.getType());
  if (!type)
    return create<bufferization::CloneOp>(buffer.getType(), buffer);
  Value copy = allocate(MemRefType::get(type.getShape(), type.getElementType()), sizes(buffer));
  create<memref::CopyOp>(buffer, copy);
  return copy;
}

void At::when(Value condition, function_ref<void()> buildBody) const {
  std::optional<int64_t> known = getConstantIntValue(condition);
  if (known == 0)
    return;
  OpBuilder::InsertionGuard guard(builder);
  if (!known)
    builder.setInsertionPoint(create<scf::IfOp>(condition).thenYield());
  buildBody();
}

/// An outer loop may be endlessly long if an inner one is empty, so that is asked first.
void At::forEachIndex(ArrayRef<Value> extents, function_ref<void(ArrayRef<Value>)> buildBody) const {
  Value runs = hasPoints(extents.drop_front(extents.empty() ? 0 : 1));
  Value zero = index(0), one = index(1);
  OpBuilder::InsertionGuard guard(builder);
  if (getConstantIntValue(runs).value_or(0) == 0)
    builder.setInsertionPoint(create<scf::IfOp>(runs).thenYield());
  SmallVector<Value> point;
  for (Value extent : extents) {
    auto loop = create<scf::ForOp>(zero, extent, one);
    builder.setInsertionPoint(loop.getBody()->getTerminator());
    point.push_back(loop.getInductionVar());
  }
  buildBody(point);
}

Value At::accumulate(Value extent, Value first, function_ref<Value(Value, Value)> buildStep) const {
  Value zero = index(0), one = index(1);
  auto buildBody = [&](OpBuilder &, Location, Value position, ValueRange carried) {
    create<scf::YieldOp>(ValueRange(buildStep(position, carried[0])));
  };
  return create<scf::ForOp>(zero, extent, one, first, buildBody).getResult(0);
}

SmallVector<Value> selectDynamicSizes(ShapedType type, ArrayRef<Value> sizes) {
  SmallVector<Value> selected;
  for (auto [size, value] : zip(type.getShape(), sizes))
    if (ShapedType::isDynamic(size))
      selected.push_back(value);
  return selected;
}

bool hasStrides(Type type) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  return isa<MemRefType>(type) && succeeded(cast<MemRefType>(type).getStridesAndOffset(strides, offset));
}

Value getUnderlyingBuffer(Value buffer) { return affine::BufferAliases::getBuffer(buffer); }

SetVector<Operation *> getUsersOfViews(Value buffer) {
  SetVector<Operation *> users;
  for (SmallVector<Value> pending = {buffer}; !pending.empty();) {
    Value next = pending.pop_back_val();
    for (Operation *user : next.getUsers()) {
      auto view = dyn_cast<ViewLikeOpInterface>(user);
      if (users.insert(user) && view && view.getViewSource() == next)
        pending.push_back(user->getResult(0));
    }
  }
  return users;
}

} // namespace minir::lowering
