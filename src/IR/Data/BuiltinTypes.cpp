// The builtin types. Every shaped type starts with the same two parameters: its element type and its shape.
#include "minir/IR/BuiltinTypes.h"

#include "minir/IR/AttrTypeInterfaces.h"
#include "minir/IR/BuiltinAttributes.h"
#include "minir/IR/MLIRContext.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/IR/ValueRange.h"

namespace minir {
using detail::unique;

unsigned Type::getIntOrFloatBitWidth() const {
  if (isInteger())
    return IntegerType(impl).getWidth();
  if (!isFloat())
    reportFatalError("only an integer or float type has a bit width");
  return FloatType(impl).getWidth();
}

IntegerType IntegerType::get(MLIRContext *context, unsigned width, SignednessSemantics signedness) {
  if (signedness != Signless || width > 64)
    return IntegerType(unique(context, StorageKind::IntegerType, {width, signedness}));
  const detail::Storage *&cached = context->getUniquer().cache.signlessIntegers[width];
  if (!cached)
    cached = unique(context, StorageKind::IntegerType, {width, signedness});
  return IntegerType(cached);
}

const fltSemantics &FloatType::getFloatSemantics() const {
  if (isF32())
    return APFloat::IEEEsingle();
  if (isF64())
    return APFloat::IEEEdouble();
  if (getStorageKind() == StorageKind::Float8Type)
    return (&APFloat::Float8E5M2())[unsigned(param<detail::Float8Kind>(0))];
  return isF16() ? APFloat::IEEEhalf() : APFloat::BFloat();
}

FloatType FloatType::getWithSemantics(MLIRContext *context, const fltSemantics &format) {
  if (format.width == 8)
    return FloatType(
        unique(context, StorageKind::Float8Type, {detail::Float8Kind(&format - &APFloat::Float8E5M2())}));
  if (format.width == 16)
    return &format == &APFloat::BFloat() ? FloatType(BFloat16Type::get(context)) : Float16Type::get(context);
  return format.width == 32 ? FloatType(Float32Type::get(context)) : Float64Type::get(context);
}

unsigned FloatType::getWidth() const { return getFloatSemantics().width; }
unsigned FloatType::getFPMantissaWidth() const { return getFloatSemantics().precision; }

ComplexType ComplexType::get(Type elementType) {
  return ComplexType(unique(elementType.getContext(), StorageKind::ComplexType, {elementType}));
}

TupleType TupleType::get(MLIRContext *context, TypeRange types) {
  SmallVector<Type> list(types.begin(), types.end());
  return TupleType(unique(context, StorageKind::TupleType, {ArrayRef<Type>(list)}));
}

TupleType TupleType::get(MLIRContext *context) { return get(context, TypeRange()); }

FunctionType FunctionType::get(MLIRContext *context, TypeRange inputs, TypeRange results) {
  SmallVector<Type> inputList(inputs.begin(), inputs.end()), resultList(results.begin(), results.end());
  return FunctionType(
      unique(context, StorageKind::FunctionType, {ArrayRef<Type>(inputList), ArrayRef<Type>(resultList)}));
}

OpaqueType OpaqueType::get(StringAttr dialectNamespace, StringRef typeData) {
  return OpaqueType(
      unique(dialectNamespace.getContext(), StorageKind::OpaqueType, {dialectNamespace, typeData}));
}

StringAttr OpaqueType::getDialectNamespace() const { return param<StringAttr>(0); }

bool ShapedType::isDynamicShape(ArrayRef<int64_t> shape) {
  for (int64_t size : shape)
    if (isDynamic(size))
      return true;
  return false;
}

std::optional<int64_t> ShapedType::tryGetNumElements(ArrayRef<int64_t> shape) {
  int64_t product = 1;
  bool overflows = false, isEmpty = false;
  for (int64_t size : shape) {
    if (isDynamic(size))
      return std::nullopt;
    isEmpty |= size == 0;
    overflows |= MulOverflow(product, size, product);
  }
  return overflows && !isEmpty ? std::nullopt : std::optional(product);
}

int64_t ShapedType::getNumElements(ArrayRef<int64_t> shape) {
  std::optional<int64_t> count = tryGetNumElements(shape);
  if (!count)
    reportFatalError("cannot count the elements of a shape that is dynamic or has 2^63 or more");
  return *count;
}

unsigned ShapedType::getDynamicDimIndex(unsigned dim) const {
  unsigned count = 0;
  for (int64_t size : getShape().take_front(dim))
    count += isDynamic(size);
  return count;
}

ShapedType ShapedType::cloneWith(std::optional<ArrayRef<int64_t>> shape, Type elementType) const {
  if (getStorageKind() == StorageKind::DialectType) {
    auto *clone = static_cast<const CloneFunction *>(detail::findInterface(impl, TypeID::get<ShapedType>()));
    return cast<ShapedType>((*clone)(*this, shape, elementType));
  }
  ArrayRef<int64_t> sizes = shape.value_or(getShape());
  bool isRanked = shape || hasRank();
  if (auto vector = dyn_cast<VectorType>(*this))
    return VectorType::get(sizes, elementType, vector.getScalableDims());
  if (auto tensor = dyn_cast<RankedTensorType>(*this))
    return RankedTensorType::get(sizes, elementType, tensor.getEncoding());
  if (isa<UnrankedTensorType>(*this))
    return isRanked ? TensorType(RankedTensorType::get(sizes, elementType))
                    : UnrankedTensorType::get(elementType);

  Attribute memorySpace = cast<BaseMemRefType>(*this).getMemorySpace();
  if (!isRanked)
    return UnrankedMemRefType::get(elementType, memorySpace);
  bool keepsLayout = hasRank() && sizes.size() == getShape().size();
  return MemRefType::get(sizes, elementType, keepsLayout ? MemRefType(impl).getLayout() : Attribute(),
                         memorySpace);
}

VectorType VectorType::get(ArrayRef<int64_t> shape, Type elementType, ArrayRef<bool> scalableDims) {
  SmallVector<bool> scalable(scalableDims);
  scalable.resize(shape.size(), false);
  return VectorType(unique(elementType.getContext(), StorageKind::VectorType,
                           {elementType, shape, ArrayRef<bool>(scalable)}));
}

bool VectorType::isScalable() const {
  for (bool scalable : getScalableDims())
    if (scalable)
      return true;
  return false;
}

bool TensorType::isValidElementType(Type type) {
  return type.isIntOrIndexOrFloat() || isa<ComplexType, VectorType, OpaqueType>(type) ||
         type.getStorageKind() == StorageKind::DialectType;
}

RankedTensorType TensorType::clone(ArrayRef<int64_t> shape, Type elementType) const {
  return cast<RankedTensorType>(cloneWith(shape, elementType));
}

RankedTensorType TensorType::clone(ArrayRef<int64_t> shape) const { return clone(shape, getElementType()); }

RankedTensorType RankedTensorType::get(ArrayRef<int64_t> shape, Type elementType, Attribute encoding) {
  return RankedTensorType(
      unique(elementType.getContext(), StorageKind::RankedTensorType, {elementType, shape, encoding}));
}

UnrankedTensorType UnrankedTensorType::get(Type elementType) {
  return UnrankedTensorType(
      unique(elementType.getContext(), StorageKind::UnrankedTensorType, {elementType, ArrayRef<int64_t>()}));
}

bool BaseMemRefType::isValidElementType(Type type) {
  return type.isIntOrIndexOrFloat() ||
         isa<ComplexType, VectorType, BaseMemRefType, MemRefElementTypeInterface>(type);
}

unsigned BaseMemRefType::getMemorySpaceAsInt() const {
  return getMemorySpace() ? cast<IntegerAttr>(getMemorySpace()).getInt() : 0;
}

static Attribute getNumberedSpace(MLIRContext *context, unsigned number) {
  return IntegerAttr::get(IntegerType::get(context, 64), number);
}

MemRefType MemRefType::get(ArrayRef<int64_t> shape, Type elementType, AffineMap map, unsigned memorySpace) {
  return get(shape, elementType, map, getNumberedSpace(elementType.getContext(), memorySpace));
}

UnrankedMemRefType UnrankedMemRefType::get(Type elementType, unsigned memorySpace) {
  return get(elementType, getNumberedSpace(elementType.getContext(), memorySpace));
}

static Attribute nullIfDefaultSpace(Attribute memorySpace) {
  auto number = dyn_cast<IntegerAttr>(memorySpace);
  return number && number.getInt() == 0 ? Attribute() : memorySpace;
}

MemRefType MemRefType::get(ArrayRef<int64_t> shape, Type elementType, Attribute layout,
                           Attribute memorySpace) {
  MLIRContext *context = elementType.getContext();
  if (!layout)
    layout = AffineMapAttr::get(AffineMap::getMultiDimIdentityMap(shape.size(), context));
  return MemRefType(unique(context, StorageKind::MemRefType,
                           {elementType, shape, nullIfDefaultSpace(memorySpace), layout}));
}

MemRefType MemRefType::get(ArrayRef<int64_t> shape, Type elementType, AffineMap map, Attribute memorySpace) {
  return get(shape, elementType, map ? AffineMapAttr::get(map) : Attribute(), memorySpace);
}

MemRefLayoutAttrInterface MemRefType::getLayout() const { return param<MemRefLayoutAttrInterface>(3); }

/// Adds `expr * scale` to a strided layout, or fails if `expr` is not linear in the dimensions.
static LogicalResult addStridedTerms(AffineExpr expr, AffineExpr scale, MutableArrayRef<AffineExpr> strides,
                                     AffineExpr &offset) {
  if (expr.isSymbolicOrConstant()) {
    offset = offset + expr * scale;
    return success();
  }
  if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
    strides[dim.getPosition()] = strides[dim.getPosition()] + scale;
    return success();
  }
  auto binary = cast<AffineBinaryOpExpr>(expr);
  if (expr.getKind() == AffineExprKind::Add)
    return success(succeeded(addStridedTerms(binary.getLHS(), scale, strides, offset)) &&
                   succeeded(addStridedTerms(binary.getRHS(), scale, strides, offset)));
  if (expr.getKind() == AffineExprKind::Mul && binary.getRHS().isSymbolicOrConstant())
    return addStridedTerms(binary.getLHS(), scale * binary.getRHS(), strides, offset);
  return failure();
}

LogicalResult MemRefType::getStridesAndOffset(SmallVectorImpl<int64_t> &strides, int64_t &offset) const {
  if (auto strided = dyn_cast<StridedLayoutAttr>(getLayout())) {
    strides.assign(strided.getStrides().begin(), strided.getStrides().end());
    offset = strided.getOffset();
    return success();
  }
  AffineMap map = getLayout().getAffineMap();
  if (map.isIdentity()) {
    offset = 0;
    strides.assign(getRank(), 1);
    for (int64_t dim = getRank() - 1; dim > 0; --dim)
      strides[dim - 1] = tryGetNumElements({strides[dim], getDimSize(dim)}).value_or(kDynamic);
    return success();
  }

  AffineExpr zero = getAffineConstantExpr(0, getContext()), offsetExpr = zero;
  SmallVector<AffineExpr> strideExprs(getRank(), zero);
  if (map.getNumResults() != 1 ||
      failed(addStridedTerms(simplifyAffineMap(map).getResult(0), zero + 1, strideExprs, offsetExpr)))
    return failure();
  auto toNumber = [](AffineExpr expr) {
    auto constant = dyn_cast<AffineConstantExpr>(expr);
    return constant ? constant.getValue() : kDynamic;
  };
  offset = toNumber(offsetExpr);
  strides.clear();
  for (AffineExpr stride : strideExprs)
    strides.push_back(toNumber(stride));
  return success();
}

UnrankedMemRefType UnrankedMemRefType::get(Type elementType, Attribute memorySpace) {
  return UnrankedMemRefType(unique(elementType.getContext(), StorageKind::UnrankedMemRefType,
                                   {elementType, ArrayRef<int64_t>(), nullIfDefaultSpace(memorySpace)}));
}

FunctionType FunctionType::clone(TypeRange inputs, TypeRange results) const {
  return get(getContext(), inputs, results);
}

} // namespace minir
