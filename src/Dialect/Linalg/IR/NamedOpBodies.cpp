// The bodies of the named ops: a formula from NamedOps.def, in the scalar ops that suit the element type.

#include "Dialect/Linalg/IR/LinalgDetail.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Arith/Utils/Utils.h"
#include "minir/IR/OperationEquivalence.h"

namespace minir::linalg {
namespace {

/// The ops that compute an ElementwiseKind; empty where it is not defined.
struct ScalarFunction {
  StringRef name, onFloat, onInteger = "", onBool = "";
};

/// In the order of ElementwiseKind.
constexpr ScalarFunction scalarFunctions[] = {
    {"exp", "math.exp"},
    {"log", "math.log"},
    {"abs", "math.absf"},
    {"ceil", "math.ceil"},
    {"floor", "math.floor"},
    {"negf", "arith.negf"},
    {"reciprocal", "arith.divf"},
    {"round", "math.round"},
    {"sqrt", "math.sqrt"},
    {"rsqrt", "math.rsqrt"},
    {"square", "arith.mulf"},
    {"tanh", "math.tanh"},
    {"erf", "math.erf"},
    {"add", "arith.addf", "arith.addi", "arith.ori"},
    {"sub", "arith.subf", "arith.subi"},
    {"mul", "arith.mulf", "arith.muli", "arith.andi"},
    {"div", "arith.divf", "arith.divsi"},
    {"div_unsigned", "", "arith.divui"},
    {"max_signed", "arith.maximumf", "arith.maxsi", "arith.maxsi"},
    {"min_signed", "arith.minimumf", "arith.minsi", "arith.minsi"},
    {"max_unsigned", "arith.maximumf", "arith.maxui", "arith.maxui"},
    {"min_unsigned", "arith.minimumf", "arith.minui", "arith.minui"},
    {"powf", "math.powf"},
    {"select", "arith.select", "arith.select", "arith.select"},
};

/// Builds scalar ops. The first misfit of types is reported, and from then on every result is null.
struct ScalarEmitter {
  Value convert(Value value, Type type) {
    Type from = value.getType();
    if (hasFailed || from == type)
      return value;
    auto isNumber = [](Type type) { return type.isSignlessInteger() || isa<FloatType>(type); };
    bool isIndexCast =
        (from.isIndex() && type.isSignlessInteger()) || (type.isIndex() && from.isSignlessInteger());
    bool areRivalFloats = isa<FloatType>(from) && isa<FloatType>(type) &&
                          from.getIntOrFloatBitWidth() == type.getIntOrFloatBitWidth();
    if (isIndexCast || (isNumber(from) && isNumber(type) && !areRivalFloats))
      return convertScalarToDtype(builder, loc, value, type, isUnsigned);
    fail() << "cannot convert elements of type " << from << " to " << type;
    return {};
  }

  Value apply(ElementwiseKind kind, SmallVector<Value, 3> operands) {
    if (hasFailed)
      return {};
    const ScalarFunction &function = scalarFunctions[size_t(kind)];
    Type type = operands.back().getType();
    Type scalar = kind < ElementwiseKind::add && isa<VectorType>(type) ? getElementTypeOrSelf(type) : type;
    StringRef opName = isa<FloatType>(scalar) || kind == ElementwiseKind::select ? function.onFloat
                       : scalar.isSignlessInteger(1)                             ? function.onBool
                       : scalar.isSignlessInteger()                              ? function.onInteger
                                                                                 : "";
    if (opName.empty() || (operands.size() > 1 && operands[operands.size() - 2].getType() != type)) {
      fail() << "cannot apply '" << function.name << "' to elements of type "
             << TypeRange(ValueRange(operands));
      return {};
    }
    if (kind == ElementwiseKind::square)
      operands.push_back(Value(operands.front()));
    if (kind == ElementwiseKind::reciprocal)
      operands.insert(operands.begin(), builder.create<arith::ConstantOp>(loc, builder.getOneAttr(type)));
    return builder.create(loc, builder.getStringAttr(opName), operands, type)->getResult(0);
  }

  /// The new value of the init's element, the last of `arguments`.
  Value emit(NamedOpSpec::Body body, ElementwiseKind function, ValueRange arguments) {
    Value out = arguments.back();
    auto getInput = [&](unsigned number) { return convert(arguments[number], out.getType()); };
    auto getFactor = [&](unsigned number) {
      if (body == NamedOpSpec::Quantized)
        return apply(ElementwiseKind::sub, {getInput(number), getInput(number + 2)});
      return getInput(number);
    };
    switch (body) {
    case NamedOpSpec::Copy:
      return getInput(0);
    case NamedOpSpec::Apply:
      return apply(function, to_vector<3>(arguments.drop_back()));
    case NamedOpSpec::Pool:
      return apply(function, {out, getInput(0)});
    default:
      return apply(function, {out, apply(ElementwiseKind::mul, {getFactor(0), getFactor(1)})});
    }
  }

  InFlightDiagnostic fail() {
    hasFailed = true;
    return emitError();
  }

  OpBuilder &builder;
  Location loc;
  bool isUnsigned;
  ErrorEmitter emitError;
  bool hasFailed = false;
};

struct ElementwiseCases {
  constexpr ElementwiseCases() {
    for (size_t i = 0; i <= size_t(ElementwiseKind::select); ++i)
      cases[i] = {scalarFunctions[i].name, i};
  }
  EnumCase cases[size_t(ElementwiseKind::select) + 1] = {};
};

} // namespace

const EnumInfo &getEnumInfo(ElementwiseKind) {
  static constexpr ElementwiseCases table;
  static const EnumInfo info = {"linalg", "elementwise_kind", table.cases};
  return info;
}

unsigned NamedOpSpec::getNumInputs(ElementwiseKindAttr kind) const {
  if (body == Apply)
    return 1 + (getFunction(kind) >= ElementwiseKind::add) + (getFunction(kind) == ElementwiseKind::select);
  return body == Copy ? 1 : body == Quantized ? 4 : 2;
}

LogicalResult completeNamedOp(OpBuilder &builder, OperationState &state, ErrorEmitter emitError) {
  const NamedOpSpec &spec = *NamedOpSpec::of(state.name);
  auto declares = [&](StringRef name) { return state.name.getInfo().findSlot(name) >= 0; };
  auto getDeclared = [&](StringRef name) {
    return declares(name) ? state.attributes.get(name) : Attribute();
  };

  auto kind = dyn_cast_or_null<ElementwiseKindAttr>(getDeclared("kind"));
  if (!kind && declares("kind"))
    return emitError() << "expected a 'kind' such as #linalg.elementwise_kind<add>";
  if (failed(
          checkOperandCounts(state.attributes.get(kOperandSegmentSizes), spec.getNumInputs(kind), emitError)))
    return failure();
  if (declares(kIndexingMaps) && !state.attributes.get(kIndexingMaps))
    state.addAttribute(kIndexingMaps, getDefaultMaps(state.name, TypeRange(ValueRange(state.operands))));

  ElementwiseKind function = spec.getFunction(kind);
  auto typeFn = dyn_cast_or_null<TypeFnAttr>(getDeclared("cast"));
  bool isUnsigned = (typeFn && typeFn.getValue() == TypeFn::cast_unsigned) ||
                    function == ElementwiseKind::max_unsigned || function == ElementwiseKind::min_unsigned;
  ScalarEmitter emitter{builder, state.location, isUnsigned, emitError};
  addBody(builder, state, state.operands, [&](OpBuilder &, Location loc, ValueRange arguments) {
    if (Value result = emitter.emit(spec.body, function, arguments))
      builder.create<YieldOp>(loc, result);
  });
  return failure(emitter.hasFailed);
}

/// Hashes the formula by which `value` follows from the arguments of `body`. No implied one is deeper than
/// `depth`.
static hash_code hashFormula(Value value, Block *body, unsigned depth = 6) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return value.getParentBlock() == body ? cast<BlockArgument>(value).getArgNumber() + 1 : 0;
  // A constant may have been hoisted.
  if (depth == 0 || op->getNumRegions() != 0 || (op->getBlock() != body && !op->hasTrait<ConstantLike>()))
    return 0;
  hash_code operands = 0;
  for (Value operand : op->getOperands()) {
    hash_code hash = hashFormula(operand, body, depth - 1);
    operands = op->hasTrait<IsCommutative>() ? operands + hash_value(hash) : hashMix(operands, hash);
  }
  return hash_combine(operands, op->getName(), value.getType(),
                      op->hasTrait<ConstantLike>() ? op->getAttrSlots() : ArrayRef<Attribute>());
}

static hash_code hashBody(Block &body) { return hashFormula(body.back().getOperand(0), &body); }

/// Nothing if the op's types allow no body.
static std::optional<hash_code> getHashOfImpliedBody(LinalgOp op) {
  if (!isa<NamedOp>(op.getOperation()))
    return 1; // It yields its first argument.
  hash_code kind = hash_combine(op->getName(), op->getAttr("kind"), op->getAttr("cast"),
                                hash_combine_range(op.getBody()->getArgumentTypes()));
  auto &known = static_cast<LinalgDialect *>(op->getDialect())->impliedBodies;
  if (known.contains(kind))
    return known.lookup(kind);
  OpBuilder builder(op.getContext());
  OperationState state(op.getLoc(), op->getName(), op.getOperands(), {}, op->getAttrs());
  if (failed(completeNamedOp(builder, state, [&] { return op.emitOpError(); })))
    return std::nullopt;
  return known[kind] = hashBody(state.regions.front()->front());
}

LogicalResult verifyImpliedBody(LinalgOp op) {
  std::optional<hash_code> implied = getHashOfImpliedBody(op);
  if (!implied)
    return failure();
  if (hashBody(*op.getBody()) != *implied || !isMemoryEffectFree(*op.getBody()))
    return op.emitOpError("has another body than its name implies; that takes a linalg.generic");
  return success();
}

} // namespace minir::linalg
