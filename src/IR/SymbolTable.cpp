// Finding symbols, and their uses.
#include "minir/IR/SymbolTable.h"

#include "minir/Support/DenseSet.h"
#include "minir/Support/STLExtras.h"

namespace minir {

static constexpr StringRef kVisibilityNames[] = {"public", "private", "nested"};

SymbolTable::SymbolTable(Operation *tableOp) : tableOp(tableOp) {
  for (Block &block : tableOp->getBlocks())
    for (Operation &op : block)
      if (StringAttr name = getSymbolName(&op))
        symbols.try_emplace(name.getValue(), &op);
}

StringAttr SymbolTable::insert(Operation *symbol, Block::iterator before) {
  if (!symbol->getBlock()) {
    Block &body = tableOp->getRegion(0).front();
    body.getOperations().insert(before == Block::iterator() ? body.getEndOfBody() : before, symbol);
  }
  std::string wanted = getSymbolName(symbol).str();
  while (symbols.try_emplace(getSymbolName(symbol).getValue(), symbol).first->second != symbol)
    setSymbolName(symbol, wanted + "_" + std::to_string(nextSuffix++));
  return getSymbolName(symbol);
}

void SymbolTable::erase(Operation *symbol) {
  remove(symbol);
  symbol->erase();
}

StringAttr SymbolTable::getSymbolName(Operation *symbol) {
  return symbol->getAttrOfType<StringAttr>(getSymbolAttrName());
}

void SymbolTable::setSymbolName(Operation *symbol, StringRef name) {
  symbol->setAttr(getSymbolAttrName(), StringAttr::get(symbol->getContext(), name));
}

SymbolTable::Visibility SymbolTable::getSymbolVisibility(Operation *symbol) {
  auto name = symbol->getAttrOfType<StringAttr>(getVisibilityAttrName());
  for (Visibility visibility : {Visibility::Private, Visibility::Nested})
    if (name && name == kVisibilityNames[unsigned(visibility)])
      return visibility;
  return Visibility::Public;
}

void SymbolTable::setSymbolVisibility(Operation *symbol, Visibility visibility) {
  if (visibility == Visibility::Public)
    symbol->removeAttr(getVisibilityAttrName());
  else
    symbol->setAttr(getVisibilityAttrName(),
                    StringAttr::get(symbol->getContext(), kVisibilityNames[unsigned(visibility)]));
}

static bool mightBeUnknownSymbolTable(Operation *op) { return !op->getDialect() && op->getNumRegions() == 1; }

Operation *SymbolTable::getNearestSymbolTable(Operation *from) {
  while (from && !from->hasTrait<OpTrait::SymbolTable>())
    from = from->getParentOp();
  return from;
}

Operation *SymbolTable::lookupSymbolIn(Operation *tableOp, StringRef name) {
  for (Block &block : tableOp->getBlocks())
    for (Operation &op : block)
      if (StringAttr candidate = getSymbolName(&op); candidate && candidate == name)
        return &op;
  return nullptr;
}

/// Follows `@a::@b::@c`, one `lookup` for each part.
static Operation *followReference(Operation *tableOp, SymbolRefAttr reference,
                                  function_ref<Operation *(Operation *, StringRef)> lookup) {
  Operation *symbol = lookup(tableOp, reference.getRootReference().getValue());
  for (FlatSymbolRefAttr nested : reference.getNestedReferences())
    symbol = symbol && symbol->hasTrait<OpTrait::SymbolTable>() ? lookup(symbol, nested.getValue()) : nullptr;
  return symbol;
}

Operation *SymbolTable::lookupSymbolIn(Operation *tableOp, SymbolRefAttr reference) {
  return followReference(tableOp, reference,
                         [](Operation *op, StringRef name) { return lookupSymbolIn(op, name); });
}

static void visitReferences(Attribute attr, function_ref<void(SymbolRefAttr)> visit,
                            DenseSet<Attribute> &seen) {
  if (auto reference = dyn_cast<SymbolRefAttr>(attr)) {
    visit(reference);
  } else if (auto array = dyn_cast<ArrayAttr>(attr); array && seen.insert(attr).second) {
    for (Attribute element : array)
      visitReferences(element, visit, seen);
  } else if (auto dictionary = dyn_cast<DictionaryAttr>(attr); dictionary && seen.insert(attr).second) {
    for (NamedAttribute entry : dictionary)
      visitReferences(entry.getValue(), visit, seen);
  }
}

void detail::forEachSymbolRef(Operation *op, function_ref<void(SymbolRefAttr)> visit) {
  // Aliases can make an attribute's tree exponentially larger than its text, so each part is seen once.
  DenseSet<Attribute> seen;
  for (Attribute attr : op->getAttrSlots())
    visitReferences(attr, visit, seen);
  for (NamedAttribute attr : op->getDiscardableAttrs())
    visitReferences(attr.getValue(), visit, seen);
}

template <class Root> static std::optional<SymbolTable::UseRange> collectSymbolUses(Root *root) {
  SymbolTable::UseRange uses;
  WalkResult result = root->template walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (mightBeUnknownSymbolTable(op))
      return WalkResult::interrupt();
    detail::forEachSymbolRef(op, [&](SymbolRefAttr reference) { uses.emplace_back(op, reference); });
    return op->hasTrait<OpTrait::SymbolTable>() ? WalkResult::skip() : WalkResult::advance();
  });
  return result.wasInterrupted() ? std::nullopt : std::optional(std::move(uses));
}

std::optional<SymbolTable::UseRange> SymbolTable::getSymbolUses(Operation *from) {
  return collectSymbolUses(from);
}
std::optional<SymbolTable::UseRange> SymbolTable::getSymbolUses(Region *from) {
  return collectSymbolUses(from);
}

std::optional<SymbolTable::UseRange> SymbolTable::getSymbolUses(StringAttr symbol, Operation *from) {
  UseRange matching;
  for (Region &region : from->getRegions()) {
    std::optional<UseRange> uses = getSymbolUses(&region);
    if (!uses)
      return std::nullopt;
    for (SymbolUse use : *uses)
      if (use.getSymbolRef().getRootReference() == symbol)
        matching.push_back(use);
  }
  return matching;
}

/// `attr` with the references that start at `from` starting at `to`.
static Attribute renameReferences(Attribute attr, StringAttr from, StringAttr to,
                                  DenseMap<Attribute, Attribute> &done) {
  if (auto reference = dyn_cast<SymbolRefAttr>(attr); reference && reference.getRootReference() == from)
    return SymbolRefAttr::get(to, reference.getNestedReferences());
  if (Attribute known = done.lookup(attr))
    return known;
  if (auto array = dyn_cast<ArrayAttr>(attr)) {
    auto elements =
        map_to_vector(array, [&](Attribute element) { return renameReferences(element, from, to, done); });
    return done[attr] = ArrayAttr::get(attr.getContext(), elements);
  }
  if (auto dictionary = dyn_cast<DictionaryAttr>(attr)) {
    NamedAttrList entries(dictionary);
    for (NamedAttribute &entry : entries)
      entry.setValue(renameReferences(entry.getValue(), from, to, done));
    return done[attr] = entries.getDictionary(attr.getContext());
  }
  return attr;
}

LogicalResult SymbolTable::replaceAllSymbolUses(StringAttr symbol, StringAttr name, Operation *from) {
  std::optional<UseRange> uses = getSymbolUses(symbol, from);
  DenseMap<Attribute, Attribute> done;
  for (SymbolUse use : uses.value_or(UseRange()))
    use.getUser()->setAttrs(
        cast<DictionaryAttr>(renameReferences(use.getUser()->getAttrDictionary(), symbol, name, done)));
  return success(uses.has_value());
}

LogicalResult SymbolTable::rename(Operation *symbol, StringRef name) {
  if (lookup(name) ||
      failed(replaceAllSymbolUses(symbol, StringAttr::get(symbol->getContext(), name), tableOp)))
    return failure();
  remove(symbol);
  setSymbolName(symbol, name);
  insert(symbol);
  return success();
}

FlatSymbolRefAttr SymbolRefAttr::get(Operation *symbol) { return get(SymbolTable::getSymbolName(symbol)); }

SymbolTableCollection::~SymbolTableCollection() {
  for (auto &entry : tables)
    delete entry.second;
}

SymbolTable &SymbolTableCollection::getSymbolTable(Operation *tableOp) {
  SymbolTable *&table = tables[tableOp];
  if (!table)
    table = new SymbolTable(tableOp);
  return *table;
}

Operation *SymbolTableCollection::lookupSymbolIn(Operation *tableOp, SymbolRefAttr reference) {
  return followReference(tableOp, reference,
                         [this](Operation *op, StringRef name) { return lookupSymbolIn(op, name); });
}

LogicalResult SymbolOpInterface::verifyTrait(Operation *op) {
  SymbolOpInterface symbol(op);
  if (!symbol.getNameAttr())
    return symbol.isOptionalSymbol() ? success()
                                     : op->emitOpError("requires the string attribute 'sym_name'");
  if (Attribute visibility = op->getAttr(SymbolTable::getVisibilityAttrName()))
    if (auto name = dyn_cast<StringAttr>(visibility);
        !name || !is_contained(kVisibilityNames, name.getValue()))
      return op->emitOpError() << "visibility must be \"public\", \"private\" or \"nested\", but got "
                               << visibility;
  if (symbol.isDeclaration() && symbol.isPublic())
    return op->emitOpError("symbol declaration cannot have public visibility");
  if (Operation *parent = op->getParentOp(); parent && !parent->mightHaveTrait<OpTrait::SymbolTable>())
    return op->emitOpError("is a symbol, so its parent must be a symbol table");
  return success();
}

} // namespace minir
