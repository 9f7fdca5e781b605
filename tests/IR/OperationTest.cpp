// Ops, values and blocks: the structure, and the invariants that edits must keep.
#include "Catch.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/IR/IRMapping.h"
#include "minir/IR/Matchers.h"
#include "minir/IR/OperationEquivalence.h"
#include "minir/IR/Verifier.h"
#include "minir/InitAllDialects.h"
#include "minir/Parser/Parser.h"
#include "minir/Support/BitVector.h"
#include "minir/Support/STLExtras.h"

#include <random>
#include <vector>

using namespace minir;

namespace {

struct Parsed {
  explicit Parsed(StringRef text) {
    registerAllDialects(context);
    context.allowUnregisteredDialects();
    module = parseSourceString<ModuleOp>(text, &context);
    REQUIRE(bool(module));
  }

  /// The first op of that name.
  Operation *operator[](StringRef name) {
    Operation *found = nullptr;
    module->walk([&](Operation *op) { found = found || op->getName().getStringRef() != name ? found : op; });
    REQUIRE(found);
    return found;
  }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
};

template <class Range> std::string namesOf(Range &&ops) {
  std::string names;
  for (Operation *op : ops)
    names += op->getName().stripDialect().str();
  return names;
}

constexpr const char *kNested = R"(
  %x:2 = "t.a"() : () -> (i32, f32)
  "t.b"(%x#0) ({
    "t.c"(%x#0, %x#1) : (i32, f32) -> ()
  }, {
  }, {
    "t.d"() [^next] : () -> ()
  ^next:
    "t.e"() : () -> ()
  }) : (i32) -> ()
  "t.f"() {z = 1, y = "text"} : () -> ()
)";

} // namespace

TEST_CASE("a value knows its uses, newest first", "[core]") {
  Parsed ir(kNested);
  Value first = ir["t.a"]->getResult(0), second = ir["t.a"]->getResult(1);
  CHECK(second.getDefiningOp() == ir["t.a"]);
  CHECK(cast<OpResult>(second).getResultNumber() == 1);
  CHECK(first.hasNUses(2));
  CHECK(second.hasOneUse());
  CHECK(!ir["t.a"]->hasOneUse());

  ir["t.f"]->setOperands(first);
  CHECK(namesOf(first.getUsers()).front() == 'f');
  first.replaceAllUsesExcept(second, ir["t.b"]);
  CHECK(namesOf(first.getUsers()) == "b");
  CHECK(second.getNumUses() == 3);
  CHECK(namesOf(ir["t.a"]->getUsers()).size() == 4);
}

TEST_CASE("use lists stay true under random edits of operands", "[core]") {
  Parsed ir(R"(%x:4 = "t.a"() : () -> (i1, i1, i1, i1)  "t.b"(%x#0, %x#1) : (i1, i1) -> ())");
  ResultRange values = ir["t.a"]->getResults();
  Operation *op = ir["t.b"];
  std::vector<Value> model = {values[0], values[1]};
  std::mt19937 random(1);
  for (int step = 0; step < 500; ++step) {
    if (step % 10 == 9) {
      BitVector erased(model.size());
      for (size_t i = model.size(); i-- > 0;) {
        if (random() % 3 == 0) {
          erased.set(i);
          model.erase(model.begin() + int(i));
        }
      }
      op->eraseOperands(erased);
    } else {
      int start = int(random() % (model.size() + 1)),
          length = int(random() % std::min<size_t>(3, model.size() - start + 1));
      std::vector<Value> added(random() % 4, values[random() % 4]);
      op->setOperands(start, length, added);
      model.insert(model.erase(model.begin() + start, model.begin() + start + length), added.begin(),
                   added.end());
    }
    REQUIRE((op->getOperands() == ValueRange(model)));
    for (Value value : values) {
      REQUIRE(value.getNumUses() == unsigned(count(model, value)));
      REQUIRE(
          all_of(value.getUses(), [&](OpOperand &use) { return model[use.getOperandNumber()] == value; }));
    }
  }
}

TEST_CASE("isBeforeInBlock follows random insertions and moves", "[core]") {
  Parsed ir("");
  OpBuilder builder(&ir.context);
  Block *block = ir.module->getBody();
  std::vector<Operation *> model;
  std::mt19937 random(2);
  for (int step = 0; step < 2000; ++step) {
    Operation *op = Operation::create(builder.getUnknownLoc(), {"t.x", &ir.context}, {}, {});
    // Inserting at one place again and again uses up the numbers there.
    size_t place = step % 500 < 300 ? std::min<size_t>(model.size(), 3) : random() % (model.size() + 1);
    block->getOperations().insert(place == model.size() ? block->end() : model[place]->getIterator(), op);
    model.insert(model.begin() + int(place), op);
    for (size_t other :
         {place ? place - 1 : 0, std::min(place + 1, model.size() - 1), random() % model.size()})
      REQUIRE(op->isBeforeInBlock(model[other]) == (place < other));
  }
  model.front()->moveAfter(model.back());
  CHECK(model.back()->isBeforeInBlock(model.front()));
}

TEST_CASE("walks go in post-order or pre-order, skip, stop and erase", "[core]") {
  Parsed ir(kNested);
  std::vector<Operation *> seen;
  ir.module->getBody()->walk([&](Operation *op) { seen.push_back(op); });
  CHECK(namesOf(std::exchange(seen, {})) == "acdebf");

  WalkResult result = ir.module->getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    seen.push_back(op);
    return op == ir["t.d"] ? WalkResult::interrupt() : WalkResult::advance();
  });
  CHECK(result.wasInterrupted());
  CHECK(namesOf(std::exchange(seen, {})) == "abcd");

  ir.module->getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getNumRegions() == 0)
      seen.push_back(op);
    else
      op->erase();
    return WalkResult::skip();
  });
  CHECK(namesOf(seen) == "af");
  CHECK(ir["t.a"]->use_empty());
}

TEST_CASE("an op's blocks are one sequence across its regions", "[core]") {
  Parsed ir(kNested);
  std::vector<Operation *> firsts;
  for (Block &block : ir["t.b"]->getBlocks())
    firsts.push_back(&block.front());
  CHECK(namesOf(firsts) == "cde");
  CHECK(ir["t.b"]->getNumBlocks() == 3);
  CHECK(ir["t.b"]->getBlock(2).getSinglePredecessor() == ir["t.d"]->getBlock());
  CHECK(ir["t.e"]->getParentOfType<ModuleOp>() == *ir.module);
}

TEST_CASE("declared and other attributes look alike by name", "[core]") {
  Parsed ir("%c = arith.constant {z} 1 : i32");
  Operation *op = ir["arith.constant"];
  Builder builder(op);
  op->setAttr("a", builder.getIndexAttr(2));
  op->setAttr("value", builder.getI32IntegerAttr(3));
  std::string names;
  for (NamedAttribute attribute : op->getAttrs())
    names += attribute.getName().str() + " ";
  CHECK(names == "a value z ");
  CHECK(op->getDiscardableAttrs().size() == 2);
  CHECK(matchPattern(op->getResult(0), m_NonZero()));
  CHECK((op->removeAttr("a") == builder.getIndexAttr(2)));
  CHECK(!op->hasAttr("a"));
  CHECK(op->getAttrOfType<IntegerAttr>("value").getInt() == 3);
}

TEST_CASE("a clone refers to its own values and blocks, also where a use comes first", "[core]") {
  Parsed ir(R"(
    func.func @f(%n: i32) -> i32 {
      cf.br ^define
    ^use:
      %sum = arith.addi %later, %n : i32
      return %sum : i32
    ^define:
      %later = arith.muli %n, %n : i32
      cf.br ^use
    })");
  IRMapping mapping;
  OwningOpRef<Operation *> copy = ir["func.func"]->clone(mapping);
  CHECK(succeeded(verify(*copy)));
  CHECK(ir["arith.muli"]->hasOneUse());
  CHECK(mapping.lookup(ir["arith.addi"])->getOperand(0).getDefiningOp() == mapping.lookup(ir["arith.muli"]));
}

TEST_CASE("a mapping holds more values than it scans, and forgets one", "[core]") {
  Parsed ir("");
  Block block;
  IRMapping mapping;
  Builder builder(&ir.context);
  for (int i = 0; i < 300; ++i)
    block.addArgument(builder.getI1Type(), builder.getUnknownLoc());
  mapping.map(block.getArguments().drop_back(), block.getArguments().drop_front());
  mapping.erase(block.getArgument(200));
  for (unsigned i = 0; i < 300; ++i)
    CHECK((mapping.lookupOrDefault(block.getArgument(i)) ==
           block.getArgument(i == 200 || i == 299 ? i : i + 1)));
}

TEST_CASE("equivalence ignores the order of commutative operands, and nothing else", "[core]") {
  Parsed ir(R"(
    func.func @f(%a: i32, %b: i32) {
      %0 = arith.addi %a, %b : i32
      %1 = arith.addi %b, %a : i32
      %2 = arith.addi %a, %b {barrier} : i32
      %3 = arith.subi %a, %b : i32
      %4 = arith.subi %b, %a : i32
      return
    })");
  std::vector<Operation *> ops;
  for (Operation &op : *ir["arith.addi"]->getBlock())
    ops.push_back(&op);
  CHECK(OperationEquivalence::isEquivalentTo(ops[0], ops[1]));
  CHECK(OperationEquivalence::computeHash(ops[0]) == OperationEquivalence::computeHash(ops[1]));
  CHECK(!OperationEquivalence::isEquivalentTo(ops[0], ops[2]));
  CHECK(!OperationEquivalence::isEquivalentTo(ops[3], ops[4]));
}

TEST_CASE("createOrFold gives what the op folds to", "[core]") {
  Parsed ir("func.func @f(%a: i32) { return }");
  OpBuilder builder(ir["func.return"]);
  ir.context.loadDialect<arith::ArithDialect>();
  Location loc = builder.getUnknownLoc();
  Value argument = builder.getBlock()->getArgument(0),
        zero = builder.create<arith::ConstantIntOp>(loc, 0, 32);
  CHECK((builder.createOrFold<arith::AddIOp>(loc, argument, zero) == argument));
  CHECK(builder.getBlock()->getOperations().size() == 2);
  CHECK(bool(builder.createOrFold<arith::MulIOp>(loc, argument, argument).getDefiningOp<arith::MulIOp>()));
}

TEST_CASE("a value that is mapped anew in a large mapping forgets its first image", "[core]") {
  MLIRContext context;
  Block block;
  IRMapping mapping;
  for (int i = 0; i < 40; ++i) {
    Value argument = block.addArgument(IndexType::get(&context), UnknownLoc::get(&context));
    mapping.map(argument, argument);
  }
  Value first = block.getArgument(0);
  mapping.map(first, block.getArgument(1));
  CHECK((mapping.lookup(first) == block.getArgument(1)));
  mapping.erase(first);
  CHECK(!mapping.contains(first));
}

TEST_CASE("a plain op is the same by the short cut as through a state", "[core]") {
  Parsed ir("func.func @f(%a: i32, %b: i32) { return }");
  ir.context.loadDialect<arith::ArithDialect>();
  OpBuilder builder(ir["func.return"]);
  Location loc = builder.getUnknownLoc();
  Value a = builder.getBlock()->getArgument(0), b = builder.getBlock()->getArgument(1);
  auto slt = arith::CmpIPredicate::slt;
  static_assert(detail::takesShortCut<arith::CmpIOp, decltype(slt), Value, Value>());
  static_assert(!detail::takesShortCut<arith::AddIOp, ValueRange>());

  CHECK(OperationEquivalence::isEquivalentTo(builder.create<arith::AddIOp>(loc, a, b),
                                             builder.create<arith::AddIOp>(loc, ValueRange({a, b}))));
  CHECK(OperationEquivalence::isEquivalentTo(builder.create<arith::CmpIOp>(loc, slt, a, b),
                                             builder.create<arith::CmpIOp>(loc, slt, ValueRange({a, b}))));
  CHECK(builder.create<arith::AddIOp>(loc, a, Value())->getNumOperands() == 1);
}

TEST_CASE("the verifier checks an op that differs from the last of its kind in one type", "[core]") {
  Parsed ir(R"(
    func.func @f(%a: i32, %b: i64) {
      %0 = arith.addi %a, %a : i32
      %1 = arith.addi %a, %a : i32
      return
    })");
  ScopedDiagnosticHandler silence(&ir.context, [](Diagnostic &) {});
  Operation *second = ir["arith.addi"]->getNextNode();
  Value a = second->getOperand(0), b = second->getBlock()->getArgument(1);
  second->setOperand(1, b);
  CHECK(failed(verify(*ir.module)));
  second->setOperand(1, a);
  CHECK(succeeded(verify(*ir.module)));
  second->getResult(0).setType(b.getType());
  CHECK(failed(verify(*ir.module)));
}

TEST_CASE("ops stay whole while the pool reuses chunks and pages", "[core]") {
  MLIRContext context;
  context.allowUnregisteredDialects();
  Builder builder(&context);
  std::mt19937 random(1);
  std::vector<std::pair<Operation *, unsigned>> living;
  for (int round = 0; round < 12; ++round) {
    while (living.size() < 2000) {
      unsigned number = random() % 1000;
      SmallVector<Type> types(number % 5, builder.getIntegerType(number + 1));
      living.emplace_back(Operation::create(builder.getUnknownLoc(), {"t.op", &context}, types, {}), number);
    }
    CHECK(all_of(living, [](auto entry) {
      auto hasWidth = [&](Type type) { return type.isInteger(entry.second + 1); };
      return entry.first->getNumResults() == entry.second % 5 &&
             all_of(entry.first->getResultTypes(), hasWidth);
    }));
    if (round % 2)
      std::shuffle(living.begin(), living.end(), random);
    for (size_t numKept = round < 11 ? random() % 1000 : 0; living.size() > numKept; living.pop_back())
      living.back().first->erase();
  }
}
