// Prints ops, blocks and regions.
#include "IR/Print/Printer.h"
#include "IR/Print/Syntax.h"

#include <algorithm>

namespace minir {
using detail::Aliases;
using detail::Printer;

void OpAsmPrinter::printOperand(Value value) { Printer::of(*this).state.names.print(value, os); }

void OpAsmPrinter::printOperands(ValueRange values) {
  Printer::of(*this).printList(values, [&](Value value) { printOperand(value); });
}

void OpAsmPrinter::printSuccessor(Block *successor) {
  os << "^bb" << Printer::of(*this).state.names.getNumber(successor);
}

void OpAsmPrinter::printSuccessorAndUseList(Block *successor, ValueRange operands) {
  printSuccessor(successor);
  if (!operands.empty())
    *this << '(' << operands << " : " << operands.getTypes() << ')';
}

static void printAttrDict(Printer &p, StringRef opening, ArrayRef<NamedAttribute> attrs,
                          ArrayRef<StringRef> elided) {
  bool any = false;
  for (NamedAttribute attr : attrs) {
    if (std::find(elided.begin(), elided.end(), attr.getName().getValue()) != elided.end())
      continue;
    p << (any ? StringRef(", ") : opening);
    any = true;
    p.printNamedAttribute(attr);
  }
  if (any)
    p << '}';
}

void OpAsmPrinter::printOptionalAttrDict(ArrayRef<NamedAttribute> attrs, ArrayRef<StringRef> elidedAttrs) {
  printAttrDict(Printer::of(*this), " {", attrs, elidedAttrs);
}

void OpAsmPrinter::printOptionalAttrDictWithKeyword(ArrayRef<NamedAttribute> attrs,
                                                    ArrayRef<StringRef> elidedAttrs) {
  printAttrDict(Printer::of(*this), " attributes {", attrs, elidedAttrs);
}

void OpAsmPrinter::printFunctionalType(Operation *op) {
  *this << '(';
  Printer::of(*this).printList(op->getOpOperands(),
                               [&](OpOperand &use) { printType(use.get() ? use.get().getType() : Type()); });
  *this << ')';
  printArrowTypeList(op->getResultTypes());
}

void OpAsmPrinter::printNewline() { (os << '\n').indent(Printer::of(*this).indent); }
void OpAsmPrinter::increaseIndent() { Printer::of(*this).indent += 2; }
void OpAsmPrinter::decreaseIndent() { Printer::of(*this).indent -= 2; }

void OpAsmPrinter::printOptionalLocationSpecifier(Location loc) {
  Printer &self = Printer::of(*this);
  if (!self.state.flags.shouldPrintDebugInfo())
    return;
  os << " loc(";
  self.state.aliases.mayDefer = true;
  self.printLocation(loc);
  self.state.aliases.mayDefer = false;
  os << ')';
}

void OpAsmPrinter::printRegionArgument(BlockArgument argument, ArrayRef<NamedAttribute> attrs,
                                       bool omitType) {
  Printer &self = Printer::of(*this);
  printOperand(argument);
  if (!omitType)
    *this << ": " << argument.getType();
  printOptionalAttrDict(attrs);
  if (!self.state.flags.shouldPrintDebugInfo())
    return;
  // MLIR gives the location of an argument an alias, but spells it out.
  if (self.state.aliases.mode == Aliases::Mode::Collect)
    self.printLocation(argument.getLoc());
  else
    (os << ' ', self.spell(Attribute(argument.getLoc())));
}

void Printer::printBlockLabel(Block &block) {
  os.indent(indent);
  printSuccessor(&block);
  if (!block.args_empty()) {
    os << '(';
    printList(block.getArguments(), [&](BlockArgument argument) { printRegionArgument(argument); });
    os << ')';
  }
  os << ':';
}

void Printer::printBlockHeader(Block &block) {
  printBlockLabel(block);
  SmallVector<unsigned, 4> predecessors;
  for (Block *predecessor : block.getPredecessors())
    predecessors.push_back(state.names.getNumber(predecessor));
  std::sort(predecessors.begin(), predecessors.end());
  if (predecessors.size() > 1)
    os << "  // " << predecessors.size() << " preds: ";
  else if (!predecessors.empty())
    os << "  // pred: ";
  else if (!block.isEntryBlock())
    os << "  // no predecessors";
  printList(predecessors, [&](unsigned number) { os << "^bb" << number; });
  os << '\n';
}

void Printer::printBlock(Block &block, bool printHeader, bool printTerminator) {
  if (PrintOverrides *overrides = state.names.overrides)
    return overrides->printBlock(*this, block, printHeader, printTerminator);
  if (printHeader)
    printBlockHeader(block);
  indent += 2;
  for (Operation &op : block) {
    if (!printTerminator && &op == &block.back() && (op.getInfo().traits & trait_bit::IsTerminator))
      break;
    if (state.aliases.mode == Aliases::Mode::Guess && !state.aliases.guessedRight())
      break;
    os.indent(indent);
    printOperation(&op);
    os << '\n';
  }
  indent -= 2;
}

void OpAsmPrinter::printRegion(Region &region, bool printEntryBlockArgs, bool printBlockTerminators,
                               bool printEmptyBlock) {
  Printer &self = Printer::of(*this);
  if (self.state.flags.shouldSkipRegions()) {
    os << "{...}";
    return;
  }
  os << "{\n";
  StringRef outerDialect = std::exchange(self.defaultDialect, region.getParentOp()->getInfo().defaultDialect);
  for (Block &block : region) {
    if (&block != &region.front())
      self.printBlock(block);
    else
      self.printBlock(block,
                      (printEmptyBlock && block.empty()) || (printEntryBlockArgs && !block.args_empty()),
                      printBlockTerminators);
  }
  self.defaultDialect = outerDialect;
  os.indent(self.indent) << '}';
}

/// Meets the parts of a generic op in the order in which MLIR numbers their aliases.
void Printer::collectAliasesOfGenericOp(Operation *op) {
  for (Region &region : op->getRegions())
    printRegion(region);
  printFunctionalType(op);
  printOptionalAttrDict(op->getAttrs(), {kUnregisteredProperties});
}

void OpAsmPrinter::printGenericOp(Operation *op, bool printOpName) {
  Printer &self = Printer::of(*this);
  self.state.aliases.noteIrregularOrder();
  if (self.state.aliases.mode == Aliases::Mode::Collect)
    return self.collectAliasesOfGenericOp(op);

  if (printOpName)
    self.printRemembered(op->getName().getIdentifier().getImpl());
  os << '(';
  self.printList(op->getOpOperands(), [&](OpOperand &use) { printOperand(use.get()); });
  os << ')';
  if (op->hasSuccessors()) {
    os << '[';
    self.printList(op->getSuccessors(), [&](Block *successor) { printSuccessor(successor); });
    os << ']';
  }

  SmallVector<NamedAttribute, 8> properties;
  bool hasProperties = op->getAttrSlots().empty() || !op->hasTrait<OpTrait::NoProperties>();
  for (size_t slot = 0; hasProperties && slot < op->getAttrSlots().size(); ++slot)
    if (Attribute value = op->getAttrSlots()[slot])
      properties.push_back({op->getInfo().slotNames[slot], value});
  if (!properties.empty()) {
    DictionaryAttr::sortInPlace(properties);
    printAttrDict(self, " <{", properties, {});
    os << '>';
  } else if (Attribute opaque = op->getDiscardableAttr(detail::kUnregisteredProperties)) {
    *this << " <" << opaque << '>';
  }

  if (op->getNumRegions()) {
    os << " (";
    self.printList(op->getRegions(), [&](Region &region) { printRegion(region, true, true, true); });
    os << ')';
  }
  printOptionalAttrDict(hasProperties ? op->getDiscardableAttrs() : op->getAttrs(),
                        {detail::kUnregisteredProperties});
  os << " : ";
  printFunctionalType(op);
}

void Printer::printOpName(Operation *op) {
  StringRef name = op->getName().getStringRef();
  size_t length = defaultDialect.size();
  if (length && name.size() > length && name[length] == '.' && name.starts_with(defaultDialect) &&
      !name.drop_front(length + 1).contains('.'))
    name = name.drop_front(length + 1);
  os << name;
}

void Printer::printOperation(Operation *op) {
  if (state.aliases.mode == Aliases::Mode::Collect) // MLIR numbers an op's location before its contents.
    printOptionalLocationSpecifier(op->getLoc());
  state.names.printResults(op, os);
  printAfterResults(op);
}

void Printer::printAfterResults(Operation *op) {
  const OpInfo &info = op->getInfo();
  if (state.flags.shouldPrintGenericOpForm() ||
      (!info.print && (info.syntax.empty() || !detail::fitsSyntax(op)))) {
    printGenericOp(op);
  } else {
    printOpName(op);
    info.print ? info.print(op, *this) : printWithSyntax(op);
  }
  printOptionalLocationSpecifier(op->getLoc());
}

void printDynamicIndexList(OpAsmPrinter &p, Operation *, ValueRange values, ArrayRef<int64_t> integers) {
  size_t numUsed = 0;
  p << '[';
  Printer::of(p).printList(integers, [&](int64_t integer) {
    if (ShapedType::isDynamic(integer))
      p << values[numUsed++];
    else
      p << integer;
  });
  p << ']';
}

} // namespace minir
