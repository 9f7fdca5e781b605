// Every arith and math op, on every kind of number, gives in C what its ScalarKernel gives.
#include "Catch.h"
#include "Target/C/Sanitizers.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Arith/IR/ScalarKernel.h"
#include "minir/InitAllDialects.h"
#include "minir/Interpreter/Arguments.h"
#include "minir/Parser/Parser.h"
#include "minir/Support/STLExtras.h"

#include <bit>
#include <cmath>

namespace {

using namespace minir;

constexpr int kNumSamples = 400;
const std::vector<std::string> kIntegerTypes = {"i1", "i5", "i8", "i16", "i32", "i47", "i64", "index"};
const std::vector<std::string> kFloatTypes = {"f16", "bf16", "f32", "f64"};

/// An op in its syntax, with `A` and `B` for two types, and the types of its operands and results.
struct OpForm {
  std::string text, operands, results;
};

/// More forms than are valid: the verifier picks.
std::vector<OpForm> getOpForms() {
  std::vector<OpForm> forms;
  std::vector<std::string> plain = {"arith.negf"}, casts = {"arith.trunci", "arith.extf", "arith.truncf"};
#define INT_BINARY(Class, name, ...) plain.push_back(name);
#define FLOAT_BINARY(Class, name, ...) plain.push_back(name);
#define CAST(Class, name, ...) casts.push_back(name);
#include "minir/Dialect/Arith/IR/ArithOps.def"
#define FLOAT_OP(Class, name, ...) plain.push_back(name);
#define BITS_OP(Class, name, ...) plain.push_back(name);
#include "minir/Dialect/Math/IR/MathOps.def"
  for (const std::string &name : plain)
    forms.insert(forms.end(), {{name + " %a0 : A", "A", "A"},
                               {name + " %a0 : A", "A", "1"},
                               {name + " %a0, %a1 : A", "AA", "A"},
                               {name + " %a0, %a1, %a2 : A", "AAA", "A"}});
  for (const std::string &name : casts)
    forms.push_back({name + " %a0 : A to B", "A", "B"});
  for (std::string mode : {"to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"})
    forms.push_back({"arith.truncf %a0 " + mode + " : A to B", "A", "B"});
  for (std::string predicate : {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"})
    forms.push_back({"arith.cmpi " + predicate + ", %a0, %a1 : A", "AA", "1"});
  for (std::string predicate : {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge",
                                "ult", "ule", "une", "uno", "true"})
    forms.push_back({"arith.cmpf " + predicate + ", %a0, %a1 : A", "AA", "1"});
  forms.insert(forms.end(), {{"arith.maximumf %a0, %a1 fastmath<afn> : A", "AA", "A"},
                             {"arith.minimumf %a0, %a1 fastmath<afn> : A", "AA", "A"},
                             {"arith.select %a0, %a1, %a2 : tensor<?xi1>, A", "1AA", "A"},
                             {"arith.addui_extended %a0, %a1 : A, tensor<?xi1>", "AA", "A1"},
                             {"arith.mulsi_extended %a0, %a1 : A", "AA", "AA"},
                             {"arith.mului_extended %a0, %a1 : A", "AA", "AA"},
                             {"math.fpowi %a0, %a1 : A, B", "AB", "A"}});
  return forms;
}

std::string writeFunction(const OpForm &form, const std::string &a, const std::string &b) {
  auto spell = [&](char letter) {
    return "tensor<?x" + (letter == 'A' ? a : letter == 'B' ? b : "i1") + ">";
  };
  std::string text = "func.func @f(", results = spell(form.results[0]);
  results += form.results.size() > 1 ? ", " + spell(form.results[1]) : "";
  for (size_t i = 0; i < form.operands.size(); ++i)
    text += (i ? ", %a" : "%a") + std::to_string(i) + ": " + spell(form.operands[i]);
  text += ") -> (" + results + ") { %r:" + std::to_string(form.results.size()) + " = ";
  for (char c : form.text)
    text += c == 'A' || c == 'B' ? spell(c) : std::string(1, c);
  return text + " return %r#0" + (form.results.size() > 1 ? ", %r#1" : "") + " : " + results + " }";
}

/// Extremes, small numbers, any bits, and bits that end in a tie or just beside one.
uint64_t makeBits(Type type, Random &random) {
  unsigned width = ScalarType::get(type)->width;
  if (random.chance(50)) {
    Attribute value =
        makeRandomValue(type, random.chance(60) ? RandomValues::Extreme : RandomValues::Mixed, random);
    return type.isFloat() ? cast<FloatAttr>(value).getBits()
                          : cast<IntegerAttr>(value).getValue().getZExtValue();
  }
  uint64_t bits = random.next();
  if (type.isFloat() && random.chance(70))
    bits = ScalarType::get(type)->format->encode(std::ldexp(double(int64_t(bits)), random.between(-92, -40)));
  if (int shift = random.between(0, width - 1); random.chance(60))
    bits = ((bits >> shift | 1) << shift) + random.between(-1, 1);
  return bits & maskOfWidth(width);
}

/// The first sample on which the compiled op differs from its kernel. Where that is poison, it only has to
/// survive.
std::string findWrongSample(func::FuncOp function, const CompiledProgram &program, Random &random) {
  Operation *op = &function.front().front();
  ScalarKernel kernel = *ScalarKernel::get(op);
  struct Sample {
    uint64_t in[3] = {}, out[2] = {};
    bool isDefined = false;
  };
  std::vector<Sample> samples(kNumSamples);
  auto getElementType = [](Value value) { return cast<ShapedType>(value.getType()).getElementType(); };
  for (Sample &sample : samples) {
    do {
      for (auto [number, operand] : enumerate(op->getOperands()))
        sample.in[number] = makeBits(getElementType(operand), random);
      sample.isDefined = kernel(sample.in, sample.out);
    } while (isa<arith::DivisionOp>(op) && !sample.isDefined); // That would stop the program.
  }
  SmallVector<Attribute> arguments;
  for (auto [number, operand] : enumerate(op->getOperands())) {
    std::string bytes;
    for (const Sample &sample : samples)
      bytes.append(reinterpret_cast<const char *>(&sample.in[number]),
                   DenseElementsAttr::getElementByteSize(getElementType(operand)));
    arguments.push_back(DenseElementsAttr::getFromRawBuffer(
        RankedTensorType::get({kNumSamples}, getElementType(operand)), {bytes.data(), bytes.size()}));
  }
  FailureOr<CompiledProgram::Outcome> outcome = program.run(function, arguments);
  if (failed(outcome))
    return "it does not run";

  auto isNaN = [&](uint64_t bits) {
    return kernel.result.format && std::isnan(kernel.result.format->decode(bits));
  };
  for (auto [position, sample] : enumerate(samples)) {
    for (auto [number, result] : enumerate(outcome->results)) {
      uint64_t bits = cast<DenseElementsAttr>(result).getElementBits(position);
      if (sample.isDefined && bits != sample.out[number] && !(isNaN(bits) && isNaN(sample.out[number])))
        return (Twine("on the bits ") + Twine(sample.in[0]) + ", " + Twine(sample.in[1]) + " it gives " +
                Twine(bits) + ", not " + Twine(sample.out[number]))
            .str();
    }
  }
  return "";
}

} // namespace

TEST_CASE("each scalar op in C agrees with its kernel, without undefined behaviour", "[compile]") {
  MLIRContext context;
  registerAllDialects(context);
  std::vector<std::string> types = kIntegerTypes, texts;
  append_range(types, kFloatTypes);
  std::vector<OwningOpRef<ModuleOp>> modules;
  SmallVector<func::FuncOp> functions;
  for (const OpForm &form : getOpForms()) {
    ScopedDiagnosticHandler ignoreInvalid(&context, [](Diagnostic &) {});
    for (const std::string &a : types) {
      for (const std::string &b :
           ArrayRef<std::string>(types).take_front(StringRef(form.text).contains('B') ? types.size() : 1)) {
        if (OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(writeFunction(form, a, b), &context)) {
          texts.push_back(writeFunction(form, a, b));
          functions.push_back(cast<func::FuncOp>(module->getBody()->front()));
          modules.push_back(std::move(module));
        }
      }
    }
  }
  CHECK(functions.size() > 800);

  std::unique_ptr<CompiledProgram> program =
      CompiledProgram::compile(functions, getSanitizerFlags("undefined,float-cast-overflow"));
  REQUIRE(program);
  Random random(1);
  for (auto [function, text] : zip(functions, texts)) {
    INFO(text);
    CHECK(findWrongSample(function, *program, random) == "");
  }
}

TEST_CASE("with fastmath<afn>, exp, tanh, log and erf keep to their stated errors", "[compile]") {
  MLIRContext context;
  registerAllDialects(context);
  struct Approximation {
    std::string name;
    double (*exact)(double);
    int64_t unitsInLastPlace;
  };
  Approximation tried =
      GENERATE(values<Approximation>({{"exp", exp, 2}, {"tanh", tanh, 2}, {"log", log, 2}, {"erf", erf, 8}}));
  INFO(tried.name);
  OpForm form = {"math." + tried.name + " %a0 fastmath<afn> : A", "A", "A"};
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(writeFunction(form, "f32", ""), &context);
  REQUIRE(module);
  auto function = cast<func::FuncOp>(module->getBody()->front());
  auto program = CompiledProgram::compile({function}, getSanitizerFlags("undefined"));
  REQUIRE(program);

  std::vector<float> inputs = {0.0F, -0.0F, INFINITY, -INFINITY, NAN, 88.72283F, 88.72284F, -103.9F};
  for (uint64_t bits = 0; bits <= UINT32_MAX; bits += 20011)
    inputs.push_back(std::bit_cast<float>(uint32_t(bits)));
  auto type = RankedTensorType::get({int64_t(inputs.size())}, Float32Type::get(&context));
  FailureOr<CompiledProgram::Outcome> outcome =
      program->run(function, {DenseElementsAttr::get(type, ArrayRef<float>(inputs))});
  REQUIRE(succeeded(outcome));

  int64_t worst = 0;
  for (auto [x, found] : zip(inputs, cast<DenseElementsAttr>(outcome->results[0]).getValues<float>())) {
    auto exact = float(tried.exact(x));
    if (!std::isnan(exact) || !std::isnan(found))
      worst =
          std::max(worst, std::abs(int64_t(std::bit_cast<uint32_t>(exact)) - std::bit_cast<uint32_t>(found)));
  }
  CHECK(worst <= tried.unitsInLastPlace);
  CHECK(worst > 0); // Or else it was the C library that ran.
}
