// Finding symbols by their names.
#include "minir/IR/SymbolTable.h"

#include "minir/Support/STLExtras.h"

namespace minir {

static constexpr StringRef kVisibilityNames[] = {"public", "private", "nested"};

SymbolTable::SymbolTable(Operation *tableOp) : tableOp(tableOp) {
  for (Block &block : tableOp->getBlocks())
    for (Operation &op : block)
      if (StringAttr name = getSymbolName(&op))
        symbols.try_emplace(name.getValue(), &op);
}

Operation *SymbolTable::lookup(StringRef name) const { return symbols.lookup(name); }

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

void SymbolTable::remove(Operation *symbol) {
  StringRef name = getSymbolName(symbol).getValue();
  if (lookup(name) == symbol)
    symbols.erase(name);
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

bool detail::mightBeUnknownSymbolTable(Operation *op) {
  return !op->getDialect() && op->getNumRegions() == 1;
}

Operation *SymbolTable::getNearestSymbolTable(Operation *from) {
  for (Operation *op = from; op && !detail::mightBeUnknownSymbolTable(op); op = op->getParentOp())
    if (op->hasTrait<OpTrait::SymbolTable>())
      return op;
  return nullptr;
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

Operation *SymbolTableCollection::getNearestTable(Operation *from) const {
  if (stopsAtUnknownOps || !from || from->hasTrait<OpTrait::SymbolTable>())
    return SymbolTable::getNearestSymbolTable(from);
  return from->getParentWithTrait<OpTrait::SymbolTable>();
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
