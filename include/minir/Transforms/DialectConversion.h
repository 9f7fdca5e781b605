// Dialect conversion: rewrites ops, outermost and earliest first, until a ConversionTarget accepts them.
//
// As in MLIR, the input stays in view until the end. An op that is replaced or erased keeps its place and its
// users, so a pattern's own op has the operands that it had in the input; the new values are in its adaptor.
// Where types have changed, an unrealized_conversion_cast leads between old and new. The casts that are still
// needed at the end are handed to the TypeConverter's materializations.
//
// All that goes through the rewriter can be undone. That happens to a pattern that fails, to one that leaves
// an op which cannot be made legal, and to the whole of a conversion that fails.
#pragma once

#include "minir/IR/BuiltinOps.h"
#include "minir/Rewrite/FrozenRewritePatternSet.h"
#include "minir/Support/DenseSet.h"
#include "minir/Transforms/ConversionTarget.h"
#include "minir/Transforms/TypeConverter.h"

namespace minir {

class ConversionPattern;
namespace detail {
class ConversionDriver;
class Journal;
class TypeBridges;
} // namespace detail

/// A rewriter whose replacements may have other types than what they replace, and take effect at the end.
class ConversionPatternRewriter final : public PatternRewriter {
public:
  ConversionPatternRewriter(MLIRContext *context, detail::Journal &journal, detail::TypeBridges &bridges);

  /// A null value, like an erased op's result, must have lost its users by the end of the conversion.
  void replaceOp(Operation *op, ValueRange newValues) override;
  void replaceOp(Operation *op, Operation *newOp) override { replaceOp(op, ValueRange(newOp->getResults())); }
  /// Replaces each result by any number of values.
  void replaceOpWithMultiple(Operation *op, ArrayRef<ValueRange> newValues);
  void replaceOpWithMultiple(Operation *op, ArrayRef<SmallVector<Value>> newValues);
  void eraseOp(Operation *op) override;
  void eraseBlock(Block *block) override;
  using PatternRewriter::inlineBlockBefore;
  void inlineBlockBefore(Block *source, Block *dest, Block::iterator before,
                         ValueRange argValues = {}) override;
  using PatternRewriter::replaceAllUsesWith;
  /// Modifies the users at once, so they must then be legal, or become so.
  void replaceAllUsesWith(Value from, Value to) override;
  void replaceUsesOfBlockArgument(BlockArgument from, ValueRange to);
  void startOpModification(Operation *op) override;
  /// Puts the op back as it was at the start of the modification.
  void cancelOpModification(Operation *op) override;

  /// What the running pattern's adaptor would give for `value`; null if its type does not convert.
  Value getRemappedValue(Value value);
  LogicalResult getRemappedValues(ValueRange values, SmallVectorImpl<Value> &results);

  /// Changes the arguments of `block` in place, and returns it. Branches to it are left as they are.
  Block *applySignatureConversion(Block *block, TypeConverter::SignatureConversion &conversion,
                                  const TypeConverter *converter = nullptr);
  /// Converts the arguments of all blocks, and of any that come into the region later. Returns the entry
  /// block.
  FailureOr<Block *> convertRegionTypes(Region *region, const TypeConverter &converter,
                                        TypeConverter::SignatureConversion *entryConversion = nullptr);

private:
  void doom(Operation *op, bool isReplaced);

  detail::Journal &journal;
  detail::TypeBridges &bridges;
  const TypeConverter *converter = nullptr; ///< That of the running pattern.
  DenseMap<Region *, const TypeConverter *> regionConverters;
  friend ConversionPattern;
  friend detail::ConversionDriver;
};

/// A pattern that is also given its op's operands as they are after conversion. With a TypeConverter, they
/// have the converted types.
class ConversionPattern : public RewritePattern {
public:
  using OpAdaptor = ArrayRef<Value>;
  using OneToNOpAdaptor = ArrayRef<ValueRange>;

  /// Override one of these two: the second if a value may have become several, or none.
  virtual LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                                        ConversionPatternRewriter &rewriter) const;
  virtual LogicalResult matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                                        ConversionPatternRewriter &rewriter) const;
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const final;

  template <class Converter = TypeConverter> const Converter *getTypeConverter() const {
    return static_cast<const Converter *>(typeConverter);
  }

protected:
  using RewritePattern::RewritePattern;
  template <class... Args>
  ConversionPattern(const TypeConverter &converter, Args &&...args)
      : RewritePattern(std::forward<Args>(args)...), typeConverter(&converter) {}

  const TypeConverter *typeConverter = nullptr;
};

namespace detail {

/// A conversion pattern that sees its op as an `OpT`, and the operands as one of two adaptors.
template <class OpT, class OneToOne, class OneToN> class TypedConversionPattern : public ConversionPattern {
public:
  using OpAdaptor = OneToOne;
  using OneToNOpAdaptor = OneToN;

  TypedConversionPattern(MLIRContext *context, PatternBenefit benefit = 1)
      : ConversionPattern(getPatternRoot<OpT>(), benefit, context) {}
  TypedConversionPattern(const TypeConverter &converter, MLIRContext *context, PatternBenefit benefit = 1)
      : ConversionPattern(converter, getPatternRoot<OpT>(), benefit, context) {}

  virtual LogicalResult matchAndRewrite(OpT, OneToOne, ConversionPatternRewriter &) const {
    reportFatalError("the pattern '" + getDebugName().str() + "' overrides no matchAndRewrite");
  }
  virtual LogicalResult matchAndRewrite(OpT op, OneToN adaptor, ConversionPatternRewriter &rewriter) const {
    if constexpr (std::is_same_v<OneToN, ArrayRef<ValueRange>>)
      return ConversionPattern::matchAndRewrite(op.getOperation(), adaptor, rewriter);
    else
      return ConversionPattern::matchAndRewrite(op.getOperation(), adaptor.getOperands(), rewriter);
  }

  using ConversionPattern::matchAndRewrite;
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                                ConversionPatternRewriter &rewriter) const final {
    return matchAndRewrite(OpT(op), adapt<OneToOne>(operands, op), rewriter);
  }
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                                ConversionPatternRewriter &rewriter) const final {
    return matchAndRewrite(OpT(op), adapt<OneToN>(operands, op), rewriter);
  }

private:
  template <class Adaptor, class Range> static Adaptor adapt(Range operands, Operation *op) {
    if constexpr (std::is_same_v<Adaptor, Range>)
      return operands;
    else
      return Adaptor(operands, op);
  }
};

} // namespace detail

/// For one op or one family: `matchAndRewrite(OpT op, OpAdaptor adaptor, ConversionPatternRewriter &)`.
template <class OpT>
struct OpConversionPattern
    : detail::TypedConversionPattern<OpT, typename OpT::Adaptor,
                                     typename OpT::template GenericAdaptor<ArrayRef<ValueRange>>> {
  using Base = OpConversionPattern;
  using OpConversionPattern::TypedConversionPattern::TypedConversionPattern;
};

/// For all ops of an interface: `matchAndRewrite(Interface op, ArrayRef<Value>, ConversionPatternRewriter
/// &)`.
template <class Interface>
struct OpInterfaceConversionPattern
    : detail::TypedConversionPattern<Interface, ArrayRef<Value>, ArrayRef<ValueRange>> {
  using Base = OpInterfaceConversionPattern;
  using OpInterfaceConversionPattern::TypedConversionPattern::TypedConversionPattern;
};

/// For all ops with a trait: `matchAndRewrite(Operation *, ArrayRef<Value>, ConversionPatternRewriter &)`.
template <class Trait> struct OpTraitConversionPattern : ConversionPattern {
  OpTraitConversionPattern(MLIRContext *context, PatternBenefit benefit = 1)
      : ConversionPattern(hasTrait, benefit, context) {}
  OpTraitConversionPattern(const TypeConverter &converter, MLIRContext *context, PatternBenefit benefit = 1)
      : ConversionPattern(converter, hasTrait, benefit, context) {}

private:
  static bool hasTrait(OperationName name) { return name.hasTrait<Trait>(); }
};

/// Adds a function `LogicalResult(OpT, OpT::Adaptor, const TypeConverter &, ConversionPatternRewriter &)`.
template <class Callable, class OpT = detail::FirstParameter<Callable>>
void addConversionPattern(RewritePatternSet &patterns, const TypeConverter &converter, Callable callable,
                          StringRef debugName) {
  struct FromCallable final : OpConversionPattern<OpT> {
    FromCallable(const TypeConverter &converter, MLIRContext *context, Callable callable, StringRef name)
        : OpConversionPattern<OpT>(converter, context), callable(std::move(callable)) {
      this->setDebugName(name);
    }
    using OpConversionPattern<OpT>::matchAndRewrite;
    LogicalResult matchAndRewrite(OpT op, typename OpT::Adaptor adaptor,
                                  ConversionPatternRewriter &rewriter) const override {
      return callable(op, adaptor, *this->typeConverter, rewriter);
    }
    Callable callable;
  };
  patterns.add<FromCallable>(converter, patterns.getContext(), callable, debugName);
}

/// Adds a pattern that converts the signature and the block arguments of function ops. For calls, returns and
/// branches, see Dialect/Func/Transforms/FuncConversions.h.
void populateFunctionOpInterfaceTypeConversionPattern(StringRef opName, RewritePatternSet &patterns,
                                                      const TypeConverter &converter);
template <class FuncOpT>
void populateFunctionOpInterfaceTypeConversionPattern(RewritePatternSet &patterns,
                                                      const TypeConverter &converter) {
  populateFunctionOpInterfaceTypeConversionPattern(FuncOpT::getOperationName(), patterns, converter);
}
void populateAnyFunctionOpInterfaceTypeConversionPattern(RewritePatternSet &patterns,
                                                         const TypeConverter &converter);

/// Makes a copy of `op`, which must have no regions, with these operands and with converted result types.
FailureOr<Operation *> convertOpResultTypes(Operation *op, ValueRange operands,
                                            const TypeConverter &converter,
                                            ConversionPatternRewriter &rewriter);

enum class DialectConversionFoldingMode { Never, BeforePatterns };

struct ConversionConfig {
  /// Gets the unknown ops that a partial conversion leaves.
  DenseSet<Operation *> *unlegalizedOps = nullptr;
  /// Hears of replaced and erased ops at the end, and of all else at once.
  RewriterBase::Listener *listener = nullptr;
  /// If false, the casts that are still needed stay in the IR, and no materialization is asked.
  bool buildMaterializations = true;
  DialectConversionFoldingMode foldingMode = DialectConversionFoldingMode::BeforePatterns;
  /// If false, a replaced op leaves the IR at once and its users get the new values, as in a greedy rewrite,
  /// and a modified op may stay unknown. Unlike in MLIR, what fails is undone all the same.
  bool allowPatternRollback = true;
  /// Gets the ops that an analysis finds legal, or able to become so.
  DenseSet<Operation *> *legalizableOps = nullptr;
};

/// Converts `ops` and all that is in them. An op that is not legal is folded if it can be. Otherwise its
/// patterns are tried: those that lead to legal ops soonest, then by benefit, then from the last added to the
/// first. A pattern counts only if all that it makes or modifies is legal, or can be made so. If an illegal
/// op is left, the conversion fails with an error, and the IR is as it was.
LogicalResult applyPartialConversion(ArrayRef<Operation *> ops, const ConversionTarget &target,
                                     const FrozenRewritePatternSet &patterns, ConversionConfig config = {});
LogicalResult applyPartialConversion(Operation *op, const ConversionTarget &target,
                                     const FrozenRewritePatternSet &patterns, ConversionConfig config = {});
/// The same, but it also fails if an unknown op is left.
LogicalResult applyFullConversion(ArrayRef<Operation *> ops, const ConversionTarget &target,
                                  const FrozenRewritePatternSet &patterns, ConversionConfig config = {});
LogicalResult applyFullConversion(Operation *op, const ConversionTarget &target,
                                  const FrozenRewritePatternSet &patterns, ConversionConfig config = {});
/// Tries a conversion, fills `config.legalizableOps`, and undoes all of it.
LogicalResult applyAnalysisConversion(ArrayRef<Operation *> ops, const ConversionTarget &target,
                                      const FrozenRewritePatternSet &patterns, ConversionConfig config = {});
LogicalResult applyAnalysisConversion(Operation *op, const ConversionTarget &target,
                                      const FrozenRewritePatternSet &patterns, ConversionConfig config = {});

/// Erases those of `casts` that are unused, or that end a chain of casts at the types where it began.
void reconcileUnrealizedCasts(ArrayRef<UnrealizedConversionCastOp> casts,
                              SmallVectorImpl<UnrealizedConversionCastOp> *remaining = nullptr);

} // namespace minir
