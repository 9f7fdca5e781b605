// The small ops of emitc, such as those that --convert-arith-to-emitc makes, as formulas.
#include "Conversion/ToC/Spelling.h"
#include "Target/C/Runtime.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/Support/STLExtras.h"

namespace minir::lowering {

static std::string spellConstant(emitc::ConstantOp op) {
  if (auto real = dyn_cast<FloatAttr>(op.getValue()))
    return spellNumber(real.getType(), real.getBits());
  if (auto integer = dyn_cast<IntegerAttr>(op.getValue()))
    return "(" + spellType(op.getType()) + ")" +
           spellNumber(integer.getType(), integer.getValue().getZExtValue());
  auto opaque = dyn_cast<emitc::OpaqueAttr>(op.getValue());
  return opaque && !opaque.getValue().contains('$') ? opaque.getValue().str() : "";
}

std::string getOperatorFormula(Operation *op) {
  // C's operators would work on the bits of an f16.
  if (op->getNumResults() != 1 || any_of(op->getOperandTypes(), isHalf) || isHalf(op->getResult(0).getType()))
    return "";
#define EMITC_OPERATOR(Class, name, Family, spelling, ...)                                                   \
  if (isa<emitc::Class>(op))                                                                                 \
    return op->getNumOperands() == 1 ? spelling "$0" : "$0 " spelling " $1";
#include "minir/Dialect/EmitC/IR/EmitCOps.def"
  if (auto compare = dyn_cast<emitc::CmpOp>(op)) {
    constexpr const char *kComparisons[] = {"$0 == $1", "$0 != $1", "$0 < $1", "$0 <= $1",
                                            "$0 > $1",  "$0 >= $1", ""};
    return kComparisons[int(compare.getPredicate())];
  }
  if (isa<emitc::CastOp>(op))
    return "(" + spellType(op->getResult(0).getType()) + ")$0";
  if (isa<emitc::ConditionalOp>(op))
    return "$0 ? $1 : $2";
  if (auto constant = dyn_cast<emitc::ConstantOp>(op))
    return spellConstant(constant);
  auto call = dyn_cast<emitc::CallOpaqueOp>(op);
  if (!call || call.getArgsAttr() || call.getTemplateArgsAttr() || call.getCallee().contains('$'))
    return "";
  auto operands =
      map_to_vector(seq(op->getNumOperands()), [](unsigned number) { return "$" + std::to_string(number); });
  return call.getCallee().str() + "(" + join(operands, ", ") + ")";
}

} // namespace minir::lowering
