// A set that remembers the order of insertion, so that iterating over it is deterministic.
//
// Invariant: `members` holds the same elements as `order`, except that it stays empty while there are
// so few that a scan is faster.
#pragma once

#include "minir/Support/DenseSet.h"
#include "minir/Support/STLExtras.h"

namespace minir {

template <class T> class SetVector {
public:
  using value_type = T;
  using iterator = const T *;
  using const_iterator = const T *;

  SetVector() = default;
  template <class Iterator> SetVector(Iterator from, Iterator to) { insert(from, to); }

  size_t size() const { return order.size(); }
  [[nodiscard]] bool empty() const { return order.empty(); }
  iterator begin() const { return order.begin(); }
  iterator end() const { return order.end(); }
  auto rbegin() const { return order.rbegin(); }
  auto rend() const { return order.rend(); }
  const T &operator[](size_t index) const { return order[index]; }
  const T &front() const { return order.front(); }
  const T &back() const { return order.back(); }
  ArrayRef<T> getArrayRef() const { return order; }
  bool operator==(const SetVector &other) const { return order == other.order; }

  bool contains(const T &element) const {
    return members.empty() ? is_contained(order, element) : members.contains(element);
  }
  size_t count(const T &element) const { return contains(element); }

  /// Returns whether the element is new.
  bool insert(const T &element) {
    if (members.empty() ? is_contained(order, element) : !members.insert(element).second)
      return false;
    order.push_back(element);
    if (members.empty() && size() > scanLimit)
      members.insert_range(order);
    return true;
  }
  template <class Iterator> void insert(Iterator from, Iterator to) {
    for (; from != to; ++from)
      insert(*from);
  }
  template <class Range> void insert_range(Range &&range) { insert(std::begin(range), std::end(range)); }

  /// Both take linear time, and return whether anything was removed.
  bool remove(T element) {
    return contains(element) && remove_if([&](const T &other) { return other == element; });
  }
  template <class Fn> bool remove_if(Fn matches) {
    size_t oldSize = size();
    minir::erase_if(order, [&](const T &element) {
      if (!matches(element))
        return false;
      members.erase(element);
      return true;
    });
    return size() != oldSize;
  }

  iterator erase(iterator position) {
    members.erase(*position);
    return order.erase(position);
  }
  template <class Range> bool set_union(const Range &range) {
    size_t oldSize = size();
    insert_range(range);
    return size() != oldSize;
  }
  template <class Range> void set_subtract(const Range &range) {
    remove_if([&](const T &element) { return is_contained(range, element); });
  }
  T pop_back_val() {
    members.erase(back());
    return order.pop_back_val();
  }
  void pop_back() { pop_back_val(); }
  void clear() { takeVector(); }
  SmallVector<T> takeVector() {
    members.clear();
    return std::move(order);
  }

private:
  static constexpr size_t scanLimit = 8;
  SmallVector<T> order;
  DenseSet<T> members;
};

template <class T, unsigned N> using SmallSetVector = SetVector<T>;

} // namespace minir
