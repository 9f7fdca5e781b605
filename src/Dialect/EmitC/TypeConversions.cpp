// How builtin types become those of C.
#include "minir/Dialect/EmitC/Transforms/TypeConversions.h"

#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/IR/BuiltinOps.h"

namespace minir {

void populateEmitCSizeTTypeConversions(TypeConverter &converter) {
  converter.addConversion([](IndexType type) -> Type { return emitc::SizeTType::get(type.getContext()); });
  auto castUnrealized = [](OpBuilder &builder, Type type, ValueRange inputs, Location loc) -> Value {
    return inputs.size() == 1 ? builder.create<UnrealizedConversionCastOp>(loc, type, inputs).getResult(0)
                              : Value();
  };
  converter.addSourceMaterialization(castUnrealized);
  converter.addTargetMaterialization(castUnrealized);
}

} // namespace minir
