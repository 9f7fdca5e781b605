// The memory of ops, operand arrays and block arguments.
//
// Small chunks are cut from pages, one after another, so ops lie in the order in which they were made. That
// makes walks fast. A freed chunk waits in a list for its size, which the caller remembers.
//
// Reuse alone would shuffle the ops of each later module a little more. So a page counts its chunks, and once
// none is in use it starts afresh. Its *generation* then changes, which voids its entries in the lists.
//
// Under AddressSanitizer everything goes to the heap, so that the pool hides nothing.
#pragma once

#include "minir/Support/Arena.h"
#include "minir/Support/SmallVector.h"

#if defined(__SANITIZE_ADDRESS__)
#define MINIR_ADDRESS_SANITIZER
#elif defined(__has_feature) // Clang's way of saying it.
#if __has_feature(address_sanitizer)
#define MINIR_ADDRESS_SANITIZER
#endif
#endif

namespace minir::detail {

class ChunkPool {
public:
  /// Chunks are aligned to 8 bytes.
  void *allocate(size_t size) {
    if (size > kLargest)
      return ::operator new(size);
    auto &list = getFreeList(size);
    while (!list.empty()) {
      FreeChunk free = list.pop_back_val();
      if (Page *page = getPage(free.chunk); page->generation == free.generation) {
        ++page->numUsed;
        return free.chunk;
      }
    }
    size = (size + 7) / 8 * 8;
    if (size > size_t(end - next))
      startPage();
    ++current->numUsed;
    return std::exchange(next, next + size);
  }

  void deallocate(void *chunk, size_t size) {
    if (size > kLargest)
      return ::operator delete(chunk);
    Page *page = getPage(chunk);
    getFreeList(size).push_back({chunk, page->generation});
    countOneLess(page);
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
#ifdef MINIR_ADDRESS_SANITIZER
  static constexpr size_t kLargest = 0;
#else
  static constexpr size_t kLargest = 1024;
#endif
  static constexpr size_t kPageSize = 1 << 15;

  /// The start of a page, whose address is a multiple of its size.
  struct Page {
    uint64_t generation = 0;
    size_t numUsed = 0; ///< One more for the current page.
  };
  struct FreeChunk {
    void *chunk;
    uint64_t generation;
  };

  static Page *getPage(void *chunk) {
    return reinterpret_cast<Page *>(reinterpret_cast<uintptr_t>(chunk) / kPageSize * kPageSize);
  }
  SmallVector<FreeChunk, 0> &getFreeList(size_t size) { return freeLists[(size + 7) / 8]; }

  void countOneLess(Page *page) {
    --page->numUsed;
    if (page->numUsed == 0) [[unlikely]] {
      ++page->generation;
      emptyPages.push_back(page);
    }
  }

  [[gnu::noinline]] void startPage() {
    if (current)
      countOneLess(current);
    current =
        emptyPages.empty() ? new (arena.allocate(kPageSize, kPageSize)) Page : emptyPages.pop_back_val();
    current->numUsed = 1;
    next = reinterpret_cast<char *>(current + 1);
    end = reinterpret_cast<char *>(current) + kPageSize;
  }

  Page *current = nullptr;
  char *next = nullptr, *end = nullptr; ///< What is left of it.
  SmallVector<FreeChunk, 0> freeLists[kLargest / 8 + 1];
  SmallVector<Page *, 0> emptyPages;
  Arena arena;
  SmallVector<void *, 0> retired;
};

} // namespace minir::detail
