// Random programs whose loops are long enough to be scheduled.
#include "random/ScheduledPrograms.h"

#include "minir/Interpreter/Arguments.h"
#include "minir/Support/STLExtras.h"

#include <fmt/format.h>

namespace scheduled {

using namespace minir;

/// A subscript is a sum of loops.
using Subscripts = std::vector<std::vector<int>>;

struct Tensor {
  std::string name, type;
  Subscripts subscripts;
};

/// Writes a function of linalg.generic ops that share their loops. The extents are arguments if they are
/// dynamic.
class Writer {
public:
  Writer(Random &random, std::vector<int64_t> extents, std::string element)
      : random(random), extents(std::move(extents)), element(std::move(element)),
        isDynamic(random.chance(35)), keepsZeroOpen(!is_contained(this->extents, 0) || random.chance(50)) {}

  std::string spell(const std::string &op) const { return "arith." + op + (element == "i32" ? "i" : "f"); }

  Tensor makeEmpty(const Subscripts &subscripts) {
    std::string shape;
    std::vector<std::string> sizes;
    for (const std::vector<int> &sum : subscripts) {
      int64_t size = extents[sum[0]] + (sum.size() > 1 ? extents[sum[1]] - 1 : 0);
      bool isOpen = isDynamic && (size != 0 || keepsZeroOpen);
      shape += isOpen ? "?x" : std::to_string(size) + "x";
      if (isOpen)
        sizes.push_back(getSize(size));
    }
    std::string type = "tensor<" + shape + element + ">";
    return {add("tensor.empty(" + join(sizes, ", ") + ") : " + type), type, subscripts};
  }

  /// Whole numbers from -2 to 4, which depend on the position.
  Tensor makeNumbers(const Subscripts &subscripts) {
    Tensor made = makeEmpty(subscripts);
    Subscripts plain;
    std::vector<int> loops;
    std::string body, sum = std::to_string(random.between(0, 6));
    std::vector<std::string> indices;
    for (int dim = 0; dim < int(subscripts.size()); ++dim) {
      loops.push_back(dim);
      plain.push_back({dim});
      body += fmt::format("%i{0} = linalg.index {0} : index\n", dim);
      sum += fmt::format(" + d{0} * {1} + d{0} floordiv 3", dim, random.between(1, 6));
      indices.push_back("%i" + std::to_string(dim));
    }
    body += fmt::format("%n = affine.apply affine_map<({}) -> (({}) mod 7 - 2)>({})\n", spellLoops(loops),
                        sum, join(indices, ", "));
    body += element == "i32"
                ? "%r = arith.index_cast %n : index to i32"
                : "%w = arith.index_cast %n : index to i32\n%r = arith.sitofp %w : i32 to " + element;
    made.name = addGeneric(loops, {}, {made.name, made.type, plain}, body).name;
    return made;
  }

  /// The body has `%x0`, `%x1` and so on for the inputs and `%out` for the init, and defines `%r`.
  Tensor addGeneric(const std::vector<int> &loops, const std::vector<Tensor> &inputs, Tensor init,
                    const std::string &body) {
    std::vector<std::string> maps, kinds, names, types;
    std::string arguments;
    for (const Tensor &input : inputs) {
      arguments += fmt::format("%x{}: {}, ", names.size(), element);
      maps.push_back(spellMap(loops, input.subscripts));
      names.push_back(input.name);
      types.push_back(input.type);
    }
    maps.push_back(spellMap(loops, init.subscripts));
    for (int loop : loops)
      kinds.push_back(is_contained(init.subscripts, std::vector<int>{loop}) ? "\"parallel\""
                                                                            : "\"reduction\"");
    std::string ins = inputs.empty() ? "" : "ins(" + join(names, ", ") + " : " + join(types, ", ") + ")";
    init.name = add(fmt::format(
        "linalg.generic {{indexing_maps = [{0}], iterator_types = [{1}]}} {2} outs({3} : {4}) {{\n"
        "^bb0({5}%out: {6}):\n{7}\nlinalg.yield %r : {6}\n}} -> {4}",
        join(maps, ", "), join(kinds, ", "), ins, init.name, init.type, arguments, element, body));
    return init;
  }

  /// `%t` is the one or the other, by turns along one of the loops.
  std::string chooseByIndex(size_t numLoops, const std::string &a, const std::string &b) {
    return fmt::format("%i = linalg.index {} : index\n%j = affine.apply affine_map<(d0) -> (d0 mod 3)>(%i)\n"
                       "%odd = arith.index_cast %j : index to i1\n%t = arith.select %odd, {}, {} : {}\n",
                       random.between(0, numLoops - 1), a, b, element);
  }

  std::string add(const std::string &op) {
    std::string name = "%v" + std::to_string(numValues++);
    text += name + " = " + op + "\n";
    return name;
  }

  std::string finish(const std::vector<Tensor> &results) const {
    std::string inputs,
        names = join(map_to_vector(results, [](const Tensor &each) { return each.name; }), ", ");
    std::string types = join(map_to_vector(results, [](const Tensor &each) { return each.type; }), ", ");
    std::vector<std::string> arguments;
    for (int64_t size : dynamicSizes) {
      inputs += fmt::format("// INPUT: {} : index\n", size);
      arguments.push_back(fmt::format("%size{}: index", size));
    }
    return fmt::format("{}func.func @main({}) -> ({}) {{\n{}return {} : {}\n}}\n", inputs,
                       join(arguments, ", "), types, text, names, types);
  }

  Random &random;
  std::vector<int64_t> extents;
  std::string element;
  bool isDynamic, keepsZeroOpen;

private:
  std::string getSize(int64_t size) {
    if (!is_contained(dynamicSizes, size))
      dynamicSizes.push_back(size);
    return "%size" + std::to_string(size);
  }
  static std::string spellLoops(const std::vector<int> &loops, StringRef separator = ", ") {
    return join(map_to_vector(loops, [](int loop) { return "d" + std::to_string(loop); }), separator);
  }
  static std::string spellMap(const std::vector<int> &loops, const Subscripts &subscripts) {
    auto results =
        map_to_vector(subscripts, [](const std::vector<int> &sum) { return spellLoops(sum, " + "); });
    return "affine_map<(" + spellLoops(loops) + ") -> (" + join(results, ", ") + ")>";
  }

  std::string text;
  std::vector<int64_t> dynamicSizes;
  int numValues = 0;
};

/// An elementwise op on the result of a contraction: in place, transposed, or on all of it in one row.
static Tensor addEpilogue(Writer &w, const Tensor &result, const Tensor &bias) {
  std::string body = w.chooseByIndex(1, "%x0", "%x1") + "%r = " + w.spell("sub") + " %t, %x1 : " + w.element;
  if (w.random.chance(25))
    return w.addGeneric({0, 1}, {bias}, result, "%r = " + w.spell("sub") + " %out, %x0 : " + w.element);
  // `?x0` collapses to `?`, but the row might be given the size 0.
  bool mayCollapse = w.extents[0] * w.extents[1] != 0 || result.type.find('?') == std::string::npos;
  if (w.random.chance(70) || !mayCollapse)
    return w.addGeneric({0, 1}, {result, bias},
                        w.makeEmpty(w.random.pick<Subscripts>({{{0}, {1}}, {{1}, {0}}})), body);
  w.extents.push_back(w.extents[0] * w.extents[1]);
  Tensor row = w.makeEmpty({{4}}), flat = row;
  flat.name =
      w.add("tensor.collapse_shape " + result.name + " [[0, 1]] : " + result.type + " into " + row.type);
  return w.addGeneric({4}, {flat}, row, "%r = " + w.spell("add") + " %x0, %x0 : " + w.element);
}

/// Loops 0 and 1 index the init, and the others do not. Loop 3 only ever moves a window.
static std::string writeContraction(Random &random) {
  std::vector<int64_t> extents = {random.pick({1, 3, 8, 9, 17}), random.pick({1, 7, 16, 21, 32, 61}),
                                  random.pick({0, 1, 5, 5, 33, 130}), random.pick({1, 2})};
  if (extents[2] > 30)
    extents[0] = std::min<int64_t>(extents[0], 3);
  if (random.chance(4))
    extents = {1030, 7, 4, 1};
  if (random.chance(10))
    extents[random.between(0, 1)] = 0;
  Writer w(random, extents, random.pick<std::string>({"f32", "f32", "f64", "i32"}));
  std::vector<int> loops = {0, 1, 3, 2};
  if (random.chance(40)) {
    int64_t first = random.between(0, 3);
    std::swap(loops[first], loops[random.between(0, 3)]);
  }
  Tensor bias = w.makeNumbers({{1}});
  Tensor a = w.makeNumbers(random.pick<Subscripts>({{{0}, {2}}, {{2}, {0}}, {{0, 3}, {2}}, {{0}, {1}, {2}}}));
  Tensor b =
      w.makeNumbers(random.pick<Subscripts>({{{2}, {1}, {3}}, {{3}, {1}, {2}}, {{3}, {2}, {1}}, {{3}, {2}}}));
  Tensor c = w.makeNumbers(random.pick<Subscripts>({{{0}, {1}}, {{1}, {0}}}));
  std::vector<Tensor> results;
  if (random.chance(20))
    results.push_back(c);
  std::string term = random.chance(20) ? w.chooseByIndex(4, "%x0", "%x1")
                                       : "%t = " + w.spell("mul") + " %x0, %x1 : " + w.element + "\n";
  std::string combiner = w.element != "i32" && random.chance(30) ? "arith.maximumf" : w.spell("add");
  results.push_back(w.addGeneric(loops, {a, b}, c, term + "%r = " + combiner + " %out, %t : " + w.element));
  if (random.chance(70)) {
    Tensor last = addEpilogue(w, results.back(), random.chance(40) ? w.makeNumbers({{1}}) : bias);
    if (random.chance(70))
      results.pop_back();
    results.push_back(last);
  }
  return w.finish(results);
}

/// Elementwise ops and reductions, mostly along the same rows, as in a softmax.
static std::string writeRowChain(Random &random) {
  auto extents =
      random.pick<std::vector<int64_t>>({{1, 16, 260}, {1, 37, 130}, {1, 67, 67}, {1, 64, 64}, {2, 32, 256}});
  if (random.chance(15))
    extents[random.between(1, 2)] = 0;
  Writer w(random, extents, "i32");
  const Subscripts whole = {{0}, {1}, {2}};
  std::vector<Tensor> matrices = {w.makeNumbers(whole)}, all = matrices;
  for (int64_t left = random.between(3, 6); left > 0; --left) {
    Tensor first = random.pick(ArrayRef<Tensor>(matrices)), second = all.back();
    if (extents[1] == extents[2] && random.chance(15))
      first.subscripts = {{0}, {2}, {1}};
    Subscripts target =
        random.pick<Subscripts>({whole, whole, whole, {{0}, {1}}, {{0}, {1}}, {{0}, {1}}, {{0}, {2}}});
    bool readsInit = target != whole || random.chance(30);
    Tensor init = target != whole ? w.makeNumbers(target) : matrices.front();
    std::string body =
        w.chooseByIndex(3, "%x0", "%x1") + "%r = arith.addi %t, " + (readsInit ? "%out" : "%x0") + " : i32";
    all.push_back(w.addGeneric({0, 1, 2}, {first, second}, init, body));
    if (target == whole)
      matrices.push_back(all.back());
  }
  return w.finish({random.pick(ArrayRef<Tensor>(all)), all.back()});
}

} // namespace scheduled

std::string generateScheduledProgram(uint64_t seed) {
  minir::Random random(seed);
  return seed % 4 == 3 ? scheduled::writeRowChain(random) : scheduled::writeContraction(random);
}
