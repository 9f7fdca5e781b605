// The slow paths of SmallVector, HashTable and Arena: all that calls the system's allocator.
#include "Support/System.h"
#include "minir/Support/Arena.h"
#include "minir/Support/HashTable.h"
#include "minir/Support/SmallVector.h"

#include <cstdlib>
#include <new>

namespace minir {

static void *checkAllocation(void *memory) {
  if (!memory) {
    if (std::new_handler handler =
            std::get_new_handler()) // As `new` does. A tool's handler ends the process.
      handler();
    throw std::bad_alloc();
  }
  ++host::numAllocations;
  return memory;
}

void *detail::allocateBuffer(size_t size) {
  return checkAllocation(size >= host::kHugePageSize ? host::allocateHugePages(size) : std::malloc(size));
}

void detail::deallocateBuffer(void *buffer) { std::free(buffer); }

static uint32_t getLargerCapacity(uint64_t current, uint64_t minimum, size_t elementSize) {
  uint64_t most = std::min<uint64_t>(UINT32_MAX, SIZE_MAX / elementSize);
  if (minimum > most)
    reportFatalError("a SmallVector holds fewer than 2^32 elements");
  return std::min(std::max(2 * current + 2, minimum), most);
}

void *detail::SmallVectorBase::allocateLarger(size_t minimum, size_t elementSize) {
  room = getLargerCapacity(room, minimum, elementSize);
  return checkAllocation(std::malloc(room * elementSize));
}

void detail::SmallVectorBase::growBytes(void *inlineStorage, size_t minimum, size_t elementSize) {
  if (first == inlineStorage) {
    first = std::memcpy(allocateLarger(minimum, elementSize), inlineStorage, length * elementSize);
    return;
  }
  room = getLargerCapacity(room, minimum, elementSize);
  first = checkAllocation(std::realloc(first, room * elementSize));
}

void detail::SmallVectorBase::deallocate(void *buffer) { std::free(buffer); }

Arena::~Arena() {
  while (lastSlab)
    std::free(std::exchange(lastSlab, lastSlab->previous));
}

void *Arena::allocateInNewSlab(size_t size, size_t alignment) {
  size_t needed = sizeof(Slab) + alignment + size;
  // A large request gets a slab of its own, and the current slab stays in use.
  bool isLarge = needed > slabSize / 2;
  lastSlab = new (detail::allocateBuffer(isLarge ? needed : slabSize)) Slab{lastSlab};
  uintptr_t start = (reinterpret_cast<uintptr_t>(lastSlab + 1) + alignment - 1) & ~(alignment - 1);
  if (!isLarge) {
    next = start + size;
    limit = reinterpret_cast<uintptr_t>(lastSlab) + slabSize;
  }
  slabSize = slabSize < host::kHugePageSize / 4 ? 2 * slabSize : host::kHugePageSize;
  return reinterpret_cast<void *>(start);
}

StringRef Arena::copy(StringRef text) {
  char *characters = allocate<char>(text.size() + 1);
  *std::copy(text.begin(), text.end(), characters) = '\0';
  return {characters, text.size()};
}

} // namespace minir
