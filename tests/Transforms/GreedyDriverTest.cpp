// The greedy driver's contract: what it visits, in which order, and what it tells its listener.
#include "Rewrite/TestOps.h"

namespace greedy_driver_test {
using namespace test_ops;

const char *const kNested = R"(
  "t.1"() : () -> ()
  "t.2"() ({ "t.3"() : () -> ()  "t.4"() : () -> () }) : () -> ()
  "t.5"() : () -> ())";
const char *const kA = R"("t.a"() : () -> ())", *const kB = R"("t.b"() : () -> ())",
                  *const kC = R"("t.c"() : () -> ())";

/// Adds the name of each op that is visited, without its dialect, to `log`.
auto logVisits(std::string &log) {
  return onAny(
      "Log",
      [&log](Operation *op, auto &) {
        log += op->getName().stripDialect().str() + " ";
        return failure();
      },
      9);
}

GreedyRewriteConfig topDown() { return GreedyRewriteConfig().setUseTopDownTraversal(); }

template <class... Populate> FrozenRewritePatternSet freeze(ModuleOp module, Populate... populate) {
  RewritePatternSet patterns(module.getContext());
  (populate(patterns), ...);
  return {std::move(patterns)};
}

TEST_CASE("the first visits are in pre-order, or bottom-up", "[greedy]") {
  std::string down, up;
  rewrite(kNested, logVisits(down), topDown());
  rewrite(kNested, logVisits(up));
  CHECK(down == "1 2 3 4 5 ");
  CHECK(up == "5 4 2 3 1 ");
}

TEST_CASE("what a rewrite touches is visited next, the outermost first", "[greedy]") {
  std::string log;
  rewrite(kNested, logVisits(log), on("Rename", "t.3", renameTo("t.new")), topDown());
  CHECK(log == "1 2 3 2 new 4 5 "
               "1 2 new 4 5 ");
}

TEST_CASE("a replacement queues users, and definitions left with at most one other user", "[greedy]") {
  std::string log;
  auto forward = [](Operation *op, PatternRewriter &rewriter) {
    rewriter.replaceOp(op, op->getOperand(0));
    return success();
  };
  rewrite(R"(
    %shared = "t.shared"() : () -> i32
    %lone = "t.lone"() : () -> i32
    "t.other"(%shared) : (i32) -> ()
    %root = "t.root"(%shared, %lone) : (i32, i32) -> i32
    "t.user"(%root) : (i32) -> ())",
          logVisits(log), on("Forward", "t.root", forward), topDown().setMaxIterations(1));
  CHECK(log == "shared lone other root lone user ");
}

TEST_CASE("higher benefit wins, then earlier addition, and any-op patterns lose ties", "[greedy]") {
  std::string log;
  auto say = [&](const char *word) {
    return [&log, word](auto *, auto &) {
      log += word;
      return failure();
    };
  };
  rewrite(kA, onAny("", say("any ")), on("", "t.a", say("first ")), on("", "t.a", say("second ")),
          on("", "t.a", say("best "), 3), onAny("", say("good "), 2), on("", "t.b", say("never ")));
  CHECK(log == "best good first second any ");
}

template <char To> struct Rename : On {
  Rename(MLIRContext *context) : On(context, "", "t.a", renameTo(To == 'b' ? "t.b" : "t.c")) {}
};
struct ToB : Rename<'b'> {
  using Rename::Rename;
};
struct ToC : Rename<'c'> {
  using Rename::Rename;
};

TEST_CASE("patterns are filtered by class, name or label", "[greedy]") {
  CHECK(rewrite<ToB, ToC>(kA) == ir(kB));
  CHECK(rewrite<ToB, ToC>(kA, [](RewritePatternSet &set) { set.disablePattern<ToB>(); }) == ir(kC));
  auto filter = [](SmallVector<std::string> disabled, SmallVector<std::string> enabled) {
    return transform(kA, [&](ModuleOp module) {
      RewritePatternSet patterns(module.getContext());
      patterns.addWithLabel<ToB>({"label"}, module.getContext()).add<ToC>(module.getContext());
      return applyPatternsGreedily(module, FrozenRewritePatternSet(std::move(patterns), disabled, enabled));
    });
  };
  CHECK(filter({"ToB"}, {}) == ir(kC));
  CHECK(filter({"greedy_driver_test::ToB"}, {}) == ir(kC));
  CHECK(filter({"label"}, {}) == ir(kC));
  CHECK(filter({}, {"ToC"}) == ir(kC));
  CHECK(filter({"ToC"}, {"ToC"}) == ir(kA));
}

TEST_CASE("a visit erases a dead op, else folds, else tries patterns", "[greedy]") {
  const char *text = R"(func.func @f(%x: i32) -> i32 {
    %dead = arith.muli %x, %x : i32
    %same = arith.andi %x, %x : i32
    return %same : i32
  })";
  std::string log;
  auto run = [&](ModuleOp module) {
    RewritePatternSet patterns(module.getContext());
    logVisits(log)(patterns);
    return applyPatternsGreedily(module, std::move(patterns));
  };
  CHECK(transform(text, run) == ir("func.func @f(%x: i32) -> i32 { return %x : i32 }"));
  CHECK_FALSE(contains(log, "muli"));
  CHECK_FALSE(contains(log, "andi"));
  CHECK(
      contains(rewrite(text, logVisits(log), GreedyRewriteConfig().enableFolding(false)).text, "arith.andi"));
}

TEST_CASE("limits bound iterations, and rewrites in each", "[greedy]") {
  auto run = [](GreedyRewriteConfig config, GreedyOutcome expected) {
    return transform(kA, [&](ModuleOp module) {
      auto patterns = freeze(module, on("", "t.a", renameTo("t.b")), on("", "t.b", renameTo("t.c")));
      bool changed = false;
      CHECK(rewriteGreedily(module, patterns, config, &changed) == expected);
      CHECK(changed);
    });
  };
  CHECK(run(topDown().setMaxIterations(2), GreedyOutcome::Converged) == ir(kC));
  CHECK(run(topDown().setMaxIterations(1), GreedyOutcome::LimitReached) == ir(kC));
  CHECK(run(topDown().setMaxIterations(1).setMaxNumRewrites(1), GreedyOutcome::LimitReached) == ir(kB));
  CHECK(run(topDown().setMaxIterations(3).setMaxNumRewrites(1), GreedyOutcome::Converged) == ir(kC));
}

TEST_CASE("strictness limits visits to the first ops, or to those and new ones", "[greedy]") {
  auto run = [](GreedyRewriteStrictness strictness) {
    std::string log;
    transform(R"(%0 = "t.a"() : () -> i32  "t.user"(%0) : (i32) -> ())", [&](ModuleOp module) {
      auto patterns = freeze(module, logVisits(log), on("", "t.a", renameTo("t.b")));
      return applyOpPatternsGreedily({&module.getBody()->front()}, patterns,
                                     GreedyRewriteConfig().setStrictness(strictness));
    });
    return log;
  };
  CHECK(run(GreedyRewriteStrictness::AnyOp) == "a user b ");
  CHECK(run(GreedyRewriteStrictness::ExistingAndNewOps) == "a b ");
  CHECK(run(GreedyRewriteStrictness::ExistingOps) == "a ");
  CHECK(rewrite(kA, on("", "t.a", renameTo("t.b")), on("", "t.b", renameTo("t.c")),
                GreedyRewriteConfig().setStrictness(GreedyRewriteStrictness::ExistingOps)) == ir(kB));
}

TEST_CASE("only ops in the scope are visited", "[greedy]") {
  std::string log;
  transform(kNested, [&](ModuleOp module) {
    Region &scope = module.getBody()->front().getNextNode()->getRegion(0);
    return applyPatternsGreedily(module, freeze(module, logVisits(log)), topDown().setScope(&scope));
  });
  CHECK(log == "3 4 ");
}

TEST_CASE("a list of ops is visited once, from its end", "[greedy]") {
  transform(kNested, [](ModuleOp module) {
    std::string log;
    auto erase = [](Operation *op, PatternRewriter &rewriter) {
      rewriter.eraseOp(op);
      return success();
    };
    auto patterns = freeze(module, logVisits(log), on("", "t.1", erase), on("", "t.5", erase));
    Block &body = *module.getBody();
    bool changed = false, allErased = true;
    CHECK(succeeded(applyOpPatternsGreedily({&body.front(), body.front().getNextNode()}, patterns, {},
                                            &changed, &allErased)));
    CHECK((log == "2 1 " && changed && !allErased));
    CHECK(succeeded(applyOpPatternsGreedily({&body.back()}, patterns, {}, &changed, &allErased)));
    CHECK((changed && allErased));
    CHECK(succeeded(applyOpPatternsGreedily({&body.back()}, patterns, {}, &changed)));
    CHECK_FALSE(changed);
  });
}

TEST_CASE("late constants move to the very front of their function, and equal ones merge", "[greedy]") {
  const char *text = R"(func.func @f(%p: i1) {
    %1 = arith.constant 1 : i32
    %2 = arith.constant 2 : i32
    "t.op"(%1, %2) : (i32, i32) -> ()
    %3 = arith.constant 3 : i32
    scf.if %p {
      %4 = arith.constant 4 : i32
      %again = arith.constant 1 : i32
      "t.op"(%3, %4, %again) : (i32, i32, i32) -> ()
    }
    return
  })";
  CHECK(rewrite(text) == ir(R"(func.func @f(%p: i1) {
    %4 = arith.constant 4 : i32
    %3 = arith.constant 3 : i32
    %1 = arith.constant 1 : i32
    %2 = arith.constant 2 : i32
    "t.op"(%1, %2) : (i32, i32) -> ()
    scf.if %p {
      "t.op"(%3, %4, %1) : (i32, i32, i32) -> ()
    }
    return
  })"));
  CHECK(rewrite(text, GreedyRewriteConfig().enableConstantCSE(false)) == ir(text));
  transform(text, [](ModuleOp module) {
    bool changed = true;
    CHECK(succeeded(applyPatternsGreedily(module, {}, topDown().setMaxIterations(1), &changed)));
    CHECK_FALSE(changed);
    Operation &lifted = module.getBody()->front().getRegion(0).front().front();
    CHECK(isa<UnknownLoc>(lifted.getLoc()));
  });
}

struct Diary : RewriterBase::Listener {
  void note(const std::string &what) { log += what + "; "; }
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint previous) override {
    note((previous.isSet() ? "moved " : "inserted ") + nameOf(op));
  }
  void notifyBlockInserted(Block *, Region *, Region::iterator) override { note("inserted a block"); }
  void notifyOperationModified(Operation *op) override { note("modified " + nameOf(op)); }
  void notifyOperationReplaced(Operation *op, ValueRange) override { note("replaced " + nameOf(op)); }
  using Listener::notifyOperationReplaced;
  void notifyOperationErased(Operation *op) override { note("erased " + nameOf(op)); }
  void notifyBlockErased(Block *) override { note("erased a block"); }
  void notifyPatternBegin(const Pattern &pattern, Operation *) override {
    note("begin " + pattern.getDebugName().str());
  }
  void notifyPatternEnd(const Pattern &, LogicalResult status) override {
    note(succeeded(status) ? "success" : "failure");
  }
  void notifyMatchFailure(Location loc, function_ref<void(Diagnostic &)> giveReason) override {
    Diagnostic reason(loc, DiagnosticSeverity::Remark);
    giveReason(reason);
    note(reason.str());
  }
  std::string log;
};

TEST_CASE("the listener hears of each change in order", "[greedy]") {
  Diary diary;
  GreedyRewriteConfig config = topDown().setListener(&diary);
  SECTION("a refusal, then a replacement") {
    rewrite(R"(%0 = "t.a"() : () -> i32  "t.user"(%0, %0) : (i32, i32) -> ())", config,
            on("No", "t.a",
               [](Operation *op, auto &rewriter) { return rewriter.notifyMatchFailure(op, "not now"); }),
            on("Yes", "t.a", renameTo("t.b")));
    CHECK(diary.log == "begin No; not now; failure; begin Yes; inserted t.b; replaced t.a; modified t.user; "
                       "modified t.user; erased t.a; success; ");
  }
  SECTION("a copy is announced from outside in, and an erasure from inside out") {
    rewrite(kNested, config, on("Copy", "t.1", [](Operation *op, PatternRewriter &rewriter) {
              rewriter.eraseOp(rewriter.clone(*op->getNextNode()));
              rewriter.moveOpBefore(&op->getBlock()->back(), op);
              rewriter.eraseOp(op);
              return success();
            }));
    CHECK(diary.log == "begin Copy; inserted t.2; inserted a block; inserted t.3; inserted t.4; erased t.4; "
                       "erased t.3; erased a block; erased t.2; moved t.5; erased t.1; success; ");
  }
  SECTION("the merging of constants, folds and dead ops are announced, but not the moving of constants") {
    rewrite(R"(func.func @f(%x: i32) -> i32 {
      "t.a"() : () -> ()
      %zero = arith.constant 0 : i32
      %again = arith.constant 0 : i32
      %same = arith.addi %x, %again : i32
      return %same : i32
    })",
            config);
    CHECK(diary.log ==
          "replaced arith.constant; modified arith.addi; erased arith.constant; replaced arith.addi; "
          "modified func.return; erased arith.addi; erased arith.constant; ");
  }
}

TEST_CASE("a pattern may run a driver of its own", "[greedy]") {
  std::string log;
  auto runInner = [](bool forwardsNews) {
    return on("Outer", "builtin.module", [=](Operation *op, PatternRewriter &rewriter) {
      GreedyRewriteConfig config;
      config.setListener(forwardsNews ? rewriter.getRewriterListener() : nullptr);
      bool changed = false;
      (void)applyPatternsGreedily(op, freeze(ModuleOp(op), on("Inner", "t.a", renameTo("t.b"))), config,
                                  &changed);
      return success(changed);
    });
  };
  const char *text = R"(module { "t.a"() : () -> ()  "t.kept"() : () -> () }  "t.last"() : () -> ())";
  CHECK(rewrite(text, logVisits(log), runInner(true), topDown()) ==
        ir(R"(module { "t.b"() : () -> ()  "t.kept"() : () -> () }  "t.last"() : () -> ())"));
  CHECK(log == "module module b kept last "
               "module b kept last ");
  // Otherwise the outer driver would go on to visit an op that the inner one has erased.
  CHECK(rewrite(text, runInner(false), topDown()).failedWith("'Outer' erased an op without the rewriter"));
}

} // namespace greedy_driver_test
