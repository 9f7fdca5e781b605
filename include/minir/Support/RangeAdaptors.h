// Lazy views of ranges: seq, zip, enumerate, map_range, reverse and their like.
//
// A view refers to a range that is an lvalue and keeps one that is a temporary, so each of them is safe in
// the head of a `for` loop. Its iterators are valid only while the view lives.
#pragma once

#include "minir/Support/SmallVector.h"

#include <tuple>

namespace minir {

template <class Range> size_t range_size(Range &&range) {
  if constexpr (requires { range.size(); }) {
    return range.size();
  } else {
    size_t size = 0;
    for (auto it = std::begin(range), end = std::end(range); it != end; ++it)
      ++size;
    return size;
  }
}

namespace detail {

template <class Range> using IteratorOf = decltype(std::begin(std::declval<Range &>()));
template <class Range> using ReferenceOf = decltype(*std::declval<IteratorOf<Range> &>());

/// An iterator over a `Cursor`, which needs only `get()`, `next()` and `isAt(end)`.
template <class Cursor> struct CursorIterator {
  using iterator_category = std::input_iterator_tag;
  using reference = decltype(std::declval<Cursor &>().get());
  using value_type = std::remove_cvref_t<reference>;
  using difference_type = std::ptrdiff_t;
  using pointer = void;

  reference operator*() const { return cursor.get(); }
  CursorIterator &operator++() {
    cursor.next();
    return *this;
  }
  CursorIterator operator++(int) {
    CursorIterator old = *this;
    cursor.next();
    return old;
  }
  bool operator==(const CursorIterator &other) const { return cursor.isAt(other.cursor); }

  mutable Cursor cursor;
};

/// Keeps the arguments of an adaptor, and makes a cursor from them with `Cursor::make(atEnd, arguments...)`.
template <class Cursor, class... Arguments> struct CursorRange {
  CursorIterator<Cursor> begin() const { return make(false); }
  CursorIterator<Cursor> end() const { return make(true); }
  bool empty() const { return begin() == end(); }
  template <class T, unsigned N> explicit operator SmallVector<T, N>() const { return {begin(), end()}; }

  CursorIterator<Cursor> make(bool atEnd) const {
    return {std::apply([=](auto &...argument) { return Cursor::make(atEnd, argument...); }, arguments)};
  }
  mutable std::tuple<Arguments...> arguments;
};

template <class Cursor, class... Arguments>
CursorRange<Cursor, Arguments...> adapt(Arguments &&...arguments) {
  return {std::tuple<Arguments...>(std::forward<Arguments>(arguments)...)};
}

template <class Range> IteratorOf<Range> edgeOf(Range &range, bool atEnd) {
  return atEnd ? std::end(range) : std::begin(range);
}

template <class Element, class Indices, class... Ranges> struct ZipCursor;
template <class Element, size_t... I, class... Ranges>
struct ZipCursor<Element, std::index_sequence<I...>, Ranges...> {
  static ZipCursor make(bool atEnd, Ranges &...ranges) { return {{edgeOf(ranges, atEnd)...}}; }
  Element get() { return Element(*std::get<I>(positions)...); }
  void next() { (++std::get<I>(positions), ...); }
  bool isAt(const ZipCursor &end) { return ((std::get<I>(positions) == std::get<I>(end.positions)) || ...); }
  std::tuple<IteratorOf<Ranges>...> positions;
};

/// An element of `enumerate`: use `index()` and `value()`, or bind `[index, value]`.
template <class... References> struct Enumerated : std::tuple<size_t, References...> {
  using std::tuple<size_t, References...>::tuple;
  size_t index() const { return std::get<0>(*this); }
  decltype(auto) value() const { return std::get<1>(*this); }
  decltype(auto) value() { return std::get<1>(*this); }
};

template <class Range, class Fn> struct MapCursor {
  static MapCursor make(bool atEnd, Range &range, Fn &fn) { return {edgeOf(range, atEnd), &fn}; }
  decltype(auto) get() { return (*fn)(*position); }
  void next() { ++position; }
  bool isAt(const MapCursor &end) { return position == end.position; }
  IteratorOf<Range> position;
  Fn *fn;
};

template <class Range, class Fn> struct FilterCursor {
  static FilterCursor make(bool atEnd, Range &range, Fn &keep) {
    FilterCursor cursor{edgeOf(range, atEnd), std::end(range), &keep};
    cursor.skipRejected();
    return cursor;
  }
  decltype(auto) get() { return *position; }
  void next() {
    ++position;
    skipRejected();
  }
  void skipRejected() {
    while (position != last && !(*keep)(*position))
      ++position;
  }
  bool isAt(const FilterCursor &end) { return position == end.position; }
  IteratorOf<Range> position, last;
  Fn *keep;
};

template <class Range> struct EarlyIncrementCursor {
  static EarlyIncrementCursor make(bool atEnd, Range &range) { return {edgeOf(range, atEnd)}; }
  ReferenceOf<Range> get() {
    auto current = position;
    ++position;
    return *current;
  }
  void next() {}
  bool isAt(const EarlyIncrementCursor &end) { return position == end.position; }
  IteratorOf<Range> position;
};

template <class Range> struct ReverseCursor {
  static ReverseCursor make(bool atEnd, Range &range) {
    if constexpr (requires { range.rbegin(); })
      return {atEnd ? range.rend() : range.rbegin()};
    else
      return {std::make_reverse_iterator(edgeOf(range, !atEnd))};
  }
  decltype(auto) get() { return *position; }
  void next() { ++position; }
  bool isAt(const ReverseCursor &end) { return position == end.position; }

  // A linked list brings its own reverse iterator, which stays valid when a neighbour is erased.
  static auto positionIn(Range &range) {
    if constexpr (requires { range.rbegin(); })
      return range.rbegin();
    else
      return std::make_reverse_iterator(std::end(range));
  }
  decltype(positionIn(std::declval<Range &>())) position;
};

/// Takes each of `Ranges` in turn.
template <class Element, class... Ranges> struct ConcatCursor {
  static ConcatCursor make(bool, Ranges &...) { return {}; }
  [[noreturn]] Element get() { reportFatalError("concat: reading past the end"); }
  void next() {}
  bool isAt(const ConcatCursor &) { return true; }
};
template <class Element, class First, class... Rest> struct ConcatCursor<Element, First, Rest...> {
  using RestCursor = ConcatCursor<Element, Rest...>;
  static ConcatCursor make(bool atEnd, First &first, Rest &...others) {
    return {edgeOf(first, atEnd), std::end(first), RestCursor::make(atEnd, others...)};
  }
  Element get() { return position != last ? static_cast<Element>(*position) : rest.get(); }
  void next() { position != last ? void(++position) : rest.next(); }
  bool isAt(const ConcatCursor &end) { return position == end.position && rest.isAt(end.rest); }
  IteratorOf<First> position, last;
  RestCursor rest;
};

/// A view that can also be indexed and counted, each in linear time, or be copied into a vector.
template <class View> struct ListLikeRange : View {
  size_t size() const { return range_size(static_cast<const View &>(*this)); }
  decltype(auto) operator[](size_t index) const {
    checkIndex(index, size());
    return *std::next(this->begin(), index);
  }
  decltype(auto) front() const { return (*this)[0]; }
  decltype(auto) back() const { return (*this)[size() - 1]; }
  template <class T, unsigned N> operator SmallVector<T, N>() const {
    return SmallVector<T, N>(this->begin(), this->end());
  }
};

template <class T> class Sequence : public IndexedRange<Sequence<T>, T> {
public:
  Sequence(T first, size_t length) : first(first), length(length) {}
  size_t size() const { return length; }
  T operator[](size_t index) const { return static_cast<T>(first + index); }
  Sequence slice(size_t start, size_t n) const { return {(*this)[start], n}; }

private:
  T first;
  size_t length;
};

} // namespace detail

/// The integers from `begin` up to, but without, `end`.
template <class T> detail::Sequence<T> seq(T begin, T end) {
  return {begin, end > begin ? size_t(end - begin) : 0};
}
template <class T> detail::Sequence<T> seq(T end) { return seq<T>(0, end); }
template <class T> detail::Sequence<T> seq_inclusive(T first, T last) { return seq<T>(first, last + 1); }

/// Tuples of corresponding elements, as many as the shortest range has.
template <class... Ranges> auto zip(Ranges &&...ranges) {
  using Element = std::tuple<detail::ReferenceOf<Ranges>...>;
  using Cursor = detail::ZipCursor<Element, std::index_sequence_for<Ranges...>, Ranges...>;
  return detail::adapt<Cursor>(std::forward<Ranges>(ranges)...);
}

/// Like `zip`, but stops the program unless all ranges are equally long.
template <class First, class... Ranges> auto zip_equal(First &&first, Ranges &&...ranges) {
  if (((range_size(first) != range_size(ranges)) || ...))
    reportFatalError("zip_equal: the ranges differ in length");
  return zip(std::forward<First>(first), std::forward<Ranges>(ranges)...);
}

template <class... Ranges> auto zip_first(Ranges &&...ranges) { return zip(std::forward<Ranges>(ranges)...); }

/// Like `zip`, with the index in front.
template <class... Ranges> auto enumerate(Ranges &&...ranges) {
  using Indices = detail::Sequence<size_t>;
  using Element = detail::Enumerated<detail::ReferenceOf<Ranges>...>;
  using Cursor = detail::ZipCursor<Element, std::index_sequence_for<Indices, Ranges...>, Indices, Ranges...>;
  return detail::adapt<Cursor>(Indices(0, PTRDIFF_MAX), std::forward<Ranges>(ranges)...);
}

template <class Range, class Fn> auto map_range(Range &&range, Fn fn) {
  return detail::adapt<detail::MapCursor<Range, Fn>>(std::forward<Range>(range), std::move(fn));
}

template <class Range, class Fn> auto make_filter_range(Range &&range, Fn keep) {
  return detail::adapt<detail::FilterCursor<Range, Fn>>(std::forward<Range>(range), std::move(keep));
}

/// Steps past each element as it is read, so that the loop's body may erase it.
template <class Range> auto make_early_inc_range(Range &&range) {
  return detail::adapt<detail::EarlyIncrementCursor<Range>>(std::forward<Range>(range));
}

template <class Range> auto reverse(Range &&range) {
  return detail::adapt<detail::ReverseCursor<Range>>(std::forward<Range>(range));
}

template <class Range> auto make_pointer_range(Range &&range) {
  return map_range(std::forward<Range>(range), [](auto &element) { return &element; });
}

/// The elements of each range in turn: references to `T` if all ranges can give those, and otherwise copies.
template <class T, class... Ranges> auto concat(Ranges &&...ranges) {
  constexpr bool areStored =
      ((std::is_lvalue_reference_v<detail::ReferenceOf<Ranges>> &&
        std::is_convertible_v<std::remove_reference_t<detail::ReferenceOf<Ranges>> *, T *>)&&...);
  using Cursor = detail::ConcatCursor<std::conditional_t<areStored, T &, std::remove_const_t<T>>, Ranges...>;
  using View = detail::CursorRange<Cursor, Ranges...>;
  return detail::ListLikeRange<View>{detail::adapt<Cursor>(std::forward<Ranges>(ranges)...)};
}

template <class Range> auto make_first_range(Range &&pairs) {
  return map_range(
      std::forward<Range>(pairs), [](auto &pair) -> auto & { return pair.first; });
}
template <class Range> auto make_second_range(Range &&pairs) {
  return map_range(
      std::forward<Range>(pairs), [](auto &pair) -> auto & { return pair.second; });
}

/// These two keep only iterators, so a range that owns its elements must outlive the result.
template <class Range> auto drop_begin(Range &&range, size_t n = 1) {
  auto begin = std::begin(range), end = std::end(range);
  for (; n > 0 && begin != end; --n)
    ++begin;
  return make_range(begin, end);
}
template <class Range> auto drop_end(Range &&range, size_t n = 1) {
  auto begin = std::begin(range), end = std::end(range);
  for (; n > 0 && begin != end; --n)
    --end;
  return make_range(begin, end);
}

} // namespace minir

template <class... References>
struct std::tuple_size<minir::detail::Enumerated<References...>> : tuple_size<tuple<size_t, References...>> {
};
template <size_t I, class... References>
struct std::tuple_element<I, minir::detail::Enumerated<References...>>
    : tuple_element<I, tuple<size_t, References...>> {};
