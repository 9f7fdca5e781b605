// The buffer dialect's registration and verifiers.
#include "minir/Dialect/Buffer/IR/Buffer.h"

namespace minir::buffer {

BufferDialect::BufferDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<BufferDialect>()) {
  context->loadDialect<memref::MemRefDialect>();
  addOperations<CloneOp, ConstantOp, FreeOp, RankOp, ViewOp>();
}

void CloneOp::getEffects(memref::Effects &effects) {
  effects.emplace_back(MemoryEffects::Read::get(), getInput());
  effects.emplace_back(MemoryEffects::Allocate::get(), getResult());
}

Type ConstantOp::inferResultType(Adaptor adaptor) {
  ShapedType type = adaptor.getValue().getType();
  return MemRefType::get(type.getShape(), type.getElementType());
}

LogicalResult ViewOp::verify() {
  if (getSource().getType().getElementType() != getType().getElementType())
    return emitOpError("cannot change the element type");
  if (getDynamicSizes().size() != getType().getNumDynamicDims())
    return emitOpError() << "expected a size for each of the " << getType().getNumDynamicDims()
                         << " dynamic dimensions, got " << getDynamicSizes().size();
  return success();
}

} // namespace minir::buffer
