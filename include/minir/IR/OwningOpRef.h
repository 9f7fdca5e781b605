// Ownership of an op that is in no block, typically the module.
#pragma once

#include "minir/IR/Operation.h"

namespace minir {

/// Erases the op when it goes out of scope. `OpT` is an op class or `Operation *`.
template <class OpT> class OwningOpRef {
public:
  OwningOpRef(std::nullptr_t = nullptr) {}
  OwningOpRef(OpT op) : op(op) {}
  OwningOpRef(OwningOpRef &&other) noexcept : op(other.release()) {}
  OwningOpRef &operator=(OwningOpRef &&other) noexcept {
    OpT taken = other.release();
    OwningOpRef erasedOnReturn(release());
    op = taken;
    return *this;
  }
  ~OwningOpRef() {
    if (op)
      static_cast<Operation *>(op)->erase();
  }

  explicit operator bool() const { return bool(op); }
  OpT get() const { return op; }
  OpT operator*() const { return op; }
  auto operator->() {
    if constexpr (std::is_pointer_v<OpT>)
      return op;
    else
      return &op;
  }
  operator OwningOpRef<Operation *>() && { return static_cast<Operation *>(release()); }
  OpT release() { return std::exchange(op, nullptr); }

private:
  OpT op = nullptr;
};

} // namespace minir
