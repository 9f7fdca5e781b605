// Random programs print the same after they are lowered to the LLVM dialect as they do in the interpreter.
#include "minir/Interpreter/Arguments.h"
#include "random/FrontEndPrograms.h"
#include "random/LoopNests.h"
#include "random/ProgramGenerator.h"
#include "random/WholeProgram.h"
#include "LLVM/Routes.h"

#include <fmt/format.h>

namespace {

/// A tutorial's pipeline, with its conversions in an order that the seed picks. Half of the seeds skip the
/// expansions.
std::vector<std::string> pickRouteToLLVM(uint64_t seed) {
  std::vector<std::string> passes = {"--convert-elementwise-to-linalg"};
  if (seed % 2)
    passes.insert(passes.end(), {"--convert-tensor-to-linalg", "--empty-tensor-to-alloc-tensor"});
  passes.insert(passes.end(), {"--one-shot-bufferize=bufferize-function-boundaries",
                               "--buffer-deallocation-pipeline", "--convert-linalg-to-loops"});
  if (seed % 2)
    passes.insert(passes.end(), {"--memref-expand", "--expand-strided-metadata", "--arith-expand",
                                 "--convert-math-to-libm"});
  passes.insert(passes.end(), {"--lower-affine", "--convert-scf-to-cf"});
  std::vector<std::string> conversions = {"--convert-arith-to-llvm",  "--convert-cf-to-llvm",
                                          "--convert-func-to-llvm",   "--convert-index-to-llvm",
                                          "--convert-math-to-llvm",   "--convert-ub-to-llvm",
                                          "--convert-vector-to-llvm", "--finalize-memref-to-llvm"};
  for (minir::Random random(seed); !conversions.empty();) {
    auto next = conversions.begin() + random.next() % conversions.size();
    passes.push_back(*next);
    conversions.erase(next);
  }
  passes.push_back("--reconcile-unrealized-casts");
  return passes;
}

/// A program that applies ops to edge values and random ones, and prints the bits of each result.
class ScalarOpsProgram {
public:
  explicit ScalarOpsProgram(uint64_t seed) : random(seed) {}

  std::string write() {
    for (std::string type : {"i1", "i7", "i32", "i64"})
      for (int round = 0; round < 3; ++round)
        addIntegerOps(type);
    for (std::string type : {"f16", "f32", "f64"})
      for (int round = 0; round < 6; ++round)
        addFloatOps(type);
    return "func.func @main() {\n" + text + "return }";
  }

private:
  std::string add(const std::string &op) {
    text += fmt::format("%{} = {}\n", ++count, op);
    return fmt::format("%{}", count);
  }
  void show(const std::string &value, const std::string &type) {
    if (type[0] == 'i') {
      text += fmt::format("vector.print {} : {}\n", value, type);
      return;
    }
    std::string bits = "i" + type.substr(1), isNaN = add(fmt::format("math.isnan {} : {}", value, type));
    std::string cast = add(fmt::format("arith.bitcast {} : {} to {}", value, type, bits));
    show(add(fmt::format("arith.select {}, {}, {} : {}", isNaN, add("arith.constant -1 : " + bits), cast,
                         bits)),
         bits);
  }
  static uint64_t getMask(const std::string &type) {
    return ~uint64_t(0) >> (64 - std::stoi(type.substr(1)));
  }
  /// Zeros, extremes and infinities come often.
  uint64_t pickBits(const std::string &type) {
    uint64_t mask = getMask(type), sign = mask / 2 + 1;
    uint64_t infinity = type == "f16" ? 0x7c00 : 0x7f800000;
    uint64_t edges[] = {0, 0, 1, 2, sign - 1, type == "f64" ? 0x7ff0000000000000 : infinity};
    return ((random.next() % 2 ? edges[random.next() % std::size(edges)] : random.next()) ^
            (random.next() % 2 * sign)) &
           mask;
  }
  std::string addConstant(uint64_t bits, const std::string &type) {
    return add(fmt::format("arith.constant 0x{:x} : {}", bits, type));
  }

  void addIntegerOps(const std::string &type) {
    uint64_t dividend = pickBits(type), divisor = pickBits(type);
    std::string a = addConstant(dividend, type), b = addConstant(divisor, type);
    std::vector<std::string> ops = {"arith.addi",  "arith.muli",  "arith.maxsi",
                                    "arith.maxui", "arith.minsi", "arith.minui"};
    if (divisor != 0 && !(divisor == getMask(type) && dividend == getMask(type) / 2 + 1))
      ops.insert(ops.end(),
                 {"arith.divsi", "arith.remui", "arith.ceildivui", "arith.ceildivsi", "arith.floordivsi"});
    if (dividend != 0)
      ops.push_back("math.ipowi");
    for (const std::string &op : ops)
      show(add(fmt::format("{} {}, {} : {}", op, a, b, type)), type);
    for (const char *op : {"absi", "ctlz", "cttz", "ctpop"})
      show(add(fmt::format("math.{} {} : {}", op, a, type)), type);
    for (std::string op : {"mulsi", "mului", "addui"}) {
      std::string name = fmt::format("%{}", ++count);
      text += fmt::format("{}:2 = arith.{}_extended {}, {} : {}{}\n", name, op, a, b, type,
                          op == "addui" ? ", i1" : "");
      show(name + "#0", type);
      show(name + "#1", op == "addui" ? "i1" : type);
    }
  }

  void addFloatOps(const std::string &type) {
    std::string x = addConstant(pickBits(type), type), y = addConstant(pickBits(type), type);
    for (const char *op : {"arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf", "arith.remf",
                           "math.copysign"})
      show(add(fmt::format("{} {}, {} : {}", op, x, y, type)), type);
    for (const char *op : {"isinf", "isfinite", "isnormal"})
      show(add(fmt::format("math.{} {} : {}", op, x, type)), "i1");
    show(add(fmt::format("math.fpowi {}, {} : {}, i7", x, addConstant(random.next() % 8 * 17, "i7"), type)),
         type);
    if (type == "f16")
      return;
    for (const char *op : {"erf", "expm1", "log1p", "rsqrt", "tanh", "roundeven"})
      show(add(fmt::format("math.{} {} : {}", op, x, type)), type);
    std::string tie = add("arith.constant -1.00048828125 : " + type),
                plain = add(fmt::format("arith.constant {}.1 : {}", random.next() % 70000, type));
    for (const std::string &wide : {x, tie, plain})
      for (const char *mode : {"downward", "upward", "toward_zero", "to_nearest_away"})
        show(add(fmt::format("arith.truncf {} {} : {} to f16", wide, mode, type)), "f16");
  }

  minir::Random random;
  std::string text;
  unsigned count = 0;
};

} // namespace

TEST_CASE("random programs print the same in the LLVM dialect, in any order of conversions", "[compile]") {
  for (auto generate : {generateProgram, generateLoopNests, generateFrontEndProgram}) {
    for (uint64_t seed = 0; seed < 6; ++seed) {
      std::string program = makeWholeProgram(generate(seed));
      INFO(program);
      CHECK(runNativeAfter(program, pickRouteToLLVM(seed), "run") + "0 : i32\n" ==
            runProgram(program, {"--entry=run"}));
    }
  }
}

TEST_CASE("ops on numbers keep their bits when they are expanded or converted", "[compile]") {
  for (uint64_t seed = 0; seed < 2; ++seed) {
    std::string program = ScalarOpsProgram(seed).write(), expected = runProgram(program);
    INFO(program << expected.substr(0, 300));
    REQUIRE(!expected.starts_with("failed"));
    CHECK(runNativeAfter(program, {"--convert-to-llvm"}) == expected);
    CHECK(runProgram(transformProgram(program, {"--arith-expand"})) == expected);
  }
}
