// SSA values, and the operands that use them.
//
// A Value is a pointer-sized handle to an op's result or a block's argument. It is valid while that op or
// block lives.
#pragma once

#include "minir/IR/Location.h"
#include "minir/IR/Types.h"
#include "minir/IR/UseDefLists.h"

namespace minir {

class AsmState;
class OpOperand;
class OpPrintingFlags;

namespace detail {

/// What a Value points to. A result needs no pointer to its op, since the op follows its results in memory:
///
///     [result 0] [result 1] [result 2] [Operation]
///      index 2    index 1    index 0
struct ValueImpl {
  Type type;
  OpOperand *firstUse;
  uint32_t id;
  uint32_t index : 30; ///< For a result, how many follow it. For a block argument, its number.
  uint32_t isArgument : 1;
  uint32_t erased : 1; ///< Only ever seen in checked mode, which keeps erased IR around.

  Operation *getResultOwner() { return reinterpret_cast<Operation *>(this + index + 1); }
};

struct BlockArgumentImpl : ValueImpl {
  Block *owner;
  Location loc;
};

[[noreturn]] void reportUseAfterErase(const Operation *op);
[[noreturn]] void reportUseAfterErase(const ValueImpl *value);

} // namespace detail

/// What an op computes or a block receives: `%x` in the text. It is defined in one place, has one type, and
/// knows all its uses. Pass it by value; a default one is null.
class Value {
public:
  using use_iterator = detail::UseIterator<OpOperand, detail::AsUse>;
  using user_iterator = detail::UseIterator<OpOperand, detail::AsUser>;
  using use_range = iterator_range<use_iterator>;
  using user_range = iterator_range<user_iterator>;

  constexpr Value(detail::ValueImpl *impl = nullptr) : impl(impl) {}
  explicit operator bool() const { return impl; }
  friend bool operator==(Value a, Value b) { return a.impl == b.impl; }
  static bool classof(Value) { return true; }

  Type getType() const { return live()->type; }
  void setType(Type type);
  MLIRContext *getContext() const { return getType().getContext(); }
  /// A result has the location of its op.
  Location getLoc() const;
  void setLoc(Location loc);

  /// The op that this value is a result of; null for a block argument, or if it is not an `OpT`.
  Operation *getDefiningOp() const { return live()->isArgument ? nullptr : impl->getResultOwner(); }
  template <class OpT> OpT getDefiningOp() const { return dyn_cast_or_null<OpT>(getDefiningOp()); }
  Block *getParentBlock() const;
  Region *getParentRegion() const;

  // A use is an OpOperand, and a user the op that it belongs to. The latest use comes first.
  use_iterator use_begin() const { return use_iterator(live()->firstUse); }
  use_iterator use_end() const { return use_iterator(); }
  use_range getUses() const { return {use_begin(), use_end()}; }
  user_iterator user_begin() const { return user_iterator(live()->firstUse); }
  user_iterator user_end() const { return user_iterator(); }
  /// The owner of each use: an op appears once for each operand that it has this value in.
  user_range getUsers() const { return {user_begin(), user_end()}; }
  bool use_empty() const { return !live()->firstUse; }
  inline bool hasOneUse() const;
  bool hasNUses(unsigned n) const { return hasNUsesOrMore(n) && !hasNUsesOrMore(n + 1); }
  bool hasNUsesOrMore(unsigned n) const;
  unsigned getNumUses() const;
  bool isUsedOutsideOfBlock(Block *block) const;

  /// Points the uses of this value at another. In a pattern, use the rewriter's function of this name
  /// instead.
  void replaceAllUsesWith(Value replacement) const;
  void replaceAllUsesExcept(Value replacement, Operation *exceptedUser) const;
  template <class Set>
  requires requires(Set users, Operation *user) { users.count(user); }
  void replaceAllUsesExcept(Value replacement, const Set &exceptedUsers) const {
    replaceUsesWithIf(replacement, [&](auto &use) { return !exceptedUsers.count(use.getOwner()); });
  }
  void replaceUsesWithIf(Value replacement, function_ref<bool(OpOperand &)> shouldReplace) const;
  /// Leaves the operands that used this value null.
  void dropAllUses() const;

  /// A small number that no other living value of the context has: an index for side tables. It is below
  /// MLIRContext::getValueIdBound(), and is given out again once this value is destroyed.
  unsigned getId() const { return impl->id; }

  /// Prints the op that defines it; `printAsOperand` prints only its name, such as `%0`.
  void print(raw_ostream &os) const;
  void print(raw_ostream &os, const OpPrintingFlags &flags) const;
  void printAsOperand(raw_ostream &os, const OpPrintingFlags &flags) const;
  void printAsOperand(raw_ostream &os, AsmState &state) const;
  void dump() const;

  detail::ValueImpl *getImpl() const { return impl; }
  const void *getAsOpaquePointer() const { return impl; }
  static Value getFromOpaquePointer(const void *pointer) {
    return static_cast<detail::ValueImpl *>(const_cast<void *>(pointer));
  }

protected:
  /// `impl`, after checking that the value has not been erased.
  detail::ValueImpl *live() const {
    if (impl->erased) [[unlikely]]
      detail::reportUseAfterErase(impl);
    return impl;
  }

  detail::ValueImpl *impl;
};

inline raw_ostream &operator<<(raw_ostream &os, Value value) {
  value.print(os);
  return os;
}

/// A value that an op defines.
class OpResult : public Value {
public:
  using Value::Value;
  static bool classof(Value value) { return !value.getImpl()->isArgument; }
  Operation *getOwner() const { return impl->getResultOwner(); }
  unsigned getResultNumber() const;
};

/// A value that a block receives: from the branches to it or, in an entry block, from the op around it.
class BlockArgument : public Value {
public:
  using Value::Value;
  static bool classof(Value value) { return value.getImpl()->isArgument; }
  Block *getOwner() const { return static_cast<detail::BlockArgumentImpl *>(live())->owner; }
  unsigned getArgNumber() const { return impl->index; }
};

/// A value that is known to have a type of class `T`.
template <class T> class TypedValue : public Value {
public:
  using Value::Value;
  static bool classof(Value value) { return isa<T>(value.getType()); }
  T getType() const { return cast<T>(Value::getType()); }
};

/// An operand slot of an op: one use of a value.
class OpOperand : public detail::IROperand<OpOperand, detail::ValueImpl> {
public:
  Value get() const { return target; }
  /// Moves this use from the list of the old value to that of `value`.
  void set(Value value) { retarget(value.getImpl()); }
  void assign(Value value) { set(value); }
  bool is(Value value) const { return get() == value; }
  /// Its position among the operands of its owner.
  unsigned getOperandNumber() const;
  bool operator==(const OpOperand &other) const { return this == &other; }

private:
  OpOperand(Operation *owner, Value value) : IROperand(owner, value.getImpl()) {}
  friend Operation;
};

inline bool Value::hasOneUse() const {
  return live()->firstUse && !impl->firstUse->getNextOperandUsingThisValue();
}

} // namespace minir
