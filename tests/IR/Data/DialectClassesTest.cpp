// A dialect's own types and attributes: parameters, text, checks, interfaces and sub-elements.
#include "Catch.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/IR/Constraints.h"
#include "minir/IR/DialectImplementation.h"
#include "minir/Parser/Parser.h"

#include <cmath>

namespace classes_test {
using namespace minir;

struct Sized : TypeInterface<Sized> {
  using TypeInterface::TypeInterface;
  MINIR_METHODS((int64_t, getNumBits), (bool, isBig));
  bool isBigByDefault() const { return getNumBits() > 32; }
};

struct IntegerSize : Sized::ExternalModel<IntegerSize, IntegerType> {
  int64_t getNumBits(Type type) const { return type.getIntOrFloatBitWidth(); }
};

struct ModType : TypeBase<ModType, int64_t> {
  using Base::Base;
  using Interfaces = Implements<Sized>;
  static constexpr StringRef name = "own.mod";
  MINIR_PARAMS((Modulus));
  static constexpr auto syntax = "`<` $modulus `>`";
  static LogicalResult verify(function_ref<InFlightDiagnostic()> emitError, int64_t modulus) {
    return modulus >= 2 ? success() : emitError() << "needs a modulus of at least 2";
  }
  int64_t getNumBits() const { return Log2_64(getModulus() - 1) + 1; }
};

struct QueueType : TypeBase<QueueType, ModType, unsigned, ArrayRef<StringRef>> {
  using Base::Base;
  static constexpr StringRef name = "own.queue";
  MINIR_PARAMS((ElementType), (Depth), (Tags));
  static constexpr auto syntax = "`<` $element_type (`depth` $depth^)? `[` $tags `]` `>`";
  static unsigned getDepthByDefault(MLIRContext *) { return 1; }
};

struct TokenType : TypeBase<TokenType> {
  using Base::Base;
  static constexpr StringRef name = "own.token";
};

struct OptionsAttr : AttrBase<OptionsAttr, double, std::optional<int>, Attribute, std::string> {
  using Base::Base;
  static constexpr StringRef name = "own.options";
  MINIR_PARAMS((Scale), (Limit, "max"), (Target), (Note));
  static constexpr auto syntax = "`<` struct(params) `>`";
  static std::string getNoteByDefault(MLIRContext *) { return "none"; }
};

struct Member {
  StringRef name;
  Type type;
};
struct RecordType : TypeBase<RecordType, ArrayRef<Member>> {
  using Base::Base;
  static constexpr StringRef name = "own.record";
};

struct PairStorage : TypeStorage {
  using KeyTy = std::pair<Type, Type>;
  explicit PairStorage(KeyTy types) : types(std::move(types)) {}
  bool operator==(const KeyTy &key) const { return key == types; }
  KeyTy getAsKey() const { return types; }
  static PairStorage *construct(TypeStorageAllocator &allocator, const KeyTy &key) {
    return new (allocator.allocate<PairStorage>()) PairStorage(key);
  }
  KeyTy types;
};
struct PairType : Type::TypeBase<PairType, Type, PairStorage, Sized::Trait> {
  using Base::Base;
  static constexpr StringRef name = "own.pair";
  int64_t getNumBits() const { return 64; }
};

struct AddOp : Op<AddOp, "own.add", SameOperandsAndResultType> {
  using Op::Op;
  MINIR_FIELDS((Operand, Lhs, ModType), (Operand, Rhs, ModType), (Result, Result, ModType));
  static constexpr auto syntax = "$lhs `,` $rhs attr-dict `:` type($result)";
};

struct MakeOp : Op<MakeOp, "own.make"> {
  using Op::Op;
  MINIR_FIELDS((Result, Result, ModType));
  static constexpr auto syntax = "attr-dict `:` qualified(type($result))";
};

struct MixOp : Op<MixOp, "own.mix"> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, TensorOf<F32, F64>), (Operand, Count, I32), (Attr, Gain, F32Attr));
  static constexpr auto syntax = "$input `,` $count `by` $gain attr-dict `:` type($input)";
};

struct OwnDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "own"; }
  explicit OwnDialect(MLIRContext *context) : Dialect("own", context, TypeID::get<OwnDialect>()) {
    addTypes<ModType, QueueType, TokenType, RecordType, PairType>();
    addAttributes<OptionsAttr>();
    addOperations<AddOp, MakeOp, MixOp>();
  }
};

struct Fixture {
  Fixture() {
    context.loadDialect<OwnDialect, func::FuncDialect>();
    context.allowUnregisteredDialects();
  }
  OwningOpRef<ModuleOp> parse(const std::string &text) { return parseSourceString<ModuleOp>(text, &context); }
  /// The text as it is printed back, or the error.
  std::string reprint(const std::string &text) {
    std::string result;
    raw_string_ostream os(result);
    ScopedDiagnosticHandler handler(&context, [&](Diagnostic &error) { os << error.getLocation() << error; });
    if (auto module = parse(text))
      module->print(os);
    return result;
  }
  std::string reprintAttr(const std::string &text) {
    return reprint("module attributes {own.a = " + text + "} {}");
  }

  MLIRContext context;
  Builder builder{&context};
};

TEST_CASE_METHOD(Fixture, "nested parameters are copied, and compared by value", "[types]") {
  std::string first = "re", second = "re";
  RecordType record = RecordType::get(&context, Member{first, builder.getF32Type()});
  CHECK(record == RecordType::get(&context, Member{second, builder.getF32Type()}));
  CHECK(record != RecordType::get(&context, Member{second, builder.getF64Type()}));
  first[0] = 'X';
  CHECK(record.getParam<0>()[0].name == "re");

  auto withScale = [&](double scale) {
    return OptionsAttr::get(&context, scale, 1, builder.getUnitAttr(), "");
  };
  CHECK(withScale(NAN) == withScale(NAN));
  CHECK(withScale(0.0) != withScale(-0.0));
}

TEST_CASE_METHOD(Fixture, "a syntax string reads and prints a type or attribute", "[types]") {
  for (std::string text : {"!own.mod<7>", "!own.token", R"(!own.queue<<7> depth 4["a", "b"]>)",
                           "!own.queue<<7>[]>", "#own.options<scale = 1.500000e+00, target = @f>",
                           R"(#own.options<scale = 1.500000e+00, max = -3, target = unit, note = "x">)"})
    CHECK(contains(reprintAttr(text), "= " + text + "}"));
  CHECK(reprintAttr("!own.queue<!own.mod<7> depth 1 []>") == reprintAttr("!own.queue<<7>[]>"));
  CHECK(reprintAttr("#own.options<target = @f, scale = 1.5>") ==
        reprintAttr("#own.options<scale = 1.5, target = @f>"));

  CHECK(contains(reprintAttr("#own.options<scale = 1.5>"), "missing required parameter: target"));
  CHECK(contains(reprintAttr("#own.options<max = 1, max = 2>"), "max is given twice"));
  CHECK(contains(reprintAttr("#own.options<size = 1>"), "expected the name of a parameter"));
  CHECK(contains(reprintAttr("!own.queue<<7> depth -1 []>"), "out of range"));
  CHECK(contains(reprintAttr("!own.other"), "dialect 'own' has no such type"));
}

TEST_CASE_METHOD(Fixture, "verify keeps an invalid type from being made", "[types]") {
  CHECK(reprintAttr("!own.mod<1>") ==
        R"(loc("":1:28)custom op 'builtin.module' needs a modulus of at least 2)");
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  auto report = [&] { return emitError(builder.getUnknownLoc()); };
  CHECK(!ModType::getChecked(report, &context, 1));
  CHECK(ModType::getChecked(report, &context, 2) == ModType::get(&context, 2));
}

TEST_CASE_METHOD(Fixture, "an op prints the short form of a type, unless it is qualified", "[types]") {
  std::string printed = reprint("%0 = own.make : <7>\n%1 = own.add %0, %0 : !own.mod<7>");
  CHECK(contains(printed, "own.make : !own.mod<7>"));
  CHECK(contains(printed, "own.add %0, %0 : <7>"));
  CHECK(reprint(printed) == printed);
}

TEST_CASE_METHOD(Fixture, "named constraints check a field, and spare spelling its type", "[types]") {
  auto mix = [&](const std::string &type) {
    return reprint("func.func @f(%t: " + type + ", %n: i32) { own.mix %t, %n by 2.5 : " + type +
                   "\nreturn }");
  };
  CHECK(contains(mix("tensor<?xf64>"), "by 2.500000e+00 : tensor<?xf64>"));
  CHECK(contains(mix("tensor<4xi8>"), "must be a tensor whose elements are each f32 or f64"));
}

TEST_CASE_METHOD(Fixture, "a type has the interfaces that it lists, and those attached to it", "[types]") {
  Type i64 = builder.getI64Type();
  CHECK(cast<Sized>(Type(ModType::get(&context, 7))).getNumBits() == 3);
  CHECK(cast<Sized>(PairType::get(&context, i64, i64)).isBig());
  CHECK(!isa<Sized>(TokenType::get(&context)));
  CHECK(!isa<Sized>(i64));
  IntegerType::attachInterface<IntegerSize>(context);
  CHECK(cast<Sized>(i64).getNumBits() == 64);
  CHECK(!isa<Sized>(builder.getF32Type()));
}

TEST_CASE_METHOD(Fixture, "walk and replace reach into builtin classes and a dialect's", "[types]") {
  auto nest = [&](Type leaf) -> Type {
    Type record = RecordType::get(&context, Member{"x", PairType::get(&context, leaf, builder.getI1Type())});
    return RankedTensorType::get({2}, record, builder.getArrayAttr({builder.getFloatAttr(leaf, 0.5)}));
  };
  Type wide = nest(builder.getF64Type());
  int numFloats = 0;
  wide.walk([&](FloatType) { ++numFloats; });
  CHECK(numFloats == 1);
  CHECK(wide.walk([](FloatAttr) { return WalkResult::interrupt(); }).wasInterrupted());
  CHECK(wide.replace([&](Float64Type) { return builder.getF32Type(); }) == nest(builder.getF32Type()));

  Type queue = QueueType::get(&context, ModType::get(&context, 7), 1, {});
  CHECK(!queue.replace([&](ModType) { return builder.getF32Type(); }));
}

TEST_CASE_METHOD(Fixture, "a symbol's uses are found and renamed wherever they stand", "[symbols]") {
  auto module = parse(R"(
    module @m { func.func private @f()  "t.inside"() {a = @f} : () -> () }
    "t.nested"() {a = @m::@f, other = @f} : () -> ()
    "t.own"() {a = #own.options<scale = 1.0, target = distinct[0]<@m::@f>>} : () -> ()
    %0 = "t.typed"() : () -> tensor<4xf32, @m::@f>)");
  Operation *f = cast<ModuleOp>(module->getBody()->front()).lookupSymbol("f");
  CHECK(SymbolTable::getSymbolUses(f, *module)->size() == 4);
  CHECK(SymbolTable::getSymbolUses(f, &module->getBody()->back())->size() == 1);
  REQUIRE(succeeded(SymbolTable::replaceAllSymbolUses(f, builder.getStringAttr("g"), *module)));
  CHECK(SymbolTable::symbolKnownUseEmpty(f, *module));

  std::string text;
  raw_string_ostream(text) << *module;
  CHECK(contains(text, "{a = @g}"));
  CHECK(contains(text, "{a = @m::@g, other = @f}"));
  CHECK(contains(text, "]<@m::@g>"));
  CHECK(contains(text, "tensor<4xf32, @m::@g>"));
}

TEST_CASE_METHOD(Fixture, "a table keeps a symbol when its namesake is removed", "[symbols]") {
  auto module = parse(R"(func.func private @f() "t.r"() ({ "t.use"() : () -> () }) : () -> ())");
  SymbolTable table(*module);
  OwningOpRef<Operation *> namesake = module->getBody()->front().clone();
  table.remove(*namesake);
  CHECK(table.lookup("f"));
  // The unknown op may be a table itself.
  CHECK(!SymbolTable::lookupNearestSymbolFrom(&module->getBody()->back().getRegion(0).front().front(), "f"));
}

} // namespace classes_test
