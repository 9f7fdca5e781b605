// The builders of the structured ops.

#include "Dialect/Linalg/IR/LinalgDetail.h"

namespace minir::linalg {

void addBody(OpBuilder &builder, OperationState &state, ValueRange operands, BodyBuilder body) {
  Region *region = state.addRegion();
  if (!body)
    return;
  OpBuilder::InsertionGuard guard(builder);
  Block *block = builder.createBlock(region);
  for (Value operand : operands)
    block->addArgument(getPayloadType(operand.getType()), state.location);
  body(builder, state.location, block->getArguments());
}

void addTensorResults(OperationState &state, ValueRange inits) {
  for (Value init : inits)
    if (isa<RankedTensorType>(init.getType()))
      state.types.push_back(init.getType());
}

void yieldFirstArgument(OpBuilder &builder, Location loc, ValueRange arguments) {
  builder.create<YieldOp>(loc, arguments.take_front());
}

static void addInputsAndOutputs(OperationState &state, ValueRange inputs, ValueRange outputs) {
  state.addOperands(inputs);
  state.addOperands(outputs);
  state.setOperandSegmentSizes({int32_t(inputs.size()), int32_t(outputs.size())});
}

// linalg.generic

ArrayAttr makeIteratorTypes(MLIRContext *context, ArrayRef<utils::IteratorType> types) {
  SmallVector<Attribute, 8> attrs;
  for (size_t i = 0; i < types.size(); ++i)
    attrs.push_back(i > 0 && types[i] == types[i - 1] ? attrs.back()
                                                      : IteratorTypeAttr::get(context, types[i]));
  return ArrayAttr::get(context, attrs);
}

void GenericOp::build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inputs,
                      ValueRange outputs, ArrayAttr indexingMaps, ArrayAttr iteratorTypes, StringAttr doc,
                      StringAttr libraryCall, BodyBuilder body, ArrayRef<NamedAttribute> attributes) {
  addInputsAndOutputs(state, inputs, outputs);
  state.addTypes(resultTypes);
  state.addAttribute(getIndexingMapsAttrName(state.name), indexingMaps);
  state.addAttribute(getIteratorTypesAttrName(state.name), iteratorTypes);
  state.addAttribute(getDocAttrName(state.name), doc);
  state.addAttribute(getLibraryCallAttrName(state.name), libraryCall);
  state.addAttributes(attributes);
  addBody(builder, state, state.operands, body);
}

void GenericOp::build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inputs,
                      ValueRange outputs, ArrayRef<AffineMap> indexingMaps,
                      ArrayRef<utils::IteratorType> iteratorTypes, StringRef doc, StringRef libraryCall,
                      BodyBuilder body, ArrayRef<NamedAttribute> attributes) {
  auto unlessEmpty = [&](StringRef text) {
    return text.empty() ? StringAttr() : builder.getStringAttr(text);
  };
  build(builder, state, resultTypes, inputs, outputs, builder.getAffineMapArrayAttr(indexingMaps),
        makeIteratorTypes(builder.getContext(), iteratorTypes), unlessEmpty(doc), unlessEmpty(libraryCall),
        body, attributes);
}

void GenericOp::build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inputs,
                      ValueRange outputs, ArrayRef<AffineMap> indexingMaps,
                      ArrayRef<utils::IteratorType> iteratorTypes, BodyBuilder body,
                      ArrayRef<NamedAttribute> attributes) {
  build(builder, state, resultTypes, inputs, outputs, indexingMaps, iteratorTypes, "", "", body, attributes);
}

void GenericOp::build(OpBuilder &builder, OperationState &state, ValueRange inputs, ValueRange outputs,
                      ArrayRef<AffineMap> indexingMaps, ArrayRef<utils::IteratorType> iteratorTypes,
                      BodyBuilder body, ArrayRef<NamedAttribute> attributes) {
  build(builder, state, TypeRange(), inputs, outputs, indexingMaps, iteratorTypes, body, attributes);
}

// map, reduce, transpose and broadcast

void MapOp::build(OpBuilder &builder, OperationState &state, ValueRange inputs, Value init, BodyBuilder body,
                  ArrayRef<NamedAttribute> attributes) {
  state.addOperands(inputs);
  state.addOperands(init);
  state.addAttributes(attributes);
  addTensorResults(state, init);
  addBody(builder, state, inputs, body);
}

/// Builds an op whose one attribute is a list of dimensions.
static void buildWithDimensions(OpBuilder &builder, OperationState &state, ValueRange inputs,
                                ValueRange inits, ArrayRef<int64_t> dimensions, BodyBuilder body,
                                ArrayRef<NamedAttribute> attributes) {
  state.addOperands(inputs);
  state.addOperands(inits);
  state.addAttribute(state.name.getAttributeNames().front(), builder.getDenseI64ArrayAttr(dimensions));
  state.addAttributes(attributes);
  addTensorResults(state, inits);
  addBody(builder, state, state.operands, body);
}

void ReduceOp::build(OpBuilder &builder, OperationState &state, ValueRange inputs, ValueRange inits,
                     ArrayRef<int64_t> dimensions, BodyBuilder body, ArrayRef<NamedAttribute> attributes) {
  buildWithDimensions(builder, state, inputs, inits, dimensions, body, attributes);
}

void TransposeOp::build(OpBuilder &builder, OperationState &state, Value input, Value init,
                        ArrayRef<int64_t> permutation, ArrayRef<NamedAttribute> attributes) {
  buildWithDimensions(builder, state, input, init, permutation, yieldFirstArgument, attributes);
}

void BroadcastOp::build(OpBuilder &builder, OperationState &state, Value input, Value init,
                        ArrayRef<int64_t> dimensions, ArrayRef<NamedAttribute> attributes) {
  buildWithDimensions(builder, state, input, init, dimensions, yieldFirstArgument, attributes);
}

// Named ops

void NamedOp::build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inputs,
                    ValueRange outputs, ArrayRef<NamedAttribute> attributes) {
  state.addAttributes(attributes);
  addInputsAndOutputs(state, inputs, outputs);
  state.addTypes(resultTypes);
  if (failed(completeNamedOp(builder, state, [&] { return minir::emitError(state.location); })))
    reportFatalError("cannot build '" + state.name.getStringRef().str() + "' from these operands");
}

void NamedOp::build(OpBuilder &builder, OperationState &state, ValueRange inputs, ValueRange outputs,
                    ArrayRef<NamedAttribute> attributes) {
  addTensorResults(state, outputs);
  build(builder, state, TypeRange(), inputs, outputs, attributes);
}

void ContractionOp::build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inputs,
                          ValueRange outputs, ArrayAttr indexingMaps, ArrayRef<NamedAttribute> attributes) {
  state.addAttribute(getGivenMapsAttrName(state.name), indexingMaps);
  build(builder, state, resultTypes, inputs, outputs, attributes);
}

void WindowOp::build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inputs,
                     ValueRange outputs, Attribute strides, Attribute dilations,
                     ArrayRef<NamedAttribute> attributes) {
  state.addAttribute(getGivenStridesAttrName(state.name), strides);
  state.addAttribute(getGivenDilationsAttrName(state.name), dilations);
  build(builder, state, resultTypes, inputs, outputs, attributes);
}

void ElementwiseOp::build(OpBuilder &builder, OperationState &state, ValueRange inputs, ValueRange outputs,
                          ElementwiseKindAttr kind, ArrayAttr indexingMaps,
                          ArrayRef<NamedAttribute> attributes) {
  state.addAttribute(getKindAttrName(state.name), kind);
  state.addAttribute(getGivenMapsAttrName(state.name), indexingMaps);
  build(builder, state, inputs, outputs, attributes);
}

} // namespace minir::linalg
