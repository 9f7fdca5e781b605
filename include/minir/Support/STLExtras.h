// Algorithms that take a whole range where the standard library's take two iterators.
// They are plain loops, because <algorithm> is slow to compile. The lazy views are in RangeAdaptors.h.
#pragma once

#include "minir/Support/FunctionRef.h"
#include "minir/Support/RangeAdaptors.h"

namespace minir {

// Searching

template <class Range, class Fn> auto find_if(Range &&range, Fn matches) {
  auto it = std::begin(range);
  for (auto end = std::end(range); it != end && !matches(*it);)
    ++it;
  return it;
}
template <class Range, class Fn> auto find_if_not(Range &&range, Fn matches) {
  return minir::find_if(range, [&](auto &&element) { return !matches(element); });
}
template <class Range, class T> auto find(Range &&range, const T &value) {
  return minir::find_if(range, [&](auto &&element) { return element == value; });
}

template <class Range, class Fn> bool any_of(Range &&range, Fn matches) {
  return minir::find_if(range, matches) != std::end(range);
}
template <class Range, class Fn> bool none_of(Range &&range, Fn matches) {
  return !minir::any_of(range, matches);
}
template <class Range, class Fn> bool all_of(Range &&range, Fn matches) {
  return minir::find_if_not(range, matches) == std::end(range);
}

template <class Range, class T> bool is_contained(Range &&range, const T &value) {
  if constexpr (requires { range.contains(value); })
    return range.contains(value);
  else
    return minir::find(range, value) != std::end(range);
}
template <class Element, class T> bool is_contained(std::initializer_list<Element> list, const T &value) {
  return minir::find(list, value) != list.end();
}

template <class Range, class Fn> std::ptrdiff_t count_if(Range &&range, Fn matches) {
  std::ptrdiff_t count = 0;
  for (auto &&element : range)
    count += matches(element) ? 1 : 0;
  return count;
}
template <class Range, class T> std::ptrdiff_t count(Range &&range, const T &value) {
  return minir::count_if(range, [&](auto &&element) { return element == value; });
}

template <class Range, class Less = std::less<>> auto min_element(Range &&range, Less less = {}) {
  auto best = std::begin(range);
  for (auto it = best, end = std::end(range); it != end; ++it)
    if (less(*it, *best))
      best = it;
  return best;
}
template <class Range, class Less = std::less<>> auto max_element(Range &&range, Less less = {}) {
  return minir::min_element(range, [&](auto &&lhs, auto &&rhs) { return less(rhs, lhs); });
}

/// In a sorted range: the first element that is not less than `value`, and the first that is greater.
template <class Range, class T, class Less = std::less<>>
auto lower_bound(Range &&range, const T &value, Less less = {}) {
  auto low = std::begin(range);
  for (auto high = std::end(range); low != high;)
    if (auto middle = low + (high - low) / 2; less(*middle, value))
      low = middle + 1;
    else
      high = middle;
  return low;
}
template <class Range, class T, class Less = std::less<>>
auto upper_bound(Range &&range, const T &value, Less less = {}) {
  return minir::lower_bound(range, value,
                            [&](auto &&element, auto &&bound) { return !less(bound, element); });
}
template <class Range, class T> bool binary_search(Range &&range, const T &value) {
  return minir::lower_bound(range, value) != minir::upper_bound(range, value);
}

// Comparing and measuring

template <class A, class B> bool equal(A &&lhs, B &&rhs) {
  auto other = std::begin(rhs), otherEnd = std::end(rhs);
  for (auto &&element : lhs) {
    if (other == otherEnd || !(element == *other))
      return false;
    ++other;
  }
  return other == otherEnd;
}
template <class Range> bool all_equal(Range &&range) {
  return minir::all_of(range, [&](auto &&element) { return element == *std::begin(range); });
}
template <class T> bool all_equal(std::initializer_list<T> list) { return all_equal(ArrayRef<T>(list)); }

template <class Range, class Less = std::less<>> bool is_sorted(Range &&range, Less less = {}) {
  auto previous = std::begin(range);
  for (auto it = previous, end = std::end(range); it != end && ++it != end; previous = it)
    if (less(*it, *previous))
      return false;
  return true;
}

/// These look at no more than `n + 1` elements.
template <class Range> bool hasNItemsOrLess(Range &&range, size_t n) { return drop_begin(range, n).empty(); }
template <class Range> bool hasNItemsOrMore(Range &&range, size_t n) {
  return n == 0 || !hasNItemsOrLess(range, n - 1);
}
template <class Range> bool hasNItems(Range &&range, size_t n) {
  return hasNItemsOrMore(range, n) && hasNItemsOrLess(range, n);
}
template <class Range> bool hasSingleElement(Range &&range) { return hasNItems(range, 1); }
template <class Range> decltype(auto) getSingleElement(Range &&range) {
  if (!hasSingleElement(range))
    reportFatalError("getSingleElement: the range does not have exactly one element");
  return *std::begin(range);
}

// Copying and changing

template <class Range, class Fn> Fn for_each(Range &&range, Fn fn) {
  for (auto &&element : range)
    fn(element);
  return fn;
}
template <class Range, class Output, class Fn> Output transform(Range &&range, Output output, Fn fn) {
  for (auto &&element : range)
    *output++ = fn(element);
  return output;
}
template <class Range, class Output, class Fn> Output copy_if(Range &&range, Output output, Fn keep) {
  for (auto &&element : range)
    if (keep(element))
      *output++ = element;
  return output;
}
template <class Range, class Output> Output copy(Range &&range, Output output) {
  return minir::copy_if(range, output, [](auto &&) { return true; });
}
template <class Range, class T> void fill(Range &&range, const T &value) {
  for (auto &&element : range)
    element = value;
}

template <class Range, class Fn> auto map_to_vector(Range &&range, Fn fn) {
  return to_vector(map_range(range, fn));
}
template <unsigned N, class Range, class Fn> auto map_to_vector(Range &&range, Fn fn) {
  return to_vector<N>(map_range(range, fn));
}
template <class Range, class Fn> auto filter_to_vector(Range &&range, Fn keep) {
  return to_vector(make_filter_range(range, keep));
}

template <class Container, class Range> void append_range(Container &container, Range &&range) {
  if constexpr (requires { container.append(std::begin(range), std::end(range)); })
    container.append(std::begin(range), std::end(range));
  else
    container.insert(container.end(), std::begin(range), std::end(range));
}

template <class Container, class... Values> void append_values(Container &container, Values &&...values) {
  (container.push_back(std::forward<Values>(values)), ...);
}
template <class Range, class T> void replace(Range &&range, const T &from, const T &to) {
  for (auto &element : range)
    if (element == from)
      element = to;
}

/// Moves the other elements to the front and returns their end. Calls `matches` once for each element, in
/// order.
template <class Range, class Fn> auto remove_if(Range &&range, Fn matches) {
  auto kept = range.begin();
  for (auto it = kept; it != range.end(); ++it) {
    if (matches(*it))
      continue;
    if (kept != it)
      *kept = std::move(*it);
    ++kept;
  }
  return kept;
}
/// The same for elements that equal the one before.
template <class Range> auto unique(Range &&range) requires requires { range.begin(); }
{
  std::optional<detail::ElementOf<Range>> previous;
  return minir::remove_if(range, [&](auto &element) { return std::exchange(previous, element) == element; });
}
template <class Container, class Fn> void erase_if(Container &container, Fn matches) {
  container.erase(minir::remove_if(container, matches), container.end());
}
template <class Container, class T> void erase(Container &container, T value) {
  minir::erase_if(container, [&](auto &element) { return element == value; });
}

// Sorting

/// A merge sort. `sort` is the same, so that no output depends on how ties fall.
template <detail::Iterator It, class Less = std::less<>> void stable_sort(It begin, It end, Less less = {}) {
  if (end - begin < 2)
    return;
  It middle = begin + (end - begin) / 2;
  minir::stable_sort(begin, middle, less);
  minir::stable_sort(middle, end, less);
  if (!less(*middle, *(middle - 1)))
    return;
  SmallVector<std::remove_cvref_t<decltype(*begin)>, 8> front(std::make_move_iterator(begin),
                                                              std::make_move_iterator(middle));
  for (auto left = front.begin(); left != front.end(); ++begin)
    *begin = std::move(middle != end && less(*middle, *left) ? *middle++ : *left++);
}
template <class Range, class Less = std::less<>>
requires requires(Range &range) { range.begin(); }
void stable_sort(Range &&range, Less less = {}) { minir::stable_sort(range.begin(), range.end(), less); }

template <class... Arguments> void sort(Arguments &&...arguments) { minir::stable_sort(arguments...); }

/// Orders pairs by one of their halves.
struct less_first {
  template <class T> bool operator()(const T &a, const T &b) const { return std::get<0>(a) < std::get<0>(b); }
};
struct less_second {
  template <class T> bool operator()(const T &a, const T &b) const { return std::get<1>(a) < std::get<1>(b); }
};

// Printing

/// Calls `each` on every element, and `between` between two of them.
template <class Range, class Each, std::invocable Between>
void interleave(Range &&range, Each each, Between between) {
  bool isFirst = true;
  for (auto &&element : range) {
    if (!isFirst)
      between();
    isFirst = false;
    each(element);
  }
}
template <class Range, class Stream, class Each>
void interleave(Range &&range, Stream &os, Each each, StringRef separator) {
  interleave(range, each, [&] { os << separator; });
}
template <class Range, class Stream> void interleave(Range &&range, Stream &os, StringRef separator) {
  interleave(
      range, os, [&](auto &&element) { os << element; }, separator);
}
template <class Range, class Stream, class Each> void interleaveComma(Range &&range, Stream &os, Each each) {
  interleave(range, os, each, ", ");
}
template <class Range, class Stream> void interleaveComma(Range &&range, Stream &os) {
  interleave(range, os, ", ");
}

template <class It, class Each, std::invocable Between>
void interleave(It begin, It end, Each each, Between between) {
  interleave(make_range(begin, end), each, between);
}
template <class Range> std::string join(Range &&strings, StringRef separator) {
  std::string joined;
  interleave(
      strings, [&](StringRef part) { joined += part; }, [&] { joined += separator; });
  return joined;
}

/// Calls `action` when the result goes out of scope.
template <class Action> [[nodiscard]] auto make_scope_exit(Action action) {
  struct Guard {
    ~Guard() {
      if (action)
        (*action)();
    }
    void release() { action.reset(); }
    std::optional<Action> action;
  };
  return Guard{std::move(action)};
}

} // namespace minir
