// A program carries a tensor and a number through a few steps in loops, or along a chain of blocks.
#include "random/CornerPrograms.h"

#include "minir/Interpreter/Arguments.h"

#include <fmt/format.h>

namespace corners {

using namespace minir;

// `!T` is a tensor of `%size` elements, which may be none, and `!M` is a memref like it.
constexpr const char *kHelpers = R"(
func.func private @make(%n: index, %x: i32) -> !T {
  %t = tensor.generate %n { ^bb0(%i: index):
    %k = arith.index_cast %i : index to i32
    %y = arith.addi %k, %x : i32
    tensor.yield %y : i32 } : tensor<?xi32>
  %r = tensor.cast %t : tensor<?xi32> to !T
  return %r : !T
}
func.func private @sum(%t: !T, %x: i32) -> i32 {
  %start = tensor.from_elements %x : tensor<i32>
  %all = linalg.reduce { arith.addi } ins(%t : !T) outs(%start : tensor<i32>) dimensions = [0]
  %r = tensor.extract %all[] : tensor<i32>
  return %r : i32
}
func.func private @same(%t: !T) -> !T { return %t : !T }
func.func private @pair(%t: !T) -> (!T, !T) {
  %twice = arith.addi %t, %t : !T
  return %twice, %twice : !T, !T
}
func.func private @either(%c: i1, %a: !T, %b: !T) -> !T {
  cf.cond_br %c, ^first, ^second
^first: return %a : !T
^second:
  %sum = arith.addi %a, %b : !T
  return %sum : !T
}
)";

// In a step, {t} and {x} are the tensor and the number, {u} and {y} the next ones, and {a} and {b} are for
// its own use.
// clang-format off
// NOLINTBEGIN(bugprone-suspicious-missing-comma): a step may have several lines.
constexpr const char *kSteps[] = {
    "{u} = func.call @make(%size, {x}) : (index, i32) -> !T",
    "{y} = func.call @sum({t}, {x}) : (!T, i32) -> i32",
    "{u} = func.call @same({t}) : (!T) -> !T",
    "{u} = arith.muli {t}, {t} : !T",
    "{a}, {b} = func.call @pair({t}) : (!T) -> (!T, !T)\n{u} = arith.addi {a}, {b} : !T",
    "{a} = arith.addi {t}, {t} : !T\n{b} = arith.trunci {x} : i32 to i1\n"
    "{u} = func.call @either({b}, {a}, {t}) : (i1, !T, !T) -> !T",
    "{a} = arith.subi {t}, %outer : !T\n{b} = func.call @same({a}) : (!T) -> !T\n"
    "{y} = func.call @sum({b}, {x}) : (!T, i32) -> i32\n{u} = arith.addi {a}, {b} : !T",
    "{a} = bufferization.to_buffer {t} : !T to !M\nlinalg.fill ins({x} : i32) outs({a} : !M)\n"
    "{b} = bufferization.to_tensor {a} restrict : !M to !T\n{u} = arith.addi {b}, {t} : !T",
    "{a} = bufferization.to_buffer %outer : !T to !M\nlinalg.add ins({a}, {a} : !M, !M) outs({a} : !M)\n"
    "{u} = bufferization.to_tensor {a} restrict : !M to !T",
    "{a} = bufferization.to_buffer {t} read_only : !T to !M\n{b} = bufferization.to_tensor {a} restrict : !M to !T\n"
    "{u} = arith.addi {b}, %outer : !T",
    "{u} = bufferization.materialize_in_destination {t} in %empty : (!T, !T) -> !T",
};
/// Each would stop the program, and depends on no loop. {x} is a number.
constexpr const char *kIdleSteps[] = {
    "{a} = affine.apply affine_map<()[s] -> (s * 2)>()[%immense]\n{y} = arith.index_cast {a} : index to i32",
    "{a} = affine.min affine_map<()[s] -> (s + 9, 4)>()[%immense]\n{y} = arith.index_cast {a} : index to i32",
    "{y} = arith.muli %unset, %unset : i32",
    "{a} = arith.trunci %poison : i32 to i1\n{y} = scf.if {a} -> i32 {{ scf.yield %one : i32 }} else {{ scf.yield %unset : i32 }}",
    "{y} = scf.for {a} = %one to %unset step %one iter_args({b} = %one) -> i32 : i32 {{ scf.yield {a} : i32 }}",
    "{y} = affine.if affine_set<()[s] : (s * 2 >= 0)>()[%immense] -> i32 {{ affine.yield %one : i32 }} else {{ affine.yield %one : i32 }}",
    "{a} = arith.trunci %poison : i32 to i1\n{b} = arith.select {a}, %outer, %empty : !T\n"
    "{y} = func.call @sum({b}, {x}) : (!T, i32) -> i32",
    "{a} = arith.index_cast %poison : i32 to index\n{b}:2 = affine.delinearize_index {a} into (4, 4) : index, index\n"
    "{y} = arith.index_cast {b}#1 : index to i32",
    "{a} = memref.rank %freed : memref<i32>\n{y} = arith.index_cast {a} : index to i32",
};
// NOLINTEND(bugprone-suspicious-missing-comma)
// clang-format on

class Writer {
public:
  explicit Writer(uint64_t seed) : random(seed) {}
  std::string writeModule();

private:
  std::string newName() { return fmt::format("%v{}", numNames++); }
  std::string writeNumber(int64_t value, const std::string &type, bool isArgument);
  void writeStep(StringRef step);
  void writeLoop(int depth);
  void writeIdleLoop();
  void writeBlocks();

  Random random;
  std::string inputs, parameters, body, tensor = "%outer", number = "%one";
  int numNames = 0;
};

std::string Writer::writeNumber(int64_t value, const std::string &type, bool isArgument) {
  std::string name = newName();
  if (isArgument) {
    inputs += fmt::format("// INPUT: {} : {}\n", value, type);
    parameters += fmt::format(", {}: {}", name, type);
  } else {
    body += fmt::format("{} = arith.constant {} : {}\n", name, value, type);
  }
  return name;
}

void Writer::writeStep(StringRef step) {
  std::string names[] = {newName(), newName(), newName(), newName()};
  body += fmt::format(fmt::runtime(step.str() + "\n"), fmt::arg("t", tensor), fmt::arg("x", number),
                      fmt::arg("u", names[0]), fmt::arg("y", names[1]), fmt::arg("a", names[2]),
                      fmt::arg("b", names[3]));
  tensor = step.contains("{u}") ? names[0] : tensor;
  number = step.contains("{y}") ? names[1] : number;
}

/// It ends at the top of its type or near it, and may start at the bottom.
void Writer::writeLoop(int depth) {
  int64_t width = random.pick({3, 8, 8, 13, 16, 32, 64, 64}), greatest = INT64_MAX >> (64 - width);
  std::string type = width == 64 && random.chance(50) ? "index" : "i" + std::to_string(width);
  int64_t upper = greatest - random.pick({0, 0, 0, 1, 2}),
          lower = upper - std::min(random.between(0, 7), greatest);
  int64_t step = std::min(random.pick<int64_t>({1, 2, 3, 5, INT64_MAX}), greatest);
  if (random.chance(30)) {
    lower = -greatest - random.between(0, 1);
    step = greatest - random.between(0, greatest / 2);
  }
  std::string bounds[3], index = newName(), result = newName(), carried[] = {newName(), newName()};
  bool areConstants = random.chance(30);
  const int64_t values[] = {lower, upper, step};
  for (int i = 0; i < 3; ++i)
    bounds[i] = writeNumber(values[i], type, !areConstants && random.chance(60));
  body += fmt::format(
      "{}:2 = scf.for {} = {} to {} step {} iter_args({} = {}, {} = {}) -> (!T, i32) : {} {{\n", result,
      index, bounds[0], bounds[1], bounds[2], carried[0], tensor, carried[1], number, type);
  tensor = carried[0];
  number = carried[1];
  writeStep("{a} = arith.muli {x}, %three : i32\n{y} = arith.addi {a}, %one : i32");
  for (int64_t left = random.between(1, 4); left > 0; --left) {
    if (depth < 2 && random.chance(15))
      writeLoop(depth + 1);
    else if (random.chance(15))
      writeIdleLoop();
    else
      writeStep(random.pick(ArrayRef<const char *>(kSteps)));
  }
  body += fmt::format("scf.yield {}, {} : !T, i32\n}}\n", tensor, number);
  tensor = result + "#0";
  number = result + "#1";
}

void Writer::writeIdleLoop() {
  std::string result = newName(), index = newName(), carried = newName();
  body += fmt::format("{} = scf.for {} = %one to %zero step %one iter_args({} = {}) -> i32 : i32 {{\n",
                      result, index, carried, number);
  number = carried;
  writeStep(random.pick(ArrayRef<const char *>(kIdleSteps)));
  body += fmt::format("scf.yield {} : i32\n}}\n", number);
  number = result;
}

/// Tensors live through many blocks. Each block may return, go to the last, or once go back to the first.
void Writer::writeBlocks() {
  std::vector<std::string> tensors = {tensor};
  body += "cf.br ^first(%one : i32)\n^first(%round: i32):\n%again = arith.cmpi eq, %round, %one : i32\n";
  int64_t count = random.between(40, 60), turn = random.between(0, count),
          exit = random.between(0, count + 9);
  for (int64_t block = 0; block < count; ++block) {
    tensor = random.pick(tensors);
    if (random.chance(30))
      writeStep(random.pick(ArrayRef<const char *>(kSteps)));
    tensors.push_back(tensor);
    std::string here = writeNumber(block == exit, "i1", /*isArgument=*/block == exit);
    body += fmt::format("cf.cond_br {0}, ^out{1}, ^b{1}\n^out{1}:\n", block == turn ? "%again" : here, block);
    if (block == turn || (block != exit && random.chance(10)))
      body += "cf.br ^first(%three : i32)\n";
    else if (random.chance(50))
      body += fmt::format("return {}, {} : !T, i32\n", tensor, number);
    else
      body += fmt::format("cf.br ^last({}, {} : !T, i32)\n", tensor, number);
    body += fmt::format("^b{}:\n", block);
  }
  for (int left = 3; left > 0; --left) {
    tensor = tensors[random.between(0, 12)];
    writeStep(kSteps[1]);
  }
  body += fmt::format("cf.br ^last({}, {} : !T, i32)\n^last(%t: !T, %x: i32):\n", tensor, number);
  tensor = "%t";
  number = "%x";
  writeStep("{u} = arith.addi {t}, %outer : !T");
}

std::string Writer::writeModule() {
  int64_t size = random.pick({0, 0, 1, 3, 3});
  std::string shape = random.chance(50) ? "?" : std::to_string(size);
  if (random.chance(10)) {
    writeBlocks();
  } else {
    for (int64_t left = random.between(1, 2); left > 0; --left)
      writeLoop(0);
    writeIdleLoop();
  }
  return fmt::format(R"(// INPUT: {0} : index
// INPUT: 9223372036854775807 : index
// INPUT: 0 : i32
{1}!T = tensor<{2} x i32>
!M = memref<{2} x i32>{3}func.func @main(%size: index, %immense: index, %zero: i32{4}) -> (!T, i32) {{
%one = arith.constant 1 : i32
%three = arith.constant 3 : i32
%cell = memref.alloca() : memref<i32>
%unset = memref.load %cell[] : memref<i32>
%freed = memref.alloc() : memref<i32>
memref.dealloc %freed : memref<i32>
%far = arith.subi %zero, %one : i32
%poison = arith.shli %one, %far : i32
%outer = func.call @make(%size, %three) : (index, i32) -> !T
%empty = tensor.empty({5}) : !T
{6}return {7}, {8} : !T, i32
}}
)",
                     size, inputs, shape, kHelpers, parameters, shape == "?" ? "%size" : "", body, tensor,
                     number);
}

} // namespace corners

std::string generateCornerProgram(uint64_t seed) { return corners::Writer(seed).writeModule(); }
