// Memory that is handed out by bumping a pointer and given back all at once.
//
// Nothing in an arena ever moves, and no destructor is run.
#pragma once

#include "minir/Support/ArrayRef.h"

#include <new>

namespace minir {

class Arena {
public:
  Arena() = default;
  Arena(const Arena &) = delete;
  Arena &operator=(const Arena &) = delete;
  ~Arena();

  /// `alignment` is a power of two.
  void *allocate(size_t size, size_t alignment = alignof(void *)) {
    uintptr_t start = (next + alignment - 1) & ~(alignment - 1);
    if (start + size > limit) [[unlikely]]
      return allocateInNewSlab(size, alignment);
    next = start + size;
    return reinterpret_cast<void *>(start);
  }

  /// Uninitialised room for `count` objects.
  template <class T> T *allocate(size_t count = 1) {
    return static_cast<T *>(allocate(count * sizeof(T), alignof(T)));
  }

  template <class T, class... Args> T *create(Args &&...args) {
    return new (allocate<T>()) T{std::forward<Args>(args)...};
  }

  template <class T> ArrayRef<T> copy(ArrayRef<T> elements) {
    T *copies = allocate<T>(elements.size());
    for (size_t i = 0; i < elements.size(); ++i)
      new (copies + i) T(elements.data()[i]);
    return {copies, elements.size()};
  }
  /// The copy is followed by a null.
  StringRef copy(StringRef text);

private:
  struct Slab {
    Slab *previous;
  };
  void *allocateInNewSlab(size_t size, size_t alignment);

  uintptr_t next = 0, limit = 0;
  Slab *lastSlab = nullptr;
  size_t slabSize = 4096;
};

} // namespace minir
