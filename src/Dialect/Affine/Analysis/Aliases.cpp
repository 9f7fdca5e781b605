// Which buffers can share memory.
//
// Every memref is a view of an allocation, a global, an argument of the function, or something unknown such
// as the result of a call. An allocation differs from all of these, but for an unknown one once it has
// *escaped*: been handed to an op that might keep it.
#include "minir/Dialect/Affine/Analysis/Dependence.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Interfaces/FunctionInterfaces.h"
#include "minir/Support/STLExtras.h"

namespace minir::affine {

/// Null unless `memref` is a view.
static Value getViewedMemRef(Value memref) {
  auto view = memref.getDefiningOp<ViewLikeOpInterface>();
  return view && view->getResult(0) == memref ? view.getViewSource() : Value();
}

Value BufferAliases::getBuffer(Value memref) {
  // A chain that is longer than this ends in a view, which counts as unknown memory.
  constexpr int kMaxViews = 64;
  for (int count = 0; count < kMaxViews && getViewedMemRef(memref); ++count)
    memref = getViewedMemRef(memref);
  return memref;
}

bool BufferAliases::isAllocation(Value buffer) {
  Operation *op = buffer.getDefiningOp();
  return isa_and_present<memref::AllocLikeOp>(op) || (op && hasEffect<MemoryEffects::Allocate>(op, buffer));
}

/// The function that `buffer` is an argument of, or null.
static Operation *getFunctionTaking(Value buffer) {
  Block *block = isa<BlockArgument>(buffer) ? buffer.getParentBlock() : nullptr;
  return block && block->isEntryBlock() && isa<FunctionOpInterface>(block->getParentOp())
             ? block->getParentOp()
             : nullptr;
}

bool BufferAliases::isDistinctArgument(Value buffer) const {
  Operation *function = getFunctionTaking(buffer);
  return trustsArguments && function && !distrustedFunctions.contains(function);
}

bool BufferAliases::mayEscape(Value allocation) {
  auto [entry, isNew] = escapes.try_emplace(allocation, true);
  if (!isNew)
    return entry->second;
  SmallVector<Value> views = {allocation};
  while (!views.empty()) {
    Value view = views.pop_back_val();
    for (Operation *user : view.getUsers()) {
      if (user->getNumResults() != 0 && getViewedMemRef(user->getResult(0)) == view) {
        if (getBuffer(user->getResult(0)) != allocation)
          return true;
        views.push_back(user->getResult(0));
      } else if (!isa<memref::DimOp, memref::RankOp>(user) &&
                 (!hasEffect<MemoryEffects::Read, MemoryEffects::Write, MemoryEffects::Free>(user, view) ||
                  any_of(user->getResultTypes(), IsaPred<TensorType, BaseMemRefType>))) {
        return true;
      }
    }
  }
  entry->second = false;
  return false;
}

bool BufferAliases::mayOverlap(Value a, Value b) {
  a = a ? getBuffer(a) : a;
  b = b ? getBuffer(b) : b;
  if (a == b)
    return true;
  if (b && isAllocation(b))
    std::swap(a, b);
  if (a && isAllocation(a)) {
    bool isOtherKnown =
        b && (isAllocation(b) || getFunctionTaking(b) || b.getDefiningOp<memref::GetGlobalOp>());
    return !isOtherKnown && mayEscape(a);
  }
  if (!a || !b)
    return true;
  auto globalA = a.getDefiningOp<memref::GetGlobalOp>(), globalB = b.getDefiningOp<memref::GetGlobalOp>();
  if (globalA && globalB)
    return globalA.getNameAttr() == globalB.getNameAttr();
  return !isDistinctArgument(a) || !isDistinctArgument(b);
}

/// Whether each stride goes past all that the smaller ones reach. All numbers are static.
static bool stridesKeepApart(ArrayRef<int64_t> sizes, ArrayRef<int64_t> strides) {
  SmallVector<std::pair<int64_t, int64_t>> dims;
  for (auto [size, stride] : zip(sizes, strides))
    if (size > 1)
      dims.emplace_back(stride < 0 ? -stride : stride, size);
  sort(dims);
  int64_t reach = 0;
  for (auto [stride, size] : dims) {
    int64_t length = 0;
    if (stride <= reach || MulOverflow(stride, size - 1, length) || AddOverflow(reach, length, reach))
      return false;
  }
  return true;
}

bool BufferAliases::hasDistinctElements(Value memref) const {
  Value buffer = getBuffer(memref);
  for (;; memref = getViewedMemRef(memref)) {
    auto type = dyn_cast<MemRefType>(memref.getType());
    bool isReinterpreted = bool(memref.getDefiningOp<memref::ReinterpretCastOp>());
    if (type && type.getLayout().isIdentity() && (type.hasStaticShape() || !isReinterpreted))
      return true;
    SmallVector<int64_t> strides;
    if (int64_t offset = 0; type && type.hasStaticShape() &&
                            succeeded(type.getStridesAndOffset(strides, offset)) &&
                            ShapedType::isStaticShape(strides))
      return stridesKeepApart(type.getShape(), strides);
    if (memref == buffer)
      return isDistinctArgument(buffer);
    auto subview = memref.getDefiningOp<memref::SubViewOp>();
    if (isReinterpreted || (subview && any_of(subview.getMixedStrides(), [](OpFoldResult stride) {
                              return getConstantIntValue(stride).value_or(0) == 0;
                            })))
      return false;
  }
}

// Calls.

bool BufferAliases::mayPassOverlappingBuffers(Operation *call) {
  SmallVector<Value> memrefs;
  for (Value operand : call->getOperands()) {
    if (!isa<BaseMemRefType>(operand.getType()))
      continue;
    if (!hasDistinctElements(operand) ||
        any_of(memrefs, [&](Value earlier) { return mayOverlap(earlier, operand); }))
      return true;
    memrefs.push_back(operand);
  }
  return false;
}

BufferAliases BufferAliases::assumingDistinctArguments(Operation *module) {
  BufferAliases aliases;
  aliases.trustsArguments = true;
  // Once a function is distrusted, the calls in it are looked at again.
  SymbolTableCollection symbols;
  SmallVector<Operation *> pending = {module};
  auto distrust = [&](Operation *function) {
    if (function && aliases.distrustedFunctions.insert(function).second)
      pending.push_back(function);
  };
  while (!pending.empty()) {
    pending.pop_back_val()->walk([&](Operation *op) {
      if (auto call = dyn_cast<CallOpInterface>(op)) {
        if (aliases.mayPassOverlappingBuffers(op))
          distrust(call.resolveCallable(&symbols));
      } else if (!isa<memref::GetGlobalOp>(op)) { // Any other use of a function may lead to any call of it.
        minir::detail::forEachSymbolRef(
            op, [&](SymbolRefAttr name) { distrust(symbols.lookupNearestSymbolFrom(op, name)); });
      }
    });
  }
  aliases.reset();
  return aliases;
}

} // namespace minir::affine
