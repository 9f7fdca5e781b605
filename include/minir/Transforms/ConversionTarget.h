// Which ops may be left at the end of a dialect conversion.
#pragma once

#include "minir/IR/OpDefinition.h"
#include "minir/Support/DenseMap.h"

namespace minir {

/// An op is legal, illegal or unknown. The rule for its kind decides; failing that the rule for its dialect;
/// failing that the rule for unknown ops.
class ConversionTarget {
public:
  enum class LegalizationAction { Legal, Dynamic, Illegal };
  struct LegalOpDetails {
    bool isRecursivelyLegal = false;
  };
  /// Gives std::nullopt to leave the answer to the callback that was added before it.
  using DynamicLegalityCallbackFn = Function<std::optional<bool>(Operation *)>;

  ConversionTarget(MLIRContext &context);
  virtual ~ConversionTarget();
  MLIRContext &getContext() const { return context; }

  void setOpAction(OperationName name, LegalizationAction action);
  void addLegalOp(OperationName name) { setOpAction(name, LegalizationAction::Legal); }
  void addIllegalOp(OperationName name) { setOpAction(name, LegalizationAction::Illegal); }
  void addDynamicallyLegalOp(OperationName name, DynamicLegalityCallbackFn isLegal);
  /// Where an op of this kind is legal, and `applies` agrees, all that is nested in it is legal too.
  void markOpRecursivelyLegal(OperationName name, DynamicLegalityCallbackFn applies = {});

  template <class... Ops> void addLegalOp() { (addLegalOp(getNameOf<Ops>()), ...); }
  template <class... Ops> void addIllegalOp() { (addIllegalOp(getNameOf<Ops>()), ...); }
  /// The callback takes an `Operation *` or the op's class.
  template <class... Ops, class Callback> void addDynamicallyLegalOp(const Callback &isLegal) {
    (addDynamicallyLegalOp(getNameOf<Ops>(), takingAnyOp<Ops>(isLegal)), ...);
  }
  template <class... Ops> void markOpRecursivelyLegal() { (markOpRecursivelyLegal(getNameOf<Ops>()), ...); }
  template <class... Ops, class Callback> void markOpRecursivelyLegal(const Callback &applies) {
    (markOpRecursivelyLegal(getNameOf<Ops>(), takingAnyOp<Ops>(applies)), ...);
  }

  void setDialectAction(ArrayRef<StringRef> names, LegalizationAction action);
  template <class... Names> void addLegalDialect(StringRef name, Names... names) {
    setDialectAction({name, names...}, LegalizationAction::Legal);
  }
  template <class... Names> void addIllegalDialect(StringRef name, Names... names) {
    setDialectAction({name, names...}, LegalizationAction::Illegal);
  }
  template <class... Names>
  void addDynamicallyLegalDialect(const DynamicLegalityCallbackFn &isLegal, StringRef name, Names... names) {
    for (StringRef each : {name, StringRef(names)...})
      getDialectRule(each).addTest(isLegal);
  }
  template <class... Dialects> void addLegalDialect() { addLegalDialect(Dialects::getDialectNamespace()...); }
  template <class... Dialects> void addIllegalDialect() {
    addIllegalDialect(Dialects::getDialectNamespace()...);
  }
  template <class... Dialects> void addDynamicallyLegalDialect(const DynamicLegalityCallbackFn &isLegal) {
    addDynamicallyLegalDialect(isLegal, Dialects::getDialectNamespace()...);
  }

  void markUnknownOpDynamicallyLegal(DynamicLegalityCallbackFn isLegal);

  /// Nothing if there is no rule for this kind of op.
  std::optional<LegalizationAction> getOpAction(OperationName name) const;
  /// An unknown op is neither legal nor illegal.
  std::optional<LegalOpDetails> isLegal(Operation *op) const;
  bool isIllegal(Operation *op) const;

private:
  struct Rule {
    void addTest(DynamicLegalityCallbackFn test);
    /// Whether `op` is legal; nothing if that is unknown.
    std::optional<bool> judge(Operation *op) const;

    LegalizationAction action = LegalizationAction::Dynamic;
    SmallVector<DynamicLegalityCallbackFn, 0> tests, recursionTests;
  };

  template <class OpT> OperationName getNameOf() const { return {OpT::getOperationName(), &context}; }
  template <class OpT, class Callback> static DynamicLegalityCallbackFn takingAnyOp(Callback callback) {
    return [callback](Operation *op) -> std::optional<bool> { return callback(OpT(op)); };
  }
  Rule &getOpRule(OperationName name);
  Rule &getDialectRule(StringRef name);
  const Rule *findOpRule(OperationName name) const;
  const Rule *findRule(OperationName name) const;

  MLIRContext &context;
  SmallVector<Rule, 0> opRules;
  SmallVector<unsigned, 0> opRuleNumbers; ///< By OpInfo::id: 1 for the first of `opRules`, and 0 for none.
  SmallVector<std::pair<StringAttr, Rule>, 0> dialectRules;
  Rule unknownRule;
};

} // namespace minir
