// --convert-to-emitc: every op that computes something, or touches memory, becomes an emitc.formula.
//
// The ops that C has statements for stay: functions, scf and branches. Only their memrefs change, into
// pointers and structs (see Spelling.h). The typedefs and the globals become one formula at the top of the
// module.
#include "Lowering/Lowering.h"
#include "Lowering/Retype.h"
#include "Target/C/CEmitter.h"
#include "Target/C/Formulas/ToC.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/Dialect/EmitC/IR/FormulaOpInterface.h"

namespace minir::lowering {
namespace {

/// A constant is spelled at each of its uses. Any other result gets a variable.
struct ConvertToFormula final : OpInterfaceConversionPattern<emitc::FormulaOpInterface> {
  using Base::Base;
  using Base::matchAndRewrite;
  LogicalResult matchAndRewrite(emitc::FormulaOpInterface op, ArrayRef<Value> operands,
                                ConversionPatternRewriter &rewriter) const override {
    SmallVector<Value> results;
    for (unsigned number = 0; number < std::max(op.getNumResults(), 1u); ++number) {
      Type type = op.getNumResults() ? typeConverter->convertType(op.getResult(number).getType()) : Type();
      std::string formula = op.getFormula(number);
      if (formula.empty() || (op.getNumResults() && !type))
        return rewriter.notifyMatchFailure(op, "C has nothing like it");
      if (op->hasTrait<ConstantLike>())
        results.push_back(
            rewriter.create<emitc::LiteralOp>(op.getLoc(), type, rewriter.getStringAttr(formula)));
      else
        append_range(results,
                     rewriter.create<emitc::FormulaOp>(op.getLoc(), type, formula, operands)->getResults());
    }
    rewriter.replaceOp(op, results);
    return success();
  }
};

/// Fails at the first op that nothing converts, with a plainer message than the driver's.
LogicalResult checkConvertible(ModuleOp module, const FrozenRewritePatternSet &patterns) {
  auto check = [&](Operation *op) -> WalkResult {
    if (isa<CStatementOpInterface>(op))
      return WalkResult::advance();
    if (!op->getParentOfType<func::FuncOp>())
      return LogicalResult(op->emitOpError("cannot be lowered to C, because it is in no function"));
    if (!onlyPassesValues(op->getName()) && !patterns.getPatternsFor(op->getName()).empty())
      return WalkResult::advance();
    InFlightDiagnostic error = op->emitOpError("cannot be lowered to C");
    error.attachNote() << "an op needs LowerableOpInterface or emitc::FormulaOpInterface for that";
    return LogicalResult(error);
  };
  return failure(module.walk<WalkOrder::PreOrder>(check).wasInterrupted());
}

void declareFileScope(ModuleOp module, const FileScope &file) {
  std::string text;
  DenseSet<Attribute> declared;
  for (Type type : file.structs)
    if (declared.insert(StringAttr::get(module.getContext(), spellType(type))).second)
      text += spellTypedef(cast<ShapedType>(type)) + "\n";
  text += file.globals;
  if (!text.empty())
    OpBuilder::atBlockBegin(module.getBody())
        .create<emitc::FormulaOp>(module.getLoc(), Type(), StringRef(text).drop_back(), ValueRange());
}

} // namespace

LogicalResult convertToEmitC(ModuleOp module) {
  MLIRContext *context = module.getContext();
  context->loadDialect<emitc::EmitCDialect>();
  attachFormulaModels(context);
  attachStatementModels(context);
  replaceBufferOps(module);
  FileScope file;
  if (failed(prepareMemRefs(module, file)))
    return failure();

  TypeConverter converter;
  addStructuralConversions(converter);
  converter.addConversion([&](Type type) -> std::optional<Type> {
    auto memref = dyn_cast<BaseMemRefType>(type);
    if (spellType(type).empty() || isa<TensorType>(type))
      return Type();
    if (!memref)
      return std::nullopt;
    if (isPlainPointer(memref))
      return emitc::PointerType::get(memref.getElementType());
    file.structs.insert(type);
    return emitc::OpaqueType::get(context, spellType(type));
  });
  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal(
      [&](Operation *op) { return isa<CStatementOpInterface>(op) && hasLegalTypes(op, converter); });
  RewritePatternSet set(context);
  populateAnyFunctionOpInterfaceTypeConversionPattern(set, converter);
  set.add<RetypePattern>(converter, onlyPassesValues, 1, context);
  populateMemRefFormulaPatterns(set, converter, file);
  set.add<ConvertToFormula>(converter, context);
  FrozenRewritePatternSet patterns(std::move(set));
  if (failed(checkConvertible(module, patterns)) ||
      failed(applyFullConversion(
          module, target, patterns,
          {.foldingMode = DialectConversionFoldingMode::Never, .allowPatternRollback = false})))
    return failure();
  declareFileScope(module, file);
  return success();
}

} // namespace minir::lowering
