// The ways in: text, a file, and the pass.
#include "minir/Rules/Rules.h"

#include "Parser/SourceFile.h"
#include "Rules/RulePattern.h"
#include "minir/Pass/Pass.h"
#include "minir/Transforms/GreedyPatternRewriteDriver.h"

namespace minir {

LogicalResult addRules(RewritePatternSet &patterns, StringRef text, StringRef sourceName) {
  FailureOr<std::vector<pdll::Rule>> parsed = pdll::parseRules(text, sourceName, patterns.getContext());
  if (failed(parsed))
    return failure();
  std::vector<std::unique_ptr<pdll::RulePattern>> made;
  for (pdll::Rule &rule : *parsed) {
    FailureOr<pdll::Program> program = pdll::compileRule(rule);
    if (failed(program))
      return failure();
    SmallVector<StringRef> generated;
    for (const pdll::Node &node : rule.nodes)
      if (node.form == pdll::Node::Operation && node.isInRewrite)
        generated.push_back(node.opName->getStringRef());
    auto add = [&](auto root) {
      made.push_back(
          std::make_unique<pdll::RulePattern>(root, generated, std::move(rule), std::move(*program)));
    };
    if (std::optional<OperationName> root = rule.nodes[rule.root].opName)
      add(root->getStringRef());
    else
      add(Pattern::MatchAnyOpTypeTag());
  }
  StringRef label = StringAttr::get(patterns.getContext(), sourceName).getValue();
  for (auto &pattern : made) {
    pattern->addDebugLabels(label);
    patterns.add(std::move(pattern));
  }
  return success();
}

LogicalResult addRulesFromFile(RewritePatternSet &patterns, StringRef path) {
  detail::SourceFile file;
  if (std::string problem; failed(file.read(path, problem)))
    return emitError(UnknownLoc::get(patterns.getContext()), problem);
  return addRules(patterns, file.getText(), path);
}

namespace {

/// Nothing folds unless that is asked for, so that each change is the work of a rule.
struct ApplyRules : PassWrapper<ApplyRules, OperationPass<>> {
  StringRef getName() const override { return "ApplyRules"; }
  StringRef getArgument() const override { return "apply-rules"; }
  StringRef getDescription() const override { return "Apply the rules of a PDLL file: --apply-rules=FILE"; }

  LogicalResult initializeOptions(StringRef options, PassErrorHandler errorHandler) override {
    if (options.empty())
      return errorHandler("--apply-rules needs a file: --apply-rules=FILE");
    if (options.starts_with("file=") || options.starts_with("fold="))
      return Pass::initializeOptions(options, errorHandler);
    file = options.str();
    return success();
  }

  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet all(context);
    if (failed(addRulesFromFile(all, file)))
      return failure();
    patterns = FrozenRewritePatternSet(std::move(all));
    return success();
  }

  void runOnOperation() override {
    GreedyRewriteConfig config;
    config.enableFolding(fold).enableConstantCSE(fold);
    GreedyOutcome outcome = rewriteGreedily(getOperation(), patterns, config);
    if (outcome == GreedyOutcome::LimitReached)
      getOperation()->emitError() << "the rules still changed the IR in the last iteration allowed";
    if (outcome != GreedyOutcome::Converged)
      signalPassFailure();
  }

  Option<std::string> file{*this, "file", cl::desc("The rules")};
  Option<bool> fold{*this, "fold", cl::desc("Also fold ops, and merge constants"), cl::init(false)};
  FrozenRewritePatternSet patterns;
};

} // namespace

std::unique_ptr<Pass> createApplyRulesPass(StringRef path) {
  auto pass = std::make_unique<ApplyRules>();
  pass->file = path.str();
  return pass;
}

} // namespace minir
