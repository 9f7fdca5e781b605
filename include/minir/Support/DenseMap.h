// A hash map for small keys. HashTable.h has the layout and the hazards, Hashing.h the kinds of key.
#pragma once

#include "minir/Support/HashTable.h"
#include "minir/Support/RangeAdaptors.h"

namespace minir {

namespace detail {
template <class Key, class Mapped> struct DenseMapPair : std::pair<Key, Mapped> {
  using std::pair<Key, Mapped>::pair;
  const Key &getFirst() const { return this->first; }
  Mapped &getSecond() { return this->second; }
  const Mapped &getSecond() const { return this->second; }
};
} // namespace detail

template <class Key, class Mapped, class Info = DenseMapInfo<Key>>
class DenseMap : public detail::HashTable<Key, detail::DenseMapPair<Key, Mapped>, Info> {
  using Entry = std::pair<Key, Mapped>;

public:
  using mapped_type = Mapped;

  DenseMap() = default;
  explicit DenseMap(unsigned expectedSize) { this->reserve(expectedSize); }
  DenseMap(std::initializer_list<Entry> entries) { insert(entries.begin(), entries.end()); }

  /// Adds an entry unless the key has one. Returns the key's entry, and whether it is new.
  template <class... Args> auto try_emplace(const Key &key, Args &&...args) {
    return this->insertEntry(key, std::piecewise_construct, std::forward_as_tuple(key),
                             std::forward_as_tuple(std::forward<Args>(args)...));
  }
  auto insert(Entry entry) {
    return this->insertEntry(entry.first, std::move(entry.first), std::move(entry.second));
  }
  template <class Iterator> void insert(Iterator from, Iterator to) {
    for (; from != to; ++from)
      insert(*from);
  }
  auto insert_or_assign(const Key &key, Mapped value) {
    auto result = try_emplace(key, std::move(value));
    if (!result.second)
      result.first->second = std::move(value);
    return result;
  }

  Mapped &operator[](const Key &key) { return try_emplace(key).first->second; }

  /// The value of `key`, or a default-constructed one.
  Mapped lookup(const Key &key) const {
    auto entry = this->find(key);
    return entry == this->end() ? Mapped() : entry->second;
  }
  Mapped lookup_or(const Key &key, Mapped otherwise) const {
    auto entry = this->find(key);
    return entry == this->end() ? otherwise : entry->second;
  }
  auto keys() const { return make_first_range(*this); }
  auto values() { return make_second_range(*this); }
  auto values() const { return make_second_range(*this); }
  bool operator==(const DenseMap &other) const {
    for (const auto &[key, value] : *this)
      if (!other.contains(key) || !(other.at(key) == value))
        return false;
    return this->size() == other.size();
  }
  const Mapped &at(const Key &key) const {
    auto entry = this->find(key);
    if (entry == this->end())
      reportFatalError("DenseMap::at: the key is not in the map");
    return entry->second;
  }
};

/// For source compatibility: it has no inline storage.
template <class Key, class Mapped, unsigned N = 4> using SmallDenseMap = DenseMap<Key, Mapped>;

} // namespace minir
