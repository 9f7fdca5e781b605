// Conversions that change nothing but types, and so work for ops of any dialect.
#include "minir/Interfaces/FunctionInterfaces.h"
#include "minir/Transforms/DialectConversion.h"

namespace minir {
namespace {

/// Gives each new argument or result the attributes of the one that it comes from.
void spreadSignatureAttrs(Operation *function, StringRef name, Attribute oldAttrs, ArrayRef<Type> oldTypes,
                          const TypeConverter::SignatureConversion &conversion) {
  if (!oldAttrs)
    return;
  SmallVector<Attribute> attrs;
  for (size_t i = 0; i < oldTypes.size(); ++i)
    if (auto mapping = conversion.getInputMapping(i))
      attrs.append(mapping->size, cast<ArrayAttr>(oldAttrs)[i]);
  function->setAttr(name, ArrayAttr::get(function->getContext(), attrs));
}

struct ConvertFunctionSignature final : ConversionPattern {
  template <class Root>
  ConvertFunctionSignature(const TypeConverter &converter, Root root, MLIRContext *context)
      : ConversionPattern(converter, root, 1, context) {
    setDebugName("ConvertFunctionSignature");
  }

  using ConversionPattern::matchAndRewrite;
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value>,
                                ConversionPatternRewriter &rewriter) const override {
    auto function = cast<FunctionOpInterface>(op);
    FunctionType type = function.getFunctionType();
    if (typeConverter->isSignatureLegal(type) && typeConverter->isLegal(&function.getFunctionBody()))
      return rewriter.notifyMatchFailure(op, "its types are legal already");
    TypeConverter::SignatureConversion inputs(type.getNumInputs()), results(type.getNumResults());
    if (failed(typeConverter->convertSignatureArgs(type.getInputs(), inputs)) ||
        failed(typeConverter->convertSignatureArgs(type.getResults(), results)) ||
        failed(rewriter.convertRegionTypes(&function.getFunctionBody(), *typeConverter, &inputs)))
      return rewriter.notifyMatchFailure(op, "the type of an argument or result does not convert");

    rewriter.modifyOpInPlace(op, [&] {
      Attribute argAttrs = op->getAttr("arg_attrs"), resultAttrs = op->getAttr("res_attrs");
      function.setType(rewriter.getFunctionType(inputs.getConvertedTypes(), results.getConvertedTypes()));
      spreadSignatureAttrs(op, "arg_attrs", argAttrs, type.getInputs(), inputs);
      spreadSignatureAttrs(op, "res_attrs", resultAttrs, type.getResults(), results);
    });
    return success();
  }
};

} // namespace

void populateFunctionOpInterfaceTypeConversionPattern(StringRef opName, RewritePatternSet &patterns,
                                                      const TypeConverter &converter) {
  patterns.add<ConvertFunctionSignature>(converter, opName, patterns.getContext());
}

void populateAnyFunctionOpInterfaceTypeConversionPattern(RewritePatternSet &patterns,
                                                         const TypeConverter &converter) {
  patterns.add<ConvertFunctionSignature>(converter, detail::getPatternRoot<FunctionOpInterface>(),
                                         patterns.getContext());
}

FailureOr<Operation *> convertOpResultTypes(Operation *op, ValueRange operands,
                                            const TypeConverter &converter,
                                            ConversionPatternRewriter &rewriter) {
  SmallVector<Type> types;
  if (converter.isLegal(op))
    return rewriter.notifyMatchFailure(op, "its types are legal already");
  if (failed(converter.convertTypes(op->getResultTypes(), types)))
    return rewriter.notifyMatchFailure(op, "the type of a result does not convert");
  return rewriter.create(op->getLoc(), op->getName().getIdentifier(), operands, types, op->getAttrs(),
                         op->getSuccessors());
}

} // namespace minir
