// Finding the rule for an op, and applying it.
#include "minir/Transforms/ConversionTarget.h"

#include "minir/Support/STLExtras.h"

namespace minir {

static std::optional<bool> askNewestFirst(ArrayRef<ConversionTarget::DynamicLegalityCallbackFn> tests,
                                          Operation *op) {
  for (const auto &test : reverse(tests))
    if (std::optional<bool> answer = test(op))
      return answer;
  return std::nullopt;
}

void ConversionTarget::Rule::addTest(DynamicLegalityCallbackFn test) {
  action = LegalizationAction::Dynamic;
  tests.push_back(std::move(test));
}

std::optional<bool> ConversionTarget::Rule::judge(Operation *op) const {
  if (action == LegalizationAction::Dynamic)
    return askNewestFirst(tests, op);
  return action == LegalizationAction::Legal;
}

void ConversionTarget::markOpRecursivelyLegal(OperationName name, DynamicLegalityCallbackFn applies) {
  auto rule = opRules.find(name);
  if (rule == opRules.end() || rule->second.action == LegalizationAction::Illegal)
    reportFatalError("'" + name.getStringRef().str() + "' must be made legal before it is recursively legal");
  rule->second.recursionTests.push_back(applies ? std::move(applies) : [](Operation *) { return true; });
}

ConversionTarget::Rule &ConversionTarget::getDialectRule(StringRef name) {
  return dialectRules[StringAttr::get(&context, name)];
}

void ConversionTarget::setDialectAction(ArrayRef<StringRef> names, LegalizationAction action) {
  for (StringRef name : names)
    getDialectRule(name).action = action;
}

const ConversionTarget::Rule *ConversionTarget::findRule(OperationName name) const {
  if (auto rule = opRules.find(name); rule != opRules.end())
    return &rule->second;
  if (auto rule = dialectRules.find(name.getInfo().dialectName); rule != dialectRules.end())
    return &rule->second;
  return unknownRule.tests.empty() ? nullptr : &unknownRule;
}

std::optional<ConversionTarget::LegalizationAction> ConversionTarget::getOpAction(OperationName name) const {
  const Rule *rule = findRule(name);
  return rule ? std::optional(rule->action) : std::nullopt;
}

std::optional<ConversionTarget::LegalOpDetails> ConversionTarget::isLegal(Operation *op) const {
  const Rule *rule = findRule(op->getName());
  if (!rule || rule->judge(op) != true)
    return std::nullopt;
  return LegalOpDetails{!rule->recursionTests.empty() && askNewestFirst(rule->recursionTests, op) != false};
}

bool ConversionTarget::isIllegal(Operation *op) const {
  const Rule *rule = findRule(op->getName());
  return rule && rule->judge(op) == false;
}

} // namespace minir
