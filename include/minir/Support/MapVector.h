// A map that remembers the order of insertion, so that iterating over it is deterministic.
#pragma once

#include "minir/Support/DenseMap.h"
#include "minir/Support/SmallVector.h"

namespace minir {

template <class Key, class Mapped> class MapVector {
public:
  using value_type = std::pair<Key, Mapped>;
  using iterator = value_type *;
  using const_iterator = const value_type *;

  size_t size() const { return entries.size(); }
  [[nodiscard]] bool empty() const { return entries.empty(); }
  iterator begin() { return entries.begin(); }
  iterator end() { return entries.end(); }
  const_iterator begin() const { return entries.begin(); }
  const_iterator end() const { return entries.end(); }
  auto rbegin() const { return entries.rbegin(); }
  auto rend() const { return entries.rend(); }
  value_type &front() { return entries.front(); }
  value_type &back() { return entries.back(); }

  iterator find(const Key &key) { return begin() + positions.lookup_or(key, size()); }
  const_iterator find(const Key &key) const { return begin() + positions.lookup_or(key, size()); }
  bool contains(const Key &key) const { return positions.contains(key); }
  size_t count(const Key &key) const { return contains(key); }
  Mapped lookup(const Key &key) const { return contains(key) ? find(key)->second : Mapped(); }

  template <class... Args> std::pair<iterator, bool> try_emplace(const Key &key, Args &&...args) {
    auto [position, isNew] = positions.try_emplace(key, size());
    if (isNew)
      entries.emplace_back(key, Mapped(std::forward<Args>(args)...));
    return {begin() + position->second, isNew};
  }
  std::pair<iterator, bool> insert(value_type entry) {
    return try_emplace(entry.first, std::move(entry.second));
  }
  Mapped &operator[](const Key &key) { return try_emplace(key).first->second; }
  std::pair<iterator, bool> insert_or_assign(const Key &key, Mapped value) {
    auto result = try_emplace(key, value);
    result.first->second = std::move(value);
    return result;
  }

  /// Removing takes linear time.
  template <class Fn> void remove_if(Fn matches) {
    for (value_type &entry : takeVector())
      if (!matches(entry))
        insert(std::move(entry));
  }
  size_t erase(Key key) {
    if (!contains(key))
      return 0;
    erase(find(key));
    return 1;
  }
  iterator erase(iterator position) {
    size_t index = position - begin(), next = 0;
    remove_if([&](value_type &) { return next++ == index; });
    return begin() + index;
  }
  SmallVector<value_type, 0> takeVector() {
    positions.clear();
    return std::move(entries);
  }

  void clear() {
    entries.clear();
    positions.clear();
  }

private:
  SmallVector<value_type, 0> entries;
  DenseMap<Key, size_t> positions;
};

template <class Key, class Mapped, unsigned N> using SmallMapVector = MapVector<Key, Mapped>;

} // namespace minir
