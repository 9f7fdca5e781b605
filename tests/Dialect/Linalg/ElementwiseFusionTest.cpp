// The four patterns of the elementwise group: what they make, and each reason for which they refuse.
#include "Dialect/Linalg/FusionFixture.h"

namespace minir::fusion_test {
namespace {

Program vectors() { return Program().arg("a", "4x").arg("b", "4x").arg("e", "4x").arg("m", "4x4x"); }
Program withProducer() { return vectors().generic("p", "i", {{"a", "i"}}, {{"e", "i"}}); }
Program &consume(Program &&program, const std::string &value = "p") {
  return program.generic("r", "i", {{value, "i"}}, {{"e", "i"}}).keep("r");
}
constexpr const char *kAccumulate = "%y = arith.addf %x0, %o0 : f32";

/// `length` ops in a line, each of which adds an input of its own.
Program chainWithNewInputs(int length) {
  Program program = vectors();
  for (int i = 0; i < length; ++i) {
    std::string number = std::to_string(i);
    program.arg("in" + number, "4x")
        .generic("v" + number, "i", {{i ? "v" + std::to_string(i - 1) : "a", "i"}, {"in" + number, "i"}},
                 {{"e", "i"}}, "%y = arith.subf %x0, %x1 : f32");
  }
  return program.keep("v" + std::to_string(length - 1));
}

} // namespace

TEST_CASE("FuseElementwiseOps refuses, and says why", "[fusion]") {
  auto why = [](const Program &program, bool (*control)(OpOperand *) = hasOneUse) {
    return whyRefused("FuseElementwiseOps", program, control);
  };
  CHECK(why(consume(withProducer())) == "applied");
  CHECK(why(consume(vectors(), "a")) == "no input comes from a linalg.generic");
  CHECK(why(consume(withProducer()), never) == "the control function declined");
  CHECK(why(consume(Program(withProducer().keep("p")))) == "the value has several uses");
  CHECK(why(consume(Program(vectors().generic("p", "i", {{"a", "i"}}, {{"e", "i"}, {"b", "i"}}).keep("p#1")),
                    "p#0")) == "another result of the producer is used too");
  CHECK(why(consume(Program(vectors().generic("p", "iJ", {{"m", "i, j"}}, {{"b", "i"}}, kAccumulate)))) ==
        "the producer has a reduction loop");
  CHECK(why(vectors()
                .generic("p", "i", {{"a", "i"}}, {{"m", "i, i"}})
                .generic("r", "ij", {{"p", "i, j"}}, {{"m", "i, j"}})
                .keep("r")) == "the producer does not write each element exactly once");
  CHECK(why(consume(Program(
            vectors()
                .typedArg("cell", "memref<f32>")
                .generic("p", "i", {{"a", "i"}}, {{"e", "i"}}, "%y = memref.load %cell[] : memref<f32>")))) ==
        "the producer's body has memory effects");
  CHECK(why(vectors()
                .generic("p", "ij", {{"m", "i, j"}}, {{"b", "i"}, {"m", "i, j"}}, kAccumulate)
                .generic("r", "ij", {{"p#1", "i, j"}}, {{"m", "i, j"}})
                .keep("r")) == "the producer accumulates into an init");
  CHECK(why(vectors()
                .generic("p", "ij", {{"a", "i"}}, {{"m", "i, j"}})
                .generic("r", "iJ", {{"p", "i, j"}}, {{"b", "i"}}, kAccumulate)
                .keep("r")) == "only this value gives the extent of a loop of the consumer's reduction");
  CHECK(why(vectors()
                .arg("wide", "8x")
                .arg("half", "2x")
                .generic("p", "i", {{"a", "i floordiv 2"}}, {{"wide", "i"}})
                .generic("r", "i", {{"p", "2 * i"}}, {{"half", "i"}})
                .keep("r")) == "the composed indexing maps would change the extent of a loop");

  std::string scramble = "i";
  for (int i = 0; i < 25; ++i)
    scramble.insert(0, "(").append(" + i floordiv " + std::to_string(i + 2) + ") mod 4");
  CHECK(why(vectors()
                .generic("p", "i", {{"a", scramble}}, {{"e", "i"}})
                .generic("r", "i", {{"p", scramble}}, {{"e", "i"}})
                .keep("r")) == "the composed indexing maps would be too large");
}

TEST_CASE("the pass keeps a producer outside the loop of its consumer, but not outside a branch",
          "[fusion]") {
  auto countGenerics = [](const std::string &opener) {
    Program program =
        consume(Program(withProducer().typedArg("n", "index").typedArg("c", "i1").line(opener + " {")))
            .line("}");
    return countOf(testing::rewrite(program.str(), "linalg-fuse-elementwise-ops").text, "linalg.generic");
  };
  CHECK(countGenerics("scf.for %t = %n to %n step %n") == 2);
  CHECK(countGenerics("scf.if %c") == 1);
}

TEST_CASE("an init that the producer reads becomes an input under a broadcast", "[fusion]") {
  Program before = vectors()
                       .generic("p", "i", {{"a", "i"}}, {{"b", "i"}}, kAccumulate)
                       .generic("r", "ij", {{"p", "j"}}, {{"m", "i, j"}})
                       .keep("r");
  Program after = vectors()
                      .generic("r", "ij", {{"a", "j"}, {"b", "j"}}, {{"m", "i, j"}},
                               "%s = arith.addf %x0, %x1 : f32\n%y = math.exp %s : f32")
                      .keep("r");
  CHECK(applyOnly("FuseElementwiseOps", before.str()) == testing::ir(after.str()));
}

TEST_CASE("the producer's linalg.index follows the consumer's loops", "[fusion]") {
  auto index = [](const std::string &loop) {
    return "%i = linalg.index " + loop +
           " : index\n%n = arith.index_cast %i : index to i32\n%f = arith.sitofp %n : i32 to f32\n";
  };
  Program before = vectors()
                       .generic("p", "ij", {}, {{"m", "i, j"}}, index("0") + "%y = arith.negf %f : f32")
                       .generic("r", "ij", {{"p", "j, i"}}, {{"m", "i, j"}})
                       .keep("r");
  Program after = vectors()
                      .generic("r", "ij", {}, {{"m", "i, j"}},
                               index("1") + "%g = arith.negf %f : f32\n%y = math.exp %g : f32")
                      .keep("r");
  CHECK(applyOnly("FuseElementwiseOps", before.str()) == testing::ir(after.str()));
}

TEST_CASE("a producer with other users, or with an assertion, is copied and stays", "[fusion]") {
  CHECK(
      countOf(applyOnly("FuseElementwiseOps", consume(Program(withProducer().keep("p"))).str(), always).text,
              "math.exp") == 3);
  Program asserting =
      vectors()
          .typedArg("ok", "i1")
          .generic("p", "i", {{"a", "i"}}, {{"e", "i"}}, "cf.assert %ok, \"no\"\n%y = math.exp %x0 : f32");
  std::string text = consume(std::move(asserting)).str();
  CHECK(countOf(applyOnly("FuseElementwiseOps", text).text, "cf.assert") == 2);
}

TEST_CASE("a chain with many inputs fuses to the same op, whatever the order of merging", "[fusion]") {
  constexpr int kLength = 150;
  Program expected = vectors();
  std::vector<Access> inputs = {{"a", "i"}};
  std::string ops, last = "%x0";
  for (int i = 0; i < kLength; ++i) {
    expected.arg("in" + std::to_string(i), "4x");
    inputs.push_back({"in" + std::to_string(i), "i"});
    std::string next = i + 1 == kLength ? "%y" : "%t" + std::to_string(i);
    ops += next + " = arith.subf " + std::exchange(last, next) + ", %x" + std::to_string(i + 1) + " : f32\n";
  }
  CHECK(applyOnly("FuseElementwiseOps", chainWithNewInputs(kLength).str()) ==
        testing::ir(expected.generic("r", "i", inputs, {{"e", "i"}}, ops).keep("r").str()));
}

TEST_CASE("a diamond fuses once its equal inputs are merged", "[fusion]") {
  Program diamond =
      withProducer()
          .generic("q", "i", {{"p", "i"}}, {{"e", "i"}})
          .generic("r", "i", {{"p", "i"}, {"q", "i"}}, {{"e", "i"}}, "%y = arith.mulf %x0, %x1 : f32")
          .keep("r");
  std::string fused = testing::rewrite(diamond.str(), "linalg-fuse-elementwise-ops").text;
  CHECK(countOf(fused, "linalg.generic") == 1);
  CHECK(countOf(fused, "math.exp") == 2);
}

TEST_CASE("fuseElementwiseOps leaves both ops, and reports the results that it keeps", "[fusion]") {
  Program program = consume(withProducer()).keep("p").generic("s", "i", {{"a", "i"}}, {{"p", "i"}});
  testing::Outcome outcome = testing::transform(program.str(), [](ModuleOp module) {
    SmallVector<linalg::GenericOp> ops;
    module.walk([&](linalg::GenericOp op) { ops.push_back(op); });
    OpOperand *use = &ops[1]->getOpOperand(0);
    CHECK(linalg::areElementwiseOpsFusable(use));
    CHECK(!linalg::areElementwiseOpsFusable(ops[2].getDpsInitOperand(0)));
    CHECK(linalg::getPreservedProducerResults(ops[0], ops[1], use).size() == 1);

    IRRewriter rewriter(module.getContext());
    auto result = linalg::fuseElementwiseOps(rewriter, use);
    REQUIRE(succeeded(result));
    CHECK((result->replacements.lookup(ops[0].getResult()) == result->fusedOp->getResult(0)));
    CHECK((result->replacements.lookup(ops[1].getResult()) == result->fusedOp->getResult(1)));
  });
  CHECK(countOf(outcome.text, "linalg.generic") == 4);
}

TEST_CASE("FoldFillWithGenericOp refuses, and says why", "[fusion]") {
  Program filled = vectors()
                       .typedArg("s", "f64")
                       .op("p", "4x", "linalg.fill ins(%s : f64) outs(%e : tensor<4xf32>) -> tensor<4xf32>");
  CHECK(contains(applyOnly("FoldFillWithGenericOp", consume(Program(filled)).str()).text, "arith.truncf"));
  CHECK(whyRefused("FoldFillWithGenericOp", consume(vectors(), "a")) == "no input comes from a linalg.fill");
  CHECK(whyRefused("FoldFillWithGenericOp",
                   filled.generic("r", "i", {{"a", "i"}, {"p", "i"}}, {{"e", "i"}}).keep("r")) ==
        "the body does not read the filled input");
}

TEST_CASE("FoldScalarOrSplatConstant refuses, and says why", "[fusion]") {
  auto why = [](const Program &program) { return whyRefused("FoldScalarOrSplatConstant", program); };
  auto constant = [](const std::string &value) {
    return vectors().op("p", "4x", "arith.constant dense<" + value + "> : tensor<4xf32>");
  };
  CHECK(why(consume(constant("2.0"))) == "applied");
  CHECK(why(consume(constant("[1.0, 2.0, 3.0, 4.0]"))) == "no input is a scalar or splat constant");
  CHECK(why(constant("2.0")
                .arg("sum", "")
                .generic("r", "I", {{"p", "i"}}, {{"sum", ""}}, kAccumulate)
                .keep("r")) == "only the constant gives the extent of a loop");
  CHECK(why(Program().typedArg("buffer", "memref<4xf32>").line(R"(
    %c = arith.constant 1.0 : f32
    linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
        ins(%c : f32) outs(%buffer : memref<4xf32>) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 })")) ==
        "the op works on memrefs");
  CHECK(why(Program().typedArg("o", "tensor<4xui8>").line(R"(
    %c = arith.constant dense<1> : tensor<4xui8>
    %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
        ins(%c : tensor<4xui8>) outs(%o : tensor<4xui8>) { ^bb0(%x: ui8, %old: ui8): linalg.yield %x : ui8 } -> tensor<4xui8>
    "test.keep"(%r) : (tensor<4xui8>) -> ())")) == "there is no scalar constant of the element type");
}

TEST_CASE("RemoveOutsDependency refuses, and says why", "[fusion]") {
  auto why = [](const Program &program) { return whyRefused("RemoveOutsDependency", program); };
  CHECK(why(vectors()
                .op("o", "4x", "tensor.empty() : tensor<4xf32>")
                .generic("r", "i", {{"a", "i"}}, {{"o", "i"}})
                .keep("r")) == "the init is a tensor.empty already");
  CHECK(why(vectors().generic("r", "i", {{"a", "i"}}, {{"b", "i"}}, kAccumulate).keep("r")) ==
        "the body reads the init");
  CHECK(why(vectors().generic("r", "i", {{"a", "i"}}, {{"m", "i, i"}}).keep("r")) ==
        "some elements of the init may never be written");
  CHECK(why(vectors().arg("d", "4x?x").generic("r", "iJ", {{"d", "i, j"}}, {{"b", "i"}}).keep("r")) ==
        "some elements of the init may never be written");
  CHECK(why(vectors()
                .arg("s", "4x", ", #sparse_tensor.encoding<{}>")
                .generic("r", "i", {{"a", "i"}}, {{"s", "i"}})
                .keep("r")) == "the init is sparse");
  CHECK(why(Program()
                .typedArg("buffer", "memref<4xf32>")
                .generic("r", "i", {{"buffer", "i"}}, {{"buffer", "i"}})) == "the op works on memrefs");
}

TEST_CASE("RemoveOutsDependency keeps the init's encoding", "[fusion]") {
  Program program =
      vectors().arg("s", "4x", ", \"tiled\"").generic("r", "i", {{"a", "i"}}, {{"s", "i"}}).keep("r");
  CHECK(contains(applyOnly("RemoveOutsDependency", program.str()).text,
                 "tensor.empty() : tensor<4xf32, \"tiled\">"));
}

TEST_CASE("an unused accumulator goes only if updating it has no effects", "[fusion]") {
  auto why = [](const std::string &update) {
    return whyRefused(
        "RemoveUnusedCycleInGenericOp",
        vectors().generic("r", "i", {{"a", "i"}}, {{"b", "i"}}, "\"test.effect\"() : () -> ()\n" + update));
  };
  CHECK(why(kAccumulate) == "applied");
  CHECK(why("%y = \"test.call\"(%o0) : (f32) -> f32") == "no unused result has an effect-free accumulator");
}

TEST_CASE("the transpose of a constant is a constant", "[fusion]") {
  Program before =
      Program()
          .arg("o", "3x2x")
          .op("c", "2x3x", "arith.constant dense<[[1., 2., 3.], [4., 5., 6.]]> : tensor<2x3xf32>")
          .generic("r", "ij", {{"c", "j, i"}}, {{"o", "i, j"}}, "%y = arith.bitcast %x0 : f32 to f32")
          .keep("r");
  Program after =
      Program()
          .arg("o", "3x2x")
          .op("r", "3x2x", "arith.constant dense<[[1., 4.], [2., 5.], [3., 6.]]> : tensor<3x2xf32>")
          .keep("r");
  CHECK(applyOnly("FoldConstantTranspose", before.str()) == testing::ir(after.str()));
}

} // namespace minir::fusion_test
