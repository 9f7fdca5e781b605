// Walking nested IR.
#pragma once

#include "minir/IR/UseDefLists.h"

namespace minir {

/// What a walk's callback wants next.
class WalkResult {
public:
  WalkResult(LogicalResult result) : action(failed(result) ? Interrupt : Advance) {}
  static WalkResult advance() { return WalkResult(Advance); }
  static WalkResult interrupt() { return WalkResult(Interrupt); }
  /// Leaves out what is nested in this op. It only has an effect in a pre-order walk.
  static WalkResult skip() { return WalkResult(Skip); }
  bool wasInterrupted() const { return action == Interrupt; }
  bool wasSkipped() const { return action == Skip; }
  bool operator==(const WalkResult &) const = default;

private:
  enum Action { Advance, Interrupt, Skip } action;
  explicit WalkResult(Action action) : action(action) {}
};

enum class WalkOrder { PreOrder, PostOrder };

namespace detail {

/// The callback may erase the op that it is given: in post-order always, in pre-order if it then skips.
WalkResult walkOps(Operation *root, WalkOrder order, function_ref<WalkResult(Operation *)> visit);
WalkResult walkOps(Block *root, WalkOrder order, function_ref<WalkResult(Operation *)> visit);
WalkResult walkOps(Region *root, WalkOrder order, function_ref<WalkResult(Operation *)> visit);
WalkResult walkBlocks(Operation *root, WalkOrder order, function_ref<WalkResult(Block *)> visit);
WalkResult walkBlocks(Block *root, WalkOrder order, function_ref<WalkResult(Block *)> visit);
WalkResult walkBlocks(Region *root, WalkOrder order, function_ref<WalkResult(Block *)> visit);

/// The type of a callable's first parameter.
template <class R, class A, class... Rest> A firstParameter(R (*)(A, Rest...));
template <class R, class C, class A, class... Rest> A firstParameter(R (C::*)(A, Rest...));
template <class R, class C, class A, class... Rest> A firstParameter(R (C::*)(A, Rest...) const);
template <class F> auto firstParameter(const F &) -> decltype(firstParameter(&F::operator()));
template <class F> using FirstParameter = std::remove_cvref_t<decltype(firstParameter(std::declval<F>()))>;

/// Calls `callback` on everything under `root` that has its parameter's type: an op class, `Operation *` or
/// `Block *`.
template <class Root, class Callback> auto walk(Root *root, WalkOrder order, Callback &callback) {
  using Wanted = FirstParameter<Callback &>;
  constexpr bool returnsVoid = std::is_void_v<decltype(callback(std::declval<Wanted>()))>;
  auto visit = [&](auto *node) -> WalkResult {
    if constexpr (!std::is_pointer_v<Wanted>)
      if (!Wanted::classof(node))
        return WalkResult::advance();
    if constexpr (returnsVoid) {
      callback(Wanted(node));
      return WalkResult::advance();
    } else {
      return callback(Wanted(node));
    }
  };
  using Result = std::conditional_t<returnsVoid, void, WalkResult>;
  if constexpr (std::is_same_v<Wanted, Block *>)
    return Result(walkBlocks(root, order, visit));
  else
    return Result(walkOps(root, order, visit));
}

} // namespace detail
} // namespace minir
