// A program is a chain of steps, each from one matrix of dynamic size to the next. The numbers that a step
// needs are arguments, so that one compiled program serves for many tries.
#include "random/ExtremePrograms.h"

#include "minir/InitAllDialects.h"
#include "minir/Interpreter/Arguments.h"
#include "minir/Parser/Parser.h"
#include "minir/Support/STLExtras.h"
#include "minir/Target/C/CompiledProgram.h"
#include "random/Properties.h"

#include <vector>

namespace extreme {

using namespace minir;

// In a step, `%in` is the matrix and `%out` the next; `%number`, an index, is added to the second result. `T`
// and `M` are the types of a matrix, and `E` is an affine expression. `$o`, `$n` and `$s` are a new offset,
// size and stride. `%rows` and `%columns` are the sizes of `%in`.
// `$t` is the size of a tile.
// clang-format off
// NOLINTBEGIN(bugprone-suspicious-missing-comma): a step may have several lines.
constexpr StringRef kTensorSteps[] = {
    "%out = tensor.extract_slice %in[$o, $o] [$n, $n] [$s, $s] : T to T",
    "%out = tensor.extract_slice %in[$o, $o] [$n, $n] [1, 1] : T to T",
    "%a = tensor.extract_slice %in[$o, 0] [1, %columns] [$s, 1] : T to tensor<?xi32>\n"
    "%out = tensor.insert_slice %a into %in[$o, $o] [1, %columns] [1, $s] : tensor<?xi32> into T",
    "%a = tensor.splat %seven[%c2, %c2] : T\n"
    "%out = tensor.insert_slice %a into %in[$o, $o] [%c2, $n] [$s, $s] : T into T",
    "%out = tensor.pad %in low[$s, $o] high[$o, $s] { ^bb0(%i: index, %j: index): tensor.yield %seven : i32 } : T to T",
    "%out = tensor.pad %in low[1, 0] high[2, 1] { ^bb0(%i: index, %j: index): tensor.yield %seven : i32 } : T to T",
    "%a = tensor.collapse_shape %in [[0, 1]] : T into tensor<?xi32>\n"
    "%out = tensor.expand_shape %a [[0, 1]] output_shape [$n, %rows] : tensor<?xi32> into T",
    "%a = tensor.from_elements $n, %columns : tensor<2xindex>\n"
    "%out = tensor.reshape %in(%a) : (T, tensor<2xindex>) -> T",
    "%a = tensor.extract_slice %in[0, 0] [$n, %columns] [1, 1] : T to T\n"
    "%out = tensor.concat dim(1) %in, %a : (T, T) -> T",
    "%a = tensor.generate $n, $n { ^bb0(%i: index, %j: index): tensor.yield %seven : i32 } : T\n"
    "%out = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (E, E)>, affine_map<(d0, d1) -> (d0, d1)>], "
    "iterator_types = [\"parallel\", \"parallel\"]} ins(%in : T) outs(%a : T) { ^bb0(%x: i32, %y: i32): linalg.yield %x : i32 } -> T",
    "%a = tensor.extract %in[$o, $o] : T\n%out = tensor.insert %a into %in[$o, $o] : T",
    "%unused = tensor.extract %in[$o, $o] : T",
    "%a = tensor.extract_slice %in[0, 0] [%rows, $n] [1, 1] : T to T\n%out = arith.divsi %in, %a : T",
    "%a = tensor.cast %in : T to tensor<*xi32>\n%number = tensor.dim %a, $o : tensor<*xi32>\n"
    "%b = arith.addi %a, %a : tensor<*xi32>\n%out = tensor.cast %b : tensor<*xi32> to T",
    "%a = tensor.empty(%rows, %c2, %c2) : tensor<?x?x?xi32>\n"
    "%b = linalg.pack %in padding_value(%seven : i32) inner_dims_pos = [1] inner_tiles = [$t] into %a : T -> tensor<?x?x?xi32>\n"
    "%out = linalg.unpack %b inner_dims_pos = [1] inner_tiles = [%c2] into %in : tensor<?x?x?xi32> -> T",
};
constexpr StringRef kMemRefSteps[] = {
    "%out = memref.subview %in[$o, $o] [$n, $n] [$s, $s] : M to M",
    "%out = memref.reinterpret_cast %in to offset: [$n], sizes: [$n, $n], strides: [$n, $s] : M to M",
    "%out = memref.transpose %in (i, j) -> (j, i) : M to M",
    "%a = memref.collapse_shape %in [[0, 1]] : M into memref<?xi32, strided<[?], offset: ?>>\n"
    "%out = memref.expand_shape %a [[0, 1]] output_shape [$n, %rows] : memref<?xi32, strided<[?], offset: ?>> into M",
    "%a = memref.cast %in : M to memref<?x?xi32>\n%out = memref.cast %a : memref<?x?xi32> to M",
    "%a = memref.cast %in : M to memref<*xi32>\n%b = bufferization.clone %a : memref<*xi32> to memref<*xi32>\n"
    "memref.copy %b, %a : memref<*xi32> to memref<*xi32>\nmemref.dealloc %b : memref<*xi32>\n"
    "%out = memref.cast %a : memref<*xi32> to M",
    "%a = memref.load %in[$o, $o] : M\nmemref.store %a, %in[$o, $o] : M",
    "affine.for %i = $o to affine_map<()[s0] -> (s0 mod 4)>()[$n] {\n"
    "  affine.store %seven, %in[%i * 2 - symbol($o), symbol($o) * 3 - %i] : M }",
    "%a:6 = memref.extract_strided_metadata %in : M -> memref<i32>, index, index, index, index, index\n"
    "%out = memref.reinterpret_cast %a#0 to offset: [%a#1], sizes: [$n, %a#3], strides: [%a#4, %a#5] : memref<i32> to M",
    "%a = memref.alloca() : memref<40xi8>\n%b = memref.view %a[$n][$n, $n] : memref<40xi8> to memref<?x?xi32>\n"
    "linalg.fill ins(%seven : i32) outs(%b : memref<?x?xi32>)\n%out = memref.cast %b : memref<?x?xi32> to M",
    "%a = memref.alloc(%rows, %columns) : memref<?x?xi32>\n%b = arith.cmpi eq, $o, %c2 : index\n"
    "scf.if %b { memref.dealloc %a : memref<?x?xi32> }\nmemref.copy %in, %a : M to memref<?x?xi32>\n"
    "memref.dealloc %a : memref<?x?xi32>",
};
constexpr StringRef kIndexSteps[] = {
    "%number = affine.apply affine_map<(d0, d1) -> (E)>($n, $s)",
    "%unused = affine.min affine_map<(d0, d1) -> (E, E)>($n, $s)",
    "%number = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0 + d0 mod s0)>($s)[$n]",
    "%unused = arith.ceildivsi $s, $s : index",
    "%number = scf.for %i = $o to $n step $n iter_args(%x = %c0) -> index { scf.yield %i : index }",
    "%a:2 = affine.delinearize_index $s into ($n) : index, index\n%number = arith.xori %a#0, %a#1 : index",
};
// NOLINTEND(bugprone-suspicious-missing-comma)
// clang-format on

constexpr int64_t kExtremes[] = {-1,
                                 -2,
                                 0,
                                 5,
                                 7,
                                 INT64_MAX,
                                 INT64_MIN,
                                 INT64_MIN + 1,
                                 INT64_MAX - 1,
                                 int64_t(1) << 62,
                                 -(int64_t(1) << 62),
                                 int64_t(1) << 32,
                                 (int64_t(1) << 62) + 1,
                                 INT64_MAX / 3 * 2};

class Program {
public:
  explicit Program(uint64_t seed) : random(seed) {
    bool isOnMemRefs = random.chance(45);
    type = isOnMemRefs ? "memref<?x?xi32, strided<[?, ?], offset: ?>>" : "tensor<?x?xi32>";
    body = "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n%c2 = arith.constant 2 : index\n"
           "%seven = arith.constant 7 : i32\n";
    if (isOnMemRefs) {
      body +=
          "%memory = memref.alloca() : memref<3x4xi32>\nbufferization.materialize_in_destination %start in "
          "writable %memory : (tensor<3x4xi32>, memref<3x4xi32>) -> ()\n"
          "%first = memref.cast %memory : memref<3x4xi32> to " +
          type + "\n";
    } else {
      body += "%first = tensor.cast %start : tensor<3x4xi32> to " + type + "\n";
    }
    for (int64_t number = random.between(1, 3); number > 0; --number) {
      ArrayRef<StringRef> steps = isOnMemRefs ? ArrayRef<StringRef>(kMemRefSteps) : kTensorSteps;
      addStep(random.pick(random.chance(20) ? ArrayRef<StringRef>(kIndexSteps) : steps),
              std::to_string(number));
    }
    if (isOnMemRefs) {
      body += "%last = bufferization.to_tensor " + matrix + " restrict : " + type + " to tensor<?x?xi32>\n";
      matrix = "%last";
    }
  }

  std::string getText() const {
    std::string text = "func.func @f(%start: tensor<3x4xi32>";
    for (size_t number = 0; number < roles.size(); ++number)
      text += ", %arg" + std::to_string(number) + ": index";
    return text + ") -> (tensor<?x?xi32>, index) {\n" + body + "return " + matrix + ", " + sum +
           " : tensor<?x?xi32>, index\n}\n";
  }

  SmallVector<Attribute> makeInputs(MLIRContext *context) {
    SmallVector<Attribute> inputs = {
        parseAttribute("dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : tensor<3x4xi32>", context)};
    for (char role : roles)
      inputs.push_back(Builder(context).getIndexAttr(makeNumber(role)));
    return inputs;
  }

private:
  int64_t makeNumber(char role) {
    if (random.chance(60 / (roles.size() + 2) + 2))
      return random.pick(ArrayRef<int64_t>(kExtremes));
    if (role == 'o')
      return random.pick({0, 0, 0, 1, 1, 2});
    return role != 's' ? random.pick({0, 1, 1, 2, 2, 2, 3, 4, 4}) : random.pick({-1, 0, 1, 1, 1, 2});
  }

  std::string makeExpression(int depth) {
    if (depth == 0 || random.chance(25))
      return random.pick<std::string>({"d0", "d1", "d0", "d1", "1"});
    std::string left = "(" + makeExpression(depth - 1) + ")";
    if (random.chance(50))
      return left + random.pick<std::string>({" + (", " - ("}) + makeExpression(depth - 1) + ")";
    return left + random.pick<std::string>({" * 2", " * -1", " + 2", " mod 3", " floordiv 2", " ceildiv 2",
                                            " * 4611686018427387904", " + 9223372036854775807"});
  }

  /// Names get `suffix`, so that each step has its own.
  void addStep(StringRef step, const std::string &suffix) {
    std::string dim = StringRef(type).starts_with("tensor") ? "tensor.dim" : "memref.dim";
    std::string text =
        "%rows = " + dim + " %in, %c0 : T\n%columns = " + dim + " %in, %c1 : T\n" + step.str() + "\n";
    std::string written;
    for (StringRef rest = text; !rest.empty();) {
      StringRef word = rest.take_front(
          std::max<size_t>(rest.find_first_not_of("%$_abcdefghijklmnopqrstuvwxyz0123456789"), 1));
      rest = rest.drop_front(word.size());
      if (word == "T" || word == "M")
        written += type;
      else if (word == "E")
        written += makeExpression(2);
      else if (word == "%in")
        written += matrix;
      else if (word.starts_with("$"))
        written += addNumber(word[1]);
      else
        written += word.str() + (word.starts_with("%") && !is_contained<ArrayRef<StringRef>>(
                                                              {"%c0", "%c1", "%c2", "%seven"}, word)
                                     ? "_" + suffix
                                     : "");
    }
    body += written;
    if (step.contains("%out"))
      matrix = "%out_" + suffix;
    if (step.contains("%number")) {
      body += "%sum" + suffix + " = arith.addi " + sum + ", %number_" + suffix + " : index\n";
      sum = "%sum" + suffix;
    }
  }

  /// A constant now and then, which the checks and the canonicalizer will fold.
  std::string addNumber(char role) {
    if (random.chance(80)) {
      roles.push_back(role);
      return "%arg" + std::to_string(roles.size() - 1);
    }
    std::string name = "%k" + std::to_string(body.size());
    int64_t least = role == 't' ? 1 : INT64_MIN; // The verifier refuses a constant tile below that.
    body += name + " = arith.constant " + std::to_string(std::max(makeNumber(role), least)) + " : index\n";
    return name;
  }

  Random random;
  std::string type, body, matrix = "%first", sum = "%c0";
  std::string roles; ///< A letter for each index argument.
};

} // namespace extreme

std::string findDifferentVerdicts(uint64_t firstSeed, unsigned count, const std::string &flags,
                                  VerdictCounts &counts) {
  using namespace minir;
  constexpr int kNumTries = 6;
  MLIRContext context;
  registerAllDialects(context);
  context.setChecks(MLIRContext::Checks::All);
  std::string said, problems;
  ScopedDiagnosticHandler listen(&context, [&](Diagnostic &error) { said += error.str() + "\n"; });

  std::vector<extreme::Program> programs;
  std::vector<OwningOpRef<ModuleOp>> modules;
  SmallVector<func::FuncOp> entries;
  for (uint64_t seed = firstSeed; seed < firstSeed + count; ++seed) {
    modules.push_back(parseSourceString<ModuleOp>(programs.emplace_back(seed).getText(), &context));
    if (!modules.back())
      return programs.back().getText() + said;
    entries.push_back(cast<func::FuncOp>(modules.back()->getBody()->front()));
  }
  std::unique_ptr<CompiledProgram> compiled = CompiledProgram::compile(entries, flags);
  if (!compiled)
    return said;

  for (auto [program, entry] : zip(programs, entries)) {
    for (int attempt = 0; attempt < kNumTries; ++attempt) {
      SmallVector<Attribute> inputs = program.makeInputs(&context);
      said.clear();
      FailureOr<SmallVector<Attribute>> expected = interpretFunction(
          entry, inputs, outs(), {.maxSteps = 100'000, .maxJumps = 1000, .maxBytes = 1 << 16});
      if (StringRef(said).contains("goes past the limit"))
        continue;
      FailureOr<CompiledProgram::Outcome> outcome = compiled->run(entry, inputs);
      bool agrees = succeeded(expected) ? succeeded(outcome) && equal(*expected, outcome->results)
                                        : StringRef(said).contains("assertion failed") ||
                                              StringRef(said).contains("failed: out of memory");
      ++(succeeded(expected) ? counts.finished : counts.stopped);
      if (agrees)
        continue;
      raw_string_ostream os(problems);
      os << program.getText() << "with";
      for (Attribute input : drop_begin(inputs))
        os << ' ' << cast<IntegerAttr>(input).getInt();
      os << ", the interpreter " << (succeeded(expected) ? "finishes" : "stops") << " and the compiled code "
         << (succeeded(outcome) ? "finishes" : "stops") << ":\n"
         << StringRef(said).take_front(600) << '\n';
      break;
    }
  }
  return problems;
}
