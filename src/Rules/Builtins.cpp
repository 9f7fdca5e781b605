// The natives that programs register, and those that every rule file has. The latter work on an integer, an
// index, a float or a splat of those, and fail on all else and on constants of two types.
#include "Rules/Rule.h"

#include "minir/IR/TypeUtilities.h"
#include "minir/Support/STLExtras.h"

#include <map>

namespace minir::pdll {
namespace {

using MaybeInteger = std::optional<APInt>;

/// A function of one or two constants. A test gives an APInt that is 0 or not.
struct NumberRow {
  const char *name;
  unsigned numArguments;
  bool isTest;
  MaybeInteger (*onIntegers)(APInt a, APInt b);
  APInt (*onFloats)(APFloat x, APFloat y); ///< It gives bits.
};

APInt asBit(bool truth) { return APInt(1, truth); }

#define ON_INTEGERS(expression)                                                                              \
  []([[maybe_unused]] APInt a, [[maybe_unused]] APInt b) -> MaybeInteger { return expression; }
#define ON_FLOATS(expression)                                                                                \
  []([[maybe_unused]] APFloat x, [[maybe_unused]] APFloat y) -> APInt { return expression; }
// clang-format off
constexpr NumberRow kNumberRows[] = {
  {"IsZero",       1, true,  ON_INTEGERS(asBit(a.isZero())),     ON_FLOATS(asBit(x.isPosZero()))},
  {"IsOne",        1, true,  ON_INTEGERS(asBit(a.isOne())),      ON_FLOATS(asBit(x.convertToDouble() == 1))},
  {"IsAllOnes",    1, true,  ON_INTEGERS(asBit(a.isAllOnes())),  nullptr},
  {"IsPowerOfTwo", 1, true,  ON_INTEGERS(asBit(a.isPowerOf2())), nullptr},
  {"Equal",        2, true,  ON_INTEGERS(asBit(a == b)),         ON_FLOATS(asBit(x.getBits() == y.getBits()))},
  {"Less",         2, true,  ON_INTEGERS(asBit(a.slt(b))),       ON_FLOATS(asBit(x.convertToDouble() < y.convertToDouble()))},
  {"LessUnsigned", 2, true,  ON_INTEGERS(asBit(a.ult(b))),       nullptr},
  {"Add",          2, false, ON_INTEGERS(a + b),                 ON_FLOATS((x + y).bitcastToAPInt())},
  {"Sub",          2, false, ON_INTEGERS(a - b),                 ON_FLOATS((x - y).bitcastToAPInt())},
  {"Mul",          2, false, ON_INTEGERS(a * b),                 ON_FLOATS((x * y).bitcastToAPInt())},
  {"Neg",          1, false, ON_INTEGERS(-a),                    ON_FLOATS((-x).bitcastToAPInt())},
  {"And",          2, false, ON_INTEGERS(a & b),                 nullptr},
  {"Or",           2, false, ON_INTEGERS(a | b),                 nullptr},
  {"Xor",          2, false, ON_INTEGERS(a ^ b),                 nullptr},
  {"Log2",         1, false, ON_INTEGERS(a.isZero() ? MaybeInteger() : APInt(a.getBitWidth(), a.logBase2())), nullptr},
};
// clang-format on
#undef ON_INTEGERS
#undef ON_FLOATS

unsigned getNumberWidth(Type type) { return type.isIndex() ? 64 : type.getIntOrFloatBitWidth(); }

/// Whether constants of this type can be made.
bool holdsNumbers(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (shaped && (!shaped.hasStaticShape() || isa<BaseMemRefType>(type)))
    return false;
  Type element = getElementTypeOrSelf(type);
  return element.isIntOrIndexOrFloat() && getNumberWidth(element) >= 1 && getNumberWidth(element) <= 64;
}

Attribute makeConstant(Type type, uint64_t bits) {
  Type element = getElementTypeOrSelf(type);
  Attribute number = isa<FloatType>(element)
                         ? Attribute(FloatAttr::getFromBits(element, bits))
                         : IntegerAttr::get(element, APInt(getNumberWidth(element), bits));
  return type == element ? number : DenseElementsAttr::get(cast<ShapedType>(type), number);
}

LogicalResult runOnNumbers(const NumberRow &row, PDLResultList &results, ArrayRef<PDLValue> arguments) {
  if (arguments.size() != row.numArguments)
    return failure();
  auto first = arguments.front().dyn_cast<TypedAttr>(), last = arguments.back().dyn_cast<TypedAttr>();
  if (!first || !last || first.getType() != last.getType() || !holdsNumbers(first.getType()))
    return failure();
  auto getNumber = [](Attribute constant) {
    auto dense = dyn_cast<DenseElementsAttr>(constant);
    return dense && dense.isSplat() && dense.size() > 0 ? dense.getSplatValue<Attribute>() : constant;
  };
  Attribute a = getNumber(first), b = getNumber(last);
  MaybeInteger bits;
  if (isa<IntegerAttr>(a) && isa<IntegerAttr>(b))
    bits = row.onIntegers(cast<IntegerAttr>(a).getValue(), cast<IntegerAttr>(b).getValue());
  else if (isa<FloatAttr>(a) && isa<FloatAttr>(b) && row.onFloats)
    bits = row.onFloats(cast<FloatAttr>(a).getValue(), cast<FloatAttr>(b).getValue());
  if (bits && !row.isTest)
    results.emplace_back(makeConstant(first.getType(), bits->getZExtValue()));
  return success(bits && !(row.isTest && bits->isZero()));
}

struct NativeTable {
  NativeTable();
  void addBuiltin(const std::string &name, const char *signature, PDLFunction function) {
    builtins[name] = {name, std::move(function), /*isBuiltin=*/true};
    prelude += "Constraint " + name + signature + ";\n";
  }
  std::map<std::string, Native> builtins;
  std::string prelude;
};

NativeTable::NativeTable() {
  for (const NumberRow &row : kNumberRows) {
    std::string signature = row.numArguments == 1 ? "(a: Attr)" : "(a: Attr, b: Attr)";
    addBuiltin(row.name, (signature + (row.isTest ? "" : " -> Attr")).c_str(),
               [&row](PatternRewriter &, PDLResultList &results, ArrayRef<PDLValue> arguments) {
                 return runOnNumbers(row, results, arguments);
               });
  }
  auto addMaker = [&](const char *name, std::optional<uint64_t> (*getBits)(Type element)) {
    addBuiltin(name, "(t: Type) -> Attr",
               [getBits](PatternRewriter &, PDLResultList &results, ArrayRef<PDLValue> given) {
                 Type type = given.size() == 1 ? given[0].dyn_cast<Type>() : Type();
                 std::optional<uint64_t> bits =
                     type && holdsNumbers(type) ? getBits(getElementTypeOrSelf(type)) : std::nullopt;
                 if (bits)
                   results.emplace_back(makeConstant(type, *bits));
                 return success(bits.has_value());
               });
  };
  using MaybeBits = std::optional<uint64_t>;
  addMaker("Zero", [](Type) { return MaybeBits(0); });
  addMaker("One", [](Type t) {
    return MaybeBits(isa<FloatType>(t) ? cast<FloatType>(t).getFloatSemantics().encode(1) : 1);
  });
  addMaker("AllOnes",
           [](Type t) { return isa<FloatType>(t) ? MaybeBits() : maskOfWidth(getNumberWidth(t)); });
  addMaker("BitWidth", [](Type t) { return isa<FloatType>(t) ? MaybeBits() : getNumberWidth(t); });
  addBuiltin("HasOneUse", "(v: Value)", [](PatternRewriter &, PDLResultList &, ArrayRef<PDLValue> given) {
    return success(given.size() == 1 && given[0].isa<Value>() && given[0].cast<Value>().hasOneUse());
  });
  addBuiltin("SameType", "(a: Type, b: Type)",
             [](PatternRewriter &, PDLResultList &, ArrayRef<PDLValue> given) {
               return success(given.size() == 2 && given[0].dyn_cast<Type>() == given[1].dyn_cast<Type>());
             });
  // What MLIR's files get from the .td files that they include.
  for (auto [name, type] : {std::pair("I1", "i1"),
                            {"I8", "i8"},
                            {"I16", "i16"},
                            {"I32", "i32"},
                            {"I64", "i64"},
                            {"Index", "index"},
                            {"F16", "f16"},
                            {"BF16", "bf16"},
                            {"F32", "f32"},
                            {"F64", "f64"}})
    prelude += std::string("Constraint ") + name + "(t: Type) => SameType(t, type<\"" + type + "\">);\n";
}

const NativeTable &getNativeTable() {
  static const NativeTable table;
  return table;
}

std::map<std::string, Native> &getRegisteredNatives(bool isRewrite) {
  static std::map<std::string, Native> constraints, rewrites;
  return isRewrite ? rewrites : constraints;
}

} // namespace

StringRef getPrelude() { return getNativeTable().prelude; }

const Native *findNative(StringRef name, bool isRewrite) {
  const std::map<std::string, Native> &registered = getRegisteredNatives(isRewrite);
  for (const auto *natives : {&registered, &getNativeTable().builtins})
    if (auto found = natives->find(name.str()); found != natives->end())
      return &found->second;
  return nullptr;
}

} // namespace minir::pdll

void minir::detail::registerNative(StringRef name, bool isRewrite, PDLFunction function) {
  pdll::getRegisteredNatives(isRewrite)[name.str()] = {name.str(), std::move(function)};
}
