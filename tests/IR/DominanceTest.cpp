// Dominance, held to its definition on random graphs; and symbol tables.
#include "minir/IR/Dominance.h"
#include "Catch.h"
#include "minir/IR/SymbolTable.h"
#include "minir/Testing.h"

#include <random>
#include <set>
#include <vector>

using namespace minir;

/// Whether some path from `from` reaches `to` without passing through `avoided`.
static bool reaches(Block *from, Block *to, Block *avoided, std::set<Block *> &seen) {
  if (from == avoided || !seen.insert(from).second)
    return false;
  bool found = from == to;
  for (Block *next : from->getSuccessors())
    found = found || reaches(next, to, avoided, seen);
  return found;
}

TEST_CASE("a block dominates those that cannot be reached around it", "[core]") {
  constexpr unsigned kNumBlocks = 9;
  std::mt19937 random(3);
  for (int round = 0; round < 40; ++round) {
    std::string text = "func.func @f() {\n";
    auto pick = [&] { return "^b" + std::to_string(1 + random() % (kNumBlocks - 1)); };
    for (unsigned i = 0; i < kNumBlocks; ++i)
      text += (i ? "^b" + std::to_string(i) + ":" : "") + " \"t.br\"() [" + pick() +
              (random() % 3 ? ", " + pick() : "") + "] : () -> ()\n";
    INFO(text);
    testing::Outcome outcome = testing::transform(text + "}", [](ModuleOp module) {
      Region &region = module.getBody()->front().getRegion(0);
      DominanceInfo dominance;
      for (Block &a : region) {
        for (Block &b : region) {
          std::set<Block *> seen;
          REQUIRE(dominance.dominates(&a, &b) == !reaches(&region.front(), &b, &a, seen));
        }
      }
    });
    CHECK(outcome.succeeded);
  }
}

TEST_CASE("a block post-dominates those that reach no exit around it", "[core]") {
  constexpr unsigned kNumBlocks = 9;
  std::mt19937 random(4);
  for (int round = 0; round < 40; ++round) {
    // Each block is an exit or leads to a later one, so no loop is endless.
    std::string text = "func.func @f() {\n";
    auto pickAfter = [&](unsigned i) {
      return "^b" + std::to_string(i + 1 + random() % (kNumBlocks - i - 1));
    };
    for (unsigned i = 0; i < kNumBlocks; ++i) {
      text += i ? "^b" + std::to_string(i) + ":" : "";
      if (i + 1 == kNumBlocks || random() % 8 == 0) {
        text += " return\n";
        continue;
      }
      text += " \"t.br\"() [" + pickAfter(i);
      text += (random() % 2 ? ", " + pickAfter(0) : "") + "] : () -> ()\n";
    }
    INFO(text);
    testing::Outcome outcome = testing::transform(text + "}", [](ModuleOp module) {
      Region &region = module.getBody()->front().getRegion(0);
      PostDominanceInfo dominance;
      for (Block &a : region) {
        for (Block &b : region) {
          bool escapes = false;
          for (Block &exit : region) {
            std::set<Block *> seen;
            escapes |= exit.hasNoSuccessors() && reaches(&b, &exit, &a, seen);
          }
          REQUIRE(dominance.postDominates(&a, &b) == !escapes);
        }
      }
    });
    CHECK(outcome.succeeded);
  }
}

TEST_CASE("a symbol table finds nested symbols and their uses, and renames on a clash", "[core]") {
  testing::Outcome outcome = testing::transform(
      R"(
    module @inner { func.func private @f() }
    func.func private @f()
    func.func private @unused()
    func.func @main() attributes {other = [@inner::@f]} { call @f() : () -> ()  return })",
      [](ModuleOp module) {
        SymbolTable table(module);
        Operation *f = table.lookup("f"), *main = table.lookup("main");
        auto nested = cast<SymbolRefAttr>(main->getAttrOfType<ArrayAttr>("other")[0]);
        CHECK(SymbolTable::lookupNearestSymbolFrom(main, nested)->getParentOp() == table.lookup("inner"));
        CHECK(SymbolTable::getSymbolUses(f, module).value_or(SymbolTable::UseRange()).size() == 1);
        CHECK(SymbolTable::symbolKnownUseEmpty(table.lookup("unused"), module));
        CHECK(table.insert(f->clone()).str() == "f_0");
        table.erase(table.lookup("unused"));
      });
  CHECK(contains(outcome.text, "func.func private @f_0()"));
  CHECK(!contains(outcome.text, "unused"));
}
