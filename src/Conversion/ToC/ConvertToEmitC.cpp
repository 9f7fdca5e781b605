// --convert-to-emitc: every op that computes something, or touches memory, becomes an emitc.formula.
//
// Functions, scf and branches stay, because C has them too; only their memrefs change, into pointers and
// structs (see Spelling.h). The typedefs and the arrays of constants become formulas at the top of the
// module.
#include "Conversion/ToC/Formulas.h"
#include "Conversion/ToC/Lowering.h"
#include "Conversion/ToC/Spelling.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Support/SetVector.h"

namespace minir::lowering {
namespace {

std::string nameOperand(size_t number) { return "$" + std::to_string(number); }

/// What the pass gathers on its way through a module.
struct FileScope {
  SetVector<Type> structs;
  std::string arrays;
  DenseMap<Attribute, std::string> arrayNames;
  /// For each function with a memref.alloca, the list of the buffers to free when it returns.
  DenseMap<Operation *, Value> scratchLists;
};

/// Converts one op.
class FormulaBuilder : At {
public:
  FormulaBuilder(Operation *op, ArrayRef<Value> operands, const TypeConverter &converter, FileScope &file,
                 ConversionPatternRewriter &rewriter)
      : At{rewriter, op->getLoc()}, op(op), operands(operands), converter(converter), file(file),
        rewriter(rewriter) {}
  LogicalResult convert();

private:
  SpelledBuffer getBuffer(unsigned number) const {
    return {nameOperand(number), cast<ShapedType>(op->getOperand(number).getType())};
  }
  ShapedType getResultType() const { return cast<ShapedType>(op->getResult(0).getType()); }
  LogicalResult replaceBy(const std::string &formula);
  LogicalResult replaceByLiteral(const std::string &text);
  std::string spellElement(unsigned bufferNumber) const;
  std::string spellWithDynamicSizes(ShapedType type, const std::string &data, size_t firstSize) const;
  LogicalResult convertAllocation(memref::AllocLikeOp allocation);
  LogicalResult convertCast();
  LogicalResult convertArray(ElementsAttr elements);
  LogicalResult convertScalarOp();

  Operation *op;
  ArrayRef<Value> operands;
  const TypeConverter &converter;
  FileScope &file;
  ConversionPatternRewriter &rewriter;
};

LogicalResult FormulaBuilder::replaceBy(const std::string &formula) {
  Type type = op->getNumResults() ? converter.convertType(op->getResult(0).getType()) : Type();
  rewriter.replaceOp(op, create<emitc::FormulaOp>(type, formula, operands)->getResults());
  return success();
}

LogicalResult FormulaBuilder::replaceByLiteral(const std::string &text) {
  rewriter.replaceOpWithNewOp<emitc::LiteralOp>(op, converter.convertType(op->getResult(0).getType()),
                                                builder.getStringAttr(text));
  return success();
}

/// `$0[($1 * 4 + $2) * 8 + $3]`, where the subscripts are the operands after the buffer.
std::string FormulaBuilder::spellElement(unsigned bufferNumber) const {
  SpelledBuffer buffer = getBuffer(bufferNumber);
  int64_t rank = buffer.type.getRank();
  std::string position(std::max<int64_t>(rank - 2, 0), '(');
  if (rank > 1 && operands[bufferNumber + 1].getDefiningOp<emitc::LiteralOp>())
    position += "(int64_t)"; // A literal is only an int.
  position += rank == 0 ? "0" : nameOperand(bufferNumber + 1);
  for (int64_t dim = 1; dim < rank; ++dim)
    position +=
        (dim > 1 ? ") * " : " * ") + buffer.getSize(dim) + " + " + nameOperand(bufferNumber + 1 + dim);
  return buffer.getData() + "[" + position + "]";
}

/// A buffer whose dynamic sizes are the operands from `firstSize` on.
std::string FormulaBuilder::spellWithDynamicSizes(ShapedType type, const std::string &data,
                                                  size_t firstSize) const {
  return spellBuffer(type, data, "", [&](int64_t dim) {
    return type.isStaticDim(dim) ? std::to_string(type.getDimSize(dim)) : nameOperand(firstSize++);
  });
}

LogicalResult FormulaBuilder::convertAllocation(memref::AllocLikeOp allocation) {
  MemRefType type = allocation.getType();
  SmallVector<Value> inputs(operands.begin(), operands.end());
  std::string bytes = SpelledBuffer{spellWithDynamicSizes(type, "NULL", 0), type}.getNumBytes();
  std::string formula = "minir_alloc(" + bytes + ")";
  if (isa<memref::AllocaOp>(op)) {
    formula = "minir_scratch(" + nameOperand(inputs.size()) + ", " + bytes + ")";
    inputs.push_back(file.scratchLists.lookup(op->getParentOfType<func::FuncOp>()));
  }
  auto data = create<emitc::FormulaOp>(emitc::PointerType::get(type.getElementType()), formula, inputs);
  data.setRestrictAttr(builder.getUnitAttr());
  if (type.hasStaticShape())
    return rewriter.replaceOp(op, data->getResults()), success();
  inputs.assign(operands.begin(), operands.end());
  inputs.push_back(data->getResult(0));
  operands = inputs;
  return replaceBy(spellWithDynamicSizes(type, nameOperand(inputs.size() - 1), 0));
}

LogicalResult FormulaBuilder::convertCast() {
  SpelledBuffer source = getBuffer(0);
  if (std::max(source.type.getRank(), getResultType().getRank()) > kMaxUnrankedRank &&
      source.type.hasRank() != getResultType().hasRank())
    return rewriter.notifyMatchFailure(op, "an unranked memref has at most 8 dimensions in C");
  return replaceBy(spellBuffer(getResultType(), source.getData(), source.getRank(), [&](int64_t dim) {
    return source.type.hasRank() && dim >= source.type.getRank() ? "0" : source.getSize(dim);
  }));
}

/// C has no constant for a particular NaN, so an array with one is a union that is set by its bits.
LogicalResult FormulaBuilder::convertArray(ElementsAttr elements) {
  if (file.arrayNames.contains(elements))
    return replaceByLiteral(file.arrayNames.lookup(elements));
  FailureOr<std::string> bytes = getCBytes(elements);
  if (failed(bytes))
    return rewriter.notifyMatchFailure(op, "it is too large, or its resource has no data of the right size");
  Type type = elements.getElementType();
  size_t size = getNumBytes(type);
  SmallVector<uint64_t, 0> numbers(std::max<size_t>(bytes->size() / size, 1), 0);
  for (size_t i = 0; i * size < bytes->size(); ++i)
    std::memcpy(&numbers[i], bytes->data() + i * size, size);
  bool hasNaN = (type.isF32() || type.isF64()) && any_of(numbers, [&](uint64_t bits) {
                  return APFloat::fromBits(cast<FloatType>(type).getFloatSemantics(), bits).isNaN();
                });

  Type written = hasNaN ? builder.getIntegerType(8 * size, /*isSigned=*/false) : type;
  std::string name = "constant" + std::to_string(file.arrayNames.size());
  raw_string_ostream os(file.arrays);
  if (hasNaN)
    os << "static union { " << spellType(written) << " bits[" << numbers.size() << "]; " << spellType(type)
       << " values[" << numbers.size() << "]; } " << name << " = {{";
  else
    os << "static " << spellType(type) << ' ' << name << '[' << numbers.size() << "] = {";
  for (auto [position, bits] : enumerate(numbers)) {
    os << (position ? "," : "") << (numbers.size() > 8 && position % 8 == 0 ? "\n    " : position ? " " : "");
    os << StringRef(spellNumber(written, bits)).trim("()");
  }
  os << (hasNaN ? "}};\n" : "};\n");
  return replaceByLiteral(file.arrayNames[elements] = name + (hasNaN ? ".values" : ""));
}

LogicalResult FormulaBuilder::convertScalarOp() {
  SmallVector<Value> results;
  for (OpResult result : op->getResults()) {
    std::string formula = getScalarFormula(op, result.getResultNumber());
    if (formula.empty())
      break;
    results.push_back(create<emitc::FormulaOp>(result.getType(), formula, operands)->getResult(0));
  }
  if (results.empty())
    return rewriter.notifyMatchFailure(op, "C has nothing like it");
  rewriter.replaceOp(op, results);
  return success();
}

std::string describeFailure(cf::AssertOp assertion) {
  std::string text;
  if (auto place = assertion.getLoc()->findInstanceOf<FileLineColLoc>())
    raw_string_ostream(text) << place.getFilename().getValue() << ':' << place.getLine() << ':'
                             << place.getColumn() << ": ";
  return text + "assertion failed: " + assertion.getMsg().str();
}

LogicalResult FormulaBuilder::convert() {
  if (!all_of(op->getResultTypes(), [&](Type type) { return converter.convertType(type); }))
    return rewriter.notifyMatchFailure(op, "C has no type for its result");
  if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
    auto real = dyn_cast<FloatAttr>(constant.getValue());
    uint64_t bits = real ? real.getBits() : cast<IntegerAttr>(constant.getValue()).getValue().getZExtValue();
    return replaceByLiteral(spellNumber(constant.getType(), bits));
  }
  if (auto constant = dyn_cast<buffer::ConstantOp>(op))
    return convertArray(cast<ElementsAttr>(constant.getValue()));
  if (auto allocation = dyn_cast<memref::AllocLikeOp>(op))
    return convertAllocation(allocation);
  if (auto assertion = dyn_cast<cf::AssertOp>(op))
    return replaceBy("if (!$0) minir_fail(" + spellString(describeFailure(assertion)) + ");");
  auto isIndexLike = [](Type type) { return type.isIndex() || emitc::isPointerWideType(type); };
  if (isa<UnrealizedConversionCastOp>(op) && operands.size() == 1 && op->getNumResults() == 1 &&
      isIndexLike(operands[0].getType()) && isIndexLike(op->getResult(0).getType()))
    return replaceBy("$0");
  if (isa<arith::SelectOp>(op))
    return replaceBy("$0 ? $1 : $2");
  if (isa<memref::LoadOp>(op))
    return replaceBy(spellElement(0));
  if (isa<memref::StoreOp>(op))
    return replaceBy(spellElement(1) + " = $0;");
  if (isa<memref::DeallocOp>(op))
    return replaceBy("free(" + getBuffer(0).getData() + ");");
  if (isa<memref::CopyOp>(op))
    return replaceBy("memmove(" + getBuffer(1).getData() + ", " + getBuffer(0).getData() + ", " +
                     getBuffer(0).getNumBytes() + ");");
  if (isa<memref::DimOp>(op))
    return replaceBy(getBuffer(0).getSizes() + "[$1]");
  if (isa<memref::CastOp>(op))
    return convertCast();
  if (isa<buffer::RankOp>(op))
    return replaceBy(getBuffer(0).getRank());
  if (isa<buffer::ViewOp>(op))
    return replaceBy(spellWithDynamicSizes(getResultType(), getBuffer(0).getData(), 1));
  if (isa<buffer::CloneOp>(op)) {
    SpelledBuffer source = getBuffer(0);
    return replaceBy(spellBuffer(source.type,
                                 "minir_clone(" + source.getData() + ", " + source.getNumBytes() + ")",
                                 source.getRank(), [&](int64_t dim) { return source.getSize(dim); }));
  }
  return convertScalarOp();
}

bool isKeptInC(Operation *op) {
  return isa<ModuleOp, BranchOpInterface>(op) ||
         isa<func::FuncDialect, scf::SCFDialect, emitc::EmitCDialect>(op->getDialect());
}

struct ConvertToFormula final : ConversionPattern {
  ConvertToFormula(const TypeConverter &converter, FileScope &file, MLIRContext *context)
      : ConversionPattern(converter, MatchAnyOpTypeTag(), 1, context), file(file) {}

  using ConversionPattern::matchAndRewrite;
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                                ConversionPatternRewriter &rewriter) const override {
    if (isKeptInC(op))
      return rewriter.notifyMatchFailure(op, "it stays an op");
    if (!op->getParentOfType<func::FuncOp>())
      return rewriter.notifyMatchFailure(op, "it is in no function");
    return FormulaBuilder(op, operands, *typeConverter, file, rewriter).convert();
  }
  FileScope &file;
};

/// A memref.alloca lasts until its function returns, whatever its size and place. It gets heap memory that is
/// chained into a list.
void addScratchList(func::FuncOp function, FileScope &file) {
  if (!function.walk([](memref::AllocaOp) { return WalkResult::interrupt(); }).wasInterrupted())
    return;
  OpBuilder builder(function.getBody());
  Type type = emitc::PointerType::get(emitc::OpaqueType::get(builder.getContext(), "minir_link"));
  Value list = builder.create<emitc::FormulaOp>(function.getLoc(), type, "&(minir_link){NULL}", ValueRange())
                   ->getResult(0);
  file.scratchLists[function] = list;
  for (func::ReturnOp exit : function.getOps<func::ReturnOp>())
    OpBuilder(exit).create<emitc::FormulaOp>(exit.getLoc(), Type(), "minir_release($0);", list);
}

void declareFileScope(ModuleOp module, const FileScope &file) {
  std::string text;
  DenseSet<Attribute> declared;
  for (Type each : file.structs) {
    auto type = cast<ShapedType>(each);
    if (declared.insert(StringAttr::get(module.getContext(), spellType(type))).second)
      raw_string_ostream(text) << "typedef struct { " << spellType(type.getElementType())
                               << " *data; int64_t " << (type.hasRank() ? "" : "rank, ") << "size["
                               << (type.hasRank() ? type.getRank() : kMaxUnrankedRank) << "]; } "
                               << spellType(type) << ";\n";
  }
  text += file.arrays;
  if (!text.empty())
    OpBuilder::atBlockBegin(module.getBody())
        .create<emitc::FormulaOp>(module.getLoc(), Type(), StringRef(text).drop_back(), ValueRange());
}

} // namespace

LogicalResult convertToEmitC(ModuleOp module) {
  MLIRContext *context = module.getContext();
  FileScope file;
  module.walk([&](func::FuncOp function) { addScratchList(function, file); });

  TypeConverter converter;
  addStructuralConversions(converter);
  converter.addConversion([&](Type type) -> std::optional<Type> {
    auto memref = dyn_cast<BaseMemRefType>(type);
    if (spellType(type).empty() || isa<TensorType>(type))
      return Type();
    if (!memref)
      return std::nullopt;
    if (memref.hasStaticShape())
      return emitc::PointerType::get(memref.getElementType());
    file.structs.insert(type);
    return emitc::OpaqueType::get(context, spellType(type));
  });
  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal(
      [&](Operation *op) { return isKeptInC(op) && hasLegalTypes(op, converter); });
  RewritePatternSet patterns(context);
  populateStructuralPatterns(patterns, converter);
  patterns.add<ConvertToFormula>(converter, file, context);
  if (failed(applyFullConversion(module, target, std::move(patterns),
                                 {.foldingMode = DialectConversionFoldingMode::Never})))
    return failure();
  declareFileScope(module, file);
  return success();
}

} // namespace minir::lowering
