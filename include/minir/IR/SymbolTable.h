// Symbols: ops that are referred to by name (`@f`) rather than through a value.
#pragma once

#include "minir/IR/AttrTypeSubElements.h"
#include "minir/IR/OpDefinition.h"
#include "minir/Support/DenseMap.h"

namespace minir {

namespace detail {
/// Visits the references in the attributes of `op` itself, and in the types of the values that it defines.
void forEachSymbolRef(Operation *op, function_ref<void(SymbolRefAttr)> visit);
bool mightBeUnknownSymbolTable(Operation *op);
} // namespace detail

/// An index of the symbols in an op that has the trait OpTrait::SymbolTable. Add and remove them through it.
class SymbolTable {
public:
  enum class Visibility { Public, Private, Nested };

  explicit SymbolTable(Operation *tableOp);
  Operation *getOp() const { return tableOp; }
  Operation *lookup(StringRef name) const;
  template <class OpT> OpT lookup(StringRef name) const { return dyn_cast_or_null<OpT>(lookup(name)); }
  /// Adds `symbol`, by default at the end, and renames it if its name is taken. Returns the name that it got.
  StringAttr insert(Operation *symbol, Block::iterator before = {});
  /// Forgets `symbol`, which stays in the IR.
  void remove(Operation *symbol);
  void erase(Operation *symbol);
  /// Renames the symbol and its uses. Fails if the name is taken.
  LogicalResult rename(Operation *symbol, StringRef name);

  static StringRef getSymbolAttrName() { return "sym_name"; }
  static StringRef getVisibilityAttrName() { return "sym_visibility"; }
  /// Null if the op has no name.
  static StringAttr getSymbolName(Operation *symbol);
  static void setSymbolName(Operation *symbol, StringRef name);
  static Visibility getSymbolVisibility(Operation *symbol);
  static void setSymbolVisibility(Operation *symbol, Visibility visibility);

  /// `from` or the closest op around it that is a symbol table. Null if there is none, or if an unknown op on
  /// the way might be one.
  static Operation *getNearestSymbolTable(Operation *from);
  /// These scan the table. For many look-ups, use a SymbolTableCollection.
  static Operation *lookupSymbolIn(Operation *tableOp, StringRef name);
  static Operation *lookupSymbolIn(Operation *tableOp, SymbolRefAttr reference);
  template <class Name> static Operation *lookupNearestSymbolFrom(Operation *from, Name name) {
    Operation *tableOp = getNearestSymbolTable(from);
    return tableOp ? lookupSymbolIn(tableOp, name) : nullptr;
  }
  template <class OpT, class Name> static OpT lookupNearestSymbolFrom(Operation *from, Name name) {
    return dyn_cast_or_null<OpT>(lookupNearestSymbolFrom(from, name));
  }

  class SymbolUse {
  public:
    SymbolUse(Operation *user, SymbolRefAttr reference) : user(user), reference(reference) {}
    Operation *getUser() const { return user; }
    SymbolRefAttr getSymbolRef() const { return reference; }

  private:
    Operation *user;
    SymbolRefAttr reference;
  };
  using UseRange = SmallVector<SymbolUse>;
  /// The references in the attributes of `from` and of the ops in it, leaving out the insides of nested
  /// symbol tables. Nothing if an unregistered op might be a symbol table.
  static std::optional<UseRange> getSymbolUses(Operation *from);
  static std::optional<UseRange> getSymbolUses(Region *from);
  /// Those in the regions of `from` that refer to `symbol`, which lies directly in their symbol table.
  static std::optional<UseRange> getSymbolUses(StringAttr symbol, Operation *from);
  /// Those in `from`, or on it, that lead to `symbol` or through it: `@m::@f` is a use of both.
  static std::optional<UseRange> getSymbolUses(Operation *symbol, Operation *from);
  template <class Symbol> static bool symbolKnownUseEmpty(Symbol symbol, Operation *from) {
    std::optional<UseRange> uses = getSymbolUses(symbol, from);
    return uses && uses->empty();
  }
  /// Makes those uses refer to `name`.
  static LogicalResult replaceAllSymbolUses(StringAttr symbol, StringAttr name, Operation *from);
  static LogicalResult replaceAllSymbolUses(Operation *symbol, StringAttr name, Operation *from);

private:
  Operation *tableOp;
  DenseMap<StringRef, Operation *> symbols;
  unsigned nextSuffix = 0;
};

/// Makes and keeps the index of each table that it is asked about.
class SymbolTableCollection {
public:
  SymbolTableCollection() = default;
  SymbolTableCollection(const SymbolTableCollection &) = delete;
  ~SymbolTableCollection();

  SymbolTable &getSymbolTable(Operation *tableOp);
  Operation *lookupSymbolIn(Operation *tableOp, StringRef name) {
    return getSymbolTable(tableOp).lookup(name);
  }
  Operation *lookupSymbolIn(Operation *tableOp, SymbolRefAttr reference);
  template <class Name> Operation *lookupNearestSymbolFrom(Operation *from, Name name) {
    Operation *tableOp = getNearestTable(from);
    return tableOp ? lookupSymbolIn(tableOp, name) : nullptr;
  }
  /// Takes an unknown op for no symbol table, where a look-up would otherwise stop at it.
  void lookThroughUnknownOps() { stopsAtUnknownOps = false; }
  template <class OpT, class Name> OpT lookupNearestSymbolFrom(Operation *from, Name name) {
    return dyn_cast_or_null<OpT>(lookupNearestSymbolFrom(from, name));
  }

private:
  Operation *getNearestTable(Operation *from) const;

  DenseMap<Operation *, SymbolTable *> tables;
  bool stopsAtUnknownOps = true;
};

/// An op with a "sym_name" attribute, and perhaps a "sym_visibility".
struct SymbolOpInterface : OpInterface<SymbolOpInterface> {
  using OpInterface::OpInterface;
  static constexpr uint64_t kImpliedTraitBits = trait_bit::Symbol;
  /// An optional symbol may go without a name; a declaration is defined elsewhere.
  MINIR_METHODS((bool, isOptionalSymbol), (bool, isDeclaration));
  bool isOptionalSymbolByDefault() const { return false; }
  bool isDeclarationByDefault() const { return false; }

  StringAttr getNameAttr() const { return SymbolTable::getSymbolName(*this); }
  StringRef getName() const { return getNameAttr().getValue(); }
  void setName(StringRef name) const { SymbolTable::setSymbolName(*this, name); }
  SymbolTable::Visibility getVisibility() const { return SymbolTable::getSymbolVisibility(*this); }
  void setVisibility(SymbolTable::Visibility visibility) const {
    SymbolTable::setSymbolVisibility(*this, visibility);
  }
  bool isPublic() const { return getVisibility() == SymbolTable::Visibility::Public; }
  bool isPrivate() const { return getVisibility() == SymbolTable::Visibility::Private; }
  bool isNested() const { return getVisibility() == SymbolTable::Visibility::Nested; }
  void setPublic() const { setVisibility(SymbolTable::Visibility::Public); }
  void setPrivate() const { setVisibility(SymbolTable::Visibility::Private); }
  void setNested() const { setVisibility(SymbolTable::Visibility::Nested); }
  bool canDiscardOnUseEmpty() const { return !isPublic(); }
  std::optional<SymbolTable::UseRange> getSymbolUses(Operation *from) const {
    return SymbolTable::getSymbolUses(getOperation(), from);
  }
  bool symbolKnownUseEmpty(Operation *from) const { return SymbolTable::symbolKnownUseEmpty(*this, from); }
  LogicalResult replaceAllSymbolUses(StringAttr name, Operation *from) const {
    return SymbolTable::replaceAllSymbolUses(getOperation(), name, from);
  }

  static LogicalResult verifyTrait(Operation *op);
};

} // namespace minir
