// Running those ops of the small dialects (index, ub and complex) that have no kernel.
#include "Interpreter/Semantics.h"
#include "minir/Dialect/Complex/IR/Complex.h"
#include "minir/Dialect/Index/IR/IndexOps.h"
#include "minir/Dialect/UB/IR/UBOps.h"

namespace minir::detail {
namespace {

LogicalResult interpretSizeOf(index::SizeOfOp op, Interpreter &interpreter) {
  return interpreter.setInteger(op, IndexType::kInternalStorageBitWidth);
}

LogicalResult interpretPoison(ub::PoisonOp op, Interpreter &interpreter) {
  constexpr Element kPoison = {.state = Element::Poison};
  auto shaped = dyn_cast<ShapedType>(op.getType());
  if (!ScalarType::get(op.getType()) || (shaped && !shaped.hasStaticShape()))
    return interpreter.fail(RunOutcome::Unsupported) << "has a type that cannot be interpreted";
  if (!shaped)
    return interpreter.set(op, kPoison);
  return interpreter.set(op, interpreter.makeUniform(shaped.getElementType(), shaped.getShape(), kPoison));
}

/// If a part is not defined, neither is the number.
LogicalResult interpretComplexCreate(complex::CreateOp op, Interpreter &interpreter) {
  Element real = interpreter[op.getReal()].element, imaginary = interpreter[op.getImaginary()].element;
  if (!real.isDefined() || !imaginary.isDefined())
    return interpreter.set(op, real.isDefined() ? imaginary : real);
  return interpreter.set(op, Element{real.bits, imaginary.bits});
}

LogicalResult interpretComplexPart(complex::PartOp op, Interpreter &interpreter) {
  Element number = interpreter[op.getComplex()].element;
  if (!number.isDefined())
    return interpreter.set(op, number);
  return interpreter.set(op, Element{op.getPosition() == 0 ? number.bits : number.imaginaryBits});
}

LogicalResult interpretComplexConj(complex::ConjOp op, Interpreter &interpreter) {
  Element number = interpreter[op.getComplex()].element;
  uint64_t signBit = uint64_t(1) << (op.getType().getElementType().getIntOrFloatBitWidth() - 1);
  return interpreter.set(op,
                         number.isDefined() ? Element{number.bits, number.imaginaryBits ^ signBit} : number);
}

} // namespace

ArrayRef<Semantics> getIndexSemantics() {
  return kSemantics<interpretSizeOf, interpretPoison, interpretComplexCreate, interpretComplexPart,
                    interpretComplexConj>;
}

} // namespace minir::detail
