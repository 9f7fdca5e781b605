// The memory of ops, operand arrays and block arguments.
//
// Small chunks are cut from an arena and, once freed, wait in a list for their size. The caller remembers
// that size. Under AddressSanitizer everything goes to the heap, so that the pool hides nothing.
#pragma once

#include "minir/Support/Arena.h"
#include "minir/Support/SmallVector.h"

namespace minir::detail {

/// Following a list of ops waits for memory at each step. Ops that were made one after another lie side by
/// side, so this asks early for what is likely to come some steps after `chunk`, or before it.
inline void prefetchNeighbours(const void *chunk, bool isBackwards) {
  constexpr ptrdiff_t kDistance = 4096, kLine = 64;
  uintptr_t address = reinterpret_cast<uintptr_t>(chunk) + (isBackwards ? -kDistance : kDistance);
  __builtin_prefetch(reinterpret_cast<const void *>(address));
  __builtin_prefetch(reinterpret_cast<const void *>(address + kLine));
}

class ChunkPool {
public:
  /// Chunks are aligned to 8 bytes.
  void *allocate(size_t size) {
    if (size > kLargest)
      return ::operator new(size);
    FreeChunk *&list = getFreeList(size);
    FreeChunk *chunk = list;
    if (!chunk)
      return arena.allocate((size + 7) / 8 * 8, 8);
    list = chunk->next;
    return chunk;
  }

  void deallocate(void *chunk, size_t size) {
    if (size > kLargest)
      return ::operator delete(chunk);
    FreeChunk *&list = getFreeList(size);
    list = new (chunk) FreeChunk{list};
  }

  /// Like deallocate, but the chunk stays as it is until the pool goes.
  void retire(void *chunk, size_t size) {
    if (size > kLargest)
      retired.push_back(chunk);
  }

  ChunkPool() = default;
  ChunkPool(const ChunkPool &) = delete;
  ~ChunkPool() {
    for (void *chunk : retired)
      ::operator delete(chunk);
  }

private:
#if defined(__SANITIZE_ADDRESS__)
  static constexpr size_t kLargest = 0;
#else
  static constexpr size_t kLargest = 1024;
#endif
  struct FreeChunk {
    FreeChunk *next;
  };

  FreeChunk *&getFreeList(size_t size) { return freeLists[(size + 7) / 8]; }

  FreeChunk *freeLists[kLargest / 8 + 1] = {};
  Arena arena;
  SmallVector<void *, 0> retired;
};

} // namespace minir::detail
