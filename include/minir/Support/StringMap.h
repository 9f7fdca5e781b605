// A map and a set that own their string keys. Entries never move, and are visited in the order of their keys.
#pragma once

#include "minir/Support/RangeAdaptors.h"

#include <set>

namespace minir {

/// Use `getKey()` and `getValue()`, or bind `[key, value]`.
template <class Mapped> struct StringMapEntry {
  StringRef getKey() const { return key; }
  StringRef first() const { return key; }
  Mapped &getValue() const { return second; }
  template <size_t I> decltype(auto) get() const {
    if constexpr (I == 0)
      return getKey();
    else
      return getValue();
  }

  std::string key;
  mutable Mapped second;
};

template <class Mapped> class StringMap {
  using Entry = StringMapEntry<Mapped>;
  struct ByKey {
    using is_transparent = void;
    static StringRef keyOf(StringRef key) { return key; }
    static StringRef keyOf(const Entry &entry) { return entry.key; }
    bool operator()(const auto &a, const auto &b) const { return keyOf(a) < keyOf(b); }
  };

public:
  using iterator = typename std::set<Entry, ByKey>::iterator;
  using const_iterator = iterator;

  StringMap() = default;
  StringMap(std::initializer_list<std::pair<StringRef, Mapped>> list) {
    for (const auto &entry : list)
      insert(entry);
  }

  unsigned size() const { return entries.size(); }
  [[nodiscard]] bool empty() const { return entries.empty(); }
  iterator begin() const { return entries.begin(); }
  iterator end() const { return entries.end(); }
  auto keys() const {
    return map_range(entries, [](const Entry &entry) { return entry.getKey(); });
  }

  iterator find(StringRef key) const { return entries.find(key); }
  bool contains(StringRef key) const { return entries.contains(key); }
  size_t count(StringRef key) const { return contains(key); }
  Mapped lookup(StringRef key) const { return contains(key) ? at(key) : Mapped(); }
  const Mapped &at(StringRef key) const {
    if (!contains(key))
      reportFatalError("StringMap::at: the key is not in the map");
    return find(key)->second;
  }

  template <class... Args> std::pair<iterator, bool> try_emplace(StringRef key, Args &&...args) {
    if (iterator found = find(key); found != end())
      return {found, false};
    return entries.insert(Entry{key.str(), Mapped(std::forward<Args>(args)...)});
  }
  auto insert(std::pair<StringRef, Mapped> entry) {
    return try_emplace(entry.first, std::move(entry.second));
  }
  Mapped &operator[](StringRef key) { return try_emplace(key).first->second; }
  void erase(iterator position) { entries.erase(position); }
  bool erase(StringRef key) {
    if (!contains(key))
      return false;
    erase(find(key));
    return true;
  }
  void clear() { entries.clear(); }

private:
  std::set<Entry, ByKey> entries;
};

template <class = void> struct StringSet : StringMap<bool> {
  StringSet() = default;
  StringSet(std::initializer_list<StringRef> keys) {
    for (StringRef key : keys)
      insert(key);
  }
  auto insert(StringRef key) { return try_emplace(key); }
};

} // namespace minir

template <class Mapped>
struct std::tuple_size<minir::StringMapEntry<Mapped>> : integral_constant<size_t, 2> {};
template <size_t I, class Mapped>
struct std::tuple_element<I, minir::StringMapEntry<Mapped>>
    : tuple_element<I, tuple<minir::StringRef, Mapped &>> {};
