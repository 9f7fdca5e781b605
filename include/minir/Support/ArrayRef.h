// Views of consecutive elements that someone else owns. Pass them by value; never keep one that
// was made from a temporary, such as a braced list.
#pragma once

#include "minir/Support/ErrorHandling.h"

#include <initializer_list>
#include <optional>

namespace minir {
namespace detail {
/// SmallVector, std::vector, std::array: anything whose `data()` points to elements of type `T`.
template <class Container, class T>
concept ContiguousOf = requires(Container &container) {
  requires std::is_convertible_v < std::remove_pointer_t<decltype(container.data())>(*)
  [], T(*)[] > ;
  container.size();
};
template <class T> struct StdVector;
} // namespace detail

template <class T> class ArrayRef {
public:
  using value_type = T;
  using iterator = const T *;
  using const_iterator = const T *;
  using size_type = size_t;

  constexpr ArrayRef() = default;
  constexpr ArrayRef(std::nullopt_t) {}
  constexpr ArrayRef(const T &element) : first(&element), length(1) {}
  constexpr ArrayRef(const T *data, size_t length) : first(data), length(length) {}
  template <std::convertible_to<const T *> End>
  constexpr ArrayRef(const T *begin, End end) : first(begin), length(end - begin) {}
  template <size_t N> constexpr ArrayRef(const T (&array)[N]) : first(array), length(N) {}
  constexpr ArrayRef(const std::initializer_list<T> &list) : ArrayRef(list.begin(), list.size()) {}
  template <class Container>
  requires detail::ContiguousOf<const Container, const T>
  constexpr ArrayRef(const Container &container) : first(container.data()), length(container.size()) {}

  constexpr const T *data() const { return first; }
  constexpr size_t size() const { return length; }
  constexpr bool empty() const { return length == 0; }
  constexpr iterator begin() const { return first; }
  constexpr iterator end() const { return first + length; }
  auto rbegin() const { return std::reverse_iterator<iterator>(end()); }
  auto rend() const { return std::reverse_iterator<iterator>(begin()); }

  constexpr const T &operator[](size_t index) const {
    detail::checkIndex(index, length);
    return first[index];
  }
  constexpr const T &front() const { return (*this)[0]; }
  constexpr const T &back() const { return (*this)[length - 1]; }

  constexpr ArrayRef slice(size_t start, size_t n) const {
    detail::checkSlice(start, n, length);
    return ArrayRef(first + start, n);
  }
  constexpr ArrayRef slice(size_t start) const { return slice(start, length - start); }
  constexpr ArrayRef drop_front(size_t n = 1) const { return slice(n); }
  constexpr ArrayRef drop_back(size_t n = 1) const { return slice(0, length - n); }
  constexpr ArrayRef take_front(size_t n = 1) const { return n < length ? slice(0, n) : *this; }
  constexpr ArrayRef take_back(size_t n = 1) const { return n < length ? slice(length - n) : *this; }
  template <class Test> ArrayRef drop_while(Test holds) const {
    size_t n = 0;
    while (n < length && holds(first[n]))
      ++n;
    return slice(n);
  }
  template <class Test> ArrayRef take_while(Test holds) const { return drop_back(drop_while(holds).size()); }
  const T &consume_front() { return std::exchange(*this, drop_front()).front(); }
  /// A copy in a std::vector. `vec` needs minir/Compat/LLVM.h, since <vector> is slow to compile.
  auto vec() const { return typename detail::StdVector<T>::type(begin(), end()); }
  template <class Vector>
  requires requires(Vector &vector) {
    vector.get_allocator();
    vector.emplace_back(std::declval<T>());
  }
  operator Vector() const { return Vector(begin(), end()); }

  constexpr bool equals(ArrayRef other) const {
    if (length != other.length)
      return false;
    for (size_t i = 0; i < length; ++i)
      if (!(first[i] == other.first[i]))
        return false;
    return true;
  }
  friend constexpr bool operator==(ArrayRef lhs, ArrayRef rhs) { return lhs.equals(rhs); }

private:
  const T *first = nullptr;
  size_t length = 0;
};

/// An ArrayRef through which the elements can be changed.
template <class T> class MutableArrayRef : public ArrayRef<T> {
public:
  using iterator = T *;

  MutableArrayRef() = default;
  MutableArrayRef(T &element) : ArrayRef<T>(element) {}
  MutableArrayRef(T *data, size_t length) : ArrayRef<T>(data, length) {}
  template <std::convertible_to<T *> End> MutableArrayRef(T *begin, End end) : ArrayRef<T>(begin, end) {}
  template <size_t N> MutableArrayRef(T (&array)[N]) : ArrayRef<T>(array) {}
  template <detail::ContiguousOf<T> Container>
  MutableArrayRef(Container &container) : ArrayRef<T>(container.data(), container.size()) {}

  T *data() const { return const_cast<T *>(ArrayRef<T>::data()); }
  iterator begin() const { return data(); }
  iterator end() const { return data() + this->size(); }
  auto rbegin() const { return std::reverse_iterator<iterator>(end()); }
  auto rend() const { return std::reverse_iterator<iterator>(begin()); }
  T &operator[](size_t index) const { return const_cast<T &>(ArrayRef<T>::operator[](index)); }
  T &front() const { return (*this)[0]; }
  T &back() const { return (*this)[this->size() - 1]; }

  MutableArrayRef slice(size_t start, size_t n) const { return unlock(ArrayRef<T>::slice(start, n)); }
  MutableArrayRef slice(size_t start) const { return unlock(ArrayRef<T>::slice(start)); }
  MutableArrayRef drop_front(size_t n = 1) const { return unlock(ArrayRef<T>::drop_front(n)); }
  MutableArrayRef drop_back(size_t n = 1) const { return unlock(ArrayRef<T>::drop_back(n)); }
  MutableArrayRef take_front(size_t n = 1) const { return unlock(ArrayRef<T>::take_front(n)); }
  MutableArrayRef take_back(size_t n = 1) const { return unlock(ArrayRef<T>::take_back(n)); }

private:
  static MutableArrayRef unlock(ArrayRef<T> part) { return {const_cast<T *>(part.data()), part.size()}; }
};

template <class Container>
requires requires(const Container &container) { container.data(); }
ArrayRef(const Container &)->ArrayRef<typename Container::value_type>;
template <class Container>
requires requires(Container &container) { container.data(); }
MutableArrayRef(Container &)->MutableArrayRef<typename Container::value_type>;

} // namespace minir
