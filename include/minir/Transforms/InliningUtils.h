// Inlining one call, and what a dialect says about it. Ops of a dialect without the interface are never
// inlined.
#pragma once

#include "minir/IR/Builders.h"
#include "minir/Interfaces/CallInterfaces.h"

namespace minir {

/// Add it with `addInterfaces<MyInliner>()` in the dialect's constructor.
class DialectInlinerInterface : public DialectInterface::Base<DialectInlinerInterface> {
public:
  DialectInlinerInterface(Dialect *dialect) : Base(dialect) {}

  /// Asked of the dialect of `call`.
  virtual bool isLegalToInline(Operation * /*call*/, Operation * /*callable*/, bool /*wouldBeCloned*/) const {
    return false;
  }
  /// Asked of the dialect of the op that holds `dest`. The mapping has the values for the callee's arguments.
  virtual bool isLegalToInline(Region * /*dest*/, Region * /*source*/, bool /*wouldBeCloned*/,
                               IRMapping &) const {
    return false;
  }
  /// Asked for each op of the callee, of its own dialect.
  virtual bool isLegalToInline(Operation *, Region * /*dest*/, bool /*wouldBeCloned*/, IRMapping &) const {
    return false;
  }
  /// Whether to ask about the ops that are nested in this one, too.
  virtual bool shouldAnalyzeRecursively(Operation *) const { return true; }

  /// For a callee of one block: replaces the uses of `results` by what the terminator returns, by default its
  /// operands. The terminator is erased afterwards.
  virtual void handleTerminator(Operation *terminator, ValueRange results) const;
  /// For each block of a callee of several: if the terminator returns, replaces it by a branch to `after`.
  virtual void handleTerminator(Operation *terminator, Block *after) const;

  /// Makes an op that converts an argument or result to `type`; null if there is none. Asked of the call's
  /// dialect.
  virtual Operation *materializeCallConversion(OpBuilder &, Value /*input*/, Type /*type*/, Location) const {
    return nullptr;
  }
};

/// The interface of a dialect that has no objections.
struct AlwaysInlinable : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;
  bool isLegalToInline(Operation *, Operation *, bool) const override { return true; }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const override { return true; }
  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const override { return true; }
};

/// The part of inlineCall's tests that takes constant time: all but those of the callee's ops.
bool mayInlineCall(CallOpInterface call, CallableOpInterface callable, bool wouldBeCloned);

/// Puts the body of `callable`, or a copy, in the place of `call`, which is left without uses for the caller
/// to erase. `visit` sees each op of the body, nested ones too. If it fails, it has changed nothing.
LogicalResult inlineCall(CallOpInterface call, CallableOpInterface callable, bool shouldClone = true,
                         function_ref<void(Operation *)> visit = nullptr);

} // namespace minir
