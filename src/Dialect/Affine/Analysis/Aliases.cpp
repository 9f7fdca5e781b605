// Which buffers can share memory.
//
// Every memref is a view of an allocation, a global, an argument of the function, or something unknown such
// as the result of a call. An allocation differs from all of these, but for an unknown one once it has
// *escaped*: been handed to an op that might keep it. So does an argument that is marked llvm.noalias. Other
// arguments differ from each other only if the function's calls show it, or a test at run time.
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

/// Whether the memory is reached only through this value, and what is made of it.
static bool isExclusive(Value buffer) {
  if (Operation *function = getFunctionTaking(buffer))
    return bool(FunctionOpInterface(function).getArgAttr(cast<BlockArgument>(buffer).getArgNumber(),
                                                         BufferAliases::kNoAliasAttrName));
  return BufferAliases::isAllocation(buffer);
}

bool BufferAliases::isDistinctArgument(Value buffer) const {
  Operation *function = getFunctionTaking(buffer);
  if (!function || trust == Trust::None || distrustedFunctions.contains(function))
    return false;
  return trust == Trust::AllFunctions || SymbolOpInterface(function).isPrivate();
}

bool BufferAliases::mayEscape(Value buffer) {
  auto [entry, isNew] = escapes.try_emplace(buffer, true);
  if (!isNew)
    return entry->second;
  size_t numUses = 0;
  SmallVector<Value> views = {buffer};
  while (!views.empty()) {
    Value view = views.pop_back_val();
    for (Operation *user : view.getUsers()) {
      if (++numUses > maxUses)
        return true;
      if (user->getNumResults() != 0 && getViewedMemRef(user->getResult(0)) == view) {
        if (getBuffer(user->getResult(0)) != buffer)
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

/// A test compares the elements of the arguments themselves, and these two ops can reach past those.
static bool staysWithinBuffer(Value memref) {
  for (Value buffer = BufferAliases::getBuffer(memref); memref != buffer; memref = getViewedMemRef(memref))
    if (isa<memref::ReinterpretCastOp, memref::ExtractStridedMetadataOp>(memref.getDefiningOp()))
      return false;
  return true;
}

bool BufferAliases::areTestedApart(Value a, Value b) const {
  Value x = getBuffer(a), y = getBuffer(b);
  bool areApart = tested.compared.contains(x) && tested.compared.contains(y) &&
                  (tested.apart.contains(x) || tested.apart.contains(y)) && staysWithinBuffer(a) &&
                  staysWithinBuffer(b);
  reliesOnTest |= areApart;
  return areApart;
}

bool BufferAliases::mayOverlap(Value a, Value b) {
  Value x = a ? getBuffer(a) : a, y = b ? getBuffer(b) : b;
  if (x == y)
    return true;
  auto isKnown = [](Value buffer) {
    return buffer &&
           (isAllocation(buffer) || getFunctionTaking(buffer) || buffer.getDefiningOp<memref::GetGlobalOp>());
  };
  if (x && isExclusive(x))
    return !isKnown(y) && mayEscape(x);
  if (y && isExclusive(y))
    return !isKnown(x) && mayEscape(y);
  if (!x || !y)
    return true;
  auto globalX = x.getDefiningOp<memref::GetGlobalOp>(), globalY = y.getDefiningOp<memref::GetGlobalOp>();
  if (globalX && globalY)
    return globalX.getNameAttr() == globalY.getNameAttr();
  return !(isDistinctArgument(x) && isDistinctArgument(y)) && !areTestedApart(a, b);
}

/// Whether `buffer` is allocated after `other` is defined. In an earlier iteration it may have become
/// `other`.
static bool isNewerThan(Value buffer, Value other) {
  if (!BufferAliases::isAllocation(buffer))
    return false;
  Operation *beside = other.getParentBlock()->findAncestorOpInBlock(*buffer.getDefiningOp());
  if (Operation *maker = other.getDefiningOp())
    return beside && maker->isBeforeInBlock(beside);
  return beside || (other.getParentBlock()->isEntryBlock() &&
                    other.getParentRegion()->isAncestor(buffer.getParentRegion()));
}

bool mayAlias(Value a, Value b) {
  Value x = BufferAliases::getBuffer(a), y = BufferAliases::getBuffer(b);
  BufferAliases aliases;
  aliases.maxUses = 64; // Since it is asked afresh each time.
  return !isNewerThan(x, y) && !isNewerThan(y, x) && aliases.mayOverlap(a, b);
}

void BufferAliases::reset(TestedArguments newlyTested) {
  escapes.clear();
  tested = std::move(newlyTested);
  reliesOnTest = false;
}

Obstacle BufferAliases::attempt(function_ref<Obstacle()> check) {
  bool hadRelied = reliesOnTest;
  Obstacle obstacle = check();
  if (obstacle)
    reliesOnTest = hadRelied;
  return obstacle;
}

// The elements of one memref.

/// They are apart if each stride goes past all that the smaller ones reach. An open size may be 2 or more.
bool BufferAliases::hasOverlappingStrides(Type type) {
  SmallVector<int64_t> strides;
  auto memref = dyn_cast<MemRefType>(type);
  if (int64_t offset = 0; !memref || failed(memref.getStridesAndOffset(strides, offset)))
    return false;
  SmallVector<std::pair<int64_t, int64_t>> dims;
  for (auto [size, stride] : zip(memref.getShape(), strides))
    if (ShapedType::isStatic(stride) && size != 0 && size != 1)
      dims.emplace_back(stride < 0 ? -stride : stride, ShapedType::isStatic(size) ? size : 2);
  sort(dims);
  int64_t reach = 0;
  for (auto [stride, size] : dims) {
    int64_t length = 0;
    if (stride <= reach || MulOverflow(stride, size - 1, length) || AddOverflow(reach, length, reach))
      return true;
  }
  return false;
}

bool BufferAliases::hasDistinctElements(Value memref) const {
  Value buffer = getBuffer(memref);
  for (;; memref = getViewedMemRef(memref)) {
    auto type = dyn_cast<MemRefType>(memref.getType());
    bool isReinterpreted = bool(memref.getDefiningOp<memref::ReinterpretCastOp>());
    if (type && type.getLayout().isIdentity() && (type.hasStaticShape() || !isReinterpreted))
      return true;
    SmallVector<int64_t> strides;
    if (int64_t offset = 0; type && (type.hasStaticShape() || type.getRank() == 1) &&
                            succeeded(type.getStridesAndOffset(strides, offset)) &&
                            ShapedType::isStaticShape(strides))
      return !hasOverlappingStrides(type);
    if (memref == buffer) {
      reliesOnTest |= tested.spread.contains(buffer);
      return tested.spread.contains(buffer) ||
             (isDistinctArgument(buffer) && !hasOverlappingStrides(buffer.getType()));
    }
    auto subview = memref.getDefiningOp<memref::SubViewOp>();
    if (isReinterpreted || (subview && any_of(subview.getMixedStrides(), [](OpFoldResult stride) {
                              return getConstantIntValue(stride).value_or(0) == 0;
                            })))
      return false;
  }
}

// Calls.

bool BufferAliases::mayPassOverlappingBuffers(Operation *call) {
  constexpr size_t kMaxMemRefs = 512; // Each is compared with all others.
  SmallVector<Value> memrefs;
  for (Value operand : call->getOperands()) {
    if (!isa<BaseMemRefType>(operand.getType()))
      continue;
    if (memrefs.size() == kMaxMemRefs || !hasDistinctElements(operand) ||
        any_of(memrefs, [&](Value earlier) { return mayOverlap(earlier, operand); }))
      return true;
    memrefs.push_back(operand);
  }
  return false;
}

BufferAliases BufferAliases::fromCalls(Operation *module) { return {Trust::PrivateFunctions, module}; }
BufferAliases BufferAliases::assumingDistinctArguments(Operation *module) {
  return {Trust::AllFunctions, module};
}

BufferAliases::BufferAliases(Trust trust, Operation *module) : trust(trust) {
  // Once a function is distrusted, the calls in it are looked at again.
  SymbolTableCollection symbols;
  SmallVector<Operation *> pending = {module};
  auto distrust = [&](Operation *function) {
    if (function && distrustedFunctions.insert(function).second)
      pending.push_back(function);
  };
  while (!pending.empty()) {
    pending.pop_back_val()->walk([&](Operation *op) {
      if (auto call = dyn_cast<CallOpInterface>(op)) {
        if (mayPassOverlappingBuffers(op))
          distrust(call.resolveCallable(&symbols));
      } else if (!isa<memref::GetGlobalOp>(op)) { // Any other use of a function may lead to any call of it.
        minir::detail::forEachSymbolRef(
            op, [&](SymbolRefAttr name) { distrust(symbols.lookupNearestSymbolFrom(op, name)); });
      }
    });
  }
  reset();
}

} // namespace minir::affine
