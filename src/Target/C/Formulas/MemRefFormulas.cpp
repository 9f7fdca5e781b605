// What the ops of memref are in C. A view is a new struct, computed from the parts of its source.
#include "Lowering/Models/Models.h"
#include "Target/C/Formulas/ToC.h"
#include "minir/Dialect/Bufferization/IR/Bufferization.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/Dialect/Func/IR/FuncOps.h"

#include <fmt/format.h>

namespace minir::lowering {
namespace {

/// What a function that converts an op works with. In a formula, `$n` is operand `n` of the op.
struct Converting : At {
  ConversionPatternRewriter &rewriter;
  const TypeConverter &converter;
  const FileScope &file;
  Operation *op;
  ArrayRef<Value> operands;

  std::string spell(OpFoldResult number) const {
    if (std::optional<int64_t> constant = getConstantIntValue(number); constant && isa<Attribute>(number))
      return spellNumber(builder.getIndexType(), *constant);
    return "$" + std::to_string(find(op->getOperands(), cast<Value>(number)) - op->getOperands().begin());
  }
  SmallVector<std::string> spellAll(ArrayRef<OpFoldResult> numbers) const {
    return map_to_vector(numbers, [&](OpFoldResult each) { return spell(each); });
  }
  SpelledBuffer getBuffer(unsigned number) const {
    return {"$" + std::to_string(number), cast<ShapedType>(op->getOperand(number).getType())};
  }
  ShapedType getResultType() const { return cast<ShapedType>(op->getResult(0).getType()); }

  Value compute(Type type, const std::string &formula, ValueRange inputs) const {
    return create<emitc::FormulaOp>(converter.convertType(type), formula, inputs)->getResult(0);
  }
  void perform(const std::string &statement, ValueRange inputs) const {
    create<emitc::FormulaOp>(Type(), statement, inputs);
  }
  LogicalResult replaceBy(ValueRange values) const {
    rewriter.replaceOp(op, values);
    return success();
  }
  LogicalResult replaceByFormula(const std::string &formula) const {
    if (op->getNumResults())
      return replaceBy(compute(op->getResult(0).getType(), formula, operands));
    perform(formula, operands);
    return replaceBy({});
  }
  LogicalResult replaceByView(const BufferParts &parts) const {
    return replaceByFormula(spellBuffer(getResultType(), parts));
  }
};

// Indices in a view wrap around. That can only happen to a stride or an offset that no element uses.

std::string spellProduct(const std::string &a, const std::string &b) {
  if (a == "1" || b == "0")
    return b;
  return b == "1" || a == "0" ? a : "minir_times(" + a + ", " + b + ")";
}

std::string spellSum(const std::string &a, const std::string &b) {
  if (a == "0")
    return b;
  return b == "0" ? a : "minir_plus(" + a + ", " + b + ")";
}

// Allocation.

/// Whether it can be a local array of C's: small, and of use only to the loads and stores in its scope.
bool fitsOnStack(memref::AllocaOp op) {
  constexpr int64_t kMaxElements = 512;
  return isPlainPointer(op.getType()) &&
         op.getType().tryGetNumElements().value_or(INT64_MAX) <= kMaxElements &&
         all_of(op->getUsers(), [](Operation *user) { return isa<memref::LoadOp, memref::StoreOp>(user); });
}

/// 0 asks for nothing.
LogicalResult checkAlignment(Operation *op, uint64_t alignment) {
  constexpr uint64_t kMostBytes = 1 << 28;
  if (alignment > kMostBytes || (alignment & (alignment - 1)) != 0)
    return op->emitOpError() << "has the alignment " << alignment << ", but C needs a power of 2 up to "
                             << kMostBytes;
  return success();
}

/// A buffer of the result's type, with the rank and sizes of `parts`.
Value allocateResult(BufferParts parts, const Converting &c, uint64_t alignment = 0) {
  ShapedType type = c.getResultType();
  SmallVector<Value> inputs(c.operands);
  bool isScratch = isa<memref::AllocaOp>(c.op);
  if (isScratch)
    inputs.push_back(c.file.scratchLists.lookup(c.op->getParentOfType<func::FuncOp>()));
  auto spellAllocation = [&, list = c.operands.size()](const std::string &bytes) {
    if (isScratch && alignment > 1)
      return fmt::format("minir_round_up({0}, minir_scratch(${1}, {2} + {0}))", alignment, list, bytes);
    if (isScratch)
      return fmt::format("minir_scratch(${}, {})", list, bytes);
    return alignment > 1 ? fmt::format("minir_alloc_aligned({}, {})", alignment, bytes)
                         : "minir_alloc(" + bytes + ")";
  };
  std::string next = "$" + std::to_string(inputs.size());
  parts.data = "NULL";
  if (isStrided(type)) {
    inputs.push_back(c.compute(type, spellBuffer(type, withOpenLayout(parts, type)), inputs));
    SpelledBuffer buffer = {next, type};
    c.perform(buffer.getData() + " = " + spellAllocation(buffer.layOut()) + ";", inputs);
    return inputs.back();
  }
  std::string bytes = SpelledBuffer{spellBuffer(type, parts), type}.getNumBytes();
  auto data = c.create<emitc::FormulaOp>(emitc::PointerType::get(type.getElementType()),
                                         spellAllocation(bytes), inputs);
  data.setRestrictAttr(c.builder.getUnitAttr());
  inputs.push_back(data->getResult(0));
  parts.data = next;
  return isPlainPointer(type) ? inputs.back() : c.compute(type, spellBuffer(type, parts), inputs);
}

LogicalResult convertAllocation(memref::AllocLikeOp op, const Converting &c) {
  MemRefType type = op.getType();
  if (c.file.onStack.contains(op))
    return c.replaceByFormula("(" + spellType(type.getElementType()) + "[" +
                              std::to_string(std::max<int64_t>(type.getNumElements(), 1)) + "]){0}");
  return c.replaceBy(
      allocateResult({.sizes = c.spellAll(getMixedValues(type.getShape(), op.getDynamicSizes(), c.builder))},
                     c, op.getAlignment().value_or(0)));
}

LogicalResult convertClone(bufferization::CloneOp, const Converting &c) {
  SpelledBuffer source = c.getBuffer(0);
  Value copy = allocateResult({.rank = source.getRank(), .sizes = source.getParts().sizes}, c);
  c.perform(spellCopy(source, {"$1", c.getResultType()}), {c.operands[0], copy});
  return c.replaceBy(copy);
}

LogicalResult convertDealloc(memref::DeallocOp, const Converting &c) {
  return c.replaceByFormula("free(" + c.getBuffer(0).getData() + ");");
}

LogicalResult convertGetGlobal(memref::GetGlobalOp op, const Converting &c) {
  BufferParts parts = SpelledBuffer{"", op.getType()}.getParts();
  parts.data = c.file.addresses.lookup(op);
  return c.replaceByView(parts);
}

// Elements and sizes.

/// `$0[((uint64_t)$1 * 4 + $2) * 8 + $3]`, where the subscripts are the operands after the buffer. It is
/// unsigned like the arithmetic that made them: across a change of signedness, GCC would not see that
/// elements are adjacent.
std::string spellElement(unsigned bufferNumber, const Converting &c) {
  SpelledBuffer buffer = c.getBuffer(bufferNumber);
  std::string position = isStrided(buffer.type) || buffer.type.getRank() == 0 ? buffer.getOffset() : "";
  for (int64_t dim : seq(buffer.type.getRank())) {
    std::string subscript = "$" + std::to_string(bufferNumber + 1 + dim);
    if (isStrided(buffer.type))
      position += " + (uint64_t)" + subscript + " * " + buffer.getStride(dim);
    else if (dim == 0)
      position = buffer.type.getRank() > 1 ? "(uint64_t)" + subscript : subscript;
    else
      position = fmt::format(fmt::runtime(dim > 1 ? "({}) * {} + {}" : "{} * {} + {}"), position,
                             buffer.getSize(dim), subscript);
  }
  if (c.file.hasByteViews)
    return "(char *)(" + buffer.getData() + " + (" + position + "))";
  return buffer.getData() + "[" + position + "]";
}

LogicalResult convertLoad(memref::LoadOp op, const Converting &c) {
  std::string element = spellElement(0, c);
  if (!c.file.hasByteViews)
    return c.replaceByFormula(element);
  // The bits above an odd width may have been written as something else.
  Type type = op.getType();
  std::string read = fmt::format("*({0} *)memcpy(&({0}){{0}}, {1}, sizeof({0}))",
                                 type.isInteger(1) ? "uint8_t" : spellType(type), element);
  return c.replaceByFormula(hasOddWidth(type) ? fmt::format("{} & {}u", read, maskOfWidth(getWidth(type)))
                                              : read);
}

LogicalResult convertStore(memref::StoreOp op, const Converting &c) {
  std::string element = spellElement(1, c), type = spellType(op.getValue().getType());
  return c.replaceByFormula(c.file.hasByteViews
                                ? "memcpy(" + element + ", &(" + type + "){$0}, sizeof(" + type + "));"
                                : element + " = $0;");
}

LogicalResult convertCopy(memref::CopyOp, const Converting &c) {
  return c.replaceByFormula(spellCopy(c.getBuffer(0), c.getBuffer(1)));
}

LogicalResult convertDim(memref::DimOp, const Converting &c) {
  return c.replaceByFormula(c.getBuffer(0).getSizes() + "[$1]");
}

LogicalResult convertRank(memref::RankOp, const Converting &c) {
  return c.replaceByFormula(c.getBuffer(0).getRank());
}

LogicalResult convertMetadata(memref::ExtractStridedMetadataOp op, const Converting &c) {
  SpelledBuffer source = c.getBuffer(0);
  SmallVector<std::string> parts = {source.getData(), source.getOffset()};
  parts.append(source.getParts().sizes);
  for (int64_t dim : seq(source.type.getRank()))
    parts.push_back(source.getStride(dim));
  SmallVector<Value> results;
  for (auto [type, part] : zip(op->getResultTypes(), parts))
    results.push_back(c.compute(type, part, c.operands));
  return c.replaceBy(results);
}

LogicalResult convertPointer(memref::ExtractAlignedPointerAsIndexOp, const Converting &c) {
  return c.replaceByFormula("(int64_t)(uintptr_t)" + c.getBuffer(0).getData());
}

// Views.

LogicalResult convertAssumeAlignment(memref::AssumeAlignmentOp, const Converting &c) {
  return c.replaceBy(c.operands[0]);
}

LogicalResult convertCast(memref::CastOp op, const Converting &c) {
  SpelledBuffer source = c.getBuffer(0);
  ShapedType ranked = source.type.hasRank() ? source.type : c.getResultType();
  if (ranked.hasRank() && ranked.getRank() > kMaxUnrankedRank &&
      source.type.hasRank() != c.getResultType().hasRank())
    return c.rewriter.notifyMatchFailure(op, "an unranked memref has at most 8 dimensions in C");
  return c.replaceByView(source.getParts());
}

LogicalResult convertSubView(memref::SubViewOp op, const Converting &c) {
  SpelledBuffer source = c.getBuffer(0);
  BufferParts view = {.data = source.getData(), .offset = source.getOffset()};
  BitVector dropped = op.getDroppedDims();
  for (auto [dim, offset, size, step] :
       enumerate(op.getMixedOffsets(), op.getMixedSizes(), op.getMixedStrides())) {
    view.offset = spellSum(view.offset, spellProduct(c.spell(offset), source.getStride(dim)));
    if (dropped[dim])
      continue;
    view.sizes.push_back(c.spell(size));
    view.strides.push_back(spellProduct(c.spell(step), source.getStride(dim)));
  }
  return c.replaceByView(view);
}

LogicalResult convertReinterpretCast(memref::ReinterpretCastOp op, const Converting &c) {
  return c.replaceByView({.data = c.getBuffer(0).getData(),
                          .offset = c.spell(op.getMixedOffsets()[0]),
                          .sizes = c.spellAll(op.getMixedSizes()),
                          .strides = c.spellAll(op.getMixedStrides())});
}

LogicalResult convertByteView(memref::ViewOp op, const Converting &c) {
  MemRefType type = op.getType();
  return c.replaceByView({.data = "(void *)((char *)" + c.getBuffer(0).getData() + " + $1)",
                          .sizes = c.spellAll(getMixedValues(type.getShape(), op.getSizes(), c.builder))});
}

/// A group has the stride of its last dimension that is longer than 1.
LogicalResult convertCollapse(memref::CollapseShapeOp op, const Converting &c) {
  SpelledBuffer source = c.getBuffer(0);
  BufferParts view = {.data = source.getData(), .offset = source.getOffset()};
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    std::string size = source.getSize(group.front()), stride = source.getStride(group.front());
    for (int64_t dim : drop_begin(group)) {
      size = spellProduct(size, source.getSize(dim));
      stride = fmt::format("({} != 1 ? {} : {})", source.getSize(dim), source.getStride(dim), stride);
    }
    view.sizes.push_back(size);
    view.strides.push_back(stride);
  }
  return c.replaceByView(view);
}

LogicalResult convertExpand(memref::ExpandShapeOp op, const Converting &c) {
  SpelledBuffer source = c.getBuffer(0);
  BufferParts view = {
      .data = source.getData(), .offset = source.getOffset(), .sizes = c.spellAll(op.getMixedOutputShape())};
  view.strides.resize(view.sizes.size(), "1");
  for (auto [sourceDim, group] : enumerate(op.getReassociationIndices())) {
    std::string stride = source.getStride(sourceDim);
    for (int64_t dim : reverse(group)) {
      view.strides[dim] = stride;
      stride = spellProduct(stride, view.sizes[dim]);
    }
  }
  return c.replaceByView(view);
}

LogicalResult convertTranspose(memref::TransposeOp op, const Converting &c) {
  SpelledBuffer source = c.getBuffer(0);
  BufferParts view = {.data = source.getData(), .offset = source.getOffset()};
  for (AffineExpr expr : op.getPermutation().getResults()) {
    view.sizes.push_back(source.getSize(cast<AffineDimExpr>(expr).getPosition()));
    view.strides.push_back(source.getStride(cast<AffineDimExpr>(expr).getPosition()));
  }
  return c.replaceByView(view);
}

LogicalResult convertReshape(memref::ReshapeOp, const Converting &c) {
  SpelledBuffer source = c.getBuffer(0), shape = c.getBuffer(1);
  ShapedType type = c.getResultType();
  BufferParts view = {.data = source.getData(), .rank = "minir_rank(" + shape.getSize(0) + ")"};
  if (!source.type.hasRank())
    view.data += " + minir_flat_offset(" + source.getRank() + ", " + source.getSizes() + ", " +
                 source.getElements() + ")";
  for (int64_t dim : seq(type.hasRank() ? type.getRank() : kMaxUnrankedRank)) {
    std::string size =
        spellSigned(shape.getData() + "[" + std::to_string(dim) + "]", shape.type.getElementType());
    view.sizes.push_back(
        type.hasRank() ? size : std::to_string(dim) + " < " + shape.getSize(0) + " ? " + size + " : 0");
  }
  return c.replaceByView(view);
}

/// Makes a pattern of one of the functions above.
struct MemRefToFormula final : ConversionPattern {
  using Convert = LogicalResult (*)(Operation *, const Converting &);
  template <class Root>
  MemRefToFormula(const TypeConverter &converter, Root root, MLIRContext *context, const FileScope &file,
                  Convert convert)
      : ConversionPattern(converter, root, 1, context), file(file), convert(convert) {}

  using ConversionPattern::matchAndRewrite;
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                                ConversionPatternRewriter &rewriter) const override {
    if (!all_of(op->getResultTypes(), [&](Type type) { return typeConverter->convertType(type); }))
      return rewriter.notifyMatchFailure(op, "C has no type for its result");
    return convert(op, {{rewriter, op->getLoc()}, rewriter, *typeConverter, file, op, operands});
  }
  const FileScope &file;
  Convert convert;
};

template <auto... Functions>
void addMemRefPatterns(RewritePatternSet &patterns, const TypeConverter &converter, const FileScope &file) {
  (patterns.add<MemRefToFormula>(
       converter, detail::getPatternRoot<OpOf<Functions>>(), patterns.getContext(), file,
       [](Operation *op, const Converting &c) { return Functions(OpOf<Functions>(op), c); }),
   ...);
}

// The module as a whole.

/// A memref.alloca lasts until its function returns, whatever its size and place. It gets heap memory that is
/// chained into a list.
Value addScratchList(func::FuncOp function) {
  OpBuilder builder(function.getBody());
  Type type = emitc::PointerType::get(emitc::OpaqueType::get(builder.getContext(), "minir_link"));
  Value list = builder.create<emitc::FormulaOp>(function.getLoc(), type, "&(minir_link){NULL}", ValueRange())
                   ->getResult(0);
  for (func::ReturnOp exit : function.getOps<func::ReturnOp>())
    OpBuilder(exit).create<emitc::FormulaOp>(exit.getLoc(), Type(), "minir_release($0);", list);
  return list;
}

/// Appends the definition to `text`, and gives the pointer to the elements.
FailureOr<std::string> defineGlobal(memref::GlobalOp global, const std::string &name, std::string &text) {
  constexpr int64_t kMaxSpelledElements = 1 << 26;
  MemRefType type = global.getType();
  if (spellType(type).empty() || !type.getLayout().isIdentity())
    return LogicalResult(global.emitOpError() << "has the type " << type << ", which cannot be lowered to C");
  int64_t count = std::max<int64_t>(type.tryGetNumElements().value_or(INT64_MAX), 1);
  raw_string_ostream os(text);
  if (global.isExternal() || global.isPrivate())
    os << (global.isExternal() ? "extern " : "static ");
  uint64_t alignment = global.getAlignment().value_or(0);
  if (failed(checkAlignment(global, alignment)))
    return failure();
  if (alignment > getNumBytes(type.getElementType()))
    os << "minir_aligned(" << alignment << ") ";
  auto elements = dyn_cast_or_null<ElementsAttr>(global.getInitialValueAttr());
  if (!elements) {
    os << spellType(type.getElementType()) << ' ' << name << '[' << count << "];\n";
    return name;
  }
  if (count > kMaxSpelledElements)
    return LogicalResult(emitError(global.getLoc()) << "a constant of type " << elements.getType()
                                                    << " is too large to be written as C: the limit is "
                                                    << kMaxSpelledElements << " elements");
  FailureOr<std::string> bytes = getCBytes(elements, global.getLoc());
  if (failed(bytes))
    return failure();
  return printArray(name, type.getElementType(), *bytes, os);
}

} // namespace

LogicalResult prepareMemRefs(ModuleOp module, FileScope &file) {
  auto checkAllocation = [](memref::AllocLikeOp op) {
    return WalkResult(checkAlignment(op, op.getAlignment().value_or(0)));
  };
  if (module.walk(checkAllocation).wasInterrupted())
    return failure();
  SmallVector<Operation *> globals;
  module.walk([&](memref::GlobalOp global) { globals.push_back(global); });
  DenseMap<Operation *, std::string> names = nameSymbols(globals, "global_");
  for (Operation *global : globals) {
    FailureOr<std::string> address =
        defineGlobal(cast<memref::GlobalOp>(global), names[global], file.globals);
    if (failed(address))
      return failure();
    names[global] = *address;
  }
  SymbolTableCollection symbols;
  module.walk([&](memref::GetGlobalOp op) {
    file.addresses[op] = names.lookup(symbols.lookupNearestSymbolFrom(op, op.getNameAttr()));
  });
  for (Operation *global : globals)
    global->erase();

  module.walk([&](memref::ViewOp) { file.hasByteViews = true; });
  // This is decided now, since the users of an alloca may be converted before it.
  module.walk([&](memref::AllocaOp op) {
    auto function = op->getParentOfType<func::FuncOp>();
    if (fitsOnStack(op))
      file.onStack.insert(op);
    else if (function && !file.scratchLists.contains(function))
      file.scratchLists[function] = addScratchList(function);
  });
  return success();
}

void populateMemRefFormulaPatterns(RewritePatternSet &patterns, const TypeConverter &converter,
                                   const FileScope &file) {
  addMemRefPatterns<convertAllocation, convertClone, convertDealloc, convertGetGlobal, convertLoad,
                    convertStore, convertCopy, convertDim, convertRank, convertMetadata, convertPointer,
                    convertAssumeAlignment, convertCast, convertSubView, convertReinterpretCast,
                    convertByteView, convertCollapse, convertExpand, convertTranspose, convertReshape>(
      patterns, converter, file);
}

} // namespace minir::lowering
