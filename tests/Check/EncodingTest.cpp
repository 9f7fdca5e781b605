// Holds the formulas to the interpreter: op by op, and on random programs with control flow.
#include "Check/Checking.h"
#include "minir/Dialect/Arith/IR/ScalarKernel.h"
#include "minir/Interpreter/Arguments.h"
#include "minir/Parser/Parser.h"

#include <fmt/format.h>

namespace encoding_test {

using namespace minir;

/// An op on `%a`, `%b` and `%c`, all of the type that `{0}` stands for. Its last result counts.
struct Sample {
  std::string text, resultType = "{0}";
};

std::vector<Sample> getIntegerSamples(const std::string &type) {
  std::vector<Sample> samples;
#define INT_BINARY(Class, name, ...) samples.push_back({"%r = " name " %a, %b : {0}"});
#include "minir/Dialect/Arith/IR/ArithOps.def"
  for (std::string name : {"addi", "subi", "muli", "shli"})
    for (std::string flag : {"nsw", "nuw"})
      samples.push_back({fmt::format("%r = arith.{} %a, %b overflow<{}> : {{0}}", name, flag)});
  for (std::string test : {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"})
    samples.push_back({"%r = arith.cmpi " + test + ", %a, %b : {0}", "i1"});
  for (std::string name : {"absi", "ctlz", "cttz", "ctpop"})
    samples.push_back({"%r = math." + name + " %a : {0}"});
  for (std::string name : {"mulsi_extended", "mului_extended"})
    samples.push_back({"%low, %r = arith." + name + " %a, %b : {0}"});
  samples.push_back({"%sum, %r = arith.addui_extended %a, %b : {0}, i1", "i1"});
  samples.push_back(
      {"%p = arith.cmpi ult, %a, %b : {0} %s = arith.shli %b, %c : {0} %r = arith.select %p, %s, %c : {0}"});
  for (std::string name : {"sitofp", "uitofp"})
    samples.push_back({"%r = arith." + name + " %a : {0} to f16", "f16"});
  for (std::string name : {"index_cast", "index_castui"})
    samples.push_back({"%r = arith." + name + " %a : {0} to index", "index"});
  for (std::string name : {"extsi", "extui"})
    if (type != "i64")
      samples.push_back({"%r = arith." + name + " %a : {0} to i64", "i64"});
  for (std::string flag : {"none", "nsw", "nuw"})
    if (type != "i1")
      samples.push_back({"%r = arith.trunci %a overflow<" + flag + "> : {0} to i3", "i3"});
  if (type == "i1" || type == "i8")
    samples.push_back({"%r = math.ipowi %a, %b : {0}"});
  return samples;
}

std::vector<Sample> getFloatSamples(const std::string &type) {
  std::vector<Sample> samples;
#define FLOAT_BINARY(Class, name, ...) samples.push_back({"%r = " name " %a, %b : {0}"});
#include "minir/Dialect/Arith/IR/ArithOps.def"
  for (std::string flag : {"nnan", "ninf"})
    samples.push_back({"%r = arith.addf %a, %b fastmath<" + flag + "> : {0}"});
  for (std::string test : {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge",
                           "ult", "ule", "une", "uno", "true"})
    samples.push_back({"%r = arith.cmpf " + test + ", %a, %b : {0}", "i1"});
  for (std::string name : {"arith.negf", "math.absf", "math.ceil", "math.floor", "math.round",
                           "math.roundeven", "math.trunc", "math.sqrt"})
    samples.push_back({"%r = " + name + " %a : {0}"});
  for (std::string name : {"isnan", "isinf", "isfinite", "isnormal"})
    samples.push_back({"%r = math." + name + " %a : {0}", "i1"});
  for (std::string name : {"fptosi", "fptoui"})
    for (std::string integer : {"i1", "i8", "i32"})
      samples.push_back({fmt::format("%r = arith.{} %a : {{0}} to {}", name, integer), integer});
  for (std::string mode : {"", "downward", "upward", "toward_zero", "to_nearest_away"})
    samples.push_back({"%r = arith.truncf %a " + mode + " : {0} to f8E5M2", "f8E5M2"});
  std::string bits = type == "bf16" ? "i16" : "i" + type.substr(1);
  samples.push_back(
      {"%n = arith.negf %a : {0} %s = math.copysign %b, %n : {0} %r = arith.bitcast %s : {0} to " + bits,
       bits});
  samples.push_back({"%r = math.copysign %a, %b : {0}"});
  samples.push_back({"%r = math.fma %a, %b, %c : {0}"});
  if (type != "f64")
    samples.push_back({"%r = arith.extf %a : {0} to f64", "f64"});
  return samples;
}

std::string printNumber(Attribute number) {
  std::string text;
  raw_string_ostream os(text);
  printValue(number, os);
  return text;
}

/// Two bodies of a function of `%k`. One applies the op to the k-th of some operands, and the other looks up
/// what the interpreter gave for those. A solver must find that each refines the other.
std::pair<std::string, std::string> makeBodies(const Sample &sample, const std::string &type,
                                               Random &random) {
  constexpr int kNumRows = 12;
  std::string op = fmt::format(fmt::runtime(sample.text), type),
              result = fmt::format(fmt::runtime(sample.resultType), type);
  MLIRContext context;
  registerAllDialects(context);
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  auto module = parseSourceString<ModuleOp>(
      fmt::format("func.func @f(%a: {0}, %b: {0}, %c: {0}) -> {1} {{ {2} return %r : {1} }}", type, result,
                  op),
      &context);
  REQUIRE(module);
  auto function = cast<FunctionOpInterface>(&module->getBody()->front());

  std::string columns[5]; // %a, %b, %c, the result, and a divisor that is 0 where the op is undefined.
  for (int row = 0; row < kNumRows; ++row) {
    SmallVector<Attribute> arguments;
    for (int column = 0; column < 3; ++column) {
      RandomValues kind = random.chance(60) ? RandomValues::Extreme : RandomValues::Mixed;
      arguments.push_back(makeRandomValue(function.getArgumentTypes()[0], kind, random));
      columns[column] +=
          fmt::format("%v{}_{} = arith.constant {}", column, row, printNumber(arguments.back()));
    }
    RunOutcome outcome = Interpreter().run(function, arguments, nulls());
    bool isDefined = outcome.status == RunOutcome::Finished;
    Element element = isDefined ? outcome.results[0].element : Element();
    columns[3] += fmt::format("%v3_{} = {}", row,
                              element.isDefined()
                                  ? "arith.constant " +
                                        printNumber(getElementAttr(function.getResultTypes()[0], element))
                                  : "ub.poison : " + result + "\n");
    columns[4] += fmt::format("%v4_{} = arith.constant {}\n", row, isDefined);
  }
  auto lookUp = [&](int column, const char *name, const std::string &of) {
    std::string elements = fmt::format("%v{}_0", column);
    for (int row = 1; row < kNumRows; ++row)
      elements += fmt::format(", %v{}_{}", column, row);
    return fmt::format("{0}%t{1} = tensor.from_elements {2} : tensor<{3}x{4}>\n"
                       "{5} = tensor.extract %t{1}[%k] : tensor<{3}x{4}>\n",
                       columns[column], column, elements, kNumRows, of, name);
  };
  std::string end = "\nreturn %r : " + result;
  return {lookUp(0, "%a", type) + lookUp(1, "%b", type) + lookUp(2, "%c", type) + op + end,
          lookUp(3, "%r", result) + lookUp(4, "%d", "i1") + "%q = arith.divui %d, %d : i1" + end};
}

TEST_CASE("each op's formula agrees with the interpreter", "[check]") {
  if (!hasSolver())
    return;
  // A plain run tries each op once, in the one direction or the other.
  bool isLong = getSeedFactor() > 1;
  Random random(getSeedFactor());
  for (std::string type : {"i8", "f16", "i1", "i33", "i64", "bf16", "f32"}) {
    for (const Sample &sample : type[0] == 'i' ? getIntegerSamples(type) : getFloatSamples(type)) {
      if (contains(sample.text, "remf") && (type != "f16" || !isLong))
        continue; // Too hard for a solver.
      auto [computed, lookedUp] = makeBodies(sample, type, random);
      std::string signature = "(%k: index) -> " + fmt::format(fmt::runtime(sample.resultType), type);
      for (int round = 0; round < (isLong ? 2 : 1); ++round) {
        if (round == 1 || random.chance(50))
          std::swap(computed, lookedUp);
        CheckResult result =
            checkText(makePair(signature, computed, lookedUp), {"--tests=0", "--timeout=60"});
        INFO(sample.text << " at " << type << '\n' << result.output << result.errors);
        // z3 4.8 cannot round a bf16 to a whole number.
        CHECK(
            (result.output.starts_with("proved") || (type == "bf16" && contains(result.output, "gave up"))));
      }
    }
    if (type == "f16" && !isLong)
      break;
  }
}

/// Writes a function of two `i4`. With one seed and another `slip`, it writes the same but for one choice.
class ProgramWriter {
public:
  ProgramWriter(uint64_t seed, int slip) : random(seed), slip(slip) {}
  std::string write() {
    std::string text =
        "%c0 = arith.constant 0 : i4 %c1 = arith.constant 1 : i4 %c3 = arith.constant 3 : i4\n"
        "%m = memref.alloc() : memref<3xi4> linalg.fill ins(%x : i4) outs(%m : memref<3xi4>)\n";
    for (int count = 0; count < 3; ++count)
      text += writeValue(0);
    std::string test = pickValue(), first = pickValue(), second = pickValue();
    return text +
           fmt::format("cf.switch {} : i4, [default: ^end({} : i4), 1: ^end({} : i4), -2: ^end(%y : i4)]\n"
                       "^end(%r: i4): return %r : i4",
                       test, first, second);
  }

private:
  std::string pick(const std::vector<std::string> &choices) {
    uint64_t number = random.next();
    return choices[(number + (--slip == 0)) % choices.size()];
  }
  std::string pickValue() { return pick(values); }
  std::string writeArm(int depth, const std::string &own = "%x") {
    std::vector<std::string> outer = values;
    values.push_back(own);
    std::string text = writeValue(depth + 1);
    text += "scf.yield " + values.back() + " : i4";
    values = outer;
    return text;
  }
  std::string writeValue(int depth) {
    std::string name = "%v" + std::to_string(numNames++), a = pickValue(), b = pickValue(), text;
    std::string test =
        fmt::format("{}p = arith.cmpi {}, {}, {} : i4\n", name, pick({"slt", "ule", "ne"}), a, b);
    int64_t kind = random.between(depth < 2 ? 0 : 3, 8);
    if (kind <= 1) {
      std::string then = writeArm(depth);
      text = test +
             fmt::format("{0} = scf.if {0}p -> i4 {{ {1} }} else {{ {2} }}\n", name, then, writeArm(depth));
    } else if (kind == 2) {
      text = fmt::format("{0}n = arith.andi {1}, %c3 : i4\n{0} = scf.for {0}i = %c0 to {0}n step %c1 "
                         "iter_args({0}s = {2}) -> i4 : i4 {{ {3} }}\n",
                         name, a, b, writeArm(depth + 1, name + "s"));
    } else if (kind == 3) {
      text =
          fmt::format("{0}n = arith.andi {1}, %c3 : i4 {0}i = arith.index_castui {0}n : i4 to index\n"
                      "{0} = memref.load %m[{0}i] : memref<3xi4> memref.store {2}, %m[{0}i] : memref<3xi4>\n",
                      name, a, b);
    } else if (kind == 4) {
      text = test + fmt::format("cf.assert {0}p, \"m\" {0} = arith.select {0}p, {1}, {2} : i4\n", name, a, b);
    } else if (kind == 5) {
      text =
          fmt::format("{} = arith.{} {}, {} : i4\n", name, pick({"divsi", "remui", "shrui", "maxsi"}), a, b);
    } else {
      std::string op = pick({"addi", "subi", "muli"});
      text = fmt::format("{} = arith.{} {}, {} overflow<{}> : i4\n", name, op, a, b,
                         pick({"none", "none", "nsw"}));
    }
    values.push_back(name);
    return text;
  }

  Random random;
  int slip, numNames = 0;
  std::vector<std::string> values = {"%x", "%y", "%c1"};
};

TEST_CASE("the solver's verdict on a random program is that of trying every input", "[check]") {
  if (!hasSolver())
    return;
  int numProved = 0, numWrong = 0;
  for (int seed = 0; seed < 12 * getSeedFactor(); ++seed) {
    std::string pair = makePair("(%x: i4, %y: i4) -> i4", ProgramWriter(seed, 0).write(),
                                ProgramWriter(seed, 1 + seed % 19).write());
    CheckResult judge = checkText(pair, {"--solver=none"}), prover = checkText(pair, {"--tests=0"});
    INFO(pair << judge.output << judge.errors << prover.output);
    CHECK((judge.status == 1) == (prover.status == 1));
    numProved += prover.output.starts_with("proved");
    numWrong += prover.status == 1;
  }
  CHECK(numProved >= 2 * getSeedFactor());
  CHECK(numWrong >= 2 * getSeedFactor());
}

} // namespace encoding_test
