// Fills an OpInfo from an op's class, by looking at which hooks the class has.
#pragma once

#include "minir/IR/Operation.h"

namespace minir::detail {

/// Calls a member function on an `Operation *`. Ops that inherit the function share the instance.
template <auto Method> struct Hook;
template <class OpT, class Result, class... Args, Result (OpT::*Method)(Args...)> struct Hook<Method> {
  static Result call(Operation *op, Args... args) { return (OpT(op).*Method)(args...); }
};

template <auto Method> struct FoldHook;
template <class OpT, class Adaptor, OpFoldResult (OpT::*Fold)(Adaptor)> struct FoldHook<Fold> {
  static LogicalResult call(Operation *op, ArrayRef<Attribute> operands,
                            SmallVectorImpl<OpFoldResult> &results) {
    OpFoldResult result = (OpT(op).*Fold)(Adaptor(operands, op));
    // Folding to its own result is how an op says that it changed in place.
    if (result && result.dynCastTo<Value>() != op->getResult(0))
      results.push_back(result);
    return success(bool(result));
  }
};
template <class OpT, class Adaptor, LogicalResult (OpT::*Fold)(Adaptor, SmallVectorImpl<OpFoldResult> &)>
struct FoldHook<Fold> {
  static LogicalResult call(Operation *op, ArrayRef<Attribute> operands,
                            SmallVectorImpl<OpFoldResult> &results) {
    return (OpT(op).*Fold)(Adaptor(operands, op), results);
  }
};

template <auto Function> struct InferHook;
template <class Result, class Adaptor, Result (*Infer)(Adaptor)> struct InferHook<Infer> {
  static Type call(const OpInfo &info, ValueRange operands, const Attribute *slots) {
    return Infer(Adaptor(operands, info, slots));
  }
};

// These pick the hook out of a set of overloads.
template <class OpT> constexpr auto selectPrint(void (OpT::*print)(OpAsmPrinter &)) { return print; }
template <class Result, class Range, template <class> class Adaptor>
requires std::is_same_v<Range, ValueRange>
constexpr auto selectInfer(Result (*infer)(Adaptor<Range>)) { return infer; }

void addTraitVerifier(OpInfo &info, LogicalResult (*verifier)(Operation *));

template <class OpT, class Trait> void attachTrait(OpInfo &info) {
  if constexpr (requires { Trait::template attachTo<OpT>(info); })
    Trait::template attachTo<OpT>(info);
  else if constexpr (requires { Trait::kTraitBits; })
    info.traits |= Trait::kTraitBits;
  else
    info.addInterface(TypeID::get<Trait>(), nullptr);
  if constexpr (requires { &Trait::verifyTrait; })
    addTraitVerifier(info, &Trait::verifyTrait);
}

template <class OpT> void describeOp(OpInfo &info) {
  OpT::attachTraits(info);
  if constexpr (requires { OpT::kFieldKinds; })
    OpT::template describeFields<void>(info);
  if constexpr (requires { OpT::syntax; })
    info.syntax = OpT::syntax;
  if constexpr (requires { &OpT::parse; })
    info.parse = &OpT::parse;
  if constexpr (requires { selectPrint(&OpT::print); })
    info.print = Hook<selectPrint(&OpT::print)>::call;
  if constexpr (requires { &OpT::verify; })
    info.verify = Hook<&OpT::verify>::call;
  if constexpr (requires { &OpT::verifyRegions; })
    info.verifyRegions = Hook<&OpT::verifyRegions>::call;
  if constexpr (requires { &OpT::verifySymbolUses; })
    info.verifySymbolUses = Hook<&OpT::verifySymbolUses>::call;
  if constexpr (requires { &OpT::fold; })
    info.fold = FoldHook<&OpT::fold>::call;
  if constexpr (requires { selectInfer(&OpT::inferResultType); })
    info.inferResultType = InferHook<selectInfer(&OpT::inferResultType)>::call;
  if constexpr (requires { &OpT::getCanonicalizationPatterns; })
    info.getCanonicalizationPatterns = &OpT::getCanonicalizationPatterns;
  else if constexpr (requires { &OpT::OpBase::getCanonicalizationPatterns; })
    info.getCanonicalizationPatterns = &OpT::OpBase::getCanonicalizationPatterns;
  if constexpr (requires { &OpT::getAsmResultNames; })
    info.getAsmResultNames = Hook<&OpT::getAsmResultNames>::call;
  if constexpr (requires { &OpT::getAsmBlockArgumentNames; })
    info.getAsmBlockArgumentNames = Hook<&OpT::getAsmBlockArgumentNames>::call;
  if constexpr (requires { OpT::getDefaultDialect(); })
    info.defaultDialect = OpT::getDefaultDialect();
}

} // namespace minir::detail
