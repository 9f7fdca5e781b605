// The fixture of the fusion tests, and the examples of docs/fusion.md.
#include "Dialect/Linalg/FusionFixture.h"

#include <fstream>

namespace minir::fusion_test {

Program &Program::generic(const std::string &name, const std::string &loops,
                          const std::vector<Access> &inputs, const std::vector<Access> &inits,
                          const std::string &ops) {
  auto append = [](std::string &list, const std::string &item) { list += (list.empty() ? "" : ", ") + item; };
  std::string dims, iterators, maps, arguments, yielded, yieldedTypes, resultTypes;
  for (char loop : loops) {
    append(dims, std::string(1, char(std::tolower(loop))));
    append(iterators, std::isupper(loop) ? "\"reduction\"" : "\"parallel\"");
  }
  auto describe = [&](const std::string &keyword, const std::vector<Access> &operands,
                      const std::string &prefix) {
    std::string names, operandTypes;
    for (size_t i = 0; i < operands.size(); ++i) {
      append(names, "%" + operands[i].name);
      append(operandTypes, types.at(operands[i].name));
      append(maps, "affine_map<(" + dims + ") -> (" + operands[i].indices + ")>");
      append(arguments, prefix + std::to_string(i) + ": f32");
    }
    return operands.empty() ? "" : " " + keyword + "(" + names + " : " + operandTypes + ")";
  };
  std::string operands = describe("ins", inputs, "%x");
  operands += describe("outs", inits, "%o");
  for (size_t i = 0; i < inits.size(); ++i) {
    append(yielded, "%y");
    append(yieldedTypes, "f32");
    if (StringRef(types.at(inits[i].name)).starts_with("tensor"))
      append(resultTypes,
             types[inits.size() == 1 ? name : name + "#" + std::to_string(i)] = types.at(inits[i].name));
  }
  return line((resultTypes.empty() ? "" : "%" + name + ":" + std::to_string(inits.size()) + " = ") +
              "linalg.generic {indexing_maps = [" + maps + "], iterator_types = [" + iterators + "]}" +
              operands + " {\n^bb0(" + arguments + "):\n" + ops + "\nlinalg.yield " + yielded + " : " +
              yieldedTypes + "\n}" + (resultTypes.empty() ? "" : " -> (" + resultTypes + ")"));
}

void populateAll(RewritePatternSet &patterns, const linalg::ControlFusionFn &control) {
  linalg::populateElementwiseOpsFusionPatterns(patterns, control);
  linalg::populateFoldReshapeOpsByExpansionPatterns(patterns, control);
  linalg::populateFoldReshapeOpsByCollapsingPatterns(patterns, control);
  linalg::populateConstantFoldLinalgOperations(patterns, control);
}

static FrozenRewritePatternSet getOnly(const std::string &name, MLIRContext *context,
                                       const linalg::ControlFusionFn &control) {
  RewritePatternSet patterns(context);
  populateAll(patterns, control);
  FrozenRewritePatternSet only(std::move(patterns), {}, {name});
  REQUIRE(only.getPatterns().size() == 1);
  return only;
}

testing::Outcome applyOnly(const std::string &pattern, const std::string &text,
                           const linalg::ControlFusionFn &control) {
  return testing::transform(text, [&](ModuleOp module) {
    return applyPatternsGreedily(module, getOnly(pattern, module.getContext(), control),
                                 GreedyRewriteConfig().setUseTopDownTraversal());
  });
}

std::string whyRefused(const std::string &pattern, const Program &program,
                       const linalg::ControlFusionFn &control) {
  struct Recorder : RewriterBase::Listener {
    void notifyPatternEnd(const Pattern &, LogicalResult status) override { applied |= succeeded(status); }
    void notifyMatchFailure(Location loc, function_ref<void(Diagnostic &)> giveReason) override {
      Diagnostic reason(loc, DiagnosticSeverity::Remark);
      giveReason(reason);
      last = reason.str();
    }
    bool applied = false;
    std::string last;
  } recorder;
  testing::Outcome outcome = testing::transform(program.str(), [&](ModuleOp module) {
    return applyPatternsGreedily(
        module, getOnly(pattern, module.getContext(), control),
        GreedyRewriteConfig().setUseTopDownTraversal().enableFolding(false).setListener(&recorder));
  });
  return !outcome.succeeded ? outcome.diagnostics : recorder.applied ? "applied" : recorder.last;
}

TEST_CASE("each example in the manual's page on fusion is what its pattern does", "[fusion][docs]") {
  std::ifstream page(MINIR_SOURCE_DIR "/docs/fusion.md");
  std::map<std::string, std::vector<std::string>> examples;
  std::string heading, *block = nullptr;
  for (std::string line; std::getline(page, line);) {
    if (StringRef(line).starts_with("```"))
      block = line == "```mlir" ? &examples[heading].emplace_back() : nullptr;
    else if (block)
      *block += line + "\n";
    else if (StringRef(line).starts_with("### "))
      heading = line.substr(4);
  }
  std::string aliases = examples.at("").at(0);
  examples.erase("");
  CHECK(examples.size() == 10);
  for (const auto &entry : examples) {
    INFO(entry.first);
    REQUIRE(entry.second.size() == 2);
    CHECK(applyOnly(entry.first, aliases + entry.second[0]) == testing::ir(aliases + entry.second[1]));
  }
}

} // namespace minir::fusion_test
