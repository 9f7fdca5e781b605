// Use lists: how a value finds its operands, and a block the branches to it.
//
// No list is stored apart: the operands themselves are its links. With
//
//   %a = ...
//   %b = neg %a
//   %c = add %a, %a
//
// the list of %a is
//
//   %a.firstUse -> operand 1 of add <-> operand 0 of add <-> operand 0 of neg
//
// so adding or dropping a use takes constant time and no memory. New uses go in front, as in MLIR: use order
// decides rewrite order.
#pragma once

#include "minir/Support/LLVM.h"

namespace minir {

class Block;
class Operation;
class Region;

namespace detail {

/// Tells checked mode that `op` is being edited.
void noteEdit(Operation *op);

/// One use of a `Target`, which has a member `Use *firstUse`.
template <class Use, class Target> class IROperand {
public:
  IROperand(const IROperand &) = delete;
  Operation *getOwner() const { return owner; }
  Use *getNextOperandUsingThisValue() const { return next; }

  /// Makes this use refer to nothing.
  void drop() {
    if (target)
      join(previous, next);
    target = nullptr;
  }

protected:
  IROperand(Operation *owner, Target *initial) : owner(owner) { link(initial); }

  /// Makes this use, which is in no list, the first of `newTarget`.
  void link(Target *newTarget) {
    target = newTarget;
    if (target)
      placeBetween(nullptr, target->firstUse);
  }

  void retarget(Target *newTarget) {
    noteEdit(owner);
    drop();
    link(newTarget);
  }

  /// Takes the place of `other` in its list, and leaves that referring to nothing.
  void takeOver(IROperand &other) {
    target = other.target;
    other.target = nullptr;
    if (target)
      placeBetween(other.previous, other.next);
  }

  Target *target;

private:
  /// Makes two uses of the target neighbours. Null stands for an end of the list.
  void join(Use *left, Use *right) {
    if (left)
      left->next = right;
    else
      target->firstUse = right;
    if (right)
      right->previous = left;
  }
  void placeBetween(Use *left, Use *right) {
    join(left, static_cast<Use *>(this));
    join(static_cast<Use *>(this), right);
  }

  Use *previous = nullptr, *next = nullptr;
  Operation *owner;
  friend Operation;
};

/// Walks a use list. `View::get` turns each use into what the caller wants to see.
template <class Use, class View> class UseIterator {
public:
  using reference = decltype(View::get(std::declval<Use &>()));
  using value_type = std::remove_reference_t<reference>;
  using pointer = value_type *;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::forward_iterator_tag;

  explicit UseIterator(Use *use = nullptr) : use(use) {}
  reference operator*() const { return View::get(*use); }
  auto operator->() const {
    if constexpr (std::is_reference_v<reference>)
      return &**this;
    else
      return **this;
  }
  UseIterator &operator++() {
    use = use->getNextOperandUsingThisValue();
    return *this;
  }
  UseIterator operator++(int) {
    UseIterator old = *this;
    ++*this;
    return old;
  }
  bool operator==(const UseIterator &) const = default;
  Use *getOperand() const { return use; }
  /// For a predecessor of a block: which of its successors the block is.
  unsigned getSuccessorIndex() const { return use->getOperandNumber(); }

private:
  Use *use;
};

struct AsUse {
  template <class Use> static Use &get(Use &use) { return use; }
};
struct AsUser {
  template <class Use> static Operation *get(Use &use) { return use.getOwner(); }
};

} // namespace detail
} // namespace minir
