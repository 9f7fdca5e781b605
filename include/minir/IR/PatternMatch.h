// Rewrite patterns, and the rewriter through which they change the IR.
//
// A pattern first matches, refusing with `notifyMatchFailure` and a reason; only then does it rewrite. It
// makes every change through the rewriter, which is how a driver knows what to look at next:
//
//   /// -(-x) -> x
//   struct CancelNegations : OpRewritePattern<arith::NegFOp> {
//     using OpRewritePattern::OpRewritePattern;
//     LogicalResult matchAndRewrite(arith::NegFOp op, PatternRewriter &rewriter) const override {
//       auto inner = op.getOperand().getDefiningOp<arith::NegFOp>();
//       if (!inner)
//         return rewriter.notifyMatchFailure(op, "the operand is no negation");
//       rewriter.replaceOp(op, inner.getOperand());
//       return success();
//     }
//   };
//
// The inner negation may now be unused; the greedy driver erases it if so.
#pragma once

#include "minir/IR/Builders.h"

namespace minir {

class PatternRewriter;

/// Of two patterns that match, the one with the higher benefit is tried first.
class PatternBenefit {
public:
  /// A pattern with this benefit is never tried.
  PatternBenefit() = default;
  PatternBenefit(unsigned benefit) : benefit(benefit) {}
  static PatternBenefit impossibleToMatch() { return {}; }
  bool isImpossibleToMatch() const { return *this == impossibleToMatch(); }
  unsigned getBenefit() const { return benefit; }
  auto operator<=>(const PatternBenefit &) const = default; // NOLINT(modernize-use-nullptr)

private:
  unsigned benefit = ~0U;
};

/// What a driver knows about a pattern before it runs it.
class Pattern {
public:
  struct MatchAnyOpTypeTag {};
  virtual ~Pattern() = default;

  PatternBenefit getBenefit() const { return benefit; }
  MLIRContext *getContext() const { return context; }
  /// The one kind of op that the pattern is for, if there is just one.
  std::optional<OperationName> getRootKind() const { return rootKind; }
  /// Whether the pattern is for ops of this kind.
  bool isFor(OperationName name) const {
    return rootKind ? name == *rootKind : !rootFilter || rootFilter(name);
  }
  bool isForAnyOp() const { return !rootKind && !rootFilter; }
  /// The kinds of op that the pattern says it makes, by which a conversion orders its patterns.
  ArrayRef<OperationName> getGeneratedOps() const { return generatedOps; }
  /// Whether a conversion may apply the pattern to what it has made itself.
  bool hasBoundedRewriteRecursion() const { return boundedRecursion; }

  /// By default the name of the pattern's class. The text must outlive the pattern.
  StringRef getDebugName() const { return debugName; }
  void setDebugName(StringRef name) { debugName = name; }
  ArrayRef<StringRef> getDebugLabels() const { return debugLabels; }
  void addDebugLabels(ArrayRef<StringRef> labels) { debugLabels.append(labels.begin(), labels.end()); }
  /// Whether `name` is the debug name, with or without its namespaces, or a label.
  bool isCalled(StringRef name) const;

protected:
  using RootFilter = bool (*)(OperationName);
  Pattern(StringRef rootName, PatternBenefit benefit, MLIRContext *context,
          ArrayRef<StringRef> generatedNames = {});
  Pattern(MatchAnyOpTypeTag, PatternBenefit benefit, MLIRContext *context,
          ArrayRef<StringRef> generatedNames = {});
  Pattern(RootFilter filter, PatternBenefit benefit, MLIRContext *context);
  void setHasBoundedRewriteRecursion(bool bounded = true) { boundedRecursion = bounded; }

private:
  MLIRContext *context;
  PatternBenefit benefit;
  std::optional<OperationName> rootKind;
  RootFilter rootFilter = nullptr;
  bool boundedRecursion = false;
  StringRef debugName;
  SmallVector<StringRef, 0> debugLabels;
  SmallVector<OperationName, 0> generatedOps;
};

/// A pattern on untyped ops. Most patterns derive from OpRewritePattern instead.
class RewritePattern : public Pattern {
public:
  /// Either fails and leaves the IR as it was, or succeeds and has changed it.
  virtual LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const = 0;

protected:
  using Pattern::Pattern;
};

namespace detail {
/// What a pattern for `OpT` passes to Pattern's constructor: an op's name, or a test for an interface or
/// family.
template <class OpT> auto getPatternRoot() {
  if constexpr (requires { OpT::getOperationName(); })
    return OpT::getOperationName();
  else
    return +[](OperationName name) { return name.hasInterface<OpT>(); };
}
} // namespace detail

/// A pattern for one op, or for all ops of an interface or family.
template <class OpT> struct OpRewritePattern : RewritePattern {
  using Base = OpRewritePattern;
  OpRewritePattern(MLIRContext *context, PatternBenefit benefit = 1)
      : RewritePattern(detail::getPatternRoot<OpT>(), benefit, context) {}
  OpRewritePattern(MLIRContext *context, PatternBenefit benefit, ArrayRef<StringRef> generatedNames)
      : RewritePattern(OpT::getOperationName(), benefit, context, generatedNames) {}

  virtual LogicalResult matchAndRewrite(OpT op, PatternRewriter &rewriter) const = 0;
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const final {
    return matchAndRewrite(OpT(op), rewriter);
  }
};

template <class Interface> struct OpInterfaceRewritePattern : OpRewritePattern<Interface> {
  using Base = OpInterfaceRewritePattern;
  OpInterfaceRewritePattern(MLIRContext *context, PatternBenefit benefit = 1)
      : OpRewritePattern<Interface>(context, benefit) {}
};

/// A pattern for all ops that have a trait.
template <class Trait> struct OpTraitRewritePattern : RewritePattern {
  using Base = OpTraitRewritePattern;
  OpTraitRewritePattern(MLIRContext *context, PatternBenefit benefit = 1)
      : RewritePattern(
            +[](OperationName name) { return name.hasTrait<Trait>(); }, benefit, context) {}
};

/// A builder that can also replace, move and erase, and tells its listener.
class RewriterBase : public OpBuilder {
public:
  /// Hears of each change. This is how a driver follows what its patterns do.
  struct Listener : OpBuilder::Listener {
    Listener() { isRewriterListener = true; }
    virtual void notifyOperationModified(Operation *) {}
    /// Comes before the uses change.
    virtual void notifyOperationReplaced(Operation *op, Operation *replacement) {
      notifyOperationReplaced(op, ValueRange(replacement->getResults()));
    }
    virtual void notifyOperationReplaced(Operation *, ValueRange /*replacements*/) {}
    /// Comes while the op still exists; for nested ops first.
    virtual void notifyOperationErased(Operation *) {}
    virtual void notifyBlockErased(Block *) {}
    virtual void notifyPatternBegin(const Pattern &, Operation *) {}
    virtual void notifyPatternEnd(const Pattern &, LogicalResult) {}
    virtual void notifyMatchFailure(Location, function_ref<void(Diagnostic &)> /*giveReason*/) {}
    /// Most attempts fail, so a listener that would drop the reasons can spare the calls.
    bool wantsReasons = true;
  };

  virtual ~RewriterBase() = default;

  /// Replaces all uses of the op's results, and erases it.
  virtual void replaceOp(Operation *op, ValueRange newValues);
  virtual void replaceOp(Operation *op, Operation *newOp);
  /// Makes the new op at the insertion point, with the location of the old one.
  template <class OpT, class... Args> OpT replaceOpWithNewOp(Operation *op, Args &&...args) {
    OpT newOp = create<OpT>(op->getLoc(), std::forward<Args>(args)...);
    replaceOp(op, newOp.getOperation());
    return newOp;
  }
  /// The op's results must have no uses.
  virtual void eraseOp(Operation *op);
  virtual void eraseBlock(Block *block);

  // These change uses and erase nothing.
  virtual void replaceAllUsesWith(Value from, Value to);
  void replaceAllUsesWith(ValueRange from, ValueRange to);
  void replaceAllUsesWith(Block *from, Block *to);
  void replaceAllOpUsesWith(Operation *from, ValueRange to);
  void replaceAllOpUsesWith(Operation *from, Operation *to);
  void replaceUsesWithIf(Value from, Value to, function_ref<bool(OpOperand &)> shouldReplace);
  void replaceAllUsesExcept(Value from, Value to, Operation *exceptedUser);
  template <class Set>
  requires requires(Set users, Operation *user) { users.count(user); }
  void replaceAllUsesExcept(Value from, Value to, const Set &exceptedUsers) {
    replaceUsesWithIf(from, to, [&](OpOperand &use) { return !exceptedUsers.count(use.getOwner()); });
  }
  void replaceUsesWithIf(ValueRange from, ValueRange to, function_ref<bool(OpOperand &)> shouldReplace) {
    for (size_t i = 0; i < from.size(); ++i)
      replaceUsesWithIf(from[i], to[i], shouldReplace);
  }
  void replaceOpUsesWithIf(Operation *from, ValueRange to, function_ref<bool(OpOperand &)> shouldReplace) {
    replaceUsesWithIf(from->getResults(), to, shouldReplace);
  }
  /// As in MLIR, that is anywhere within the op around `block`, so in its other blocks too.
  void replaceOpUsesWithinBlock(Operation *from, ValueRange to, Block *block) {
    replaceOpUsesWithIf(
        from, to, [&](OpOperand &use) { return block->getParentOp()->isProperAncestor(use.getOwner()); });
  }

  /// Any direct change to an existing op goes inside `change`, or between start and finalize.
  template <class Callable> void modifyOpInPlace(Operation *op, Callable &&change) {
    startOpModification(op);
    change();
    finalizeOpModification(op);
  }
  virtual void startOpModification(Operation *op);
  virtual void finalizeOpModification(Operation *op);
  /// For a modification that has left the op as it was. It undoes nothing.
  virtual void cancelOpModification(Operation *op);

  void moveOpBefore(Operation *op, Operation *other) {
    moveOpBefore(op, other->getBlock(), other->getIterator());
  }
  void moveOpBefore(Operation *op, Block *block, Block::iterator position);
  void moveOpAfter(Operation *op, Operation *other) {
    moveOpAfter(op, other->getBlock(), other->getIterator());
  }
  void moveOpAfter(Operation *op, Block *block, Block::iterator position) {
    moveOpBefore(op, block, ++position);
  }
  void moveBlockBefore(Block *block, Block *other) {
    moveBlockBefore(block, other->getParent(), other->getIterator());
  }
  void moveBlockBefore(Block *block, Region *region, Region::iterator position);

  /// Moves the ops of `source` into `dest`, with `argValues` for its arguments, and erases it.
  virtual void inlineBlockBefore(Block *source, Block *dest, Block::iterator before,
                                 ValueRange argValues = {});
  void inlineBlockBefore(Block *source, Operation *before, ValueRange argValues = {}) {
    inlineBlockBefore(source, before->getBlock(), before->getIterator(), argValues);
  }
  /// The same at the end of `dest`, whose terminator should be gone by now.
  void mergeBlocks(Block *source, Block *dest, ValueRange argValues = {}) {
    inlineBlockBefore(source, dest, dest->end(), argValues);
  }
  /// Moves the blocks of `region` into `parent`.
  void inlineRegionBefore(Region &region, Region &parent, Region::iterator before);
  void inlineRegionBefore(Region &region, Block *before) {
    inlineRegionBefore(region, *before->getParent(), before->getIterator());
  }
  /// Moves the ops from `before` on into a new block after `block`. It adds no branch.
  Block *splitBlock(Block *block, Block::iterator before);

  /// Returns failure(). `reason` is text, or a function that writes to a Diagnostic and runs only if someone
  /// listens.
  template <class Reason> LogicalResult notifyMatchFailure(Location loc, const Reason &reason) {
    if (Listener *listener = getRewriterListener(); listener && listener->wantsReasons) {
      if constexpr (std::is_invocable_v<Reason, Diagnostic &>)
        listener->notifyMatchFailure(loc, reason);
      else
        listener->notifyMatchFailure(loc, [&](Diagnostic &diagnostic) { diagnostic << reason; });
    }
    return failure();
  }
  template <class Reason> LogicalResult notifyMatchFailure(Operation *op, const Reason &reason) {
    return notifyMatchFailure(op->getLoc(), reason);
  }

  Listener *getRewriterListener() const {
    return listener && listener->isRewriterListener ? static_cast<Listener *>(listener) : nullptr;
  }

protected:
  explicit RewriterBase(MLIRContext *context, OpBuilder::Listener *listener = nullptr)
      : OpBuilder(context, listener) {}
  explicit RewriterBase(const OpBuilder &builder) : OpBuilder(builder) {}
  explicit RewriterBase(Operation *op, OpBuilder::Listener *listener = nullptr) : OpBuilder(op, listener) {}
  /// Moves all ops of `source`. An insertion point among them follows.
  void moveOpsBefore(Block *source, Block *dest, Block::iterator before);

private:
  void eraseContents(Block &block);
  void eraseContents(Operation *op);
};

/// A rewriter for use outside patterns.
class IRRewriter : public RewriterBase {
public:
  explicit IRRewriter(MLIRContext *context, OpBuilder::Listener *listener = nullptr)
      : RewriterBase(context, listener) {}
  explicit IRRewriter(const OpBuilder &builder) : RewriterBase(builder) {}
  explicit IRRewriter(Operation *op, OpBuilder::Listener *listener = nullptr) : RewriterBase(op, listener) {}
};

/// The rewriter that a driver hands to a pattern. It starts out inserting before the matched op.
class PatternRewriter : public RewriterBase {
public:
  explicit PatternRewriter(MLIRContext *context) : RewriterBase(context) {}
};

/// The patterns to hand to a driver. It owns them.
class RewritePatternSet {
public:
  RewritePatternSet(MLIRContext *context) : context(context) {}
  RewritePatternSet(RewritePatternSet &&) = default;
  ~RewritePatternSet() { clear(); }
  MLIRContext *getContext() const { return context; }

  /// Adds one pattern of each class, made from the same arguments: `add<A, B>(context)`.
  template <class... Patterns, class First, class... Rest>
  requires(sizeof...(Patterns) > 0) RewritePatternSet &add(First &&first, Rest &&...rest) {
    return addWithLabel<Patterns...>({}, first, rest...);
  }
  template <class... Patterns, class... Args>
  RewritePatternSet &addWithLabel(ArrayRef<StringRef> labels, Args &&...args) {
    (adopt(initialized(new Patterns(args...)), getTypeName<Patterns>(), labels), ...);
    return *this;
  }
  template <class... Patterns, class... Args> RewritePatternSet &insert(Args &&...args) {
    return add<Patterns...>(std::forward<Args>(args)...);
  }

  /// Adds a function, or any callable, with the parameters of `matchAndRewrite`.
  template <class Callable, class OpT = detail::FirstParameter<Callable>>
  RewritePatternSet &add(Callable callable, StringRef debugName = "", PatternBenefit benefit = 1) {
    adopt(new CallablePattern<OpT, Callable>(context, benefit, std::move(callable)), debugName, {});
    return *this;
  }
  template <class Callable, class = detail::FirstParameter<Callable>>
  RewritePatternSet &add(Callable callable, PatternBenefit benefit) {
    return add(std::move(callable), "", benefit);
  }
  /// Adds the pattern in a std::unique_ptr.
  template <class Pointer>
  requires std::is_convertible_v<decltype(std::declval<Pointer>().release()), RewritePattern *>
      RewritePatternSet &add(Pointer pattern) {
    adopt(pattern.release(), "", {});
    return *this;
  }

  /// Removes the patterns of class `P` that have been added so far.
  template <class P> void disablePattern() { disablePattern(getTypeName<P>()); }
  /// Removes those that have this debug name or label.
  void disablePattern(StringRef name);
  void removeIf(function_ref<bool(const RewritePattern &)> shouldRemove);
  void clear();
  ArrayRef<RewritePattern *> getNativePatterns() const { return patterns; }

private:
  template <class OpT, class Callable> struct CallablePattern final : RewritePattern {
    CallablePattern(MLIRContext *context, PatternBenefit benefit, Callable callable)
        : RewritePattern(detail::getPatternRoot<OpT>(), benefit, context), callable(std::move(callable)) {}
    LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
      return callable(OpT(op), rewriter);
    }
    Callable callable;
  };

  template <class P> static P *initialized(P *pattern) {
    if constexpr (requires { pattern->initialize(); })
      pattern->initialize();
    return pattern;
  }
  void adopt(RewritePattern *pattern, StringRef defaultName, ArrayRef<StringRef> labels);

  MLIRContext *context;
  SmallVector<RewritePattern *, 0> patterns;
};

} // namespace minir
