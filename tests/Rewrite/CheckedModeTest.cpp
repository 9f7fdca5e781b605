// A faulty pattern for each report of checked mode, and correct ones that look alike.
#include "Rewrite/TestOps.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/InitAllDialects.h"
#include "minir/Parser/Parser.h"
#include "minir/Transforms/GreedyPatternRewriteDriver.h"

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __has_feature
#define __has_feature(name) 0
#endif

namespace checked_mode_test {
using namespace test_ops;

const char *const kInput = R"(func.func @f(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  %root = "t.root"(%sum) : (i32) -> i32
  "t.other"() : () -> ()
  return %root : i32
})";

/// Runs `change` once, on t.root, as the pattern 'Faulty' with the given result.
Outcome runOnce(LogicalResult result, Function<void(Operation *, PatternRewriter &)> change) {
  bool hasRun = false;
  return rewrite(kInput, on("Faulty", "t.root", [&](Operation *op, PatternRewriter &rewriter) {
                   if (std::exchange(hasRun, true))
                     return failure();
                   change(op, rewriter);
                   return result;
                 }));
}

void checkBlamed(const Outcome &outcome, const std::string &breach) {
  INFO(outcome);
  CHECK(outcome.failedWith("input:3:11: error: pattern 'Faulty' " + breach));
}

void mark(Operation *op) { op->setAttr("mark", UnitAttr::get(op->getContext())); }

/// What `action` writes to standard error in a process of its own, if that aborts.
std::string getLastWords(function_ref<void()> action) {
  int ends[2];
  REQUIRE(pipe(ends) == 0);
  outs().flush();
  pid_t child = fork();
  if (child == 0) {
    rlimit noCore = {0, 0};
    setrlimit(RLIMIT_CORE, &noCore);
    for (int signal : {SIGABRT, SIGSEGV, SIGILL})
      std::signal(signal, SIG_DFL);
    dup2(ends[1], STDERR_FILENO);
    action();
    _exit(0);
  }
  close(ends[1]);
  std::string words;
  for (char c; read(ends[0], &c, 1) == 1;)
    words += c;
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT ? words : "it did not abort";
}

TEST_CASE("use of an erased op stops the program and says who erased it", "[checked]") {
  Operation *stale = nullptr;
  auto eraser = on("Eraser", "t.other", [&](Operation *op, PatternRewriter &rewriter) {
    rewriter.eraseOp(stale = op);
    return success();
  });
  auto user =
      on("User", "t.root", [&](Operation *, PatternRewriter &) { return success(stale->getNumOperands()); });
  CHECK(getLastWords([&] { rewrite(kInput, eraser, user); }) ==
        "minir: fatal error: use of an op after it was erased by pattern 'Eraser'; it was at "
        "loc(\"input\":4:3); the use is in pattern 'User'\n");
}

TEST_CASE("use of an erased value stops the program", "[checked]") {
  auto useOldResult = [](Operation *op, PatternRewriter &rewriter) {
    Value old = op->getResult(0);
    rewriter.replaceOp(op, op->getOperand(0));
    make(rewriter, rewriter.getUnknownLoc(), "t.user", old);
  };
  CHECK(contains(getLastWords([&] { runOnce(success(), useOldResult); }),
                 "use of a value after it was erased by pattern 'Faulty'; it was at loc(\"input\":3:11)"));
  auto useOldArgument = [](Operation *op, PatternRewriter &rewriter) {
    Value old = op->getBlock()->addArgument(rewriter.getI1Type(), op->getLoc());
    op->getBlock()->eraseArgument(2);
    (void)old.getType();
  };
  CHECK(contains(getLastWords([&] { runOnce(success(), useOldArgument); }),
                 "use of a value after it was erased"));
}

TEST_CASE("erasing an op that has uses stops the program", "[checked]") {
  auto eraseRoot = [](Operation *op, PatternRewriter &rewriter) { rewriter.eraseOp(op); };
  CHECK(contains(getLastWords([&] { runOnce(success(), eraseRoot); }), "still used by 'func.return'"));
}

TEST_CASE("failure after a change is reported", "[checked]") {
  Outcome created =
      runOnce(failure(), [](auto *op, auto &rewriter) { make(rewriter, op->getLoc(), "t.new"); });
  checkBlamed(created, "failed after changing the IR");
  CHECK(contains(created.diagnostics, "note: the op is 't.new'"));
  checkBlamed(
      runOnce(failure(), [](auto *op, auto &rewriter) { rewriter.modifyOpInPlace(op, [&] { mark(op); }); }),
      "failed after changing the IR");
  checkBlamed(runOnce(failure(), [](auto *op, auto &rewriter) { rewriter.eraseOp(op->getNextNode()); }),
              "failed after changing the IR");
}

TEST_CASE("a cancelled modification does not hide an earlier one", "[checked]") {
  auto modifyThenCancel = [](Operation *op, PatternRewriter &rewriter) {
    rewriter.modifyOpInPlace(op, [&] { mark(op); });
    rewriter.startOpModification(op);
    rewriter.cancelOpModification(op);
  };
  checkBlamed(runOnce(failure(), modifyThenCancel), "failed after changing the IR");
}

TEST_CASE("success without a change is reported", "[checked]") {
  checkBlamed(runOnce(success(), [](auto *, auto &) {}), "succeeded without changing the IR");
  checkBlamed(runOnce(success(), [](auto *op, auto &rewriter) { rewriter.modifyOpInPlace(op, [] {}); }),
              "succeeded without changing the IR");
}

TEST_CASE("each way to bypass the rewriter is reported", "[checked]") {
  auto check = [](const std::string &breach, void (*change)(Operation *)) {
    checkBlamed(runOnce(success(), [&](Operation *op, auto &) { change(op); }), breach);
  };
  const std::string kEdit = "changed an op outside modifyOpInPlace";
  check(kEdit, mark);
  check(kEdit, [](Operation *op) { op->setOperand(0, op->getBlock()->getArgument(0)); });
  check(kEdit, [](Operation *op) { op->eraseOperand(0); });
  check(kEdit, [](Operation *op) { op->getResult(0).replaceAllUsesWith(op->getOperand(0)); });
  check(kEdit, [](Operation *op) { op->getResult(0).setType(IndexType::get(op->getContext())); });
  check(kEdit, [](Operation *op) { op->getBlock()->addArgument(op->getResult(0).getType(), op->getLoc()); });
  check("erased an op without the rewriter", [](Operation *op) { op->getNextNode()->erase(); });
  check("moved an op without the rewriter", [](Operation *op) { op->getNextNode()->moveBefore(op); });
  check("inserted an op without the rewriter", [](Operation *op) {
    OpBuilder builder(op);
    make(builder, op->getLoc(), "t.new");
  });
}

TEST_CASE("taking an op out of its block is reported", "[checked]") {
  Outcome outcome = transform(kInput, [](ModuleOp module) {
    Operation *removed = nullptr;
    RewritePatternSet patterns(module.getContext());
    on("Faulty", "t.root", [&](Operation *op, auto &) {
      removed = op->getNextNode();
      removed->remove();
      return success();
    })(patterns);
    (void)applyPatternsGreedily(module, std::move(patterns));
    removed->destroy();
  });
  checkBlamed(outcome, "took an op out of its block without the rewriter");
}

TEST_CASE("an op that the driver has queued may not be erased in secret", "[checked]") {
  checkBlamed(
      runOnce(failure(), [](auto *op, auto &rewriter) { make(rewriter, op->getLoc(), "t.new")->erase(); }),
      "erased an op without the rewriter");
}

TEST_CASE("an unfinished modification is reported", "[checked]") {
  const std::string kUnfinished = "started to modify an op and never finished";
  checkBlamed(runOnce(success(),
                      [](auto *op, auto &rewriter) {
                        rewriter.startOpModification(op);
                        mark(op);
                      }),
              kUnfinished);
  checkBlamed(runOnce(failure(), [](auto *op, auto &rewriter) { rewriter.startOpModification(op); }),
              kUnfinished);
}

TEST_CASE("a fold may not change a type, nor change its op and fail", "[checked]") {
  const char *changed = "input:2:7: error: the fold of 'faulty.fold' changed a type from i64 to i32";
  CHECK(rewrite<FaultyDialect>(badFold("operand")).failedWith(changed));
  CHECK(rewrite<FaultyDialect>(badFold("retype")).failedWith(changed));
  CHECK(rewrite<FaultyDialect>(badFold("silent")).failedWith("failed after changing the IR"));
}

TEST_CASE("IR left invalid is reported at once", "[checked]") {
  auto check = [](const char *cause, void (*change)(Operation *, PatternRewriter &)) {
    Outcome outcome = runOnce(success(), change);
    checkBlamed(outcome, "left the IR invalid");
    CHECK(contains(outcome.diagnostics, cause));
  };
  check("'arith.addi' op", [](Operation *op, PatternRewriter &rewriter) {
    make(rewriter, op->getLoc(), "arith.addi", op->getOperand(0), op->getResultTypes());
  });
  check("does not dominate", [](Operation *op, PatternRewriter &rewriter) {
    make(rewriter, op->getLoc(), "t.early", op->getResult(0));
  });
  check("does not dominate",
        [](Operation *op, PatternRewriter &rewriter) { rewriter.moveOpAfter(op->getPrevNode(), op); });
  check("return", [](Operation *op, PatternRewriter &rewriter) {
    rewriter.modifyOpInPlace(op, [&] { op->getResult(0).setType(rewriter.getIndexType()); });
  });
  check("no terminator", [](Operation *op, PatternRewriter &rewriter) {
    rewriter.eraseOp(op->getBlock()->getTerminator());
    rewriter.eraseOp(op->getNextNode());
    rewriter.eraseOp(op);
  });
}

TEST_CASE("a slip in a pattern stops the program with a message", "[checked]") {
  auto check = [](const char *message, void (*slip)(Operation *, PatternRewriter &)) {
    std::string words = getLastWords([&] { runOnce(success(), slip); });
    INFO(words);
    CHECK(contains(words, message));
  };
  check("pattern 'Faulty' replaces a result that has uses with a null value",
        [](Operation *op, PatternRewriter &rewriter) { rewriter.replaceOp(op, Value()); });
  check("moving 'func.func' into its own body",
        [](Operation *op, PatternRewriter &) { op->getParentOp()->moveBefore(op); });
  check("inlining a block into itself",
        [](Operation *op, PatternRewriter &rewriter) { rewriter.inlineBlockBefore(op->getBlock(), op); });
  check("called on a null type", [](Operation *, PatternRewriter &) { outs() << Type().isF32(); });
  check("called on a null type", [](Operation *, PatternRewriter &) { outs() << IntegerAttr().getInt(); });
  check("cannot build 'arith.extsi' without the type of its result",
        [](Operation *op, PatternRewriter &rewriter) {
          op->getContext()->loadDialect<arith::ArithDialect>();
          rewriter.create<arith::ExtSIOp>(op->getLoc(), op->getResult(0));
        });
  check("a region without blocks", [](Operation *, PatternRewriter &) { Region().front(); });
  check("still in a block", [](Operation *op, PatternRewriter &) { op->getNextNode()->destroy(); });
  check("insertion point has moved", [](Operation *op, PatternRewriter &rewriter) {
    op->remove();
    make(rewriter, op->getLoc(), "t.new");
  });
#if !defined(__SANITIZE_ADDRESS__) &&                                                                        \
    !__has_feature(address_sanitizer) // A sanitizer has its own words for these.
  const char *crash = "invalid memory access in pattern 'Faulty'";
  check(crash, [](Operation *, PatternRewriter &) { outs() << Value().getType(); });
  check(crash, [](Operation *op, PatternRewriter &) {
    outs() << op->getBlock()->getArgument(0).getDefiningOp()->getNumOperands();
  });
  check(crash, [](Operation *op, PatternRewriter &) {
    for (Operation &each : *op->getBlock())
      if (nameOf(&each) == "t.other")
        each.erase();
  });
#endif
}

OwningOpRef<ModuleOp> parseChecked(MLIRContext &context) {
  registerAllDialects(context);
  context.allowUnregisteredDialects();
  context.setChecks(MLIRContext::Checks::All);
  return parseSourceString<ModuleOp>(kInput, &context);
}

TEST_CASE("IR that outlives its context is reported when it is used", "[checked]") {
  auto leak = [] {
    MLIRContext context;
    ModuleOp module = parseChecked(context).release();
    return std::pair(module, module.getBody()->front().getRegion(0).getArgument(0));
  };
  CHECK(contains(getLastWords([&] { leak().first.erase(); }), "an op after its context was destroyed"));
  CHECK(contains(getLastWords([&] { leak().second.getType(); }), "a value after its context was destroyed"));
}

TEST_CASE("an exception from a pattern leaves the context usable", "[checked]") {
  MLIRContext context;
  OwningOpRef<ModuleOp> module = parseChecked(context);
  RewritePatternSet patterns(&context);
  on("Throws", "t.root", [](Operation *op, PatternRewriter &rewriter) -> LogicalResult {
    rewriter.startOpModification(make(rewriter, op->getLoc(), "t.new"));
    throw std::runtime_error("stop");
  })(patterns);
  CHECK_THROWS(applyPatternsGreedily(*module, std::move(patterns)));
  RewritePatternSet others(&context);
  on("Renames", "t.root", renameTo("t.done"))(others);
  LogicalResult again = applyPatternsGreedily(*module, std::move(others));
  CHECK(succeeded(again));
  CHECK(module->walk([](Operation *op) { return WalkResult(success(nameOf(op) != "t.done")); })
            .wasInterrupted());
}

TEST_CASE("checked mode accepts what the contract allows", "[checked]") {
  CHECK(runOnce(success(), [](auto *op, auto &rewriter) {
          mark(make(rewriter, op->getLoc(), "t.new"));
        }).succeeded);
  CHECK(runOnce(failure(), [](auto *op, auto &rewriter) {
          rewriter.eraseOp(make(rewriter, op->getLoc(), "t.new"));
        }) == ir(kInput));
  CHECK(runOnce(failure(), [](auto *op, auto &) { op->clone()->destroy(); }) == ir(kInput));
  auto tryAndCancel = [](Operation *op, PatternRewriter &rewriter) {
    rewriter.startOpModification(op);
    mark(op);
    op->removeAttr("mark");
    rewriter.cancelOpModification(op);
  };
  CHECK(runOnce(failure(), tryAndCancel) == ir(kInput));
}

} // namespace checked_mode_test
