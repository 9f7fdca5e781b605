// What the sources of the linalg dialect share.
#pragma once

#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/IR/Builders.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Support/STLExtras.h"

namespace minir::linalg {

/// A row of NamedOps.def, which explains the columns.
struct NamedOpSpec {
  enum Body { Copy, Apply, Product, Quantized, Pool } body;
  ElementwiseKind function;
  StringRef maps;

  /// The row of a named op; null for any other.
  static const NamedOpSpec *of(OperationName name) {
    const auto *entry = name.getInfo().findInterface(TypeID::get<NamedOpSpec>());
    return entry ? static_cast<const NamedOpSpec *>(entry->second) : nullptr;
  }
  /// `kind` is the attribute of that name, by which linalg.elementwise overrides the row's function.
  ElementwiseKind getFunction(ElementwiseKindAttr kind) const { return kind ? kind.getValue() : function; }
  unsigned getNumInputs(ElementwiseKindAttr kind) const;
};

inline constexpr StringRef kIndexingMaps = "indexing_maps";
using ErrorEmitter = function_ref<InFlightDiagnostic()>;

/// Checks that the map fits the loops and the rank of the operand.
LogicalResult verifyMapOfOperand(LinalgOp op, OpOperand &operand, AffineMap map, unsigned numLoops);
LogicalResult checkOperandCounts(Attribute segmentSizes, int32_t numInputs, ErrorEmitter emitError);
AffineMap getNamedOpMap(NamedOp op, unsigned operandNumber);
/// The maps of a named op that is given no `indexing_maps`, strides or dilations. Null for linalg.contract.
ArrayAttr getDefaultMaps(OperationName name, TypeRange operandTypes);
/// Adds what the name implies to a state that has its operands and attributes: the body, and default maps.
LogicalResult completeNamedOp(OpBuilder &builder, OperationState &state, ErrorEmitter emitError);

/// Checks that the body of a named op, a transpose or a broadcast is the one that its name implies. Its
/// custom form has no body, and patterns go by the name.
LogicalResult verifyImpliedBody(LinalgOp op);

/// The type of the body's argument for an operand.
inline Type getPayloadType(Type type) {
  return isa<TensorType, BaseMemRefType>(type) ? cast<ShapedType>(type).getElementType() : type;
}
/// Adds a region to `state` and, given a `body`, a block with an argument for each of `operands`.
void addBody(OpBuilder &builder, OperationState &state, ValueRange operands, BodyBuilder body);
/// Adds a result for each tensor among `inits`.
void addTensorResults(OperationState &state, ValueRange inits);
/// The body of a transpose or a broadcast.
void yieldFirstArgument(OpBuilder &builder, Location loc, ValueRange arguments);

using ShapeOfOperand = function_ref<ArrayRef<int64_t>(OpOperand &)>;
/// The extent of each loop, from any static dimension that it indexes as a bare variable.
SmallVector<int64_t, 8> getKnownLoopExtents(LinalgOp op, ShapeOfOperand shapeOf);
/// Checks that the static sizes among these shapes fit each other. A rewrite that makes shapes more static
/// asks first, without `report`: sizes that disagree at run time must not become invalid IR.
LogicalResult checkStaticSizes(LinalgOp op, ShapeOfOperand shapeOf, bool report);

/// The attribute `iterator_types` of a generic.
ArrayAttr makeIteratorTypes(MLIRContext *context, ArrayRef<utils::IteratorType> types);

} // namespace minir::linalg
