// Registers the ops and enums of the linalg dialect.

#include "Dialect/Linalg/IR/LinalgDetail.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Transforms/InliningUtils.h"

namespace minir::linalg {

const EnumInfo &getEnumInfo(TypeFn) {
  static constexpr EnumCase cases[] = {{"cast_signed", 0}, {"cast_unsigned", 1}};
  static const EnumInfo info = {"linalg", "type_fn", cases};
  return info;
}

template <class Element> static bool isArrayOf(Attribute attr) {
  auto array = dyn_cast<ArrayAttr>(attr);
  return array && all_of(array, [](Attribute element) { return isa<Element>(element); });
}
bool AffineMapArrayAttr::classof(Attribute attr) { return isArrayOf<AffineMapAttr>(attr); }
bool IteratorTypeArrayAttr::classof(Attribute attr) { return isArrayOf<IteratorTypeAttr>(attr); }

namespace {

/// The rows of a family share all their hooks, so no template is instantiated for each row.
template <class Family> void describeMemberOf(OpInfo &info) {
  minir::detail::describeOp<Family>(info);
  info.addInterface(TypeID::get<Family>(), nullptr);
}

struct NamedOpRow {
  StringRef name;
  TypeID opClass;
  void (*describe)(OpInfo &);
  NamedOpSpec spec;
};

template <class OpT> NamedOpRow getRowOfClass(NamedOpSpec::Body body) {
  return {OpT::getOperationName(), TypeID::get<OpT>(), minir::detail::describeOp<OpT>, {body, {}, ""}};
}

} // namespace

LinalgDialect::LinalgDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<LinalgDialect>()) {
  addInterfaces<AlwaysInlinable>();
  context->loadDialect<affine::AffineDialect, arith::ArithDialect, math::MathDialect, memref::MemRefDialect,
                       tensor::TensorDialect>();
  addEnums<TypeFn, ElementwiseKind, utils::IteratorType>();
  addOperations<YieldOp, IndexOp, GenericOp, MapOp, ReduceOp, TransposeOp, BroadcastOp, SoftmaxOp, PackOp,
                UnPackOp>();
  setLacking("fill_rng_2d winograd_filter_transform winograd_input_transform "
             "winograd_output_transform #unary_fn #binary_fn #ternary_fn");

  static const NamedOpRow rows[] = {
      getRowOfClass<FillOp>(NamedOpSpec::Copy),
      getRowOfClass<CopyOp>(NamedOpSpec::Copy),
      getRowOfClass<ElementwiseOp>(NamedOpSpec::Apply),
#define MINIR_NAMED_OP(Class, name, Family, body, function, maps)                                            \
  {"linalg." name,                                                                                           \
   TypeID::get<Class>(),                                                                                     \
   describeMemberOf<Family>,                                                                                 \
   {NamedOpSpec::body, ElementwiseKind::function, maps}},
#include "minir/Dialect/Linalg/IR/NamedOps.def"
  };
  for (const NamedOpRow &row : rows)
    addOperation(row.name, row.opClass, row.describe).addInterface(TypeID::get<NamedOpSpec>(), &row.spec);
}

Operation *LinalgDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) {
  return arith::ConstantOp::materialize(builder, value, type, loc);
}

} // namespace minir::linalg
