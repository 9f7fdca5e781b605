// The two ways to make a range: from a pair of iterators, or from `size()` and `operator[]`.
#pragma once

#include "minir/Support/ErrorHandling.h"

namespace minir {

template <class Iterator> class iterator_range {
public:
  using iterator = Iterator;

  iterator_range(Iterator begin, Iterator end) : first(std::move(begin)), last(std::move(end)) {}
  template <class Range>
  requires requires(Range &range) { Iterator(range.begin()); }
  iterator_range(Range &&range) : first(range.begin()), last(range.end()) {}

  Iterator begin() const { return first; }
  Iterator end() const { return last; }
  bool empty() const { return first == last; }

private:
  Iterator first, last;
};

template <class Iterator> iterator_range<Iterator> make_range(Iterator begin, Iterator end) {
  return {std::move(begin), std::move(end)};
}

namespace detail {

/// What `iterator->` returns when the element is computed, not stored.
template <class Element> struct ArrowProxy {
  Element element;
  auto *operator->() { return &element; }
};

/// A position in an IndexedRange. It holds a copy of the range, so it may outlive the one it came from.
template <class Range, class Element> class IndexedIterator {
public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_cvref_t<Element>;
  using difference_type = std::ptrdiff_t;
  using pointer = ArrowProxy<Element>;
  using reference = Element;

  IndexedIterator() = default;
  IndexedIterator(const Range &range, difference_type index) : range(range), index(index) {}

  Element operator*() const { return range[index]; }
  Element operator[](difference_type offset) const { return range[index + offset]; }
  pointer operator->() const { return {**this}; }
  const Range &getBase() const { return range; }
  difference_type getIndex() const { return index; }

  IndexedIterator &operator+=(difference_type offset) {
    index += offset;
    return *this;
  }
  IndexedIterator &operator-=(difference_type offset) { return *this += -offset; }
  IndexedIterator &operator++() { return *this += 1; }
  IndexedIterator &operator--() { return *this -= 1; }
  IndexedIterator operator++(int) { return {range, index++}; }
  IndexedIterator operator--(int) { return {range, index--}; }
  IndexedIterator operator+(difference_type offset) const { return {range, index + offset}; }
  IndexedIterator operator-(difference_type offset) const { return {range, index - offset}; }
  difference_type operator-(const IndexedIterator &other) const { return index - other.index; }
  bool operator==(const IndexedIterator &other) const { return index == other.index; }
  std::strong_ordering operator<=>(const IndexedIterator &other) const { return index <=> other.index; }

private:
  Range range;
  difference_type index = 0;
};

} // namespace detail

/// The base of small, copyable views. `Derived` defines `size()` and `operator[]`, and, if it wants the
/// `drop_` and `take_` methods, `slice(start, length)`.
template <class Derived, class Element> class IndexedRange {
public:
  using iterator = detail::IndexedIterator<Derived, Element>;
  using const_iterator = iterator;
  using value_type = std::remove_cvref_t<Element>;

  iterator begin() const { return {self(), 0}; }
  iterator end() const { return {self(), static_cast<std::ptrdiff_t>(length())}; }
  auto rbegin() const { return std::reverse_iterator<iterator>(end()); }
  auto rend() const { return std::reverse_iterator<iterator>(begin()); }
  bool empty() const { return length() == 0; }
  Element front() const { return self()[0]; }
  Element back() const { return self()[length() - 1]; }

  Derived drop_front(size_t n = 1) const {
    detail::checkSlice(0, n, length());
    return self().slice(n, length() - n);
  }
  Derived drop_back(size_t n = 1) const {
    detail::checkSlice(0, n, length());
    return self().slice(0, length() - n);
  }
  Derived take_front(size_t n = 1) const { return n < length() ? self().slice(0, n) : self(); }
  Derived take_back(size_t n = 1) const { return n < length() ? self().slice(length() - n, n) : self(); }

private:
  const Derived &self() const { return static_cast<const Derived &>(*this); }
  size_t length() const { return self().size(); }
};

} // namespace minir
