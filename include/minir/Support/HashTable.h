// The open-addressing table under DenseMap and DenseSet.
//
// Layout: one allocation holds a power-of-two number of slots, then a tag byte for each. A tag says that the
// slot is empty, was erased, or is full, and then holds seven bits of the hash, so a probe rarely compares
// keys and no key value is reserved. Invariant: at least a quarter of the slots are empty, so every probe
// ends. Hazards: inserting invalidates iterators and references (erasing does not); the order of iteration is
// arbitrary.
#pragma once

#include "minir/Support/Hashing.h"

#include <new>

namespace minir {

/// How a table hashes and compares keys. Specialise it, or pass a look-alike to the table.
template <class Key, class = void> struct DenseMapInfo {
  static hash_code getHashValue(const Key &key) { return hash_value(key); }
  static bool isEqual(const Key &lhs, const Key &rhs) { return lhs == rhs; }
};

namespace detail {

/// Heap memory that will all be used, so that huge pages suit a large buffer.
void *allocateBuffer(size_t size);
void deallocateBuffer(void *buffer);

enum HashTag : uint8_t { emptyTag = 0, erasedTag = 1, firstFullTag = 0x80 };

template <class Entry> class HashTableIterator {
public:
  using iterator_category = std::forward_iterator_tag;
  using value_type = std::remove_const_t<Entry>;
  using difference_type = std::ptrdiff_t;
  using pointer = Entry *;
  using reference = Entry &;

  HashTableIterator() = default;
  HashTableIterator(Entry *slot, const uint8_t *tag) : slot(slot), tag(tag) {}
  /// Goes to the first full slot from here on. A full tag follows the last slot, to stop the search.
  HashTableIterator &skipToFull() {
    for (; tag && *tag < firstFullTag; ++tag)
      ++slot;
    return *this;
  }
  operator HashTableIterator<const Entry>() const requires(!std::is_const_v<Entry>) { return {slot, tag}; }

  Entry &operator*() const { return *slot; }
  Entry *operator->() const { return slot; }
  HashTableIterator &operator++() {
    ++slot;
    ++tag;
    return skipToFull();
  }
  HashTableIterator operator++(int) {
    HashTableIterator old = *this;
    ++*this;
    return old;
  }
  template <class Other> bool operator==(const HashTableIterator<Other> &other) const {
    return slot == other.operator->();
  }

private:
  Entry *slot = nullptr;
  const uint8_t *tag = nullptr;
};

/// `Entry` is `Key` itself, or a pair that starts with it.
template <class Key, class Entry, class Info> class HashTable {
  static constexpr bool isSet = std::is_same_v<Key, Entry>;

public:
  using key_type = Key;
  using value_type = Entry;
  using size_type = unsigned;
  using iterator = HashTableIterator<std::conditional_t<isSet, const Entry, Entry>>;
  using const_iterator = HashTableIterator<const Entry>;

  HashTable() = default;
  HashTable(const HashTable &other) {
    reserve(other.size());
    for (const Entry &entry : other)
      insertEntry(keyOf(entry), entry);
  }
  HashTable(HashTable &&other) noexcept { swap(other); }
  HashTable &operator=(HashTable other) noexcept {
    swap(other);
    return *this;
  }
  ~HashTable() {
    destroyEntries();
    if (slots)
      deallocateBuffer(slots);
  }

  unsigned size() const { return numFull; }
  [[nodiscard]] bool empty() const { return numFull == 0; }
  iterator begin() { return at(0).skipToFull(); }
  const_iterator begin() const { return at(0).skipToFull(); }
  iterator end() { return {slots + numSlots, nullptr}; }
  const_iterator end() const { return {slots + numSlots, nullptr}; }

  iterator find(const Key &key) { return at(findSlot(key)); }
  const_iterator find(const Key &key) const { return at(findSlot(key)); }
  bool contains(const Key &key) const { return findSlot(key) != numSlots; }
  unsigned count(const Key &key) const { return contains(key); }

  bool erase(const Key &key) {
    size_t index = findSlot(key);
    if (index == numSlots)
      return false;
    eraseSlot(index);
    return true;
  }
  void erase(const_iterator position) { eraseSlot(&*position - slots); }

  /// Takes time in proportion to the number of entries: a mostly unused table is given back.
  void clear() {
    if (numSlots > 64 && numFull < numSlots / 8)
      return HashTable().swap(*this);
    destroyEntries();
    if (slots)
      std::memset(tags, emptyTag, numSlots);
    numFull = numUsed = 0;
  }
  void reserve(size_t entries) {
    if (entries * 4 > size_t(numSlots) * 3)
      rehash(entries);
  }
  void swap(HashTable &other) {
    std::swap(slots, other.slots);
    std::swap(tags, other.tags);
    std::swap(numSlots, other.numSlots);
    std::swap(numFull, other.numFull);
    std::swap(numUsed, other.numUsed);
  }

protected:
  /// Finds `key`, or else adds an entry for it, built from `args`.
  template <class... Args> std::pair<iterator, bool> insertEntry(const Key &key, Args &&...args) {
    hash_code hash = hashOf(key);
    if (size_t index = findSlot(key, hash); index != numSlots)
      return {at(index), false};
    Entry entry(std::forward<Args>(args)...); // Before growing: the arguments may refer into the table.
    if (size_t(numUsed + 1) * 4 > size_t(numSlots) * 3)
      rehash(size_t(numFull) + numFull / 2 + 1);
    return {at(place(std::move(entry), hash)), true};
  }

private:
  static const Key &keyOf(const Entry &entry) {
    if constexpr (isSet)
      return entry;
    else
      return entry.first;
  }
  /// The multiplication fills the top bits, which give the tag, even when `Info` returns only 32.
  static hash_code hashOf(const Key &key) { return hash_code(Info::getHashValue(key)) * 0x9e3779b97f4a7c15; }
  static uint8_t tagOf(hash_code hash) { return firstFullTag | uint8_t(hash >> 57); }
  size_t homeOf(hash_code hash) const { return (hash >> 25) & (numSlots - 1); }
  iterator at(size_t index) const { return {slots + index, tags + index}; }

  size_t findSlot(const Key &key) const { return findSlot(key, hashOf(key)); }
  /// The slot that holds `key`, or `numSlots`.
  size_t findSlot(const Key &key, hash_code hash) const {
    if (numFull == 0)
      return numSlots;
    // Steps of 1, 2, 3, ... visit every slot, and stay short when a table is filled in another one's order.
    for (size_t i = homeOf(hash), step = 0; tags[i] != emptyTag; i = (i + ++step) & (numSlots - 1))
      if (tags[i] == tagOf(hash) && Info::isEqual(key, keyOf(slots[i])))
        return i;
    return numSlots;
  }

  size_t place(Entry &&entry, hash_code hash) {
    size_t i = homeOf(hash);
    for (size_t step = 0; tags[i] >= firstFullTag;)
      i = (i + ++step) & (numSlots - 1);
    numUsed += tags[i] == emptyTag;
    ++numFull;
    tags[i] = tagOf(hash);
    new (static_cast<void *>(slots + i)) Entry(std::move(entry));
    return i;
  }

  void eraseSlot(size_t index) {
    slots[index].~Entry();
    tags[index] = erasedTag;
    --numFull;
  }

  void destroyEntries() {
    if constexpr (!std::is_trivially_destructible_v<Entry>)
      for (const Entry &entry : *this)
        entry.~Entry();
  }

  MINIR_NEVER_INLINE void rehash(size_t entries) {
    HashTable old(std::move(*this));
    for (numSlots = 16; entries * 4 > size_t(numSlots) * 3;)
      numSlots *= 2;
    slots = static_cast<Entry *>(allocateBuffer(numSlots * (sizeof(Entry) + 1) + 1));
    tags = reinterpret_cast<uint8_t *>(slots + numSlots);
    std::memset(tags, emptyTag, numSlots);
    tags[numSlots] = firstFullTag;
    for (const Entry &entry : old)
      place(std::move(const_cast<Entry &>(entry)), hashOf(keyOf(entry)));
  }

  Entry *slots = nullptr;
  uint8_t *tags = nullptr;
  uint32_t numSlots = 0, numFull = 0;
  uint32_t numUsed = 0; ///< Full or erased.
};

} // namespace detail
} // namespace minir
