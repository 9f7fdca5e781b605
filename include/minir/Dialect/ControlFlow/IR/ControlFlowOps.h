// The cf dialect: branches between the blocks of a region. A branch passes values to its successor's
// arguments.
#pragma once

#include "minir/IR/Builders.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Interfaces/SideEffectInterfaces.h"

namespace minir::cf {

struct ControlFlowDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "cf"; }
  explicit ControlFlowDialect(MLIRContext *context);

private:
  // Where each case's operands start, for the segment sizes last asked about. Passes go through the
  // successors of a switch one by one, and would otherwise sum the sizes again for each.
  DenseI32ArrayAttr summedSegments;
  SmallVector<unsigned, 0> segmentStarts;
  friend struct SwitchOp;
};

/// `cf.assert %ok, "message"`: stops the program unless `%ok` holds.
struct AssertOp : Op<AssertOp, "cf.assert", MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Arg, I1), (Attr, Msg, StringAttr));
  static constexpr auto syntax = "$arg `,` $msg attr-dict";
  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `cf.br ^next(%a : i32)`.
struct BranchOp : Op<BranchOp, "cf.br", IsTerminator, Pure, BranchOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operands, DestOperands, Type), (Successor, Dest, void));
  static constexpr auto syntax = "$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict";
  SuccessorOperands getSuccessorOperands(unsigned) { return getDestOperandsMutable(); }
  Block *getSuccessorForOperands(ArrayRef<Attribute>) { return getDest(); }
  void setDest(Block *block) { getOperation()->setSuccessor(block, 0); }
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `cf.cond_br %c, ^then(%a : i32), ^else`.
struct CondBranchOp
    : Op<CondBranchOp, "cf.cond_br", IsTerminator, Pure, BranchOpInterface, AttrSizedOperandSegments> {
  using Op::Op;
  MINIR_FIELDS((Operand, Condition, I1), (Operands, TrueDestOperands, Type),
               (Operands, FalseDestOperands, Type), (OptionalAttr, BranchWeights, DenseI32ArrayAttr),
               (Successor, TrueDest, void), (Successor, FalseDest, void));
  static constexpr auto syntax =
      "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
      "$true_dest (`(` $true_dest_operands^ `:` type($true_dest_operands) `)`)? `,` "
      "$false_dest (`(` $false_dest_operands^ `:` type($false_dest_operands) `)`)? attr-dict";
  static void build(OpBuilder &builder, OperationState &state, Value condition, Block *trueDest,
                    ValueRange trueOperands, Block *falseDest, ValueRange falseOperands);
  static void build(OpBuilder &builder, OperationState &state, Value condition, Block *trueDest,
                    Block *falseDest, ValueRange falseOperands = {});
  LogicalResult verify();
  SuccessorOperands getSuccessorOperands(unsigned index) {
    return index == 0 ? getTrueDestOperandsMutable() : getFalseDestOperandsMutable();
  }
  Block *getSuccessorForOperands(ArrayRef<Attribute> constants);
  OperandRange getTrueOperands() const { return getTrueDestOperands(); }
  OperandRange getFalseOperands() const { return getFalseDestOperands(); }
  unsigned getNumTrueOperands() const { return getTrueOperands().size(); }
  unsigned getNumFalseOperands() const { return getFalseOperands().size(); }
  Value getTrueOperand(unsigned index) const { return getTrueOperands()[index]; }
  Value getFalseOperand(unsigned index) const { return getFalseOperands()[index]; }
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `cf.switch %flag : i32, [default: ^other, 42: ^answer(%a : f32)]`.
///
/// The operands of all cases form one field, which `case_operand_segments` divides among them.
struct SwitchOp : Op<SwitchOp, "cf.switch", IsTerminator, Pure, BranchOpInterface, AttrSizedOperandSegments> {
  using Op::Op;
  MINIR_FIELDS((Operand, Flag, IntegerType), (Operands, DefaultOperands, Type),
               (Operands, AllCaseOperands, Type), (OptionalAttr, CaseValues, DenseIntElementsAttr),
               (Attr, CaseOperandSegments, DenseI32ArrayAttr), (Successor, DefaultDestination, void),
               (Successors, CaseDestinations, void));
  static void build(OpBuilder &builder, OperationState &state, Value flag, Block *defaultDestination,
                    ValueRange defaultOperands, ArrayRef<APInt> caseValues = {},
                    BlockRange caseDestinations = {}, ArrayRef<ValueRange> caseOperands = {});
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  /// Successor 0 is the default; successor `i + 1` is case `i`.
  SuccessorOperands getSuccessorOperands(unsigned index);
  Block *getSuccessorForOperands(ArrayRef<Attribute> constants);
  void setSuccessorOperands(ArrayRef<SmallVector<Value, 2>> operands);
  OperandRange getCaseOperands(unsigned index) { return getSuccessorOperands(index + 1); }
  SmallVector<ValueRange> getCaseOperands();
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

} // namespace minir::cf
