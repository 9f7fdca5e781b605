// Writes a kernel of a few loop nests, and a main function that hands it two buffers, which may be one.
// Half the kernels are public, so that only a test at run time can tell their arguments apart.
//
// The nests are made to tempt the passes. Most have the same bounds and nearly the same subscripts, such as
// [i, j] and [i + 1, j - 1], so that they depend on each other in every direction. They reach memory through
// views that overlap, and their bounds may be such that they never run. Each store mixes what it has read
// in a way that shows any change of order. The range of each index is known, so all accesses are in bounds.
#include "random/LoopNests.h"

#include "minir/Interpreter/Arguments.h"

#include <algorithm>
#include <fmt/format.h>

const std::vector<std::string> kLoopPipelines = {
    "affine-loop-unroll{unroll-factor=3}",
    "affine-loop-unroll{unroll-full}",
    "affine-loop-tile{tile-size=2}",
    "affine-loop-tile{tile-sizes=3,4 separate}",
    "affine-loop-fusion{maximal}",
    "affine-loop-fusion,canonicalize,affine-loop-tile{tile-size=3},inline,affine-loop-fusion{maximal}",
    "affine-scalrep",
    "convert-linalg-to-affine-loops",
    "lower-affine",
    "lower-affine,convert-scf-to-cf,sccp",
    "canonicalize,cse,loop-invariant-code-motion,sccp",
    ("inline,convert-linalg-to-affine-loops,affine-loop-fusion,affine-loop-tile{tile-size=4},"
     "affine-loop-unroll{unroll-factor=2},affine-scalrep,canonicalize,lower-affine"),
};

namespace {

class NestWriter {
public:
  explicit NestWriter(uint64_t seed) : random(seed) {}
  std::string writeModule();

private:
  struct Buffer {
    std::string name, type;
    std::vector<int64_t> shape;
  };
  /// An affine expression, with the least and the greatest value that it can have.
  struct Index {
    std::string text;
    int64_t low = 0, high = 0;
  };
  /// The type of every allocation, and the ranges of the kernel's arguments %n and %m.
  static constexpr const char *kWhole = "memref<10x10xi32>";
  static constexpr int64_t kLeastN = -5, kMostN = 7, kMostM = 2;
  static Buffer whole(const std::string &name) { return {name, kWhole, {10, 10}}; }

  template <class... Args> void line(fmt::format_string<Args...> format, Args &&...args) {
    text += fmt::format(format, std::forward<Args>(args)...) + '\n';
  }
  /// Writes an op with one result, and gives the name of that.
  template <class... Args> std::string define(fmt::format_string<Args...> format, Args &&...args) {
    std::string name = newName();
    line("{} = {}", name, fmt::format(format, std::forward<Args>(args)...));
    return name;
  }
  std::string newName() { return fmt::format("%v{}", numNames++); }

  Buffer writeCopy(const std::string &source);
  Buffer writeView(const std::string &source);
  Buffer writeOpenView(const std::string &source);
  Index chooseIndex(size_t dim);
  std::string chooseSubscript(size_t dim, int64_t size);
  std::string chooseElement(const Buffer &buffer);
  Buffer chooseBuffer() { return random.chance(60) ? buffers[random.between(0, 2)] : random.pick(buffers); }
  Index chooseBounds();
  std::string writeMix(const std::string &a, const std::string &b);
  std::string writeLoad();
  std::string writeReduction();
  std::string writeValue();
  void writeStore();
  void writeCondition();
  void writeOpaqueWrite();
  void writeNest(int64_t depth);
  void writeKernel(const Buffer &a, const Buffer &b);

  minir::Random random;
  std::string text;
  int numNames = 0;
  std::vector<Buffer> buffers;
  /// The induction variables of the loops that are open, and the bounds that most loops of each depth have.
  std::vector<Index> variables, usualBounds;
};

// Buffers.

NestWriter::Buffer NestWriter::writeCopy(const std::string &source) {
  Buffer copy = whole(define("memref.alloc() : {}", kWhole));
  line("memref.copy {0}, {1} : {2} to {2}", source, copy.name, kWhole);
  return copy;
}

NestWriter::Buffer NestWriter::writeView(const std::string &source) {
  int64_t row = random.between(0, 2), column = random.between(0, 2);
  auto view = [&](const std::string &op, const char *to, const std::string &contents,
                  const std::vector<int64_t> &shape) {
    std::string type = "memref<" + contents + ">";
    return Buffer{define("memref.{} : {} {} {}", fmt::format(fmt::runtime(op), source), kWhole, to, type),
                  type, shape};
  };
  switch (random.between(0, 6)) {
  case 0:
    return view(fmt::format("subview {{}}[{}, {}] [8, 8] [1, 1]", row, column), "to",
                fmt::format("8x8xi32, strided<[10, 1], offset: {}>", 10 * row + column), {8, 8});
  case 1:
    return view("subview {}[%m, 1] [8, 9] [1, 1]", "to", "8x9xi32, strided<[10, 1], offset: ?>", {8, 9});
  case 2:
    return view(fmt::format("subview {{}}[0, {}] [10, 1] [1, 1]", column), "to",
                fmt::format("10xi32, strided<[10], offset: {}>", column), {10});
  case 3:
    return view("transpose {} (i, j) -> (j, i)", "to", "10x10xi32, strided<[1, 10]>", {10, 10});
  case 4:
    return view("collapse_shape {} [[0, 1]]", "into", "100xi32", {100});
  case 5: // Its own elements overlap.
    return view(
        fmt::format("reinterpret_cast {{}} to offset: [0], sizes: [10, 10], strides: [{}, 1]", row + 1), "to",
        fmt::format("10x10xi32, strided<[{}, 1]>", row + 1), {10, 10});
  default:
    return view("cast {}", "to", "?x?xi32", {10, 10});
  }
}

/// Half of `source`, of a type that leaves the sizes open, and most often the strides. Those may be 0 or
/// negative.
NestWriter::Buffer NestWriter::writeOpenView(const std::string &source) {
  int64_t down = random.pick({10, 10, 10, -10, 9, 1, 0}), across = random.pick({1, 1, 1, -1, 0, 5});
  int64_t below = 4 * std::max<int64_t>(-down, 0) + 9 * std::max<int64_t>(-across, 0);
  int64_t span = 4 * std::abs(down) + 9 * std::abs(across) + 1;
  int64_t offset = below + std::min<int64_t>(random.pick({0, 0, 50, 50, 49, 1}), 100 - span);
  std::string strides = fmt::format("[{}, {}]", down, across);
  std::string known = fmt::format("memref<5x10xi32, strided<{}, offset: {}>>", strides, offset);
  std::string open =
      fmt::format("memref<?x?xi32, strided<{}, offset: ?>>", random.chance(70) ? "[?, ?]" : strides);
  std::string view =
      define("memref.reinterpret_cast {} to offset: [{}], sizes: [5, 10], strides: {} : {} to {}", source,
             offset, strides, kWhole, known);
  return {define("memref.cast {} : {} to {}", view, known, open), open, {5, 10}};
}

// Subscripts and bounds.

/// Most often the variable of the loop that has the number of the dimension.
NestWriter::Index NestWriter::chooseIndex(size_t dim) {
  if (variables.empty() || random.chance(6))
    return random.chance(50) ? Index{"0"} : Index{"symbol(%m)", 0, kMostM};
  if (dim < variables.size() && random.chance(70))
    return variables[dim];
  Index a = random.pick(variables), b = random.pick(variables);
  switch (random.between(0, 7)) {
  case 0:
    return {"-" + a.text, -a.high, -a.low};
  case 1:
    return {a.text + " * 2", 2 * a.low, 2 * a.high};
  case 2:
    return {a.text + " + " + b.text, a.low + b.low, a.high + b.high};
  case 3:
    return {a.text + " * 8 - " + b.text, 8 * a.low - b.high, 8 * a.high - b.low};
  case 4:
    return {a.text + " floordiv 2", a.low >> 1, a.high >> 1};
  case 5:
    return {a.text + " + symbol(%m)", a.low, a.high + kMostM};
  case 6:
    return {define("affine.apply affine_map<(d) -> (d - 1)>({})", a.text), a.low - 1, a.high - 1};
  default:
    return a;
  }
}

std::string NestWriter::chooseSubscript(size_t dim, int64_t size) {
  Index index = chooseIndex(dim);
  if (index.high - index.low >= size)
    return fmt::format("({}) mod {}", index.text, size);
  int64_t offset = random.chance(65) ? 1 : random.between(-1, 3);
  return fmt::format("{} + {}", index.text, std::clamp(offset, -index.low, size - 1 - index.high));
}

std::string NestWriter::chooseElement(const Buffer &buffer) {
  std::string subscripts;
  for (size_t dim = 0; dim < buffer.shape.size(); ++dim)
    subscripts += (dim == 0 ? "" : ", ") + chooseSubscript(dim, buffer.shape[dim]);
  return fmt::format("{}[{}] : {}", buffer.name, subscripts, buffer.type);
}

/// The text is what follows the `=` of a loop, and the range is that of its variable.
NestWriter::Index NestWriter::chooseBounds() {
  int64_t low = random.chance(60) ? 0 : random.between(-2, 2), end = low + random.between(-1, 7);
  std::string step = random.chance(75) ? "" : fmt::format(" step {}", random.between(2, 3));
  switch (random.between(0, variables.empty() ? 8 : 10)) {
  case 0:
  case 1:
    return {fmt::format("{} to %n{}", low, step), low, kMostN - 1};
  case 2:
    return {"%m to affine_map<()[n] -> (n ceildiv 2 * 2)>()[%n]" + step, 0, kMostN};
  case 3:
    return {"max affine_map<()[m] -> (m, 1)>()[%m] to min affine_map<()[n] -> (n, 6)>()[%n]" + step, 1, 5};
  case 9:
    return {fmt::format("{} to affine_map<(d) -> (d + 1)>({}){}", low, variables.back().text, step), low,
            std::max(low, variables.back().high)};
  case 10:
    return {fmt::format("affine_map<(d) -> (d)>({0}) to affine_map<(d) -> (d + 3)>({0}){1}",
                        variables.back().text, step),
            variables.back().low, variables.back().high + 2};
  default:
    return {fmt::format("{} to {}{}", low, end, step), low, std::max(low, end - 1)};
  }
}

// Values.

std::string NestWriter::writeMix(const std::string &a, const std::string &b) {
  std::string scaled = define("arith.muli {}, %three : i32", a);
  return define("arith.addi {}, {} : i32", scaled, b);
}

std::string NestWriter::writeLoad() { return define("affine.load {}", chooseElement(chooseBuffer())); }

/// A loop that reads only, and has a result.
std::string NestWriter::writeReduction() {
  std::string result = newName(), variable = newName(), carried = newName();
  bool isParallel = random.chance(30);
  Index bounds = isParallel ? Index{"", 0, kMostN - 1} : chooseBounds();
  if (isParallel)
    line("{} = affine.parallel ({}) = (0) to (symbol(%n)) reduce (\"addi\") -> i32 {{", result, variable);
  else
    line("{} = affine.for {} = {} iter_args({} = %three) -> i32 {{", result, variable, bounds.text, carried);
  variables.push_back({variable, bounds.low, bounds.high});
  std::string element = writeLoad();
  line("affine.yield {} : i32\n}}", isParallel ? element : writeMix(carried, element));
  variables.pop_back();
  return result;
}

std::string NestWriter::writeValue() {
  if (!variables.empty() && random.chance(20))
    return define("arith.index_cast {} : index to i32", random.pick(variables).text);
  return variables.size() < 3 && random.chance(5) ? writeReduction() : writeLoad();
}

// Statements.

void NestWriter::writeStore() {
  std::string element = chooseElement(chooseBuffer());
  std::string first = random.chance(40) ? define("affine.load {}", element) : writeValue();
  std::string value = writeMix(first, writeValue());
  if (random.chance(8)) { // By way of a buffer that each iteration has for itself.
    std::string cell = define("memref.alloc() : memref<i32>");
    line("affine.store {}, {}[] : memref<i32>", value, cell);
    value = define("affine.load {}[] : memref<i32>", cell);
    line("memref.dealloc {} : memref<i32>", cell);
  }
  line("affine.store {}, {}", value, element);
  if (random.chance(20)) { // The same element again, after something that may or may not touch it.
    if (random.chance(50))
      writeStore();
    std::string next = random.chance(50) ? define("affine.load {}", element) : writeValue();
    line("affine.store {}, {}", writeMix(next, value), element);
  }
}

void NestWriter::writeCondition() {
  const char *condition = random.pick({"d - 2 >= 0", "n - d >= 0, d >= 0", "d mod 2 == 0"});
  line("affine.if affine_set<(d)[n] : ({})>({})[%n] {{", condition,
       variables.empty() ? "%m" : random.pick(variables).text);
  writeStore();
  if (random.chance(40)) {
    line("}} else {{");
    writeStore();
  }
  line("}}");
}

/// Changes memory by an op whose subscripts the dependence test cannot see.
void NestWriter::writeOpaqueWrite() {
  Buffer buffer = chooseBuffer();
  if (buffer.type != kWhole)
    buffer = whole("%local");
  if (random.chance(40))
    line("func.call @bump({}) : ({}) -> ()", buffer.name, kWhole);
  else if (!variables.empty())
    line("memref.store {}, {}[%m, %m] : {}", writeValue(), buffer.name, kWhole);
  else if (buffer.name == "%local")
    line("linalg.fill ins({} : i32) outs(%local : {})", writeValue(), kWhole);
  else
    line("linalg.transpose ins({0} : {1}) outs(%local : {1}) permutation = [1, 0]",
         buffer.name == "%either" ? "%global" : buffer.name, kWhole);
}

void NestWriter::writeNest(int64_t depth) {
  if (depth == 0) {
    if (random.chance(10))
      writeCondition();
    else if (random.chance(6))
      writeOpaqueWrite();
    else
      writeStore();
    return;
  }
  Index bounds = random.chance(70) ? usualBounds[variables.size()] : chooseBounds();
  variables.push_back({newName(), bounds.low, bounds.high});
  line("affine.for {} = {} {{", variables.back().text, bounds.text);
  writeNest(depth - 1);
  if (random.chance(15))
    writeNest(random.between(0, depth - 1));
  line("}}");
  variables.pop_back();
}

// Functions.

void NestWriter::writeKernel(const Buffer &a, const Buffer &b) {
  line("func.func {}@kernel(%a: {}, %b: {}, %n: index, %m: index, %flag: i1) {{",
       random.chance(50) ? "" : "private ", a.type, b.type);
  line("%three = arith.constant 3 : i32");
  line("%global = memref.get_global @global : {}", kWhole);
  line("%local = memref.alloc() : {0}\nmemref.copy %global, %local : {0} to {0}", kWhole);
  buffers = {{"%a", a.type, a.shape}, {"%b", b.type, b.shape}, whole("%local")};
  if (random.chance(15))
    buffers.push_back(whole("%global"));
  if (random.chance(15)) {
    line("%either = arith.select %flag, %local, %global : {}", kWhole);
    buffers.push_back(whole("%either"));
  }
  while (random.chance(40))
    if (Buffer source = random.pick(buffers); source.type == kWhole)
      buffers.push_back(writeView(source.name));

  usualBounds = {chooseBounds(), chooseBounds(), {"0 to 3", 0, 2}};
  for (int64_t count = random.between(1, 4); count > 0; --count) {
    writeNest(random.pick({1, 2, 2, 2, 2, 3}));
    if (random.chance(8))
      writeOpaqueWrite();
    else if (random.chance(20))
      writeNest(0);
  }
  line("linalg.add ins(%local, %global : {0}, {0}) outs(%global : {0})", kWhole);
  line("memref.dealloc %local : {}\nreturn\n}}", kWhole);
}

std::string NestWriter::writeModule() {
  for (int input = 0; input < 2; ++input) {
    text += "// INPUT: dense<[";
    for (int position = 0; position < 100; ++position)
      text += fmt::format("{}{}{}", position % 10 == 0 ? "[" : "", random.between(-99, 99),
                          position % 10 < 9 ? ", "
                          : position < 99   ? "], "
                                            : "]");
    line("]> : tensor<10x10xi32>");
  }
  line("// INPUT: {} : index", random.between(random.chance(25) ? kLeastN : 3, kMostN));
  line("// INPUT: {} : index", random.between(0, kMostM));
  line("// INPUT: {}", random.chance(50));
  line("memref.global \"private\" @global : {} = dense<0>", kWhole);
  line("func.func private @bump(%a: {0}) {{\n%x = affine.load %a[2, 2] : {0}", kWhole);
  line("%y = arith.muli %x, %x : i32\naffine.store %y, %a[1, 1] : {}\nreturn\n}}", kWhole);
  std::string head = std::exchange(text, "");

  line("func.func @main(%x: {0}, %y: {0}, %n: index, %m: index, %flag: i1) -> ({0}, {0}, {0}) {{", kWhole);
  line("%global = memref.get_global @global : {0}\nmemref.copy %y, %global : {0} to {0}", kWhole);
  Buffer x = writeCopy("%x"), y = writeCopy("%y");
  Buffer a = x, b = random.chance(55) ? y : random.pick({x, x, whole("%global")});
  for (Buffer *argument : {&a, &b})
    if (random.chance(45))
      *argument = random.chance(60) ? writeOpenView(argument->name) : writeView(argument->name);
  line("call @kernel({}, {}, %n, %m, %flag) : ({}, {}, index, index, i1) -> ()", a.name, b.name, a.type,
       b.type);
  line("return {0}, {1}, {2} : {3}, {3}, {3}\n}}", x.name, y.name, writeCopy("%global").name, kWhole);
  std::string entry = std::exchange(text, head);

  writeKernel(a, b);
  return text + entry;
}

} // namespace

std::string generateLoopNests(uint64_t seed) { return NestWriter(seed).writeModule(); }
