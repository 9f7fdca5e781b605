// A map for nested scopes, such as a front end's variables. When a scope ends, what it hid comes back.
#pragma once

#include "minir/Support/DenseMap.h"
#include "minir/Support/SmallVector.h"

namespace minir {

template <class Key, class Mapped> class ScopedHashTable {
public:
  /// Lives on the stack, and takes back all that was inserted during its life.
  class ScopeTy {
  public:
    ScopeTy(ScopedHashTable &table) : table(table), start(table.inserted.size()) {}
    ScopeTy(const ScopeTy &) = delete;
    ~ScopeTy() {
      while (table.inserted.size() > start)
        table.bindings[table.inserted.pop_back_val()].pop_back();
    }

  private:
    ScopedHashTable &table;
    size_t start;
  };

  void insert(const Key &key, const Mapped &value) {
    bindings[key].push_back(value);
    inserted.push_back(key);
  }
  size_t count(const Key &key) const { return bindings.contains(key) && !bindings.at(key).empty(); }
  Mapped lookup(const Key &key) const { return count(key) ? bindings.at(key).back() : Mapped(); }

private:
  DenseMap<Key, SmallVector<Mapped, 1>> bindings;
  SmallVector<Key> inserted;
};

template <class Key, class Mapped>
using ScopedHashTableScope = typename ScopedHashTable<Key, Mapped>::ScopeTy;

} // namespace minir
