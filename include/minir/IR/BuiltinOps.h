// The two ops that belong to no particular level of abstraction.
#pragma once

#include "minir/IR/Builders.h"
#include "minir/IR/OwningOpRef.h"
#include "minir/IR/SymbolTable.h"

namespace minir {

/// The top of the IR, and a table of the functions in it: `module @name { ... }`.
struct ModuleOp
    : Op<ModuleOp, "builtin.module", Extends<SymbolOpInterface>, OpTrait::SymbolTable, IsIsolatedFromAbove,
         SingleBlock, NoTerminator, NoRegionArguments, HasOnlyGraphRegion, AffineScope> {
  using Op::create;
  using Op::Op;
  MINIR_FIELDS((OptionalAttr, SymName, StringAttr), (OptionalAttr, SymVisibility, StringAttr),
               (Region, BodyRegion, void));

  /// Makes an empty module that is in no block.
  static ModuleOp create(Location loc, std::optional<StringRef> name = std::nullopt);
  static void build(OpBuilder &builder, OperationState &state, std::optional<StringRef> name = std::nullopt);

  std::optional<StringRef> getName() const { return getSymName(); }
  Block::iterator begin() const { return getBody()->begin(); }
  Block::iterator end() const { return getBody()->end(); }
  template <class OpT> auto getOps() const { return getBody()->getOps<OpT>(); }
  Block::OpListType &getOps() const { return getBody()->getOperations(); }
  void push_back(Operation *op) const { getBody()->push_back(op); }
  void insert(Block::iterator before, Operation *op) const { getOps().insert(before, op); }
  void insert(Operation *before, Operation *op) const { insert(before->getIterator(), op); }
  /// Scans the module; for many look-ups, make a SymbolTable.
  template <class OpT = Operation *, class Name> OpT lookupSymbol(Name name) const {
    Operation *symbol = SymbolTable::lookupSymbolIn(getOperation(), name);
    if constexpr (std::is_pointer_v<OpT>)
      return symbol;
    else
      return dyn_cast_or_null<OpT>(symbol);
  }

  bool isOptionalSymbol() const { return true; }
  static StringRef getDefaultDialect() { return "builtin"; }
  static ParseResult parse(OpAsmParser &parser, OperationState &result);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
};

/// Stands for a conversion between types that nobody has written yet. A cast that is cast back folds away.
struct UnrealizedConversionCastOp
    : Op<UnrealizedConversionCastOp, "builtin.unrealized_conversion_cast", Pure> {
  using Op::Op;
  MINIR_FIELDS((Operands, Inputs, Type), (Results, Outputs, Type));
  static constexpr auto syntax = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict";
  LogicalResult verify();
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);
};

} // namespace minir
