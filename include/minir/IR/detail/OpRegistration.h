// Fills an OpInfo from an op's class, by looking at which hooks the class has.
//
// A hook is taken if it can be called, however it is declared. One that is there by name but cannot be called
// is an error, never passed over.
#pragma once

#include "minir/IR/OpTraits.h"
#include "minir/IR/Operation.h"
#include "minir/IR/detail/Declares.h"

namespace minir::detail {

struct OpHookNames {
  int build, syntax, assemblyFormat, parse, verify, verifyRegions, verifySymbolUses, fold, canonicalize,
      inferResultType, getAsmResultNames, getAsmBlockArgumentNames, getDefaultDialect,
      getCanonicalizationPatterns;
};

/// Every op inherits a `print` that takes this and returns NoHook. A print hook is the better match.
struct AnyPrinter {
  AnyPrinter(OpAsmPrinter &);
};
struct NoHook {};

/// Becomes the parameter of a `fold`: the op's FoldAdaptor, its family's, or the constants themselves.
struct FoldArgument {
  template <template <class> class Adaptor> operator Adaptor<ArrayRef<Attribute>>() const {
    return Adaptor<ArrayRef<Attribute>>(constants, op);
  }
  operator ArrayRef<Attribute>() const { return constants; }

  Operation *op;
  ArrayRef<Attribute> constants;
};

/// Takes what a successful fold with one result gave.
LogicalResult takeFold(Operation *op, OpFoldResult result, SmallVectorImpl<OpFoldResult> &results);

template <auto Function> struct InferHook;
template <class Result, class Adaptor, Result (*Infer)(Adaptor)> struct InferHook<Infer> {
  static Type call(const OpInfo &info, ValueRange operands, const Attribute *slots) {
    return Infer(Adaptor(operands, info, slots));
  }
};
/// Picks the hook out of a set of overloads.
template <class Result, class Range, template <class> class Adaptor>
requires std::is_same_v<Range, ValueRange>
constexpr auto selectInfer(Result (*infer)(Adaptor<Range>)) { return infer; }

using TraitVerifier = LogicalResult (*)(Operation *);
void addTraitVerifier(SmallVectorImpl<TraitVerifier> &verifiers, TraitVerifier verifier);

struct TraitHookNames {
  int verifyTrait;
};

template <class OpT, class Trait> void attachTrait(OpInfo &info) {
  if constexpr (requires { Trait::template attachTo<OpT>(info); })
    Trait::template attachTo<OpT>(info);
  else if constexpr (requires { Trait::kTraitBits; })
    info.traits |= Trait::kTraitBits;
  else
    info.addInterface(TypeID::get<Trait>(), nullptr);

  if constexpr (requires { TraitVerifier(Trait::verifyTrait); })
    addTraitVerifier(info.traitVerifiers, Trait::verifyTrait);
  else
    static_assert(!MINIR_DECLARES(Trait, TraitHookNames, verifyTrait),
                  "write the hook as a public `static LogicalResult verifyTrait(Operation *)`");
  if constexpr (requires { Trait::verifyRegionTrait; })
    addTraitVerifier(info.regionTraitVerifiers, Trait::verifyRegionTrait);
}

// clang-format off
template <class OpT> concept WrapsOperation = requires(Operation *op) { OpT(op); };
template <class OpT> concept NamesItself =
    !requires { typename OpT::ConcreteOp; } || std::is_base_of_v<typename OpT::ConcreteOp, OpT>;
template <class OpT> concept LacksDialectName = OpT::kIsNameWithoutDot;
#define MINIR_CHECK_OP_CLASS(OpT)                                                                                    \
  static_assert(::minir::detail::WrapsOperation<OpT>, "an op needs `using Op::Op;`, in its public part");            \
  static_assert(!::minir::detail::LacksDialectName<OpT>, "an op's name starts with its dialect's, as in toy.add");   \
  static_assert(::minir::detail::NamesItself<OpT>, "the first argument of Op<...> must be the op's own class")

#define MINIR_HOOK(name, declaration, parameters, call)                                                              \
  if constexpr (requires parameters { call; })                                                                       \
    info.name = [] parameters { return call; };                                                                      \
  else                                                                                                               \
    static_assert(!MINIR_DECLARES(OpT, OpHookNames, name), "write the hook as a public `" declaration "`")

template <class OpT> void describeText(OpInfo &info) {
  if constexpr (requires { StringRef(OpT::syntax); requires !std::is_member_pointer_v<decltype(&OpT::syntax)>; })
    info.syntax = OpT::syntax;
  else
    static_assert(!MINIR_DECLARES(OpT, OpHookNames, syntax), "write a public `static constexpr auto syntax = ...`");
  static_assert(!MINIR_DECLARES(OpT, OpHookNames, assemblyFormat), "minir calls the assemblyFormat `syntax`");
  MINIR_HOOK(parse, "static ParseResult parse(OpAsmParser &, OperationState &)",
             (OpAsmParser &parser, OperationState &state), ParseResult(OpT::parse(parser, state)));

  if constexpr (!requires(OpT op, OpAsmPrinter &p) { op.print(p); })
    static_assert(requires(OpT op, raw_ostream &os) { op.print(os); } &&
                  !requires(OpT op, AnyPrinter p) { op.print(p); },
                  "write the hook as a public `void print(OpAsmPrinter &)`");
  else if constexpr (!requires(OpT op, OpAsmPrinter &p) { NoHook(op.print(p)); })
    info.print = [](Operation *op, OpAsmPrinter &p) { OpT(op).print(p); };

  // An op's own syntax string comes before a parser and printer that it inherits.
  if constexpr (requires { &OpT::syntax; &OpT::parse; &OpT::OpBase::parse; } && !requires { OpT::OpBase::syntax; }) {
    if (&OpT::parse == &OpT::OpBase::parse) {
      info.parse = nullptr;
      info.print = nullptr;
    }
  }
  if constexpr (requires { &OpT::parseCustom; }) {
    info.parseCustom = &OpT::parseCustom;
    info.printCustom = [](Operation *op, unsigned directive, OpAsmPrinter &p) { OpT(op).printCustom(directive, p); };
  }

  MINIR_HOOK(getAsmResultNames, "void getAsmResultNames(OpAsmSetValueNameFn)",
             (Operation *op, OpAsmSetValueNameFn setName), void(OpT(op).getAsmResultNames(setName)));
  MINIR_HOOK(getAsmBlockArgumentNames, "void getAsmBlockArgumentNames(Region &, OpAsmSetValueNameFn)",
             (Operation *op, Region &region, OpAsmSetValueNameFn setName),
             void(OpT(op).getAsmBlockArgumentNames(region, setName)));
  if constexpr (requires { StringRef(OpT::getDefaultDialect()); })
    info.defaultDialect = OpT::getDefaultDialect();
  else
    static_assert(!MINIR_DECLARES(OpT, OpHookNames, getDefaultDialect),
                  "write the hook as a public `static StringRef getDefaultDialect()`");
}

template <class OpT> void describeChecks(OpInfo &info) {
  MINIR_HOOK(verify, "LogicalResult verify()", (Operation *op), LogicalResult(OpT(op).verify()));
  MINIR_HOOK(verifyRegions, "LogicalResult verifyRegions()", (Operation *op), LogicalResult(OpT(op).verifyRegions()));
  MINIR_HOOK(verifySymbolUses, "LogicalResult verifySymbolUses(SymbolTableCollection &)",
             (Operation *op, SymbolTableCollection &tables), LogicalResult(OpT(op).verifySymbolUses(tables)));

  // MLIR's ops also have helpers of this name, which are static, take other things and serve a `build`.
  if constexpr (requires { selectInfer(&OpT::inferResultType); })
    info.inferResultType = InferHook<selectInfer(&OpT::inferResultType)>::call;
  else if constexpr (!requires { *&OpT::inferResultType; } &&
                     (!MINIR_DECLARES(OpT, OpHookNames, build) || requires { &OpT::inferResultType; }))
    static_assert(!MINIR_DECLARES(OpT, OpHookNames, inferResultType),
                  "write the hook as a public `static Type inferResultType(Adaptor)`");
}

template <class OpT> void describeRewrites(OpInfo &info) {
  if constexpr (requires(OpT op, FoldArgument argument) { OpFoldResult(op.fold(argument)); }) {
    info.fold = [](Operation *op, ArrayRef<Attribute> constants, SmallVectorImpl<OpFoldResult> &results) {
      OpFoldResult result = OpT(op).fold(FoldArgument{op, constants});
      return result ? takeFold(op, result, results) : failure();
    };
    if constexpr (OpT::template listsTrait<OpTrait::ConstantLike>())
      info.getConstantValue = [](Operation *op) {
        return OpFoldResult(OpT(op).fold(FoldArgument{op, {}})).dynCastTo<Attribute>();
      };
  } else {
    MINIR_HOOK(fold, "OpFoldResult fold(FoldAdaptor)` or `LogicalResult fold(FoldAdaptor, "
                     "SmallVectorImpl<OpFoldResult> &)",
               (Operation *op, ArrayRef<Attribute> constants, SmallVectorImpl<OpFoldResult> &results),
               LogicalResult(OpT(op).fold(FoldArgument{op, constants}, results)));
  }
  MINIR_HOOK(canonicalize, "static LogicalResult canonicalize(YourOp, PatternRewriter &)",
             (Operation *op, PatternRewriter &rewriter), LogicalResult(OpT::canonicalize(OpT(op), rewriter)));

  // What every op inherits under this name takes anything for the patterns, and hides a family's hook.
  constexpr bool isInherited = requires(NoHook &any) { OpT::getCanonicalizationPatterns(any, nullptr); };
  using Owner = std::conditional_t<isInherited, typename OpT::OpBase, OpT>;
  if constexpr (requires { info.getCanonicalizationPatterns = Owner::getCanonicalizationPatterns; })
    info.getCanonicalizationPatterns = Owner::getCanonicalizationPatterns;
  else
    static_assert(isInherited || !MINIR_DECLARES(OpT, OpHookNames, getCanonicalizationPatterns),
                  "write the hook as a public `static void getCanonicalizationPatterns("
                               "RewritePatternSet &, MLIRContext *)`");
}
#undef MINIR_HOOK
// clang-format on

template <class OpT> void describeOp(OpInfo &info) {
  MINIR_CHECK_OP_CLASS(OpT);
  if constexpr (WrapsOperation<OpT>) {
    OpT::attachTraits(info);
    if constexpr (requires { OpT::kFieldKinds; })
      OpT::template describeFields<void>(info);
    describeText<OpT>(info);
    describeChecks<OpT>(info);
    describeRewrites<OpT>(info);
  }
}

} // namespace minir::detail
