// The second half of --bufferize: each tensor becomes a contiguous memref.
//
// Ownership.cpp has seen to it that every init may be updated in place, and has placed the frees. What is
// left is to write each op down again. Nothing may fold meanwhile: a fold could make two owners of one
// buffer.
#include "Conversion/ToC/Lowering.h"

namespace minir::lowering {
namespace {

/// What a pattern of this file works with. `operands` are the memrefs and scalars in place of the op's
/// operands.
struct Bufferizing : At {
  ConversionPatternRewriter &rewriter;
  Operation *op;
  ArrayRef<Value> operands;
  ShapedType resultType; ///< The memref type of the first result, if that is a tensor.

  Value allocate(ArrayRef<Value> sizes) const {
    return create<memref::AllocOp>(cast<MemRefType>(resultType), selectDynamicSizes(resultType, sizes));
  }
  Value allocateDynamic(ValueRange dynamicSizes) const {
    return create<memref::AllocOp>(cast<MemRefType>(resultType), dynamicSizes);
  }
  LogicalResult replaceBy(ValueRange values) const { return rewriter.replaceOp(op, values), success(); }
  LogicalResult replaceByView(ArrayRef<Value> sizes) const {
    return replaceBy(
        create<buffer::ViewOp>(resultType, operands[0], selectDynamicSizes(resultType, sizes)).getResult());
  }
  /// Moves the body of a generate or a pad here, and stores what it yields.
  void storeYielded(Value buffer, ArrayRef<Value> indices) const {
    Block &body = op->getRegion(0).front();
    Operation *yield = body.getTerminator();
    rewriter.inlineBlockBefore(&body, rewriter.getInsertionBlock(), rewriter.getInsertionPoint(), indices);
    create<memref::StoreOp>(yield->getOperand(0), buffer, indices);
    rewriter.eraseOp(yield);
  }
  void copyElement(Value from, ArrayRef<Value> fromIndices, Value to, ArrayRef<Value> toIndices) const {
    create<memref::StoreOp>(create<memref::LoadOp>(from, fromIndices), to, toIndices);
  }
};

// Making tensors.

LogicalResult bufferizeEmpty(tensor::EmptyOp, const Bufferizing &b) {
  return b.replaceBy(b.allocateDynamic(b.operands));
}

LogicalResult bufferizeConstant(arith::ConstantOp op, const Bufferizing &b) {
  return b.replaceBy(b.create<buffer::ConstantOp>(cast<ElementsAttr>(op.getValue())).getResult());
}

LogicalResult bufferizeSplat(tensor::SplatOp op, const Bufferizing &b) {
  Value buffer = b.allocateDynamic(op.getDynamicSizes());
  b.forEachIndex(b.sizes(buffer),
                 [&](ArrayRef<Value> at) { b.create<memref::StoreOp>(op.getInput(), buffer, at); });
  return b.replaceBy(buffer);
}

LogicalResult bufferizeFromElements(tensor::FromElementsOp, const Bufferizing &b) {
  Type flatType = b.resultType.clone({int64_t(b.operands.size())});
  Value buffer = b.create<memref::AllocOp>(cast<MemRefType>(flatType));
  for (auto [position, element] : enumerate(b.operands))
    b.create<memref::StoreOp>(element, buffer, ValueRange(b.index(position)));
  return b.replaceBy(flatType == b.resultType ? buffer
                                              : b.create<buffer::ViewOp>(b.resultType, buffer, ValueRange()));
}

LogicalResult bufferizeGenerate(tensor::GenerateOp, const Bufferizing &b) {
  Value buffer = b.allocateDynamic(b.operands);
  b.forEachIndex(b.sizes(buffer), [&](ArrayRef<Value> at) { b.storeYielded(buffer, at); });
  return b.replaceBy(buffer);
}

LogicalResult bufferizePad(tensor::PadOp op, const Bufferizing &b) {
  SmallVector<Value> inner = b.sizes(b.operands[0]), low, sizes;
  for (auto [before, size, after] : zip(op.getMixedLowPad(), inner, op.getMixedHighPad())) {
    low.push_back(b.index(before));
    sizes.push_back(b.fold<arith::AddIOp>(b.fold<arith::AddIOp>(size, low.back()), b.index(after)));
  }
  Value buffer = b.allocate(sizes);
  b.forEachIndex(b.sizes(buffer), [&](ArrayRef<Value> at) {
    SmallVector<Value> inSource;
    Value isInside = b.create<arith::ConstantIntOp>(1, 1);
    for (auto [position, before, size] : zip(at, low, inner)) {
      inSource.push_back(b.addProduct(position, before, b.index(-1)));
      isInside = b.fold<arith::AndIOp>(
          b.fold<arith::CmpIOp>(arith::CmpIPredicate::ult, inSource.back(), size), isInside);
    }
    auto branch = b.create<scf::IfOp>(isInside, /*withElseRegion=*/true);
    b.builder.setInsertionPoint(branch.thenYield());
    b.copyElement(b.operands[0], inSource, buffer, at);
    b.builder.setInsertionPoint(branch.elseYield());
    b.storeYielded(buffer, at);
  });
  return b.replaceBy(buffer);
}

LogicalResult bufferizeConcat(tensor::ConcatOp op, const Bufferizing &b) {
  size_t dim = op.getDim();
  SmallVector<Value> sizes = b.sizes(b.operands[0]), starts = {b.index(0)};
  for (Value input : b.operands)
    starts.push_back(b.fold<arith::AddIOp>(starts.back(), b.size(input, dim)));
  sizes[dim] = starts.back();
  Value buffer = b.allocate(sizes);
  for (size_t i = 0; i < b.operands.size(); ++i) {
    b.forEachIndex(b.sizes(b.operands[i]), [&](ArrayRef<Value> at) {
      auto shifted = to_vector(at);
      shifted[dim] = b.addProduct(starts[i], at[dim], b.index(1));
      b.copyElement(b.operands[i], at, buffer, shifted);
    });
  }
  return b.replaceBy(buffer);
}

// Elements and slices.

LogicalResult bufferizeExtract(tensor::ExtractOp op, const Bufferizing &b) {
  return b.replaceBy(b.create<memref::LoadOp>(b.operands[0], op.getIndices()).getResult());
}

LogicalResult bufferizeInsert(tensor::InsertOp op, const Bufferizing &b) {
  b.create<memref::StoreOp>(op.getScalar(), b.operands[1], op.getIndices());
  return b.replaceBy(b.operands[1]);
}

/// Where the element at `inSlice` is in the whole tensor.
SmallVector<Value> locateInWhole(tensor::SliceOp op, ArrayRef<Value> inSlice, At at) {
  SmallVector<Value> inWhole;
  BitVector dropped = op.getDroppedDims();
  const Value *next = inSlice.begin();
  for (auto [dim, offset, stride] : enumerate(op.getMixedOffsets(), op.getMixedStrides()))
    inWhole.push_back(dropped[dim] ? at.index(offset)
                                   : at.addProduct(at.index(offset), *next++, at.index(stride)));
  return inWhole;
}

LogicalResult bufferizeExtractSlice(tensor::ExtractSliceOp op, const Bufferizing &b) {
  SmallVector<Value> sizes;
  BitVector dropped = op.getDroppedDims();
  for (auto [dim, size] : enumerate(op.getMixedSizes()))
    if (!dropped[dim])
      sizes.push_back(b.index(size));
  Value buffer = b.allocate(sizes);
  b.forEachIndex(
      sizes, [&](ArrayRef<Value> at) { b.copyElement(b.operands[0], locateInWhole(op, at, b), buffer, at); });
  return b.replaceBy(buffer);
}

LogicalResult bufferizeInsertSlice(tensor::InsertSliceOp op, const Bufferizing &b) {
  Value source = b.operands[0], dest = b.operands[1];
  b.forEachIndex(b.sizes(source),
                 [&](ArrayRef<Value> at) { b.copyElement(source, at, dest, locateInWhole(op, at, b)); });
  return b.replaceBy(dest);
}

// Sizes and views.

LogicalResult bufferizeDim(tensor::DimOp op, const Bufferizing &b) {
  return b.replaceBy(b.fold<memref::DimOp>(b.operands[0], op.getIndex()));
}

LogicalResult bufferizeRank(tensor::RankOp op, const Bufferizing &b) {
  TensorType type = op.getTensor().getType();
  return b.replaceBy(type.hasRank() ? b.index(type.getRank()) : b.create<buffer::RankOp>(b.operands[0]));
}

LogicalResult bufferizeCast(tensor::CastOp, const Bufferizing &b) {
  Value source = b.operands[0];
  return b.replaceBy(source.getType() == b.resultType ? source
                                                      : b.create<memref::CastOp>(b.resultType, source));
}

LogicalResult bufferizeCollapse(tensor::CollapseShapeOp op, const Bufferizing &b) {
  SmallVector<Value> sizes;
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    sizes.push_back(b.index(1));
    for (int64_t dim : group)
      sizes.back() = b.fold<arith::MulIOp>(b.size(b.operands[0], dim), sizes.back());
  }
  return b.replaceByView(sizes);
}

LogicalResult bufferizeExpand(tensor::ExpandShapeOp op, const Bufferizing &b) {
  return b.replaceByView(getValueOrCreateConstantIndexOp(b.builder, b.loc, op.getMixedOutputShape()));
}

LogicalResult bufferizeReshape(tensor::ReshapeOp op, const Bufferizing &b) {
  if (!b.resultType.hasRank())
    return b.rewriter.notifyMatchFailure(op, "its result has no static rank");
  SmallVector<Value> sizes;
  for (int64_t dim : seq(b.resultType.getRank())) {
    Value size = b.create<memref::LoadOp>(b.operands[1], ValueRange(b.index(dim)));
    sizes.push_back(size.getType().isIndex() ? size
                                             : b.create<arith::IndexCastOp>(b.builder.getIndexType(), size));
  }
  return b.replaceByView(sizes);
}

// The rest.

LogicalResult bufferizeFree(buffer::FreeOp, const Bufferizing &b) {
  b.create<memref::DeallocOp>(b.operands[0]);
  return b.replaceBy({});
}

/// The same op on memrefs updates its inits, and has no results.
template <class OpT> LogicalResult bufferizeLinalg(OpT op, const Bufferizing &b) {
  rebuildWith(op, b.operands, {}, b.rewriter)->setAttr(buffer::kUnchangingAttrName, b.builder.getUnitAttr());
  return b.replaceBy(b.operands.take_back(op->getNumResults()));
}

/// Makes a pattern of one of the functions above.
struct BufferizePattern final : ConversionPattern {
  using Bufferize = LogicalResult (*)(Operation *, const Bufferizing &);
  template <class Root>
  BufferizePattern(const TypeConverter &converter, Root root, MLIRContext *context, Bufferize bufferize)
      : ConversionPattern(converter, root, 1, context), bufferize(bufferize) {}

  using ConversionPattern::matchAndRewrite;
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                                ConversionPatternRewriter &rewriter) const override {
    Type type =
        op->getNumResults() ? typeConverter->convertType(op->getResult(0).getType()) : rewriter.getNoneType();
    if (!type)
      return rewriter.notifyMatchFailure(op, "no memref holds the elements of its result");
    return bufferize(op, {{rewriter, op->getLoc()}, rewriter, op, operands, dyn_cast<ShapedType>(type)});
  }
  Bufferize bufferize;
};

template <auto... Functions>
void addBufferizePatterns(RewritePatternSet &patterns, const TypeConverter &converter) {
  using detail::FirstParameter;
  (patterns.add<BufferizePattern>(converter, detail::getPatternRoot<FirstParameter<decltype(Functions)>>(),
                                  patterns.getContext(),
                                  [](Operation *op, const Bufferizing &b) {
                                    return Functions(FirstParameter<decltype(Functions)>(op), b);
                                  }),
   ...);
}

void markBorrowedArguments(func::FuncOp function) {
  if (none_of(function.getArgumentTypes(), [](Type type) { return isa<TensorType>(type); }))
    return;
  Builder builder(function);
  SmallVector<Attribute> dictionaries;
  for (auto [number, type] : enumerate(function.getArgumentTypes())) {
    DictionaryAttr old = function.getArgAttrDict(number);
    NamedAttrList attrs = old ? NamedAttrList(old) : NamedAttrList();
    if (isa<TensorType>(type))
      attrs.set(builder.getStringAttr(buffer::kUnchangingAttrName), builder.getUnitAttr());
    dictionaries.push_back(attrs.getDictionary(builder.getContext()));
  }
  function.setArgAttrsAttr(builder.getArrayAttr(dictionaries));
}

} // namespace

LogicalResult bufferize(ModuleOp module) {
  MLIRContext *context = module.getContext();
  module.walk([](func::FuncOp function) {
    planOwnership(function);
    markBorrowedArguments(function);
  });

  TypeConverter converter;
  addStructuralConversions(converter);
  converter.addConversion([](TensorType type) -> Type {
    if (!BaseMemRefType::isValidElementType(type.getElementType()))
      return nullptr;
    return type.hasRank() ? Type(MemRefType::get(type.getShape(), type.getElementType()))
                          : UnrankedMemRefType::get(type.getElementType());
  });
  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal([&](Operation *op) { return hasLegalTypes(op, converter); });
  RewritePatternSet patterns(context);
  populateStructuralPatterns(patterns, converter);
  addBufferizePatterns<bufferizeEmpty, bufferizeConstant, bufferizeSplat, bufferizeFromElements,
                       bufferizeGenerate, bufferizePad, bufferizeConcat, bufferizeExtract, bufferizeInsert,
                       bufferizeExtractSlice, bufferizeInsertSlice, bufferizeDim, bufferizeRank,
                       bufferizeCast, bufferizeCollapse, bufferizeExpand, bufferizeReshape, bufferizeFree,
                       bufferizeLinalg<linalg::LinalgOp>, bufferizeLinalg<linalg::SoftmaxOp>>(patterns,
                                                                                              converter);
  return applyFullConversion(module, target, std::move(patterns),
                             {.foldingMode = DialectConversionFoldingMode::Never});
}

} // namespace minir::lowering
