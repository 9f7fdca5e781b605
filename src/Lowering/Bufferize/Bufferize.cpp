// --bufferize and --one-shot-bufferize: each tensor becomes a contiguous memref, in four steps.
//
//   1. Requests.cpp sees to the ops of the bufferization dialect. Ops that are defined by other ops on
//   tensors
//      become those.
//   2. Ownership.cpp sees to it that every init may be updated in place, and places the frees.
//   3. Each op writes itself down again on memrefs. Nothing may fold meanwhile: a fold could make two owners
//      of one buffer.
//   4. The clones and constants that are left become MLIR's own ops.
#include "Lowering/Models/Models.h"
#include "Lowering/Retype.h"
#include "minir/Dialect/Bufferization/IR/Bufferization.h"
#include "minir/Interfaces/FunctionInterfaces.h"
#include "minir/Transforms/RegionUtils.h"

namespace minir::bufferization {

BaseMemRefType getBufferType(TensorType type) {
  if (!BaseMemRefType::isValidElementType(type.getElementType()))
    return nullptr;
  if (!type.hasRank())
    return UnrankedMemRefType::get(type.getElementType());
  return MemRefType::get(type.getShape(), type.getElementType());
}

BufferUse BufferizableOpInterface::getBufferUseByDefault(OpOperand &operand) const {
  auto destinationStyle = dyn_cast<DestinationStyleOpInterface>(getOperation());
  return destinationStyle && destinationStyle.isDpsInit(&operand) ? BufferUse::Take : BufferUse::Read;
}

LogicalResult BufferizableOpInterface::bufferizeByDefault(RewriterBase &rewriter, ValueRange operands) const {
  auto op = dyn_cast<DestinationStyleOpInterface>(getOperation());
  if (!op)
    return rewriter.notifyMatchFailure(getOperation(),
                                       "it is not in destination style, and has no bufferize()");
  SmallVector<Value> inits;
  for (OpResult result : op.getResults())
    inits.push_back(operands[op.getTiedOpOperand(result)->getOperandNumber()]);
  lowering::rebuildWith(op, operands, {}, rewriter);
  rewriter.replaceOp(op, inits);
  return success();
}

} // namespace minir::bufferization

namespace minir::lowering {
namespace {

struct BufferizeByInterface final : OpInterfaceConversionPattern<BufferizableOpInterface> {
  BufferizeByInterface(const TypeConverter &converter, MLIRContext *context) : Base(converter, context) {
    setHasBoundedRewriteRecursion();
  }

  using Base::matchAndRewrite;
  LogicalResult matchAndRewrite(BufferizableOpInterface op, ArrayRef<Value> operands,
                                ConversionPatternRewriter &rewriter) const override {
    if (!all_of(op.getResultTypes(), [&](Type type) { return typeConverter->convertType(type); }))
      return rewriter.notifyMatchFailure(op, "no memref holds the elements of its result");
    return op.bufferize(rewriter, ValueRange(operands));
  }
};

bool hasLegalInnerBlocks(Operation *op, const TypeConverter &converter) {
  return all_of(op->getBlocks(), [&](Block &block) {
    return block.isEntryBlock() || converter.isLegal(TypeRange(block.getArgumentTypes()));
  });
}

/// In an op that keeps its tensors, the branches between blocks pass memrefs all the same.
struct BufferizeInnerBlocks final : ConversionPattern {
  BufferizeInnerBlocks(const TypeConverter &converter, MLIRContext *context)
      : ConversionPattern(converter, MatchAnyOpTypeTag(), /*benefit=*/0, context) {}

  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value>,
                                ConversionPatternRewriter &rewriter) const override {
    if (hasLegalInnerBlocks(op, *typeConverter))
      return rewriter.notifyMatchFailure(op, "the op has no BufferizableOpInterface");
    rewriter.modifyOpInPlace(op, [&] {
      for (Block &block : op->getBlocks())
        if (auto conversion = typeConverter->convertBlockSignature(&block);
            conversion && !block.isEntryBlock())
          rewriter.applySignatureConversion(&block, *conversion, typeConverter);
    });
    return success();
  }
  using ConversionPattern::matchAndRewrite;
};

bool mentionsFunctionType(Operation *op) {
  return any_of(op->getResultTypes(), [](Type type) { return isa<FunctionType>(type); });
}

bool keepsTensors(Operation *op, bufferization::OneShotBufferizePassOptions options) {
  if (isa<BufferizableOpInterface>(op))
    return false;
  if (isa<FunctionOpInterface, CallOpInterface>(op) || mentionsFunctionType(op))
    return !options.bufferizeFunctionBoundaries;
  if (op->hasTrait<IsTerminator>() && !op->hasSuccessors())
    return keepsTensors(op->getParentOp(), options);
  return options.allowUnknownOps && !onlyPassesValues(op->getName());
}

void addBufferConversions(TypeConverter &converter, bool convertsFunctions) {
  if (convertsFunctions)
    addStructuralConversions(converter);
  else
    converter.addConversion([](Type type) { return type; });
  converter.addConversion([](TensorType type) -> Type { return bufferization::getBufferType(type); });
  converter.addSourceMaterialization(
      [](OpBuilder &builder, TensorType type, ValueRange buffer, Location loc) {
        return Value(builder.create<bufferization::ToTensorOp>(loc, type, buffer[0]));
      });
  converter.addTargetMaterialization(
      [](OpBuilder &builder, BaseMemRefType type, ValueRange tensor, Location loc) {
        return Value(builder.create<bufferization::ToBufferOp>(loc, type, tensor[0],
                                                               /*readOnly=*/builder.getUnitAttr()));
      });
}

/// A tensor is what its buffer holds when it is used, which may be long after that was allocated.
void sinkToUses(bufferization::ToTensorOp op, const DenseSet<OpOperand *> &takers, RewriterBase &rewriter) {
  for (OpOperand &use : make_early_inc_range(op->getUses())) {
    rewriter.setInsertionPoint(use.getOwner());
    Operation *copy = rewriter.clone(*op);
    if (takers.contains(&use))
      copy->setAttr(op.kFreesAttrName, rewriter.getUnitAttr());
    use.set(copy->getResult(0));
  }
}

} // namespace

LogicalResult bufferize(ModuleOp module, bufferization::OneShotBufferizePassOptions options) {
  IRRewriter rewriter(module.getContext());
  (void)eraseUnreachableBlocks(rewriter, module->getRegions());
  auto isDefinedByOthers = [](Operation *op) {
    // A terminator with regions, as in a parallel loop, does more than pass values on.
    auto combines = [](Block &block) { return !block.empty() && block.back().getNumRegions() > 0; };
    return worksOnTensors(op) && !isa<BufferizableOpInterface>(op) &&
           (!onlyPassesValues(op->getName()) || any_of(op->getBlocks(), combines));
  };
  if (failed(meetBufferRequests(module, options)) || failed(lowerOps(module, isDefinedByOthers)) ||
      failed(convertElementwiseToLinalg(module)))
    return failure();
  DenseSet<OpOperand *> takers =
      planOwnership(module, [&](Operation *op) { return keepsTensors(op, options); });

  MLIRContext *context = module.getContext();
  TypeConverter converter;
  addBufferConversions(converter, options.bufferizeFunctionBoundaries);
  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal([&](Operation *op) {
    return keepsTensors(op, options) ? hasLegalInnerBlocks(op, converter) : hasLegalTypes(op, converter);
  });
  RewritePatternSet patterns(context);
  patterns.add<BufferizeInnerBlocks>(converter, context);
  patterns.add<RetypePattern>(converter, onlyPassesValues, 1, context);
  patterns.add<BufferizeByInterface>(converter, context);
  if (options.bufferizeFunctionBoundaries)
    populateAnyFunctionOpInterfaceTypeConversionPattern(patterns, converter);
  if (failed(applyFullConversion(
          module, target, std::move(patterns),
          {.foldingMode = DialectConversionFoldingMode::Never, .allowPatternRollback = false})))
    return failure();

  replaceBufferOps(module);
  SmallVector<bufferization::ToTensorOp> bridges;
  module.walk([&](bufferization::ToTensorOp op) { bridges.push_back(op); });
  for (bufferization::ToTensorOp op : bridges)
    sinkToUses(op, takers, rewriter);
  (void)eraseDeadOps(rewriter, module->getRegions());
  return success();
}

} // namespace minir::lowering
