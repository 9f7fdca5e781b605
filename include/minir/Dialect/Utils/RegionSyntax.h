// Pieces of syntax, and checks, that the loops and conditionals of several dialects share.
#pragma once

#include "minir/IR/OpImplementation.h"

namespace minir {

/// Parses a region, and adds the `Terminator` that the text may leave out.
template <class Terminator>
ParseResult parseTerminatedRegion(OpAsmParser &parser, Region &region, Location loc,
                                  ArrayRef<OpAsmParser::Argument> arguments = {}) {
  if (parser.parseRegion(region, arguments))
    return failure();
  Block &block = region.empty() ? region.emplaceBlock() : region.back();
  if (block.empty() || !block.back().hasTrait<IsTerminator>())
    block.push_back(OpBuilder(parser.getContext()).create<Terminator>(loc));
  return success();
}
/// `lead`, and the region with all its terminators.
void printRegionAfter(OpAsmPrinter &p, StringRef lead, Region &region, bool namesArguments = false);
/// Leaves out the arguments, and the terminator if it says nothing.
void printYieldingRegion(OpAsmPrinter &p, Region &region);

/// `(%argument = %operand, ...)`.
void printAssignments(OpAsmPrinter &p, ValueRange arguments, ValueRange operands);
/// Gives the arguments and the operands of such a list their types, and adds the operands to `state`.
ParseResult resolveAssignments(OpAsmParser &parser, MutableArrayRef<OpAsmParser::Argument> arguments,
                               ArrayRef<OpAsmParser::UnresolvedOperand> operands, ArrayRef<Type> types,
                               OperationState &state);
/// `(%i, %j)`, which are indices.
ParseResult parseInductionVars(OpAsmParser &parser, SmallVectorImpl<OpAsmParser::Argument> &variables);

/// `(%n, 4)`. Adds the values to `state`, and appends to `numbers`, with ShapedType::kDynamic in their
/// places.
ParseResult parseMixedIndices(OpAsmParser &parser, OperationState &state, SmallVectorImpl<int64_t> &numbers);
void printMixedIndices(OpAsmPrinter &p, ValueRange values, ArrayRef<int64_t> numbers);
/// Says how many operands each operand field of the op has.
void setOperandSegments(OperationState &state, ArrayRef<size_t> lengths);

/// Checks an edge of the control flow: the values that set out must have the types of those that receive
/// them.
LogicalResult verifyEdge(Operation *op, TypeRange sent, StringRef sender, TypeRange received,
                         StringRef receiver);
/// Checks that the op's first region is a block that takes `numLoops` indices, and then `carried`.
LogicalResult verifyLoopArguments(Operation *op, size_t numLoops, TypeRange carried = {});

} // namespace minir
