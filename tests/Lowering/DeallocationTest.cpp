// --buffer-deallocation-pipeline. The interpreter is the judge: it stops at a use after a free and at a
// second free, and counting shows a leak.
#include "minir/Interpreter/Arguments.h"
#include "LLVM/Routes.h"

#include <fmt/format.h>

namespace {

/// Writes a function that passes buffers through loops, conditions, branches, views and calls, and frees
/// none.
class BufferShuffle {
public:
  explicit BufferShuffle(uint64_t seed) : random(seed) {}

  std::string write() {
    std::vector<std::string> live = {"%given"};
    writeOps(live, 0);
    std::string first = pick(live), second = pick(live), third = pick(live), condition = pickCondition();
    text += fmt::format("cf.cond_br {}, ^next({} : !m), ^next({} : !m)\n^next(%passed: !m):\n", condition,
                        first, second);
    live = {"%passed", third};
    writeOps(live, 1);
    return R"(!m = memref<1xi32>
      func.func private @same(%m: !m) -> !m { return %m : !m }
      func.func private @shuffle(%given: !m, %round: index) -> !m {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %one = arith.constant 1 : i32
        )" +
           text + "return " + pick(live) + R"( : !m }
      func.func @main() -> i32 {
        %zero = arith.constant 0 : i32
        %c0 = arith.constant 0 : index
        %m = memref.alloc() : !m
        memref.store %zero, %m[%c0] : !m
        affine.for %round = 0 to 16 {
          %result = func.call @shuffle(%m, %round) : (!m, index) -> !m
          %x = memref.load %result[%c0] : !m
          vector.print %x : i32
        }
        return %zero : i32
      })";
  }

private:
  std::string makeName() { return fmt::format("%v{}", ++count); }
  std::string pick(const std::vector<std::string> &live) { return live[random.next() % live.size()]; }
  std::string add(const std::string &op) {
    std::string name = makeName();
    text += name + " = " + op + "\n";
    return name;
  }
  std::string pickCondition() {
    std::string bit = add(fmt::format("arith.constant {} : index", 1 << random.next() % 4));
    return add(fmt::format("arith.cmpi eq, {}, %c0 : index",
                           add(fmt::format("arith.andi %round, {} : index", bit))));
  }
  void writeRegion(std::vector<std::string> live, int depth) {
    writeOps(live, depth + 1);
    std::string first = pick(live), second = pick(live);
    text += fmt::format("scf.yield {}, {} : !m, !m }}", first, second);
  }

  void writeOps(std::vector<std::string> &live, int depth) {
    for (int i = 0; i < 3; ++i) {
      std::string a = pick(live), b = pick(live), condition = pickCondition();
      uint64_t kind = random.next() % (depth < 2 ? 7 : 5);
      if (kind <= 1) {
        std::string old = add(fmt::format("memref.load {}[%c0] : !m", a));
        std::string next = add(fmt::format("arith.addi {}, %one : i32", old));
        live.push_back(add("memref.alloc() : !m"));
        text += fmt::format("memref.store {}, {}[%c0] : !m\n", next, live.back());
      } else if (kind == 2) {
        live.push_back(add(fmt::format("arith.select {}, {}, {} : !m", condition, a, b)));
      } else if (kind == 3) {
        live.push_back(add(fmt::format("memref.subview {}[0] [1] [1] : !m to !m", a)));
      } else if (kind == 4) {
        live.push_back(add(fmt::format("func.call @same({}) : (!m) -> !m", a)));
      } else {
        std::string name = makeName(), x = makeName(), y = makeName();
        if (kind == 5) {
          text += fmt::format("{}:2 = scf.if {} -> (!m, !m) {{\n", name, condition);
          writeRegion(live, depth);
          text += " else {\n";
          writeRegion(live, depth);
        } else {
          std::string end = add("arith.remui %round, %c3 : index");
          text += fmt::format(
              "{}:2 = scf.for {} = %c0 to {} step %c1 iter_args({} = {}, {} = {}) -> (!m, !m) {{\n", name,
              makeName(), end, x, a, y, b);
          writeRegion({x, y, pick(live)}, depth);
        }
        text += "\n";
        live.insert(live.end(), {name + "#0", name + "#1"});
      }
    }
  }

  minir::Random random;
  std::string text;
  unsigned count = 0;
};

/// Runs a program, and gives what it prints and how many more buffers it allocates than it frees.
std::pair<std::string, int> runCountingBuffers(const std::string &program) {
  std::string marked;
  for (minir::StringRef rest = program; !rest.empty(); rest = rest.split('\n').second) {
    minir::StringRef line = rest.split('\n').first;
    marked += line.str() + "\n";
    if (line.contains("memref.alloc(") || line.contains("memref.dealloc "))
      marked += line.contains("dealloc") ? "vector.print str \"<\"\n" : "vector.print str \">\"\n";
  }
  std::string printed = runProgram(marked);
  int numAllocated = std::erase(printed, '>'), numFreed = std::erase(printed, '<');
  return {printed, numAllocated - numFreed};
}

} // namespace

TEST_CASE("each buffer of a random program is freed once, after its last use", "[deallocation]") {
  for (uint64_t seed = 0; seed < 30; ++seed) {
    std::string program = BufferShuffle(seed).write();
    auto [expected, numLeaked] = runCountingBuffers(program);
    INFO(program << expected);
    REQUIRE((!expected.starts_with("failed") && numLeaked > 0));
    std::string freed = transformProgram(program, {"--buffer-deallocation-pipeline"});
    CHECK(runCountingBuffers(freed) == std::pair(expected, 0));
    CHECK(runCountingBuffers(transformProgram(freed, {"--buffer-deallocation-pipeline"})) ==
          std::pair(expected, 0));
  }
}

TEST_CASE("a buffer that is stored in memory cannot be freed", "[deallocation]") {
  CHECK_HAS(transformProgram(R"(func.func @f(%box: memref<memref<f32>>) {
      %m = memref.alloc() : memref<f32>
      memref.store %m, %box[] : memref<memref<f32>>
      return })",
                             {"--buffer-deallocation-pipeline"}),
            "lets a buffer escape");
}
