// Union, intersection and difference, for any sets with `insert`, `count` and `remove_if`.
#pragma once

#include "minir/Support/STLExtras.h"

namespace minir {

/// These change their first argument. The union says whether it grew.
template <class Set, class Other> bool set_union(Set &set, const Other &other) {
  size_t oldSize = set.size();
  for (const auto &element : other)
    set.insert(element);
  return set.size() != oldSize;
}
template <class Set, class Other> void set_intersect(Set &set, const Other &other) {
  set.remove_if([&](const auto &element) { return !other.count(element); });
}
template <class Set, class Other> void set_subtract(Set &set, const Other &other) {
  set.remove_if([&](const auto &element) { return other.count(element); });
}

template <class Set, class Other> Set set_intersection(Set set, const Other &other) {
  set_intersect(set, other);
  return set;
}
template <class Set, class Other> Set set_difference(Set set, const Other &other) {
  set_subtract(set, other);
  return set;
}
template <class Set, class Other> bool set_is_subset(const Set &set, const Other &other) {
  return minir::all_of(set, [&](const auto &element) { return other.count(element); });
}

} // namespace minir
