// The six patterns that move reshapes: what they make, and each reason for which they refuse.
#include "Dialect/Linalg/FusionFixture.h"

namespace minir::fusion_test {
namespace {

Program shapes() {
  return Program().arg("row", "6x").arg("grid", "2x3x").arg("flipped", "3x2x").arg("any", "?x");
}
Program flattened() { return shapes().collapse("p", "grid", "[[0, 1]]", "6x"); }
Program split() { return shapes().expand("p", "row", "[[0, 1]] output_shape [2, 3]", "2x3x"); }

std::string indexAsFloat(int loop) {
  return "%i = linalg.index " + std::to_string(loop) +
         " : index\n%n = arith.index_cast %i : index to i32\n%f = arith.sitofp %n : i32 to f32\n%y = "
         "arith.addf %x0, %f : f32";
}

} // namespace

TEST_CASE("FoldWithProducerReshapeOpByExpansion refuses, and says why", "[fusion]") {
  auto why = [](Program &program, bool (*control)(OpOperand *) = hasOneUse) {
    return whyRefused("FoldWithProducerReshapeOpByExpansion", program.keep("r"), control);
  };
  CHECK(why(flattened().generic("r", "i", {{"p", "i"}}, {{"row", "i"}})) == "applied");
  CHECK(why(flattened().generic("r", "i", {{"row", "i"}}, {{"p", "i"}})) ==
        "no input comes from a tensor.collapse_shape");
  CHECK(why(flattened().generic("r", "i", {{"p", "i"}}, {{"row", "i"}}), never) ==
        "the control function declined");
  CHECK(why(flattened().keep("p").generic("r", "i", {{"p", "i"}}, {{"row", "i"}})) ==
        "the value has several uses");
  CHECK(why(flattened().generic("r", "i", {{"p", "5 - i"}}, {{"row", "i"}})) ==
        "an indexing map of the op is not a projected permutation");
  CHECK(why(flattened().generic("r", "i", {{"p", "i"}}, {{"any", "i"}})) ==
        "a dimension is static in one operand and dynamic in another");
  CHECK(why(flattened().arg("o", "6x", ", \"tiled\"").generic("r", "i", {{"p", "i"}}, {{"o", "i"}})) ==
        "an operand has a tensor encoding");
  CHECK(why(shapes()
                .arg("one", "1x")
                .collapse("p", "one", "[]", "")
                .generic("r", "i", {{"p", ""}}, {{"row", "i"}})) ==
        "the value has rank 0, so there is no loop to split");
}

TEST_CASE("two ops that split each other's loops come to an end", "[fusion]") {
  std::string text = shapes()
                         .arg("column", "6x1x")
                         .generic("p", "i", {{"row", "i"}}, {{"row", "i"}})
                         .expand("wide", "p", "[[0, 1]] output_shape [1, 6]", "1x6x")
                         .generic("r", "ij", {{"p", "i"}, {"wide", "j, i"}}, {{"column", "i, j"}},
                                  "%y = arith.addf %x0, %x1 : f32")
                         .keep("r")
                         .str();
  testing::Outcome outcome = testing::rewrite(text, "linalg-fold-reshapes-by-expansion");
  CHECK(outcome.succeeded);
  CHECK(countOf(outcome.text, "d31") > 0);
  CHECK(countOf(outcome.text, "d32") == 0);
}

TEST_CASE("FoldReshapeWithGenericOpByExpansion refuses, and says why", "[fusion]") {
  auto why = [](Program &program, bool (*control)(OpOperand *) = hasOneUse) {
    return whyRefused("FoldReshapeWithGenericOpByExpansion", program, control);
  };
  auto dynamic = [] {
    return shapes()
        .typedArg("n", "index")
        .typedArg("c", "i1")
        .generic("p", "i", {{"any", "i"}}, {{"any", "i"}});
  };
  auto splitBy = [](Program &program, const std::string &size) -> Program & {
    return program.expand("r", "p", "[[0, 1]] output_shape [%" + size + ", 3]", "?x3x").keep("r");
  };
  CHECK(why(split().keep("p")) == "the source is not a structured op");
  CHECK(why(splitBy(dynamic().line("%m = arith.addi %n, %n : index"), "m")) == "applied");
  CHECK(why(splitBy(dynamic().line(""), "n"), never) == "the control function declined");
  CHECK(why(splitBy(dynamic().keep("p"), "n")) == "the value has several uses");
  CHECK(why(splitBy(dynamic().line("%m = tensor.rank %p : tensor<?xf32>"), "m"), always) ==
        "a size of the reshape is computed from the op's own result");
  CHECK(why(splitBy(
            dynamic().typedArg("cell", "memref<index>").line("%m = memref.load %cell[] : memref<index>"),
            "m")) == "a size of the reshape cannot be computed before the op");
  CHECK(why(splitBy(dynamic().line("scf.if %c {"), "n").line("}")) ==
        "the reshape has dynamic sizes and is in another block than the op");
}

TEST_CASE("expansion rebuilds linalg.index, and keeps the names of transpose and fill", "[fusion]") {
  std::string expanded =
      testing::rewrite(
          flattened().generic("r", "i", {{"p", "i"}}, {{"row", "i"}}, indexAsFloat(0)).keep("r").str(),
          "linalg-fold-reshapes-by-expansion")
          .text;
  CHECK(contains(expanded, "(s0 + s1 * 3)"));

  Program transposed = Program()
                           .arg("a", "2x3x4x5x")
                           .arg("o", "5x6x4x")
                           .collapse("p", "a", "[[0, 1], [2], [3]]", "6x4x5x")
                           .op("r", "5x6x4x",
                               "linalg.transpose ins(%p : tensor<6x4x5xf32>) outs(%o : tensor<5x6x4xf32>) "
                               "permutation = [2, 0, 1]")
                           .keep("r");
  CHECK(contains(testing::rewrite(transposed.str(), "linalg-fold-reshapes-by-expansion").text,
                 "permutation = [3, 0, 1, 2]"));

  Program filled = shapes()
                       .typedArg("s", "f32")
                       .op("p", "6x", "linalg.fill ins(%s : f32) outs(%row : tensor<6xf32>) -> tensor<6xf32>")
                       .expand("r", "p", "[[0, 1]] output_shape [2, 3]", "2x3x")
                       .keep("r");
  CHECK(contains(testing::rewrite(filled.str(), "linalg-fold-reshapes-by-expansion").text,
                 "linalg.fill ins(%arg4 : f32) outs(%expanded"));
}

TEST_CASE("FoldWithProducerReshapeOpByCollapsing refuses, and says why", "[fusion]") {
  auto why = [](Program &program, bool (*control)(OpOperand *) = hasOneUse) {
    return whyRefused("FoldWithProducerReshapeOpByCollapsing", program.keep("r"), control);
  };
  CHECK(why(split().generic("r", "ij", {{"grid", "i, j"}}, {{"p", "i, j"}})) == "applied");
  CHECK(why(shapes().generic("r", "i", {{"row", "i"}}, {{"row", "i"}})) ==
        "no operand comes from a tensor.expand_shape");
  CHECK(why(split().generic("r", "ij", {{"p", "i, j"}}, {{"grid", "i, j"}}), never) ==
        "the control function declined");
  CHECK(why(split().keep("p").generic("r", "ij", {{"p", "i, j"}}, {{"grid", "i, j"}})) ==
        "the value has several uses");
  CHECK(why(split().generic("r", "ij", {{"p", "i, 2 - j"}}, {{"grid", "i, j"}})) ==
        "an indexing map of the op is not a projected permutation");
  CHECK(why(split().generic("r", "ij", {{"p", "i, j"}}, {{"flipped", "j, i"}})) ==
        "another operand does not have the merged dimensions adjacent and in order");
  CHECK(why(split().arg("o", "2x").generic("r", "iJ", {{"p", "i, j"}}, {{"o", "i"}})) ==
        "the reshape groups a parallel loop with a reduction loop");
  CHECK(why(split().arg("o", "").generic("r", "JI", {{"p", "i, j"}}, {{"o", ""}})) ==
        "merging the loops would change the order of a reduction");
  CHECK(why(split().arg("o", "2x3x", ", \"tiled\"").generic("r", "ij", {{"p", "i, j"}}, {{"o", "i, j"}})) ==
        "an operand has a tensor encoding");
  CHECK(why(shapes()
                .arg("s", "")
                .expand("p", "s", "[] output_shape [1]", "1x")
                .generic("r", "i", {{"p", "i"}}, {{"any", "i"}})) ==
        "the value has rank 0, so there is no loop to keep");
  CHECK(why(Program()
                .arg("a", "0x")
                .arg("o", "2x0x")
                .expand("p", "a", "[[0, 1]] output_shape [2, 0]", "2x0x")
                .generic("r", "ij", {{"p", "i, j"}}, {{"o", "i, j"}}, indexAsFloat(1))) ==
        "recovering linalg.index would divide by an extent of 0");
}

TEST_CASE("FoldReshapeWithGenericOpByCollapsing refuses, and says why", "[fusion]") {
  auto why = [](Program &program, bool (*control)(OpOperand *) = hasOneUse) {
    return whyRefused("FoldReshapeWithGenericOpByCollapsing",
                      program.collapse("r", "p", "[[0, 1]]", "6x").keep("r"), control);
  };
  CHECK(why(shapes().generic("p", "ij", {{"grid", "i, j"}}, {{"grid", "i, j"}})) == "applied");
  CHECK(why(shapes().arg("p", "2x3x")) == "the source is not a structured op");
  CHECK(why(shapes().generic("p", "ij", {{"grid", "i, j"}}, {{"grid", "i, j"}}), never) ==
        "the control function declined");
  CHECK(why(shapes().generic("p", "ij", {{"grid", "i, j"}}, {{"grid", "i, j"}}).keep("p")) ==
        "the value has several uses");
  CHECK(why(shapes().generic("p", "ij", {{"flipped", "j, i"}}, {{"grid", "i, j"}})) ==
        "another operand does not have the merged dimensions adjacent and in order");
  CHECK(why(shapes().op(
            "p", "2x3x",
            "linalg.exp ins(%grid : tensor<2x3xf32>) outs(%grid : tensor<2x3xf32>) -> tensor<2x3xf32>")) ==
        "the op is a named op, not a linalg.generic");
}

TEST_CASE("collapsing recovers linalg.index by division and remainder", "[fusion]") {
  auto collapseWith = [](int loop) {
    return applyOnly("FoldWithProducerReshapeOpByCollapsing",
                     split()
                         .generic("r", "ij", {{"p", "i, j"}}, {{"grid", "i, j"}}, indexAsFloat(loop))
                         .keep("r")
                         .str())
        .text;
  };
  CHECK(contains(collapseWith(0), "arith.divsi %1, %c3"));
  CHECK(contains(collapseWith(1), "arith.remsi %1, %c3"));
}

TEST_CASE("populateCollapseDimensions merges the loops that it is told to, if it can", "[fusion]") {
  auto collapse = [](const ReassociationIndices &loops) {
    Program program =
        shapes()
            .op("r", "2x3x",
                "linalg.copy ins(%grid : tensor<2x3xf32>) outs(%grid : tensor<2x3xf32>) -> tensor<2x3xf32>")
            .keep("r");
    return testing::rewrite(program.str(),
                            [&](RewritePatternSet &patterns) {
                              linalg::populateCollapseDimensions(patterns, [&](linalg::LinalgOp) {
                                return SmallVector<ReassociationIndices>{loops};
                              });
                            })
        .text;
  };
  CHECK(contains(collapse({0, 1}), "linalg.copy ins(%collapsed : tensor<6xf32>)"));
  for (const ReassociationIndices &loops : {ReassociationIndices{1, 0}, {0, 0}, {0, 2}, {1}})
    CHECK(contains(collapse(loops), "linalg.copy ins(%arg1 : tensor<2x3xf32>)"));
}

TEST_CASE("the pad patterns refuse, and say why", "[fusion]") {
  bool expands = GENERATE(false, true);
  std::string pattern =
      expands ? "FoldPadWithProducerReshapeOpByCollapsing" : "FoldPadWithProducerReshapeOpByExpansion";
  std::string leading = expands ? "?x3x" : "?x", zeros = expands ? "0, 0" : "0",
              indices = expands ? "%h: index, " : "";
  auto reshaped = [&] {
    Program program = Program().typedArg("s", "f32").typedArg("n", "index");
    return expands
               ? program.arg("a", "?x4x").expand("p", "a", "[[0, 1], [2]] output_shape [%n, 3, 4]", "?x3x4x")
               : program.arg("a", "?x3x4x").collapse("p", "a", "[[0, 1], [2]]", "?x4x");
  };
  auto pad = [&](Program program, const std::string &low, const std::string &shape,
                 const std::string &value = "tensor.yield %s : f32") {
    return program
        .op("r", shape,
            "tensor.pad %p low[" + low + ", 1] high[" + zeros + ", 0] { ^bb0(" + indices +
                "%i: index, %j: index): " + value + " } : tensor<" + leading + "4xf32> to tensor<" + shape +
                "f32>")
        .keep("r");
  };
  CHECK(whyRefused(pattern, pad(reshaped(), zeros, leading + "5x")) == "applied");
  CHECK(whyRefused(pattern, pad(reshaped(), zeros, leading + "5x"), never) ==
        "the control function declined");
  CHECK(whyRefused(pattern, pad(reshaped().keep("p"), zeros, leading + "5x"), always) ==
        "the value has several uses");
  CHECK(whyRefused(pattern, pad(Program().typedArg("s", "f32").arg("p", leading + "4x"), zeros,
                                leading + "5x")) == "the source is not a reshape in this direction");
  CHECK(whyRefused(pattern, pad(reshaped(), expands ? "1, 0" : "1", leading + "5x")) ==
        "a dimension that the reshape splits or merges is padded");
  CHECK(whyRefused(pattern, pad(reshaped(), zeros, expands ? "2x3x5x" : "6x5x")) ==
        "the pad's type knows a size that the reshape's does not");
  CHECK(whyRefused(pattern, pad(reshaped(), zeros, leading + "5x",
                                "%k = arith.index_cast %j : index to i32\n%v = arith.sitofp %k : i32 to "
                                "f32\ntensor.yield %v : f32")) ==
        "the padding value depends on the position");
}

TEST_CASE("each value of `reshapes` moves the reshapes that it names", "[fusion]") {
  // The producer's map cannot be split, so only collapsing the consumer brings the two together.
  Program needsCollapsing = shapes()
                                .generic("p", "i", {{"row", "5 - i"}}, {{"row", "i"}})
                                .expand("q", "p", "[[0, 1]] output_shape [2, 3]", "2x3x")
                                .generic("r", "ij", {{"q", "i, j"}}, {{"grid", "i, j"}})
                                .keep("r");
  // The consumer transposes, so its loops cannot merge.
  Program needsExpansion = shapes()
                               .generic("p", "i", {{"row", "i"}}, {{"row", "i"}})
                               .expand("q", "p", "[[0, 1]] output_shape [2, 3]", "2x3x")
                               .generic("r", "ij", {{"q", "j, i"}}, {{"flipped", "i, j"}})
                               .keep("r");
  auto countAfter = [&](const std::string &mode) {
    std::string pipeline = "linalg-fuse-elementwise-ops{reshapes=" + mode + "}";
    return std::vector{countOf(testing::rewrite(needsCollapsing.str(), pipeline).text, "linalg.generic"),
                       countOf(testing::rewrite(needsExpansion.str(), pipeline).text, "linalg.generic")};
  };
  CHECK(countAfter("none") == std::vector<size_t>{2, 2});
  CHECK(countAfter("expand") == std::vector<size_t>{2, 1});
  CHECK(countAfter("collapse") == std::vector<size_t>{1, 2});
  CHECK(countAfter("both") == std::vector<size_t>{1, 1});
}

} // namespace minir::fusion_test
