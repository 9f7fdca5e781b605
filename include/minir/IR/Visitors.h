// Walking nested IR.
#pragma once

#include "minir/IR/StorageUniquer.h"
#include "minir/IR/UseDefLists.h"

namespace minir {
class InFlightDiagnostic;

/// What a walk's callback wants next.
class WalkResult {
public:
  WalkResult(LogicalResult result) : action(failed(result) ? Interrupt : Advance) {}
  /// An error interrupts the walk.
  template <std::same_as<InFlightDiagnostic> Error> WalkResult(Error &&) : action(Interrupt) {}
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

/// Whether regions, blocks and ops are taken from first to last: `op->walk<WalkOrder::PostOrder,
/// ReverseIterator>(...)`.
struct ForwardIterator {};
struct ReverseIterator {};

namespace detail {

/// Visits each `Node` under `root`. Both are Operation, Block or Region. The callback may erase the node that
/// it is given: in post-order always, in pre-order if it then skips.
template <class Node, class Root>
WalkResult walkNodes(Root *root, WalkOrder order, bool isReversed, function_ref<WalkResult(Node *)> visit);

/// The type of a callable's first parameter.
template <class R, class A, class... Rest> A firstParameter(R (*)(A, Rest...));
template <class R, class C, class A, class... Rest> A firstParameter(R (C::*)(A, Rest...));
template <class R, class C, class A, class... Rest> A firstParameter(R (C::*)(A, Rest...) const);
template <class F> auto firstParameter(const F &) -> decltype(firstParameter(&F::operator()));
template <class F> using FirstParameter = std::remove_cvref_t<decltype(firstParameter(std::declval<F>()))>;

/// Calls `callback` on everything under `root` that has its parameter's type: an op class, or a pointer to a
/// node.
template <class Direction = ForwardIterator, class Root, class Callback>
auto walk(Root *root, WalkOrder order, Callback &callback) {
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
  using Node = std::conditional_t<std::is_pointer_v<Wanted>, std::remove_cv_t<std::remove_pointer_t<Wanted>>,
                                  Operation>;
  return Result(walkNodes<Node>(root, order, std::is_same_v<Direction, ReverseIterator>, visit));
}

} // namespace detail
} // namespace minir
