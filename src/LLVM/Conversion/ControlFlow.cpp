// From branches, assertions and vector.print to the LLVM dialect.
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/Vector/IR/VectorOps.h"
#include "minir/IR/TypeUtilities.h"
#include "LLVM/Conversion/Site.h"

namespace minir::LLVM {
namespace {

/// A branch has the same fields in both dialects. The first one to a block converts its arguments.
template <class From, class To> LogicalResult convertBranch(From op, const Site &site) {
  for (unsigned i = 0; i < op->getNumSuccessors(); ++i) {
    Block *successor = op->getSuccessor(i);
    if (site.converter.isLegal(TypeRange(successor->getArgumentTypes())))
      continue;
    auto conversion = site.converter.convertBlockSignature(successor);
    if (!conversion)
      return site.refuse("LLVM has no type for an argument of a successor");
    site.rewriter.applySignatureConversion(successor, *conversion, &site.converter);
  }
  OperationState state(site.loc, To::getOperationName());
  state.addOperands(site.operands);
  state.addSuccessors(op->getSuccessors());
  state.addAttributes(op->getAttrs());
  site.builder.create(state);
  return site.replaceBy({});
}

/// The test is a function's, so no block is split, and the op may stand in a loop of scf. Output that is
/// still in a buffer would be lost by `abort`.
LogicalResult convertAssert(cf::AssertOp op, const Site &site) {
  auto buildTest = [&](LLVMFuncOp function) {
    Block *entry = &function.front();
    Block *holds = site.builder.createBlock(&function.getBody(), function.getBody().end());
    site.create<ReturnOp>(ValueRange());
    Block *fails = site.builder.createBlock(&function.getBody(), function.getBody().end());
    for (auto [name, argument] :
         {std::pair<StringRef, Value>("puts", function.getArgument(1)),
          std::pair<StringRef, Value>("fflush", site.create<ZeroOp>(site.getPointerType()))}) {
      // Its result is not used, so a declaration without one serves too.
      auto declared = SymbolTable::lookupNearestSymbolFrom<LLVMFuncOp>(op, site.builder.getStringAttr(name));
      site.callLibrary(
          name, declared && declared.getResultTypes().empty() ? Type() : site.builder.getI32Type(), argument);
    }
    site.callLibrary("abort", nullptr, {});
    site.create<UnreachableOp>();
    site.builder.setInsertionPointToEnd(entry);
    site.create<CondBrOp>(Value(function.getArgument(0)), holds, fails);
  };
  site.callHelper("minir_assert", nullptr, {site.operands[0], site.makeString("assert_msg", op.getMsg())},
                  buildTest);
  return site.replaceBy({});
}

/// `type` is what the number had before it was converted.
void printNumber(Value number, Type type, const Site &site) {
  if (type.isF16() || type.isBF16())
    number = site.convert<arith::ExtFOp>(number, site.builder.getF32Type());
  if (type.isFloat()) {
    site.callLibrary(type.isF64() ? "printF64" : "printF32", nullptr, number);
    return;
  }
  bool isUnsigned = type.isIndex() || type.isUnsignedInteger();
  site.callLibrary(isUnsigned ? "printU64" : "printI64", nullptr,
                   site.resize(number, site.indexType, !isUnsigned && !type.isInteger(1)));
}

LogicalResult convertPrint(vector::PrintOp op, const Site &site) {
  auto call = [&](StringRef name) { site.callLibrary(name, nullptr, {}); };
  if (op.getSource()) {
    Value source = site.operands[0];
    Type element = getElementTypeOrSelf(op.getSource().getType());
    if (!isa<Integers, Floats>(source.getType()) || !ScalarType::get(element) ||
        element.isFloat() != isa<Floats>(source.getType()))
      return site.refuse("no function prints its type");
    auto vector = dyn_cast<VectorType>(source.getType());
    if (!vector)
      printNumber(source, element, site);
    for (int64_t lane = 0; vector && lane < vector.getNumElements(); ++lane) {
      call(lane == 0 ? "printOpen" : "printComma");
      printNumber(site.create<ExtractElementOp>(source, site.number(lane)), element, site);
    }
    if (vector)
      call("printClose");
  }

  constexpr StringRef kPunctuation[] = {"printNewline", "", "printComma", "printOpen", "printClose"};
  if (op.getStringLiteral())
    site.callLibrary("printString", nullptr, site.makeString("vector_print_str", *op.getStringLiteral()));
  else if (op.getPunctuation() != vector::PrintPunctuation::NoPunctuation)
    call(kPunctuation[int(op.getPunctuation())]);
  return site.replaceBy({});
}

} // namespace
} // namespace minir::LLVM

namespace minir {

void cf::populateControlFlowToLLVMConversionPatterns(const LLVMTypeConverter &converter,
                                                     RewritePatternSet &patterns) {
  LLVM::addPatterns<LLVM::convertBranch<BranchOp, LLVM::BrOp>,
                    LLVM::convertBranch<CondBranchOp, LLVM::CondBrOp>,
                    LLVM::convertBranch<SwitchOp, LLVM::SwitchOp>>(patterns, converter);
}

void cf::populateAssertToLLVMConversionPattern(const LLVMTypeConverter &converter,
                                               RewritePatternSet &patterns) {
  LLVM::addPatterns<LLVM::convertAssert>(patterns, converter);
}

void populateVectorToLLVMConversionPatterns(const LLVMTypeConverter &converter, RewritePatternSet &patterns) {
  LLVM::addPatterns<LLVM::convertPrint>(patterns, converter);
}

} // namespace minir
