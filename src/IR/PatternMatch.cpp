// Patterns and sets of them. The rewriter, which PatternMatch.h also declares, is in Rewriter.cpp.
//
// A pattern says which ops it wants to be offered, its *root*: one kind of op, all kinds that pass a filter
// (such as having an interface), or any op. A driver sorts the patterns by that once, in a
// FrozenRewritePatternSet, so an op never meets the patterns of other kinds.
#include "minir/IR/PatternMatch.h"

#include "minir/Support/STLExtras.h"

namespace minir {

Pattern::Pattern(StringRef rootName, PatternBenefit benefit, MLIRContext *context,
                 ArrayRef<StringRef> generatedNames)
    : Pattern(MatchAnyOpTypeTag(), benefit, context, generatedNames) {
  rootKind.emplace(rootName, context);
}

Pattern::Pattern(MatchAnyOpTypeTag, PatternBenefit benefit, MLIRContext *context,
                 ArrayRef<StringRef> generatedNames)
    : context(context), benefit(benefit) {
  for (StringRef name : generatedNames)
    generatedOps.emplace_back(name, context);
}

Pattern::Pattern(RootFilter filter, PatternBenefit benefit, MLIRContext *context)
    : context(context), benefit(benefit), rootFilter(filter) {}

bool Pattern::isCalled(StringRef name) const {
  // The namespaces in a class's name may be left out.
  return debugName == name || debugName.ends_with("::" + name.str()) || is_contained(debugLabels, name);
}

/// Every `add` ends here. The set owns the pattern, and gives it the name by which --explain and traces know
/// it.
void RewritePatternSet::adopt(RewritePattern *pattern, StringRef defaultName, ArrayRef<StringRef> labels) {
  if (pattern->getDebugName().empty())
    pattern->setDebugName(defaultName.empty() ? "an unnamed pattern" : defaultName);
  pattern->addDebugLabels(labels);
  patterns.push_back(pattern);
}

void RewritePatternSet::removeIf(function_ref<bool(const RewritePattern &)> shouldRemove) {
  erase_if(patterns, [&](RewritePattern *pattern) {
    if (!shouldRemove(*pattern))
      return false;
    delete pattern;
    return true;
  });
}

void RewritePatternSet::disablePattern(StringRef name) {
  removeIf([&](const RewritePattern &pattern) { return pattern.isCalled(name); });
}

void RewritePatternSet::clear() {
  removeIf([](const RewritePattern &) { return true; });
}

namespace {
/// An op's static `canonicalize`, as a pattern.
struct CanonicalizeHook : RewritePattern {
  explicit CanonicalizeHook(OperationName name) : RewritePattern(name.getStringRef(), 1, name.getContext()) {
    setDebugName(StringAttr::get(getContext(), name.getStringRef().str() + "::canonicalize"));
  }
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    return op->getInfo().canonicalize(op, rewriter);
  }
};
} // namespace

void OperationName::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context) const {
  if (info->getCanonicalizationPatterns)
    info->getCanonicalizationPatterns(patterns, context);
  if (info->canonicalize)
    patterns.add<CanonicalizeHook>(*this);
}

/// Some dialects list all their patterns in one place. So this adds those too, and then takes out again the
/// ones that it has just added for other ops.
void detail::addCanonicalizationsOf(OperationName name, RewritePatternSet &patterns) {
  name.getCanonicalizationPatterns(patterns, name.getContext());
  size_t numEarlier = patterns.getNativePatterns().size(), position = 0;
  if (Dialect *dialect = name.getDialect())
    dialect->getCanonicalizationPatterns(patterns);
  patterns.removeIf([&](const RewritePattern &pattern) {
    return position++ >= numEarlier && pattern.getRootKind() != name;
  });
}

} // namespace minir
