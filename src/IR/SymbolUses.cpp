// Finding and renaming the uses of symbols. There is no list of them: every attribute and type is searched.
#include "IR/ContextImpl.h"
#include "minir/IR/SymbolTable.h"
#include "minir/Support/STLExtras.h"

namespace minir {
using UseRange = SymbolTable::UseRange;

/// Elements never change, so the context remembers the answer, and most ops cost a few look-ups.
static bool holdsSymbolRef(const detail::Storage *element) {
  if (!element || element->kind <= StorageKind::NoneType || element->kind == StorageKind::IntegerAttr ||
      element->kind == StorageKind::FloatAttr || element->kind == StorageKind::EnumAttr)
    return false;
  auto &known = element->context->getImpl().holdsSymbolRef;
  if (auto answer = known.find(element); answer != known.end())
    return answer->second;
  auto stopAtReference = [](const detail::Storage *inner) { return holdsSymbolRef(inner) ? nullptr : inner; };
  bool holds = element->kind == StorageKind::SymbolRefAttr || !mapSubElements(element, stopAtReference);
  known[element] = holds;
  return holds;
}

void detail::forEachSymbolRef(Operation *op, function_ref<void(SymbolRefAttr)> visit) {
  std::optional<AttrTypeWalker> walker;
  auto search = [&](auto element) {
    if (!holdsSymbolRef(element.getImpl()))
      return;
    if (!walker)
      walker.emplace().addWalk([&](SymbolRefAttr reference) {
        visit(reference);
        return WalkResult::skip(); // In `@m::@f`, `@f` is no reference of its own.
      });
    (void)walker->walk<WalkOrder::PreOrder>(element);
  };
  for_each(op->getAttrSlots(), search);
  for (NamedAttribute attr : op->getDiscardableAttrs())
    search(attr.getValue());
  for (Value result : op->getResults())
    search(result.getType());
  for (Block &block : op->getBlocks())
    for_each(block.getArgumentTypes(), search);
}

template <class Root> static std::optional<UseRange> collectSymbolUses(Root *root) {
  UseRange uses;
  WalkResult result = root->template walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (detail::mightBeUnknownSymbolTable(op))
      return WalkResult::interrupt();
    detail::forEachSymbolRef(op, [&](SymbolRefAttr reference) { uses.emplace_back(op, reference); });
    return op->hasTrait<OpTrait::SymbolTable>() ? WalkResult::skip() : WalkResult::advance();
  });
  return result.wasInterrupted() ? std::nullopt : std::optional(std::move(uses));
}

std::optional<UseRange> SymbolTable::getSymbolUses(Operation *from) { return collectSymbolUses(from); }
std::optional<UseRange> SymbolTable::getSymbolUses(Region *from) { return collectSymbolUses(from); }

namespace {

/// Part of the IR, and the names by which it spells one symbol. For `@f` in `module @m`, that is {f} inside
/// the module and {m, f} in the table around it.
struct SymbolScope {
  Operation *op;
  bool isInside; ///< The regions of `op`, or else `op` as its parent sees it.
  SmallVector<StringAttr, 2> path;

  bool isUse(SymbolRefAttr reference) const {
    ArrayRef<FlatSymbolRefAttr> nested = reference.getNestedReferences();
    bool matches = reference.getRootReference() == path[0] && nested.size() + 1 >= path.size();
    for (size_t i = 1; matches && i < path.size(); ++i)
      matches = nested[i - 1].getAttr() == path[i];
    return matches;
  }

  /// `use` with `name` for the symbol's.
  SymbolRefAttr rename(SymbolRefAttr use, StringAttr name) const {
    SmallVector<FlatSymbolRefAttr> nested(use.getNestedReferences());
    if (path.size() == 1)
      return SymbolRefAttr::get(name, nested);
    nested[path.size() - 2] = SymbolRefAttr::get(name);
    return SymbolRefAttr::get(path[0], nested);
  }

  /// Fails if an unknown op might hide some.
  LogicalResult collectUses(UseRange &uses) const {
    auto add = [&](const std::optional<UseRange> &all) {
      for (SymbolTable::SymbolUse use : all.value_or(UseRange()))
        if (isUse(use.getSymbolRef()))
          uses.push_back(use);
      return all.has_value();
    };
    if (!isInside)
      return success(add(collectSymbolUses(op)));
    return success(all_of(op->getRegions(), [&](Region &region) { return add(collectSymbolUses(&region)); }));
  }
};

} // namespace

/// The parts of `from` that can name `symbol`: going outwards from it, each table that `from` holds, and at
/// last `from` itself.
static SmallVector<SymbolScope, 1> getSymbolScopes(Operation *symbol, Operation *from) {
  SmallVector<StringAttr, 2> path = {SymbolTable::getSymbolName(symbol)};
  if (!symbol->getParentOp())
    return {{from, /*isInside=*/true, path}};
  SmallVector<SymbolScope, 1> scopes;
  for (Operation *table = symbol->getParentOp(); table && table->hasTrait<OpTrait::SymbolTable>();
       table = table->getParentOp()) {
    if (from->isAncestor(table))
      scopes.push_back({table, /*isInside=*/true, path});
    else if (from->getParentWithTrait<OpTrait::SymbolTable>() == table)
      scopes.push_back({from, /*isInside=*/false, path});
    if (table == from || !SymbolTable::getSymbolName(table))
      break;
    path.insert(path.begin(), SymbolTable::getSymbolName(table));
  }
  return scopes;
}

static std::optional<UseRange> getUsesIn(ArrayRef<SymbolScope> scopes) {
  UseRange uses;
  for (const SymbolScope &scope : scopes)
    if (failed(scope.collectUses(uses)))
      return std::nullopt;
  return uses;
}

static LogicalResult renameUsesIn(ArrayRef<SymbolScope> scopes, StringAttr name) {
  SmallVector<UseRange, 1> uses(scopes.size());
  for (size_t i : seq(scopes.size()))
    if (failed(scopes[i].collectUses(uses[i])))
      return failure();
  for (size_t i : seq(scopes.size())) {
    AttrTypeReplacer replacer;
    replacer.addReplacement([&](SymbolRefAttr reference) {
      return std::pair(scopes[i].isUse(reference) ? scopes[i].rename(reference, name) : reference,
                       WalkResult::skip());
    });
    for (SymbolTable::SymbolUse use : uses[i])
      replacer.replaceElementsIn(use.getUser(), /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                 /*replaceTypes=*/true);
  }
  return success();
}

std::optional<UseRange> SymbolTable::getSymbolUses(StringAttr symbol, Operation *from) {
  return getUsesIn(SymbolScope{from, /*isInside=*/true, {symbol}});
}

std::optional<UseRange> SymbolTable::getSymbolUses(Operation *symbol, Operation *from) {
  return getUsesIn(getSymbolScopes(symbol, from));
}

LogicalResult SymbolTable::replaceAllSymbolUses(StringAttr symbol, StringAttr name, Operation *from) {
  return renameUsesIn(SymbolScope{from, /*isInside=*/true, {symbol}}, name);
}

LogicalResult SymbolTable::replaceAllSymbolUses(Operation *symbol, StringAttr name, Operation *from) {
  return renameUsesIn(getSymbolScopes(symbol, from), name);
}

} // namespace minir
