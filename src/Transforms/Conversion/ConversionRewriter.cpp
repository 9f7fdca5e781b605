// What a conversion pattern works with: converted operands, and a rewriter that writes to the journal.
#include "Transforms/Conversion/TypeBridges.h"
#include "minir/Support/STLExtras.h"

namespace minir {

ConversionPatternRewriter::ConversionPatternRewriter(MLIRContext *context, detail::Journal &journal,
                                                     detail::TypeBridges &bridges)
    : PatternRewriter(context), journal(journal), bridges(bridges) {
  setListener(&journal);
}

LogicalResult ConversionPattern::matchAndRewrite(Operation *op, PatternRewriter &anyRewriter) const {
  auto *rewriter = dynamic_cast<ConversionPatternRewriter *>(&anyRewriter);
  if (!rewriter)
    reportFatalError("the conversion pattern '" + getDebugName().str() + "' can only run in a conversion");
  rewriter->converter = typeConverter;

  SmallVector<Value> values;
  SmallVector<size_t> ends;
  for (OpOperand &use : op->getOpOperands()) {
    Value operand = use.get();
    if (failed(rewriter->bridges.remap(operand, typeConverter, values)))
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
  return success(
      all_of(values, [&](Value value) { return succeeded(bridges.remap(value, converter, results)); }));
}

Value ConversionPatternRewriter::getRemappedValue(Value value) {
  SmallVector<Value, 1> results;
  return succeeded(getRemappedValues(value, results)) && results.size() == 1 ? results.front() : Value();
}

void ConversionPatternRewriter::doom(Operation *op, bool isReplaced) {
  context->getImpl().noteReplacement(op, nullptr);
  journal.doom(op, isReplaced);
  if (!bridges.isEager)
    return;
  if (op->getBlock() && getInsertionPoint() == op->getIterator())
    setInsertionPointAfter(op);
  journal.hide(op);
}

static void checkNumReplacements(Operation *op, size_t count) {
  if (count != op->getNumResults())
    reportFatalError("replacing " + std::to_string(op->getNumResults()) + " results with " +
                     std::to_string(count));
}

void ConversionPatternRewriter::replaceOp(Operation *op, ValueRange newValues) {
  checkNumReplacements(op, newValues.size());
  for (unsigned i = 0; i < newValues.size(); ++i)
    bridges.replace(op->getResult(i), newValues.slice(i, 1), converter);
  doom(op, /*isReplaced=*/true);
}

void ConversionPatternRewriter::replaceOpWithMultiple(Operation *op, ArrayRef<ValueRange> newValues) {
  checkNumReplacements(op, newValues.size());
  for (unsigned i = 0; i < newValues.size(); ++i)
    bridges.replace(op->getResult(i), newValues[i], converter);
  doom(op, /*isReplaced=*/true);
}

void ConversionPatternRewriter::replaceOpWithMultiple(Operation *op, ArrayRef<SmallVector<Value>> newValues) {
  replaceOpWithMultiple(op, SmallVector<ValueRange>(newValues.begin(), newValues.end()));
}

void ConversionPatternRewriter::eraseOp(Operation *op) {
  for (Value result : op->getResults())
    if (bridges.getNewest(result) == result)
      bridges.replace(result, {}, converter);
  doom(op, /*isReplaced=*/false);
}

void ConversionPatternRewriter::eraseBlock(Block *block) { journal.removeBlock(block); }

void ConversionPatternRewriter::inlineBlockBefore(Block *source, Block *dest, Block::iterator before,
                                                  ValueRange argValues) {
  if (source == dest)
    reportFatalError("inlining a block into itself");
  if (argValues.size() != source->getNumArguments())
    reportFatalError("inlining a block takes one value for each of its arguments");
  for (BlockArgument argument : source->getArguments())
    replaceUsesOfBlockArgument(argument, argValues.slice(argument.getArgNumber(), 1));
  moveOpsBefore(source, dest, before);
  eraseBlock(source);
}

void ConversionPatternRewriter::replaceAllUsesWith(Value from, Value to) {
  if (from.use_empty())
    return;
  if (!to || to.getType() != from.getType())
    to = bridges.leadBack(from, to ? ValueRange(to) : ValueRange(), converter);
  PatternRewriter::replaceAllUsesWith(from, to);
}

void ConversionPatternRewriter::replaceUsesOfBlockArgument(BlockArgument from, ValueRange to) {
  bridges.replace(from, to, converter);
}

void ConversionPatternRewriter::startOpModification(Operation *op) {
  journal.remember(detail::OpSnapshot(op));
  PatternRewriter::startOpModification(op);
}

void ConversionPatternRewriter::cancelOpModification(Operation *op) {
  journal.restoreLastSnapshotOf(op);
  PatternRewriter::cancelOpModification(op);
}

Block *ConversionPatternRewriter::applySignatureConversion(Block *block,
                                                           TypeConverter::SignatureConversion &conversion,
                                                           const TypeConverter *blockConverter) {
  auto staysAsItIs = [&](BlockArgument old) {
    auto mapping = conversion.getInputMapping(old.getArgNumber());
    return mapping && mapping->inputNo == old.getArgNumber() && mapping->size == 1;
  };
  if (block->getArgumentTypes() == TypeRange(conversion.getConvertedTypes()) &&
      all_of(block->getArguments(), staysAsItIs))
    return block;

  // To checked mode this is a modification of the op around the block, which needs no new judging for it.
  using Change = detail::ChangeObserver::Change;
  Operation *owner = block->getParentOp();
  if (owner)
    context->getImpl().noteChange(owner, Change::ModificationStarted);
  SmallVector<BlockArgument> oldArguments(block->getArguments());
  journal.retireArguments(block);
  for (Type type : conversion.getConvertedTypes())
    block->addArgument(type, getUnknownLoc());
  for (BlockArgument old : oldArguments) {
    auto mapping = conversion.getInputMapping(old.getArgNumber())
                       .value_or(TypeConverter::SignatureConversion::InputMapping());
    ValueRange newArguments = ValueRange(block->getArguments()).slice(mapping.inputNo, mapping.size);
    for (Value argument : newArguments)
      argument.setLoc(old.getLoc());
    bridges.replace(old, newArguments.empty() ? ValueRange(mapping.replacementValues) : newArguments,
                    blockConverter ? blockConverter : converter);
  }
  if (owner)
    context->getImpl().noteChange(owner, Change::ModificationEnded);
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
  journal.onUndo([this, region, old = regionConverters.lookup(region)] { regionConverters[region] = old; });
  regionConverters[region] = &regionConverter;
  for (size_t i = 0; Block & block : *region)
    applySignatureConversion(&block, conversions[i++], &regionConverter);
  return region->empty() ? nullptr : &region->front();
}

} // namespace minir
