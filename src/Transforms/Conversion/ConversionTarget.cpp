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

ConversionTarget::ConversionTarget(MLIRContext &context) : context(context) {}
ConversionTarget::~ConversionTarget() = default;

const ConversionTarget::Rule *ConversionTarget::findOpRule(OperationName name) const {
  unsigned id = name.getInfo().id;
  return id < opRuleNumbers.size() && opRuleNumbers[id] != 0 ? &opRules[opRuleNumbers[id] - 1] : nullptr;
}

ConversionTarget::Rule &ConversionTarget::getOpRule(OperationName name) {
  unsigned id = name.getInfo().id;
  if (!findOpRule(name)) {
    opRules.emplace_back();
    opRuleNumbers.resize(std::max<size_t>(opRuleNumbers.size(), id + 1));
    opRuleNumbers[id] = opRules.size();
  }
  return opRules[opRuleNumbers[id] - 1];
}

void ConversionTarget::setOpAction(OperationName name, LegalizationAction action) {
  getOpRule(name).action = action;
}

void ConversionTarget::addDynamicallyLegalOp(OperationName name, DynamicLegalityCallbackFn isLegal) {
  getOpRule(name).addTest(std::move(isLegal));
}

void ConversionTarget::markUnknownOpDynamicallyLegal(DynamicLegalityCallbackFn isLegal) {
  unknownRule.addTest(std::move(isLegal));
}

void ConversionTarget::markOpRecursivelyLegal(OperationName name, DynamicLegalityCallbackFn applies) {
  const Rule *rule = findOpRule(name);
  if (!rule || rule->action == LegalizationAction::Illegal)
    reportFatalError("'" + name.getStringRef().str() + "' must be made legal before it is recursively legal");
  getOpRule(name).recursionTests.push_back(applies ? std::move(applies) : [](Operation *) { return true; });
}

ConversionTarget::Rule &ConversionTarget::getDialectRule(StringRef name) {
  for (auto &[dialect, rule] : dialectRules)
    if (dialect == name)
      return rule;
  return dialectRules.emplace_back(StringAttr::get(&context, name), Rule()).second;
}

void ConversionTarget::setDialectAction(ArrayRef<StringRef> names, LegalizationAction action) {
  for (StringRef name : names)
    getDialectRule(name).action = action;
}

const ConversionTarget::Rule *ConversionTarget::findRule(OperationName name) const {
  if (const Rule *rule = findOpRule(name))
    return rule;
  for (const auto &[dialect, rule] : dialectRules)
    if (dialect == name.getInfo().dialectName)
      return &rule;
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
