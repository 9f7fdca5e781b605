// Legality, the order of patterns, changes of type, and what a failure says.
#include "Catch.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/Func/Transforms/FuncConversions.h"
#include "minir/Support/STLExtras.h"
#include "minir/Testing.h"

#include <random>

using namespace minir;
using namespace minir::testing;

namespace {

struct Setup {
  ConversionTarget target;
  RewritePatternSet patterns;
  TypeConverter types = {};
  ConversionConfig config = {};
  bool isFull = false;

  template <class P, class... Args> void add(Args... args) {
    patterns.add<P>(patterns.getContext(), args...);
  }
};

Outcome convert(StringRef text, function_ref<void(Setup &)> prepare) {
  return transform<arith::ArithDialect>(text, [&](ModuleOp module) {
    Setup setup{*module.getContext(), module.getContext()};
    setup.types.addConversion([](Type type) { return type; });
    prepare(setup);
    return setup.isFull
               ? applyFullConversion(module, setup.target, std::move(setup.patterns), setup.config)
               : applyPartialConversion(module, setup.target, std::move(setup.patterns), setup.config);
  });
}

/// Replaces one op without operands or results by another.
struct Rename : ConversionPattern {
  Rename(MLIRContext *context, StringRef from, StringRef to, unsigned benefit = 1, bool declares = false,
         bool claimsToEnd = false)
      : ConversionPattern(from, benefit, context, declares ? ArrayRef<StringRef>(to) : ArrayRef<StringRef>()),
        to(to) {
    setDebugName("Rename");
    setHasBoundedRewriteRecursion(claimsToEnd);
  }
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value>,
                                ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOp(op, rewriter.create(op->getLoc(), rewriter.getStringAttr(to), {}));
    return success();
  }
  StringRef to;
};

std::string opCalled(const std::string &name) { return "\"" + name + "\"() : () -> ()\n"; }

void makeOldIllegal(Setup &setup) {
  setup.target.addIllegalDialect("old");
  setup.target.addLegalDialect("new");
}

LogicalResult widenAdd(arith::AddIOp op, arith::AddIOp::Adaptor adaptor, const TypeConverter &,
                       ConversionPatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<arith::AddIOp>(op, adaptor.getLhs(), adaptor.getRhs());
  return success();
}

/// Makes i8 into i32, for additions.
void widenAdds(Setup &setup) {
  setup.types.addConversion([](IntegerType type) -> std::optional<Type> {
    return type.isInteger(8) ? std::optional(IntegerType::get(type.getContext(), 32)) : std::nullopt;
  });
  setup.target.addDynamicallyLegalOp<arith::AddIOp>(
      [&](arith::AddIOp op) { return setup.types.isLegal(op); });
  addConversionPattern(setup.patterns, setup.types, widenAdd, "WidenAdd");
}

void convertFunctions(Setup &setup) {
  TypeConverter &types = setup.types;
  populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(setup.patterns, types);
  populateCallOpTypeConversionPattern(setup.patterns, types);
  populateReturnOpTypeConversionPattern(setup.patterns, types);
  populateBranchOpInterfaceTypeConversionPattern(setup.patterns, types);
  setup.target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp op) {
    return types.isSignatureLegal(op.getFunctionType()) && types.isLegal(&op.getBody());
  });
  setup.target.addDynamicallyLegalOp<func::CallOp>([&](Operation *op) { return types.isLegal(op); });
  setup.target.markUnknownOpDynamicallyLegal([&](Operation *op) {
    return isNotBranchOpInterfaceOrReturnLikeOp(op) || isLegalForReturnOpTypeConversionPattern(op, types) ||
           isLegalForBranchOpInterfaceTypeConversionPattern(op, types);
  });
}

/// Runs a function on the ops of one name.
struct OnOp : ConversionPattern {
  using Body = Function<LogicalResult(Operation *, ArrayRef<Value>, ConversionPatternRewriter &)>;
  OnOp(MLIRContext *context, StringRef name, Body body, unsigned benefit = 1)
      : ConversionPattern(name, benefit, context), body(std::move(body)) {}
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                                ConversionPatternRewriter &rewriter) const override {
    return body(op, operands, rewriter);
  }
  Body body;
};

Operation *makeCalled(OpBuilder &builder, StringRef name, ValueRange operands = {}, TypeRange types = {}) {
  return builder.create(builder.getUnknownLoc(), builder.getStringAttr(name), operands, types);
}

/// One of the things that a rewriter can do, to `op` or to the function around it.
void editAtRandom(Operation *op, ConversionPatternRewriter &rewriter, std::mt19937 &random) {
  Block *block = op->getBlock();
  Type wide = rewriter.getI64Type();
  rewriter.setInsertionPoint(op);
  switch (random() % 9) {
  case 0:
    return rewriter.modifyOpInPlace(op, [&] {
      op->setAttr("seen", rewriter.getUnitAttr());
      op->setOperands({});
    });
  case 1:
    return rewriter.replaceAllUsesWith(op->getResult(0),
                                       makeCalled(rewriter, "new.x", {}, wide)->getResult(0));
  case 2:
    return rewriter.moveOpBefore(op, &block->front());
  case 3:
    return void(rewriter.splitBlock(block, op->getIterator()));
  case 4:
    return void(rewriter.clone(*op));
  case 5: {
    TypeConverter::SignatureConversion signature(block->getNumArguments());
    for (unsigned i = 0; i < block->getNumArguments(); ++i)
      signature.addInputs(i, SmallVector<Type>(random() % 3, wide));
    return void(rewriter.applySignatureConversion(block, signature));
  }
  case 6: {
    OperationState state(op->getLoc(), "new.holder");
    Region *region = state.addRegion();
    rewriter.inlineRegionBefore(op->getRegion(0), *region, region->end());
    return void(rewriter.create(state));
  }
  case 7:
    if (Region &body = op->getRegion(0); !body.empty())
      rewriter.inlineBlockBefore(&body.front(), op,
                                 SmallVector<Value>(body.getNumArguments(), op->getResult(0)));
    return;
  default:
    if (!op->getRegion(0).empty())
      rewriter.eraseBlock(&op->getRegion(0).front());
  }
}

constexpr StringRef kTwoAdds = R"(
  func.func @f(%x: i8) -> i8 {
    %a = arith.addi %x, %x : i8
    %b = arith.addi %a, %x : i8
    return %b : i8
  })";

} // namespace

TEST_CASE("what a pattern makes is converted in turn, and unknown ops stay", "[conversion]") {
  DenseSet<Operation *> left;
  auto prepare = [&](Setup &setup) {
    makeOldIllegal(setup);
    setup.target.addLegalOp<ModuleOp>();
    setup.add<Rename>("old.a", "old.b");
    setup.add<Rename>("old.b", "new.c");
    setup.config.unlegalizedOps = &left;
  };
  std::string text = opCalled("old.a") + opCalled("other.x");
  CHECK(convert(text, prepare) == ir(opCalled("new.c") + opCalled("other.x")));
  CHECK(left.size() == 1);
  CHECK(convert(text, [&](Setup &setup) {
          prepare(setup);
          setup.isFull = true;
        }).failedWith("failed to legalize operation 'other.x'"));
}

TEST_CASE("patterns are tried by distance to the target, then benefit, then last first", "[conversion]") {
  auto run = [](unsigned firstBenefit, StringRef secondMakes) {
    return convert(opCalled("old.a"), [&](Setup &setup) {
      makeOldIllegal(setup);
      setup.add<Rename>("old.a", "new.first", firstBenefit, true);
      setup.add<Rename>("old.a", secondMakes, 2, true);
      setup.add<Rename>("old.detour", "new.third");
    });
  };
  CHECK(run(2, "new.second") == ir(opCalled("new.second")));
  CHECK(run(3, "new.second") == ir(opCalled("new.first")));
  CHECK(run(1, "old.detour") == ir(opCalled("new.first")));
}

TEST_CASE("the rule for an op beats its dialect's, and newer callbacks are asked first", "[conversion]") {
  auto run = [](std::optional<bool> newer) {
    return convert(opCalled("old.a"), [&](Setup &setup) {
      makeOldIllegal(setup);
      OperationName name("old.a", setup.patterns.getContext());
      setup.target.addDynamicallyLegalOp(name, [](Operation *) { return true; });
      setup.target.addDynamicallyLegalOp(name, [=](Operation *) { return newer; });
    });
  };
  CHECK(run(std::nullopt) == ir(opCalled("old.a")));
  CHECK(run(false).failedWith("there is no pattern for it"));
}

TEST_CASE("nothing in a recursively legal op is converted", "[conversion]") {
  auto wrap = [](const std::string &name, const std::string &op) {
    return "module @" + name + " {" + opCalled(op) + "}";
  };
  CHECK(convert(wrap("keep", "old.a") + wrap("other", "old.a"), [](Setup &setup) {
          makeOldIllegal(setup);
          setup.target.addLegalOp<ModuleOp>();
          setup.target.markOpRecursivelyLegal<ModuleOp>([](ModuleOp op) { return op.getName() == "keep"; });
          setup.add<Rename>("old.a", "new.a");
        }) == ir(wrap("keep", "old.a") + wrap("other", "new.a")));
}

TEST_CASE("patterns that loop end with an error", "[conversion]") {
  auto run = [](bool claimsToEnd) {
    return convert(opCalled("old.a"), [&](Setup &setup) {
      makeOldIllegal(setup);
      setup.add<Rename>("old.a", "old.b", 1, false, claimsToEnd);
      setup.add<Rename>("old.b", "old.a", 1, false, claimsToEnd);
    });
  };
  CHECK(run(false).failedWith("pattern 'Rename' on 'old.b' was undone, since it left 'old.a'"));
  CHECK(run(false).failedWith("applying it again might never end"));
  CHECK(run(true).failedWith("does not converge"));
}

TEST_CASE("a pattern sees the input on its op, and the new values in its adaptor", "[conversion]") {
  auto record = [](Operation *op, ArrayRef<Value> operands, ConversionPatternRewriter &rewriter) {
    Operation *made = makeCalled(rewriter, "new.op", operands, op->getResultTypes());
    if (!operands.empty()) {
      made->setAttr("adaptor", operands[0].getDefiningOp()->getName().getIdentifier());
      made->setAttr("input", op->getOperand(0).getDefiningOp()->getName().getIdentifier());
    }
    rewriter.replaceOp(op, made);
    return success();
  };
  CHECK(convert(R"(%0 = "old.a"() : () -> i32  "old.b"(%0) : (i32) -> ())", [&](Setup &setup) {
          makeOldIllegal(setup);
          setup.add<OnOp>("old.a", record);
          setup.add<OnOp>("old.b", record);
        }) == ir(R"(%0 = "new.op"() : () -> i32
                    "new.op"(%0) {adaptor = "new.op", input = "old.a"} : (i32) -> ())"));
}

TEST_CASE("a pattern whose products cannot be legalized gives way to the next", "[conversion]") {
  CHECK(convert(opCalled("old.a"), [](Setup &setup) {
          makeOldIllegal(setup);
          setup.add<Rename>("old.a", "old.b", 3);
          setup.add<Rename>("old.b", "unknown.c");
          setup.add<Rename>("old.a", "new.a", 2);
        }) == ir(opCalled("new.a")));
}

TEST_CASE("a failed conversion leaves the IR as it was, whatever its patterns did", "[conversion]") {
  constexpr StringRef kInput = R"(
    "new.function"() ({
    ^entry(%x: i8, %y: i8):
      %a = "old.a"(%x) ({ ^body(%i: i8): "new.use"(%i, %y) : (i8, i8) -> () }) : (i8) -> i8
      %b = "old.a"(%a, %y) ({ %c = "old.a"(%a) ({}) : (i8) -> i8 }) {kept} : (i8, i8) -> i8
      "old.stuck"(%a, %b) : (i8, i8) -> ()
    }) : () -> ())";
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    auto edit = [&](Operation *op, ArrayRef<Value>, ConversionPatternRewriter &rewriter) {
      for (unsigned count = random() % 4; count > 0; --count)
        editAtRandom(op, rewriter, random);
      rewriter.setInsertionPoint(op);
      rewriter.replaceOp(op,
                         makeCalled(rewriter, random() % 4 ? "new.a" : "odd.a", {}, rewriter.getF32Type()));
      return success(random() % 4 != 0);
    };
    Outcome outcome = transform<arith::ArithDialect>(kInput, [&](ModuleOp module) {
      ScopedDiagnosticHandler silence(module.getContext(), [](Diagnostic &) {});
      Setup setup{*module.getContext(), module.getContext()};
      makeOldIllegal(setup);
      for (unsigned benefit = 1; benefit <= 4; ++benefit)
        setup.add<OnOp>("old.a", edit, benefit);
      return success(failed(applyPartialConversion(module, setup.target, std::move(setup.patterns),
                                                   {.allowPatternRollback = seed % 2 == 0})));
    });
    INFO("seed " << seed);
    REQUIRE(outcome == ir(kInput));
  }
}

TEST_CASE("a missing materialization, and an analysis, leave the IR as it was", "[conversion]") {
  DenseSet<Operation *> convertible;
  CHECK(transform<arith::ArithDialect>(kTwoAdds, [&](ModuleOp module) {
          ScopedDiagnosticHandler silence(module.getContext(), [](Diagnostic &) {});
          Setup setup{*module.getContext(), module.getContext()};
          setup.types.addConversion([](Type type) { return type; });
          widenAdds(setup);
          FrozenRewritePatternSet patterns(std::move(setup.patterns));
          return success(failed(applyPartialConversion(module, setup.target, patterns)) &&
                         succeeded(applyAnalysisConversion(module, setup.target, patterns,
                                                           {.legalizableOps = &convertible})));
        }) == ir(kTwoAdds));
  CHECK(convertible.size() == 2);
}

TEST_CASE("a block that comes into a converted region is converted too", "[conversion]") {
  auto addBlock = [](Operation *op, ArrayRef<Value>, ConversionPatternRewriter &rewriter) {
    rewriter.createBlock(op->getParentRegion(), {}, rewriter.getI8Type(), op->getLoc());
    makeCalled(rewriter, "new.end");
    rewriter.eraseOp(op);
    return success();
  };
  CHECK(convert(R"(func.func @f(%x: i8) { "old.a"() : () -> ()  return })", [&](Setup &setup) {
          makeOldIllegal(setup);
          widenAdds(setup);
          convertFunctions(setup);
          setup.add<OnOp>("old.a", addBlock);
        }) == ir(R"(func.func @f(%x: i32) { return  ^added(%y: i32): "new.end"() : () -> () })"));
}

TEST_CASE("an op is not folded back into the constant that it was made from", "[conversion]") {
  auto prepare = [](Setup &setup) {
    setup.target.addIllegalOp<arith::TruncIOp>();
    setup.target.addDynamicallyLegalOp<arith::ConstantOp>(
        [](arith::ConstantOp op) { return !op.getType().isInteger(8); });
    setup.target.addLegalDialect("new");
    setup.patterns.add([](arith::ConstantOp op, PatternRewriter &rewriter) {
      Value wide = rewriter.create<arith::ConstantIntOp>(op.getLoc(), 1, 32);
      rewriter.replaceOpWithNewOp<arith::TruncIOp>(op, op.getType(), wide);
      return success();
    });
    setup.patterns.add([](arith::TruncIOp op, PatternRewriter &rewriter) {
      rewriter.replaceOp(op, rewriter.create(op.getLoc(), rewriter.getStringAttr("new.cut"),
                                             op->getOperands(), op->getResultTypes()));
      return success();
    });
  };
  CHECK(convert("%0 = arith.constant 1 : i8", prepare) == ir(R"(%0 = arith.constant 1 : i32
                                                                %1 = "new.cut"(%0) : (i32) -> i8)"));
}

TEST_CASE("a failure says why each pattern declined", "[conversion]") {
  Outcome outcome = convert(kTwoAdds, [](Setup &setup) {
    widenAdds(setup);
    setup.types.addConversion([](IntegerType) { return Type(); });
    setup.patterns.add([](arith::AddIOp op,
                          PatternRewriter &rewriter) { return rewriter.notifyMatchFailure(op, "too odd"); },
                       "Picky");
  });
  CHECK(outcome.failedWith("input:3:10: error: failed to legalize operation 'arith.addi'"));
  CHECK(outcome.failedWith("pattern 'Picky' declined: too odd"));
  CHECK(outcome.failedWith("pattern 'WidenAdd' declined: the type 'i8' of operand #0 does not convert"));
}

TEST_CASE("what a pattern does before it fails is undone", "[conversion]") {
  auto run = [](bool changes) {
    return convert(kTwoAdds, [&](Setup &setup) {
      setup.patterns.add([=](arith::AddIOp op, PatternRewriter &rewriter) {
        Value made = rewriter.create<arith::MulIOp>(op.getLoc(), op.getLhs(), op.getRhs());
        if (changes)
          rewriter.modifyOpInPlace(op, [&] { op.setOperand(0, made); });
        return failure();
      });
    });
  };
  CHECK(run(false) == ir(kTwoAdds));
  CHECK(run(true) == ir(kTwoAdds));
}

TEST_CASE("materializations are built only where converted and unconverted ops meet", "[conversion]") {
  CHECK(convert(kTwoAdds, [](Setup &setup) {
          widenAdds(setup);
          setup.types.addTargetMaterialization(
              [](OpBuilder &b, IntegerType type, ValueRange in, Location loc) -> Value {
                return b.create<arith::ExtSIOp>(loc, type, in[0]);
              });
          setup.types.addSourceMaterialization(
              [](OpBuilder &b, Type type, ValueRange in, Location loc) -> Value {
                return b.create<arith::TruncIOp>(loc, type, in[0]);
              });
        }) == ir(R"(
    func.func @f(%x: i8) -> i8 {
      %wide = arith.extsi %x : i8 to i32
      %a = arith.addi %wide, %wide : i32
      %b = arith.addi %a, %wide : i32
      %narrow = arith.trunci %b : i32 to i8
      return %narrow : i8
    })"));
}

TEST_CASE("a cast that nothing materializes is an error, unless casts may stay", "[conversion]") {
  CHECK(convert(kTwoAdds, widenAdds)
            .failedWith("unresolved materialization from ('i8') to ('i32') that remained live"));
  Outcome kept = convert(kTwoAdds, [](Setup &setup) {
    widenAdds(setup);
    setup.config.buildMaterializations = false;
  });
  CHECK(contains(kept.text, "unrealized_conversion_cast %2 : i32 to i8"));
}

TEST_CASE("an erased op's users must go too", "[conversion]") {
  CHECK(convert(kTwoAdds, [](Setup &setup) {
          setup.patterns.add([](arith::AddIOp op, PatternRewriter &rewriter) {
            rewriter.eraseOp(op);
            return success();
          });
        }).failedWith("the value was dropped, but is still used"));
}

TEST_CASE("signatures, calls, branches and returns change type together", "[conversion]") {
  auto program = [](const std::string &t) {
    return "func.func private @g(" + t + ") -> " + t + "\nfunc.func @f(%x: " + t + ", %c: i1) -> " + t +
           " {\n" + "cf.br ^loop(%x : " + t + ")\n^loop(%y: " + t + "):\n%sum = arith.addi %y, %x : " + t +
           "\n" + "%z = call @g(%sum) : (" + t + ") -> " + t + "\ncf.cond_br %c, ^loop(%z : " + t +
           "), ^done\n" + "^done:\nreturn %z : " + t + "\n}";
  };
  CHECK(convert(program("i8"), [](Setup &setup) {
          widenAdds(setup);
          convertFunctions(setup);
        }) == ir(program("i32")));
}

TEST_CASE("a value may become several, or none", "[conversion]") {
  CHECK(convert(R"(
    func.func @f(%unit: tuple<>, %pair: tuple<i1, f32> {a.b}, %last: i8 {a.c}) -> tuple<i1, f32> {
      %r = call @f(%unit, %pair, %last) : (tuple<>, tuple<i1, f32>, i8) -> tuple<i1, f32>
      cf.br ^next(%r : tuple<i1, f32>)
    ^next(%s: tuple<i1, f32>):
      return %s : tuple<i1, f32>
    })",
                [](Setup &setup) {
                  setup.types.addConversion([](TupleType tuple, SmallVectorImpl<Type> &results) {
                    results.append(tuple.begin(), tuple.end());
                    return success();
                  });
                  convertFunctions(setup);
                }) == ir(R"(
    func.func @f(%a: i1 {a.b}, %b: f32 {a.b}, %last: i8 {a.c}) -> (i1, f32) {
      %r:2 = call @f(%a, %b, %last) : (i1, f32, i8) -> (i1, f32)
      cf.br ^next(%r#0, %r#1 : i1, f32)
    ^next(%s: i1, %t: f32):
      return %s, %t : i1, f32
    })"));
}

TEST_CASE("casts that cancel out or are unused are reconciled", "[conversion]") {
  constexpr StringRef kCycle = R"(
    %p = unrealized_conversion_cast %q : i8 to i16
    %q = unrealized_conversion_cast %p : i16 to i8)";
  CHECK(rewrite(kCycle, "reconcile-unrealized-casts").succeeded);
  CHECK(rewrite(R"(
    func.func @f(%x: i8) -> (i8, i16) {
      %a = builtin.unrealized_conversion_cast %x : i8 to i16
      %b:2 = builtin.unrealized_conversion_cast %a : i16 to i1, i2
      %c = builtin.unrealized_conversion_cast %b#0, %b#1 : i1, i2 to i8
      return %c, %a : i8, i16
    })",
                "reconcile-unrealized-casts") == ir(R"(
    func.func @f(%x: i8) -> (i8, i16) {
      %a = builtin.unrealized_conversion_cast %x : i8 to i16
      return %x, %a : i8, i16
    })"));
}
