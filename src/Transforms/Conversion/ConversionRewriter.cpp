// What a conversion pattern works with: converted operands, and replacements that change types.
#include "Transforms/Conversion/TypeBridges.h"
#include "minir/Support/STLExtras.h"

namespace minir {

LogicalResult ConversionPattern::matchAndRewrite(Operation *op, PatternRewriter &anyRewriter) const {
  auto *rewriter = dynamic_cast<ConversionPatternRewriter *>(&anyRewriter);
  if (!rewriter)
    reportFatalError("the conversion pattern '" + getDebugName().str() + "' can only run in a conversion");
  rewriter->converter = typeConverter;

  SmallVector<Value> values;
  SmallVector<size_t> ends;
  for (OpOperand &use : op->getOpOperands()) {
    Value operand = use.get();
    if (failed(rewriter->bridges.remap(*rewriter, operand, typeConverter, values)))
      return rewriter->notifyMatchFailure(op, [&](Diagnostic &reason) {
        reason << "the type " << operand.getType() << " of operand #" << ends.size() << " does not convert";
      });
    ends.push_back(values.size());
  }
  SmallVector<ValueRange> operands;
  for (size_t start = 0; size_t end : ends) {
    operands.push_back(ValueRange(values.data() + start, end - start));
    start = end;
  }
  return matchAndRewrite(op, ArrayRef<ValueRange>(operands), *rewriter);
}

LogicalResult ConversionPattern::matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                                                 ConversionPatternRewriter &rewriter) const {
  SmallVector<Value> values;
  for (ValueRange operand : operands) {
    if (operand.size() != 1)
      return rewriter.notifyMatchFailure(op, [&](Diagnostic &reason) {
        reason << "operand #" << values.size() << " has become " << operand.size()
               << " values, which takes a OneToNOpAdaptor";
      });
    values.push_back(operand.front());
  }
  return matchAndRewrite(op, ArrayRef<Value>(values), rewriter);
}

LogicalResult ConversionPattern::matchAndRewrite(Operation *, ArrayRef<Value>,
                                                 ConversionPatternRewriter &) const {
  reportFatalError("the pattern '" + getDebugName().str() + "' overrides no matchAndRewrite");
}

LogicalResult ConversionPatternRewriter::getRemappedValues(ValueRange values,
                                                           SmallVectorImpl<Value> &results) {
  return success(all_of(
      values, [&](Value value) { return succeeded(bridges.remap(*this, value, converter, results)); }));
}

Value ConversionPatternRewriter::getRemappedValue(Value value) {
  SmallVector<Value, 1> results;
  return succeeded(getRemappedValues(value, results)) && results.size() == 1 ? results.front() : Value();
}

void ConversionPatternRewriter::replaceOpWithMultiple(Operation *op, ArrayRef<ValueRange> newValues) {
  if (newValues.size() != op->getNumResults())
    reportFatalError("replacing " + std::to_string(op->getNumResults()) + " results with " +
                     std::to_string(newValues.size()));
  SmallVector<Value> bridged;
  for (OpResult result : op->getResults())
    bridged.push_back(bridges.leadBack(*this, result, newValues[result.getResultNumber()], converter));
  PatternRewriter::replaceOp(op, bridged);
}

void ConversionPatternRewriter::replaceOpWithMultiple(Operation *op, ArrayRef<SmallVector<Value>> newValues) {
  replaceOpWithMultiple(op, SmallVector<ValueRange>(newValues.begin(), newValues.end()));
}

void ConversionPatternRewriter::replaceOp(Operation *op, ValueRange newValues) {
  if (newValues.size() == 1 && op->getNumResults() == 1)
    return PatternRewriter::replaceOp(op, bridges.leadBack(*this, op->getResult(0), newValues, converter));
  SmallVector<ValueRange> groups;
  for (size_t i = 0; i < newValues.size(); ++i)
    groups.push_back(newValues.slice(i, 1));
  replaceOpWithMultiple(op, groups);
}

void ConversionPatternRewriter::eraseOp(Operation *op) {
  for (Value result : op->getResults())
    replaceAllUsesWith(result, Value());
  PatternRewriter::eraseOp(op);
}

void ConversionPatternRewriter::replaceAllUsesWith(Value from, Value to) {
  if (from.use_empty())
    return;
  bool fits = to && to.getType() == from.getType();
  PatternRewriter::replaceAllUsesWith(from, fits ? to : bridges.leadBack(*this, from, to, converter));
}

void ConversionPatternRewriter::replaceUsesOfBlockArgument(BlockArgument from, ValueRange to) {
  if (!from.use_empty())
    PatternRewriter::replaceAllUsesWith(from, bridges.leadBack(*this, from, to, converter));
}

Block *ConversionPatternRewriter::applySignatureConversion(Block *block,
                                                           TypeConverter::SignatureConversion &conversion,
                                                           const TypeConverter *blockConverter) {
  unsigned numOld = block->getNumArguments();
  auto staysAsItIs = [&](BlockArgument old) {
    auto mapping = conversion.getInputMapping(old.getArgNumber());
    return mapping && mapping->inputNo == old.getArgNumber() && mapping->size == 1;
  };
  if (block->getArgumentTypes() == TypeRange(conversion.getConvertedTypes()) &&
      all_of(block->getArguments(), staysAsItIs))
    return block;

  Operation *owner = block->getParentOp();
  if (owner)
    startOpModification(owner);
  const TypeConverter *outerConverter = std::exchange(converter, blockConverter ? blockConverter : converter);
  for (Type type : conversion.getConvertedTypes())
    block->addArgument(type, getUnknownLoc());
  for (unsigned i = 0; i < numOld; ++i) {
    BlockArgument old = block->getArgument(i);
    auto mapping = conversion.getInputMapping(i).value_or(TypeConverter::SignatureConversion::InputMapping());
    ValueRange newArguments = ValueRange(block->getArguments()).slice(numOld + mapping.inputNo, mapping.size);
    for (Value argument : newArguments)
      argument.setLoc(old.getLoc());
    replaceUsesOfBlockArgument(old,
                               newArguments.empty() ? ValueRange(mapping.replacementValues) : newArguments);
  }
  block->eraseArguments(0, numOld);
  converter = outerConverter;
  if (owner)
    finalizeOpModification(owner);
  return block;
}

FailureOr<Block *>
ConversionPatternRewriter::convertRegionTypes(Region *region, const TypeConverter &regionConverter,
                                              TypeConverter::SignatureConversion *entryConversion) {
  SmallVector<TypeConverter::SignatureConversion, 1> conversions;
  for (Block &block : *region) {
    auto conversion = entryConversion && block.isEntryBlock() ? *entryConversion
                                                              : regionConverter.convertBlockSignature(&block);
    if (!conversion)
      return failure();
    conversions.push_back(std::move(*conversion));
  }
  for (size_t i = 0; Block & block : *region)
    applySignatureConversion(&block, conversions[i++], &regionConverter);
  return region->empty() ? nullptr : &region->front();
}

} // namespace minir
