// A hash set of small keys. HashTable.h has the layout and the hazards, Hashing.h the kinds of key.
#pragma once

#include "minir/Support/HashTable.h"

namespace minir {

template <class Key, class Info = DenseMapInfo<Key>>
class DenseSet : public detail::HashTable<Key, Key, Info> {
public:
  DenseSet() = default;
  explicit DenseSet(unsigned expectedSize) { this->reserve(expectedSize); }
  DenseSet(std::initializer_list<Key> keys) { insert_range(keys); }
  template <class Iterator> DenseSet(Iterator from, Iterator to) { insert(from, to); }

  /// Returns the key's position, and whether it is new.
  auto insert(const Key &key) { return this->insertEntry(key, key); }
  template <class Iterator> void insert(Iterator from, Iterator to) {
    for (; from != to; ++from)
      insert(*from);
  }
  template <class Range> void insert_range(Range &&keys) { insert(std::begin(keys), std::end(keys)); }

  template <class Fn> bool remove_if(Fn matches) {
    unsigned oldSize = this->size();
    for (auto it = this->begin(); it != this->end(); ++it)
      if (matches(*it))
        this->erase(it);
    return this->size() != oldSize;
  }
  bool operator==(const DenseSet &other) const {
    for (const Key &key : *this)
      if (!other.contains(key))
        return false;
    return this->size() == other.size();
  }
};

// For source compatibility: these have no inline storage.
template <class Key, unsigned N = 4> using SmallDenseSet = DenseSet<Key>;
template <class Key, unsigned N> using SmallSet = DenseSet<Key>;
template <class Pointer, unsigned N> using SmallPtrSet = DenseSet<Pointer>;
template <class Pointer> using SmallPtrSetImpl = DenseSet<Pointer>;

} // namespace minir
