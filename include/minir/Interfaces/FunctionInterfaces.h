// What all function ops share. An op that lists `Extends<FunctionOpInterface>` is a symbol that can be
// called. It inherits its builder, and the syntax `private @name(%a: i32) -> i32 attributes {...} { ... }`.
// Its fields are
//
//   (Attr, SymName, StringAttr), (Attr, FunctionType, FunctionTypeAttr),
//   (OptionalAttr, SymVisibility, StringAttr),
//   (OptionalAttr, ArgAttrs, ArrayAttr), (OptionalAttr, ResAttrs, ArrayAttr),
//   (Region, Body, void)
//
// of which the optional ones may be left out. A function without a body is a declaration.
#pragma once

#include "minir/IR/Builders.h"
#include "minir/Interfaces/CallInterfaces.h"

namespace minir {

struct FunctionTypeAttr : TypeAttr {
  using TypeAttr::TypeAttr;
  static constexpr auto description = "a function type";
  static bool classof(Attribute attr) {
    return TypeAttr::classof(attr) && isa<FunctionType>(TypeAttr(attr.getImpl()).getValue());
  }
  FunctionType getValue() const { return FunctionType(TypeAttr::getValue().getImpl()); }
};

struct FunctionOpInterface : OpInterface<FunctionOpInterface, SymbolOpInterface> {
  using OpInterface::OpInterface;
  using OpInterface::print;

  FunctionType getFunctionType() const;
  /// Changes the signature but not the body. Attributes of arguments and results that are gone are dropped.
  void setType(FunctionType type) const;
  ArrayRef<Type> getArgumentTypes() const { return getFunctionType().getInputs(); }
  ArrayRef<Type> getResultTypes() const { return getFunctionType().getResults(); }
  unsigned getNumArguments() const { return getArgumentTypes().size(); }
  unsigned getNumResults() const { return getResultTypes().size(); }

  Region &getFunctionBody() const { return getRegion(); }
  bool isExternal() const { return getRegion().empty(); }
  bool isDeclaration() const { return isExternal(); }
  Region *getCallableRegion() const { return isExternal() ? nullptr : &getRegion(); }
  bool empty() const { return isExternal(); }
  Region::BlockListType &getBlocks() const { return getRegion().getBlocks(); }
  Region::iterator begin() const { return getRegion().begin(); }
  Region::iterator end() const { return getRegion().end(); }
  Block &front() const { return getRegion().front(); }
  Block &back() const { return getRegion().back(); }
  template <class OpT> auto getOps() const { return getRegion().getOps<OpT>(); }
  auto getOps() const { return getRegion().getOps(); }
  void push_back(Block *block) const { getRegion().push_back(block); }
  BlockArgument getArgument(unsigned index) const { return getRegion().getArgument(index); }
  Block::BlockArgListType getArguments() const { return getRegion().getArguments(); }
  BlockArgument *args_begin() const { return getArguments().begin(); }
  BlockArgument *args_end() const { return getArguments().end(); }
  /// Gives a declaration its first block, with the arguments of the signature.
  Block *addEntryBlock() const;
  Block *addBlock() const { return &getRegion().emplaceBlock(); }
  void eraseBody() const {
    minir::Region empty;
    getRegion().takeBody(empty);
  }

  /// These change the signature, the attributes and the entry block together. An erased argument must be
  /// unused.
  LogicalResult insertArgument(unsigned index, Type type, DictionaryAttr attrs, Location loc) const;
  LogicalResult eraseArgument(unsigned index) const;
  LogicalResult eraseArguments(const BitVector &indices) const;
  /// These leave the terminators to the caller.
  LogicalResult insertResult(unsigned index, Type type, DictionaryAttr attrs) const;
  LogicalResult eraseResult(unsigned index) const;
  LogicalResult eraseResults(const BitVector &indices) const;

  /// The attributes of one argument or result; null if no argument, or no result, has any.
  DictionaryAttr getArgAttrDict(unsigned index) const;
  DictionaryAttr getResultAttrDict(unsigned index) const;
  Attribute getArgAttr(unsigned index, StringRef name) const;
  template <class AttrT> AttrT getArgAttrOfType(unsigned index, StringRef name) const {
    return dyn_cast<AttrT>(getArgAttr(index, name));
  }
  Attribute getResultAttr(unsigned index, StringRef name) const;
  void setArgAttr(unsigned index, StringRef name, Attribute value) const;
  void setResultAttr(unsigned index, StringRef name, Attribute value) const;

  /// Builds a declaration.
  static void build(OpBuilder &builder, OperationState &state, StringRef name, FunctionType type,
                    ArrayRef<NamedAttribute> attrs = {}, ArrayRef<DictionaryAttr> argAttrs = {});
  /// Builds a function whose entry block has the arguments `inputs`.
  static void buildWithEntryBlock(OpBuilder &builder, OperationState &state, StringRef name,
                                  FunctionType type, ArrayRef<NamedAttribute> attrs, TypeRange inputs);
  static ParseResult parse(OpAsmParser &parser, OperationState &result);
  void print(OpAsmPrinter &p);
  static LogicalResult verifyTrait(Operation *op);

  template <class OpT> static void attachTo(OpInfo &info) {
    OpInterface::attachTo<FunctionOpInterface>(info);
    CallableOpInterface::attachTo<FunctionOpInterface>(info);
  }
};

} // namespace minir
