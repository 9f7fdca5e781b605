// The methods of ScalarBuilder.
#include "Lowering/Expand/ScalarBuilder.h"

#include "Dialect/Arith/Constants.h"

namespace minir::lowering {

Value ScalarBuilder::make(StringRef name, Type type, ValueRange operands,
                          ArrayRef<NamedAttribute> attributes) const {
  OperationState state(loc, findTwin ? findTwin(name) : name);
  state.addOperands(operands);
  state.addTypes(type);
  state.addAttributes(attributes);
  return builder.create(state)->getResult(0);
}

Value ScalarBuilder::resize(Value value, Type type, bool isSigned) const {
  if (value.getType() == type)
    return value;
  if (arith::getElementWidth(value) > getElementTypeOrSelf(type).getIntOrFloatBitWidth())
    return convert<arith::TruncIOp>(value, type);
  return isSigned ? convert<arith::ExtSIOp>(value, type) : convert<arith::ExtUIOp>(value, type);
}

Value ScalarBuilder::constant(TypedAttr value) const {
  return make(arith::ConstantOp::getOperationName(), value.getType(), {},
              builder.getNamedAttr("value", value));
}

Value ScalarBuilder::integer(Type type, int64_t value) const {
  return constant(arith::getIntegerOrSplat(type, value));
}

Value ScalarBuilder::compare(arith::CmpIPredicate predicate, Value a, Value b) const {
  return make(arith::CmpIOp::getOperationName(), arith::getI1SameShape(a.getType()), {a, b},
              builder.getNamedAttr("predicate", builder.getI64IntegerAttr(int(predicate))));
}

Value ScalarBuilder::compare(arith::CmpFPredicate predicate, Value a, Value b) const {
  return make(arith::CmpFOp::getOperationName(), arith::getI1SameShape(a.getType()), {a, b},
              builder.getNamedAttr("predicate", builder.getI64IntegerAttr(int(predicate))));
}

Value ScalarBuilder::select(Value condition, Value ifTrue, Value ifFalse) const {
  return make(arith::SelectOp::getOperationName(), ifTrue.getType(), {condition, ifTrue, ifFalse});
}

Value ScalarBuilder::getBits(Value real) const {
  Type bits = builder.getIntegerType(arith::getElementWidth(real));
  auto shaped = dyn_cast<ShapedType>(real.getType());
  return convert<arith::BitcastOp>(real, shaped ? shaped.clone(bits) : bits);
}

Value ScalarBuilder::index(OpFoldResult number) const {
  if (auto value = dyn_cast<Value>(number))
    return value;
  return integer(indexType, *getConstantIntValue(number));
}

OpFoldResult ScalarBuilder::add(OpFoldResult a, OpFoldResult b) const {
  std::optional<int64_t> x = getConstantIntValue(a), y = getConstantIntValue(b);
  if (x && y)
    return builder.getIndexAttr(int64_t(uint64_t(*x) + uint64_t(*y)));
  if (x == 0 || y == 0)
    return x == 0 ? b : a;
  return apply<arith::AddIOp>(index(a), index(b));
}

OpFoldResult ScalarBuilder::multiply(OpFoldResult a, OpFoldResult b) const {
  std::optional<int64_t> x = getConstantIntValue(a), y = getConstantIntValue(b);
  if ((x && y) || x == 0 || y == 0)
    return builder.getIndexAttr(int64_t(uint64_t(x.value_or(0)) * uint64_t(y.value_or(0))));
  if (x == 1 || y == 1)
    return x == 1 ? b : a;
  return apply<arith::MulIOp>(index(a), index(b));
}

} // namespace minir::lowering
