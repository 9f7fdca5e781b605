// Converting an op that only passes values on.
#include "Lowering/Retype.h"

#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Interfaces/FunctionInterfaces.h"
#include "minir/Support/STLExtras.h"

namespace minir::lowering {

void addStructuralConversions(TypeConverter &converter) {
  converter.addConversion([](Type type) { return type; });
  converter.addConversion([&converter](FunctionType type) -> Type {
    SmallVector<Type> inputs, results;
    if (failed(converter.convertTypes(type.getInputs(), inputs)) ||
        failed(converter.convertTypes(type.getResults(), results)))
      return nullptr;
    return FunctionType::get(type.getContext(), inputs, results);
  });
}

bool onlyPassesValues(OperationName name) {
  return name.hasInterface<BranchOpInterface>() || name.hasInterface<CallOpInterface>() ||
         name.hasInterface<RegionBranchOpInterface>() ||
         name.hasInterface<RegionBranchTerminatorOpInterface>() || name.hasTrait<ReturnLike>() ||
         name.getStringRef() == func::ConstantOp::getOperationName();
}

bool hasLegalTypes(Operation *op, const TypeConverter &converter) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  return converter.isLegal(op) && (!function || converter.isSignatureLegal(function.getFunctionType())) &&
         all_of(op->getRegions(), [&](Region &region) { return converter.isLegal(&region); });
}

Operation *rebuildWith(Operation *op, ValueRange operands, TypeRange resultTypes, RewriterBase &rewriter) {
  Operation *copy =
      rewriter.insert(Operation::create(op->getLoc(), op->getName(), resultTypes, operands, op->getAttrs(),
                                        op->getSuccessors(), op->getNumRegions()));
  for (auto [from, to] : zip(op->getRegions(), copy->getRegions()))
    rewriter.inlineRegionBefore(from, to, to.end());
  return copy;
}

LogicalResult RetypePattern::matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                                             ConversionPatternRewriter &rewriter) const {
  if (hasLegalTypes(op, *typeConverter))
    return rewriter.notifyMatchFailure(op, "its types are legal already");
  size_t numFixed = op->getInfo().counts[int(FieldGroup::Operand)].least;
  if (any_of(operands.take_front(numFixed), [](ValueRange values) { return values.size() != 1; }))
    return rewriter.notifyMatchFailure(op, "an operand that must stay one value does not");
  TypeConverter::SignatureConversion results(op->getNumResults());
  if (failed(typeConverter->convertSignatureArgs(op->getResultTypes(), results)))
    return rewriter.notifyMatchFailure(op, "the type of a result does not convert");
  if (!all_of(op->getBlocks(),
              [&](Block &block) { return bool(typeConverter->convertBlockSignature(&block)); }))
    return rewriter.notifyMatchFailure(op, "the type of a block argument does not convert");

  for (Region &region : op->getRegions())
    (void)rewriter.convertRegionTypes(&region, *typeConverter);
  SmallVector<Value> flat;
  for (ValueRange values : operands)
    append_range(flat, values);
  ValueRange made = rebuildWith(op, flat, results.getConvertedTypes(), rewriter)->getResults();
  SmallVector<ValueRange> replacements;
  for (unsigned number : seq(op->getNumResults())) {
    auto mapping = results.getInputMapping(number);
    replacements.push_back(mapping ? made.slice(mapping->inputNo, mapping->size) : ValueRange());
  }
  rewriter.replaceOpWithMultiple(op, replacements);
  return success();
}

} // namespace minir::lowering
