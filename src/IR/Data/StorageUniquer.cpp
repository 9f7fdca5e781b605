// The uniquing table: linear probing over slots that keep their hash, so a probe rarely touches a storage.
#include "minir/IR/StorageUniquer.h"

#include "minir/IR/BuiltinTypes.h"
#include "minir/IR/MLIRContext.h"
#include "minir/Support/HashTable.h"

namespace minir {
using detail::Param;
using detail::Storage;

static uint64_t hashStorageKey(StorageKind kind, StorageUniquer::Params params) {
  uint64_t hash = uint64_t(kind) << 56;
  for (const Param &param : params)
    hash = hashMix(hash, param.isWord() ? param.word : hashBytes(param.data(), param.numBytes));
  return hash;
}

static bool isSameParam(const Param &a, const Param &b) {
  if (a.numBytes != b.numBytes)
    return false;
  return a.isWord() ? a.word == b.word : a.numBytes == 0 || std::memcmp(a.data(), b.data(), a.numBytes) == 0;
}

static bool hasStorageKey(const Storage &storage, StorageKind kind, StorageUniquer::Params params) {
  if (storage.kind != kind || storage.numParams != params.size())
    return false;
  const Param *stored = storage.params();
  for (const Param &param : params)
    if (!isSameParam(*stored++, param))
      return false;
  return true;
}

StorageUniquer::StorageUniquer(MLIRContext *context) : context(context) { grow(); }

StorageUniquer::~StorageUniquer() {
  for (const detail::DialectStorage *storage : toDestroy)
    storage->classInfo->destroy(storage);
  detail::deallocateBuffer(slots);
}

template <class IsEqual> StorageUniquer::Slot &StorageUniquer::findSlot(uint64_t hash, IsEqual isEqual) {
  size_t index = hash & (numSlots - 1);
  while (slots[index].storage && !(slots[index].hash == hash && isEqual(*slots[index].storage)))
    index = (index + 1) & (numSlots - 1);
  return slots[index];
}

[[gnu::noinline]] const Storage *StorageUniquer::fill(Slot &empty, uint64_t hash, const Storage *storage) {
  empty = {hash, storage};
  ++numEntries;
  if (numEntries * 2 > numSlots)
    grow();
  return storage;
}

const Storage *StorageUniquer::get(StorageKind kind, Params params, size_t extraBytes) {
  uint64_t hash = hashStorageKey(kind, params);
  Slot &slot = findSlot(hash, [&](const Storage &storage) { return hasStorageKey(storage, kind, params); });
  return slot.storage ? slot.storage : fill(slot, hash, create(kind, params, extraBytes));
}

/// Short cut: numbers that are near each other, such as subscripts and running sums, get slots that are too.
/// A table that has outgrown the cache then waits for memory once for several of them. Without this, folding
/// a long chain of constants takes half as long again, and the peephole benchmarks a tenth on the mean.
static uint64_t hashNumber(Type type, uint64_t bits) {
  constexpr uint64_t kNeighbours = 8;
  return hashMix(hash_value(type), bits / kNeighbours) + bits % kNeighbours;
}

const Storage *StorageUniquer::getNumber(StorageKind kind, Type type, uint64_t bits) {
  uint64_t hash = hashNumber(type, bits);
  Slot &slot = findSlot(hash, [&](const Storage &storage) {
    return storage.kind == kind && storage.params()[0].as<Type>() == type && storage.params()[1].word == bits;
  });
  return slot.storage ? slot.storage : fill(slot, hash, create(kind, {type, bits}));
}

const Storage *
StorageUniquer::get(StorageKind kind, const detail::ClassInfo &info, uint64_t hash,
                    function_ref<bool(const Storage *)> isEqual,
                    function_ref<detail::DialectStorage *(detail::StorageAllocator &)> construct) {
  hash = hashMix(hash, hash_value(info.id));
  auto isWanted = [&](const Storage &storage) {
    return storage.kind == kind && getClassInfo(&storage)->id == info.id && isEqual(&storage);
  };
  if (const Storage *known = findSlot(hash, isWanted).storage)
    return known;

  detail::StorageAllocator allocator{arena};
  detail::DialectStorage *storage = construct(allocator);
  storage->context = context;
  storage->kind = kind;
  storage->classInfo = &info;
  if (info.destroy)
    toDestroy.push_back(storage);
  // Constructing may have made other storages, so the empty slot is looked for again.
  return fill(findSlot(hash, [](const Storage &) { return false; }), hash, storage);
}

const Storage *StorageUniquer::create(StorageKind kind, Params params, size_t extraBytes) {
  void *memory =
      arena.allocate(sizeof(Storage) + params.size() * sizeof(Param) + extraBytes, alignof(uint64_t));
  auto *storage = new (memory) Storage{context, kind, uint8_t(params.size()), 0};
  auto *stored = reinterpret_cast<Param *>(storage + 1);
  for (const Param &param : params)
    new (stored++) Param(param.isWord() ? param : Param(copy({param.data(), size_t(param.numBytes)})));
  if (extraBytes)
    std::memset(static_cast<void *>(stored), 0, extraBytes);
  return storage;
}

ArrayRef<char> StorageUniquer::copy(ArrayRef<char> bytes) {
  if (bytes.empty())
    return {"", size_t(0)};
  // The final null lets a string be handed to C.
  auto *memory = static_cast<char *>(arena.allocate(bytes.size() + 1, alignof(uint64_t)));
  std::memcpy(memory, bytes.data(), bytes.size());
  memory[bytes.size()] = 0;
  return {memory, bytes.size()};
}

void StorageUniquer::grow() {
  size_t newSize = numSlots ? numSlots * 2 : 1024;
  auto *newSlots = static_cast<Slot *>(detail::allocateBuffer(newSize * sizeof(Slot)));
  std::fill_n(newSlots, newSize, Slot());
  for (const Slot &slot : ArrayRef<Slot>(slots, numSlots)) {
    if (!slot.storage)
      continue;
    size_t index = slot.hash & (newSize - 1);
    while (newSlots[index].storage)
      index = (index + 1) & (newSize - 1);
    newSlots[index] = slot;
  }
  detail::deallocateBuffer(std::exchange(slots, newSlots));
  numSlots = newSize;
}

const Storage *detail::unique(MLIRContext *context, StorageKind kind, StorageUniquer::Params params,
                              size_t extraBytes) {
  return context->getUniquer().get(kind, params, extraBytes);
}

const Storage *detail::uniqueParameterless(MLIRContext *context, StorageKind kind) {
  StorageUniquer &uniquer = context->getUniquer();
  const Storage *&cached = uniquer.cache.parameterless[unsigned(kind)];
  if (!cached)
    cached = uniquer.create(kind, {});
  return cached;
}

} // namespace minir
