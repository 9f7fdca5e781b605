// Writes the text of one function, statement by statement. Every cycle burns fuel, so each program ends.
#include "random/FrontEndPrograms.h"

#include <fmt/format.h>
#include <random>

const std::vector<std::string> kScalarPipelines = {
    "mem2reg",
    "int-range-optimizations",
    "control-flow-sink",
    "mem2reg,int-range-optimizations",
    "mem2reg,sccp,control-flow-sink",
    "convert-scf-to-cf,mem2reg{region-simplify},int-range-optimizations,canonicalize",
};

namespace {

class FrontEndWriter {
public:
  FrontEndWriter(uint64_t seed, bool hasLoops) : random(seed), hasLoops(hasLoops) {}

  std::string write() {
    line("%fuel = memref.alloca() : memref<i32>");
    store(constant(30), "%fuel");
    for (const char *argument : {"%a", "%b"})
      declare(argument);
    for (int i = pick(3); i >= 0; --i)
      declare(expression(1));
    statements(3, 3 + pick(4));
    leave();
    auto input = [&] { return pick(2) ? pick(20) - 5 : int32_t(random()); };
    int first = input(), second = input();
    return fmt::format("// INPUT: {} : i32\n// INPUT: {} : i32\n", first, second) + R"(
func.func private @bump(%m: memref<i32>) {
  %0 = memref.load %m[] : memref<i32>
  %c = arith.constant 3 : i32
  %1 = arith.addi %0, %c : i32
  memref.store %1, %m[] : memref<i32>
  return
}
func.func @main(%a: i32, %b: i32) -> i32 {
)" + text + "}\n";
  }

private:
  using Name = std::string;
  int pick(size_t count) { return int(random() % count); }
  template <class T> T pickFrom(const std::vector<T> &all) { return all[pick(all.size())]; }
  void line(const std::string &op) { text += "  " + op + "\n"; }
  Name newValue() { return "%v" + std::to_string(++numNames); }
  Name newBlock() { return "^b" + std::to_string(++numNames); }
  void enter(const Name &block) { text += block + ":\n"; }
  Name define(const std::string &op) {
    Name name = newValue();
    line(name + " = " + op);
    return name;
  }
  Name constant(int value) { return define(fmt::format("arith.constant {} : i32", value)); }
  Name binary(const std::string &op, const Name &a, const Name &b) {
    return define(fmt::format("arith.{} {}, {} : i32", op, a, b));
  }
  Name load(const Name &cell) { return define("memref.load " + cell + "[] : memref<i32>"); }
  void store(const Name &value, const Name &cell) {
    line("memref.store " + value + ", " + cell + "[] : memref<i32>");
  }
  void branch(const Name &condition, const Name &yes, const Name &no) {
    line(fmt::format("cf.cond_br {}, {}, {}", condition, yes, no));
  }
  void declare(const Name &initial) {
    variables.push_back(define("memref.alloca() : memref<i32>"));
    store(initial, variables.back());
  }

  Name someConstant() {
    return constant(pick(8) ? pick(24) - 4 : pickFrom<int>({255, -128, 1000, INT32_MAX, INT32_MIN}));
  }

  Name expression(int depth) {
    if (depth == 0)
      return pick(3) ? load(pickFrom(variables)) : someConstant();
    Name a = expression(pick(depth));
    switch (pick(10)) {
    case 0:
    case 1:
      return binary("andi", a, constant(pickFrom<int>({1, 3, 7, 12, 15, 255})));
    case 2: { // A divisor is never 0 or -1.
      Name size = pick(2) ? constant(pick(9)) : binary("andi", expression(0), constant(7));
      Name divisor = pick(4) ? binary("addi", size, constant(1)) : binary("subi", constant(-2), size);
      return binary(pickFrom<Name>({"divsi", "divui", "remsi", "remui", "remui", "floordivsi", "ceildivsi"}),
                    a, divisor);
    }
    case 3: {
      Name amount = binary("andi", expression(0), constant(pick(2) ? 3 : 31));
      return binary(pickFrom<Name>({"shli", "shrsi", "shrui"}), a, amount);
    }
    case 4: {
      Name narrow = pickFrom<Name>({"i1", "i8", "i16"}),
           cut = define("arith.trunci " + a + " : i32 to " + narrow);
      return define(fmt::format("arith.{} {} : {} to i32", pick(2) ? "extsi" : "extui", cut, narrow));
    }
    case 5: {
      Name b = expression(depth - 1), choice = condition(depth - 1);
      return pick(2) ? define(fmt::format("arith.select {}, {}, {} : i32", choice, a, b))
                     : chooseInRegions(choice, a, b);
    }
    default: {
      Name b = expression(pick(depth));
      return binary(
          pickFrom<Name>({"addi", "addi", "subi", "muli", "ori", "xori", "minsi", "maxsi", "minui", "maxui"}),
          a, b);
    }
    }
  }

  /// Each arm uses a value that is computed before, and may read a variable.
  Name chooseInRegions(const Name &choice, const Name &a, const Name &b) {
    Name result = newValue();
    line(result + " = scf.if " + choice + " -> i32 {");
    line("scf.yield " + (pick(6) ? a : binary("addi", a, expression(0))) + " : i32");
    line("} else {");
    line("scf.yield " + (hasLoops && pick(3) == 0 ? sumInLoop(b) : b) + " : i32");
    line("}");
    return result;
  }

  Name sumInLoop(const Name &initial) {
    Name lower = constant(pick(5) - 2), upper = binary("andi", initial, constant(7)),
         step = constant(1 + pick(3));
    Name result = newValue(), counter = newValue(), sum = newValue();
    line(fmt::format("{} = scf.for {} = {} to {} step {} iter_args({} = {}) -> i32 : i32 {{", result, counter,
                     lower, upper, step, sum, initial));
    Name isSmall = define(fmt::format("arith.cmpi slt, {}, {} : i32", counter, constant(pick(9))));
    Name term = define(fmt::format("arith.select {}, {}, {} : i32", isSmall, counter, initial));
    line("scf.yield " + binary("addi", sum, term) + " : i32");
    line("}");
    return result;
  }

  Name condition(int depth) {
    Name a = expression(depth), b = pick(3) ? someConstant() : expression(depth);
    Name predicate = pickFrom<Name>({"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"});
    return define(fmt::format("arith.cmpi {}, {}, {} : i32", predicate, a, b));
  }

  Name burnFuel() {
    Name fuel = load("%fuel"), left = binary("subi", fuel, constant(1));
    store(left, "%fuel");
    return define(fmt::format("arith.cmpi sgt, {}, {} : i32", left, constant(0)));
  }

  void leave() {
    Name hash = constant(7);
    for (const Name &variable : variables) {
      if (pick(4) == 0)
        continue;
      Name scaled = binary("muli", hash, constant(31));
      hash = binary("addi", scaled, load(variable));
    }
    line("return " + hash + " : i32");
  }

  void statements(int depth, int count) {
    size_t numOuter = variables.size();
    for (int i = 0; i < count; ++i)
      statement(depth);
    variables.resize(numOuter);
  }

  void statement(int depth) {
    int kind = pick(depth == 0 ? 10 : 18);
    if (kind < 6) {
      Name value = expression(2);
      store(value, pickFrom(variables));
    } else if (kind < 8) {
      declare(expression(2));
    } else if (kind == 8 && pick(2)) {
      takeAddress();
    } else if (kind < 10) {
      jump();
    } else if (kind < 14 || !hasLoops) {
      choose(depth);
    } else {
      loop(depth, /*hasSecondEntry=*/kind == 17);
    }
  }

  /// The variable escapes to a call, or into a pointer.
  void takeAddress() {
    Name variable = pickFrom(variables);
    if (pick(2))
      return line("func.call @bump(" + variable + ") : (memref<i32>) -> ()");
    Name other = pickFrom(variables), choice = condition(1), value = expression(1);
    store(value, define(fmt::format("arith.select {}, {}, {} : memref<i32>", choice, variable, other)));
  }

  /// A `break`, a `continue` or a `return`, mostly under a condition. Without one, dead code follows.
  void jump() {
    Name away = newBlock(), next = newBlock();
    if (pick(8))
      branch(condition(1), away, next);
    else
      line("cf.br " + away);
    enter(away);
    if (targets.empty() || pick(4) == 0)
      leave();
    else
      line("cf.br " + pickFrom(targets));
    enter(next);
  }

  void choose(int depth) {
    Name then = newBlock(), otherwise = newBlock(), join = newBlock();
    if (pick(5))
      branch(condition(2), then, pick(2) ? otherwise : join);
    else
      line(fmt::format("cf.switch {} : i32, [default: {}, 0: {}, 1: {}, 2: {}]", expression(1), join, then,
                       otherwise, then));
    for (const Name &arm : {then, otherwise}) {
      enter(arm);
      statements(depth - 1, 1 + pick(2));
      line("cf.br " + join);
    }
    enter(join);
  }

  void loop(int depth, bool hasSecondEntry) {
    Name header = newBlock(), test = newBlock(), body = newBlock(), exit = newBlock();
    if (hasSecondEntry)
      branch(condition(1), header, body);
    else
      line("cf.br " + header);
    enter(header);
    branch(burnFuel(), test, exit);
    enter(test);
    statements(0, pick(2));
    branch(condition(1), body, exit);
    enter(body);
    targets.insert(targets.end(), {header, exit});
    statements(depth - 1, 1 + pick(3));
    targets.resize(targets.size() - 2);
    line("cf.br " + header);
    enter(exit);
  }

  std::mt19937_64 random;
  bool hasLoops;
  std::string text;
  int numNames = 0;
  std::vector<Name> variables; ///< Those in scope.
  std::vector<Name> targets;   ///< Of a jump: the header and the exit of each loop around.
};

} // namespace

std::string generateFrontEndProgram(uint64_t seed) { return FrontEndWriter(seed, /*hasLoops=*/true).write(); }
std::string generateFrontEndProgramWithoutLoops(uint64_t seed) {
  return FrontEndWriter(seed, /*hasLoops=*/false).write();
}
