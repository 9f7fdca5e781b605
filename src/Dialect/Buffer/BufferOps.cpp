// The buffer dialect's registration.
#include "minir/Dialect/Buffer/IR/Buffer.h"

#include "Dialect/Buffer/Migration.h"

namespace minir::buffer {

BufferDialect::BufferDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<BufferDialect>()) {
  context->loadDialect<memref::MemRefDialect>();
  addOperations<CloneOp, ConstantOp, FreeOp, StoredRankOp, StoredViewOp>();
  addMigrationOfOps(context);
}

void CloneOp::getEffects(memref::Effects &effects) {
  effects.emplace_back(MemoryEffects::Read::get(), getInput());
  effects.emplace_back(MemoryEffects::Allocate::get(), getResult());
}

Type ConstantOp::inferResultType(Adaptor adaptor) {
  ShapedType type = adaptor.getValue().getType();
  return MemRefType::get(type.getShape(), type.getElementType());
}

} // namespace minir::buffer
