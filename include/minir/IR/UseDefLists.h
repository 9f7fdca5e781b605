// Use lists: how a value finds its operands, and a block the branches to it.
//
// Each use is a node of its target's singly linked list, and also points back at the pointer that points at
// it, so it links and unlinks in constant time. New uses go in front, as in MLIR: use order decides rewrite
// order.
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
  Use *getNextOperandUsingThisValue() const { return nextUse; }

  /// Makes this use refer to nothing.
  void drop() {
    if (!target)
      return;
    *back = nextUse;
    if (nextUse)
      nextUse->back = back;
    target = nullptr;
  }

protected:
  IROperand(Operation *owner, Target *initial) : owner(owner) { link(initial); }

  void link(Target *newTarget) {
    target = newTarget;
    if (!target)
      return;
    back = &target->firstUse;
    nextUse = target->firstUse;
    if (nextUse)
      nextUse->back = &nextUse;
    target->firstUse = static_cast<Use *>(this);
  }

  void retarget(Target *newTarget) {
    noteEdit(owner);
    drop();
    link(newTarget);
  }

  /// Takes the place of `other` in its list.
  void takeOver(IROperand &other) {
    target = std::exchange(other.target, nullptr);
    if (!target)
      return;
    back = other.back;
    nextUse = other.nextUse;
    *back = static_cast<Use *>(this);
    if (nextUse)
      nextUse->back = &nextUse;
  }

  Target *target; // First, so that ValueRange reads arrays of operands and of values alike.

private:
  Use *nextUse = nullptr;
  Use **back = nullptr;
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
  UseIterator &operator++() { return *this = UseIterator(use->getNextOperandUsingThisValue()); }
  UseIterator operator++(int) { return std::exchange(*this, ++UseIterator(*this)); }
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
