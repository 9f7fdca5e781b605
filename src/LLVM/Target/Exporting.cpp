// The check that comes before a module is printed, and reading its constants.
#include "LLVM/Target/Exporting.h"

#include "Lowering/Lowering.h"
#include "Target/C/Formulas/Spelling.h"
#include "minir/IR/Dominance.h"
#include "minir/Support/DenseSet.h"

#include <cstring>

namespace minir::LLVM {

SmallVector<Block *> getReachableBlocks(Region &region) {
  return to_vector(reverse(getBlocksInPostOrder(region)));
}

/// The flag of the pass that takes the op a step further. Empty if minir has none.
static StringRef findPassFor(Operation *op) {
  constexpr std::pair<StringRef, StringRef> kPasses[] = {
      {"affine", "--lower-affine"},
      {"arith", "--convert-arith-to-llvm"},
      {"bufferization", "--convert-bufferization-to-memref"},
      {"cf", "--convert-cf-to-llvm"},
      {"complex", "--convert-complex-to-llvm"},
      {"func", "--convert-func-to-llvm"},
      {"index", "--convert-index-to-llvm"},
      {"linalg", "--convert-linalg-to-loops"},
      {"math", "--convert-math-to-llvm"},
      {"memref", "--finalize-memref-to-llvm"},
      {"ml_program", "--lower-to-loops"},
      {"scf", "--convert-scf-to-cf"},
      {"ub", "--convert-ub-to-llvm"},
      {"vector", "--convert-vector-to-llvm"}};
  if (!op->isRegistered())
    return "";
  if (lowering::worksOnTensors(op))
    return "--one-shot-bufferize=bufferize-function-boundaries";
  for (auto [dialect, pass] : kPasses)
    if (dialect == op->getName().getDialectNamespace())
      return pass;
  return isa<UnrealizedConversionCastOp>(op) ? "--reconcile-unrealized-casts" : "";
}

static void reportUnconverted(Operation *op) {
  InFlightDiagnostic error = op->emitOpError();
  if (StringRef pass = findPassFor(op); !pass.empty())
    error << "is not of the LLVM dialect: " << pass << " takes it, if LLVM has its types";
  else if (op->getName().getDialectNamespace() == "llvm")
    error << "is one of MLIR's that minir cannot translate";
  else
    error << "is not of the LLVM dialect, and none of minir's passes takes it";
}

/// These attributes of MLIR's would change what the program does.
static LogicalResult checkAttributes(Operation *op, ArrayRef<NamedAttribute> attributes) {
  constexpr StringRef kRefused[] = {"section",     "thread_local_",    "inalloca",      "comdat",
                                    "personality", "garbageCollector", "llvm.byval",    "llvm.byref",
                                    "llvm.sret",   "llvm.inreg",       "llvm.inalloca", "llvm.nest"};
  for (NamedAttribute attribute : attributes)
    if (is_contained(kRefused, attribute.getName().getValue()))
      return op->emitOpError() << "has the attribute '" << attribute.getName().getValue()
                               << "', which minir cannot translate";
  return success();
}

static LogicalResult checkSymbol(Operation *op) {
  if (!isa<LLVMFuncOp, GlobalOp>(op))
    return op->emitOpError("must be in a function");
  StringRef name = SymbolTable::getSymbolName(op).getValue();
  if (name.empty() || name.contains('\0'))
    return op->emitOpError("needs a name that is not empty, and has no zero byte");
  if (auto arguments = op->getAttrOfType<ArrayAttr>("arg_attrs"))
    for (Attribute dictionary : arguments)
      if (failed(checkAttributes(op, cast<DictionaryAttr>(dictionary).getValue())))
        return failure();
  for (Region &region : op->getRegions())
    for (Block *block : region.empty() ? SmallVector<Block *>() : getReachableBlocks(region))
      for (Operation &inner : *block)
        if (failed(checkAttributes(&inner, inner.getDiscardableAttrs())))
          return failure();
  return checkAttributes(op, op->getDiscardableAttrs());
}

/// One op is reported for each pass that is missing. A cast is only the trace of another op, if there is one.
LogicalResult checkExportable(ModuleOp module) {
  DenseSet<StringRef> missingPasses;
  Operation *firstCast = nullptr;
  module.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    Block *block = op->getBlock();
    if ((op->isRegistered() && isa<LLVMDialect>(op->getDialect())) ||
        (!block->isEntryBlock() && block->hasNoPredecessors()))
      return;
    if (isa<UnrealizedConversionCastOp>(op))
      firstCast = firstCast ? firstCast : op;
    else if (missingPasses.insert(findPassFor(op)).second)
      reportUnconverted(op);
  });
  if (firstCast && missingPasses.empty())
    reportUnconverted(firstCast);
  if (firstCast || !missingPasses.empty())
    return failure();
  return success(all_of(*module.getBody(), [](Operation &op) { return succeeded(checkSymbol(&op)); }));
}

bool Numbers::areAllZero(Attribute value) {
  auto dense = dyn_cast<DenseElementsAttr>(value);
  return dense && all_of(dense.getRawData(), [](char byte) { return byte == 0; });
}

FailureOr<Numbers> Numbers::of(Attribute value, Location loc) {
  Numbers numbers;
  if (auto text = dyn_cast<StringAttr>(value)) {
    numbers.bytes = text.getValue().str();
    return numbers;
  }
  auto elements = dyn_cast<ElementsAttr>(value);
  if (!elements)
    elements = DenseElementsAttr::get(RankedTensorType::get({}, cast<TypedAttr>(value).getType()), value);

  Type type = elements.getElementType();
  auto dense = dyn_cast<DenseElementsAttr>(elements);
  if (auto complex = dyn_cast<ComplexType>(type);
      complex && dense && dense.getNumElements() < INT32_MAX / 16) {
    type = complex.getElementType();
    for (int64_t i = 0; i < dense.getNumElements(); ++i)
      numbers.bytes.append(dense.getElementBytes(i).begin(), dense.getElementBytes(i).end());
    numbers.size = DenseElementsAttr::getElementByteSize(type);
    return numbers;
  }
  if (!type.isIntOrIndexOrFloat() || lowering::getWidth(type) > 64 || lowering::getWidth(type) == 0)
    return LogicalResult(emitError(loc) << "cannot translate these elements of type " << type);
  FailureOr<std::string> bytes = lowering::getCBytes(elements, loc);
  if (failed(bytes))
    return failure();
  numbers.bytes = std::move(*bytes);
  numbers.size = lowering::getNumBytes(type);
  if (type.isInteger() && !type.isUnsignedInteger() && !type.isInteger(1))
    numbers.signedWidth = lowering::getWidth(type);
  return numbers;
}

uint64_t Numbers::take() {
  uint64_t bits = 0;
  std::memcpy(&bits, bytes.data() + next, size);
  next += size;
  return SignExtend64(bits, signedWidth);
}

} // namespace minir::LLVM
