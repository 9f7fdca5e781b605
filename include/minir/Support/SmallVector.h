// A vector whose first N elements live inside it, so that short lists never touch the heap.
//
// Layout: pointer, 32-bit size, 32-bit capacity, then the inline elements. `SmallVectorImpl<T>` is the part
// that does not depend on N: take that in parameters. As with std::vector, growth invalidates pointers
// to elements; but passing a vector one of its own elements (`v.push_back(v[0])`) is safe.
#pragma once

#include "minir/Support/ArrayRef.h"
#include "minir/Support/Ranges.h"

#include <new>

namespace minir {
namespace detail {

template <class T>
concept Iterator = !std::is_arithmetic_v<T> && requires(T it) {
  *it;
  ++it;
};

/// The untyped part of every SmallVector, which keeps allocation out of line.
class SmallVectorBase {
public:
  size_t size() const { return length; }
  size_t capacity() const { return room; }
  [[nodiscard]] bool empty() const { return length == 0; }

protected:
  SmallVectorBase(void *storage, uint32_t room) : first(storage), room(room) {}

  /// Returns a larger heap buffer, for at least `minimum` elements, and sets `room` to match.
  void *allocateLarger(size_t minimum, size_t elementSize);
  /// Grows a vector whose elements can be moved as bytes.
  void growBytes(void *inlineStorage, size_t minimum, size_t elementSize);
  static void deallocate(void *buffer);

  // Always 16 bytes, so that inline elements of any usual alignment follow without a gap.
  union {
    void *first;
    uint64_t pointerPadding;
  };
  uint32_t length = 0, room;
};

} // namespace detail

template <class T> class SmallVectorImpl : public detail::SmallVectorBase {
public:
  using value_type = T;
  using size_type = size_t;
  using iterator = T *;
  using const_iterator = const T *;
  using reference = T &;
  using const_reference = const T &;

  SmallVectorImpl(const SmallVectorImpl &) = delete;

  T *data() { return static_cast<T *>(first); }
  const T *data() const { return static_cast<const T *>(first); }
  T *begin() { return data(); }
  const T *begin() const { return data(); }
  T *end() { return data() + length; }
  const T *end() const { return data() + length; }
  auto rbegin() { return std::reverse_iterator<T *>(end()); }
  auto rbegin() const { return std::reverse_iterator<const T *>(end()); }
  auto rend() { return std::reverse_iterator<T *>(begin()); }
  auto rend() const { return std::reverse_iterator<const T *>(begin()); }

  T &operator[](size_t index) {
    detail::checkIndex(index, length);
    return data()[index];
  }
  const T &operator[](size_t index) const {
    detail::checkIndex(index, length);
    return data()[index];
  }
  T &front() { return (*this)[0]; }
  const T &front() const { return (*this)[0]; }
  T &back() { return (*this)[size() - 1]; }
  const T &back() const { return (*this)[size() - 1]; }

  void reserve(size_t n) {
    if (n > room) [[unlikely]]
      grow(n);
  }

  template <class... Args> T &emplace_back(Args &&...args) {
    // Build the element first: the arguments may refer into this vector.
    T element = T(std::forward<Args>(args)...);
    reserve(size() + 1);
    return *new (static_cast<void *>(data() + length++)) T(std::move(element));
  }
  void push_back(T element) {
    if (length == room) [[unlikely]]
      grow(size() + 1);
    new (static_cast<void *>(end())) T(std::move(element));
    ++length;
  }
  void pop_back() {
    back().~T();
    --length;
  }
  void pop_back_n(size_t n) { truncate(size() - n); }
  [[nodiscard]] T pop_back_val() {
    T last = std::move(back());
    pop_back();
    return last;
  }

  /// Keeps only the first `n` elements.
  void truncate(size_t n) {
    detail::checkSlice(0, n, length);
    if constexpr (!std::is_trivially_destructible_v<T>)
      for (T *element = begin() + n; element != end(); ++element)
        element->~T();
    length = static_cast<uint32_t>(n);
  }
  void clear() { truncate(0); }
  void resize(size_t n) {
    if (n <= length)
      return truncate(n);
    reserve(n);
    for (T *element = end(); element != begin() + n; ++element)
      new (static_cast<void *>(element)) T();
    length = static_cast<uint32_t>(n);
  }
  void resize(size_t n, T value) { n <= length ? truncate(n) : append(n - length, std::move(value)); }

  /// The range must not lie in this vector.
  template <detail::Iterator It> void append(It from, It to) {
    if constexpr (requires { to - from; }) {
      size_t newLength = size() + static_cast<size_t>(to - from);
      reserve(newLength);
      for (T *element = end(); from != to; ++from, ++element)
        new (static_cast<void *>(element)) T(*from);
      length = static_cast<uint32_t>(newLength);
    } else {
      for (; from != to; ++from)
        push_back(T(*from));
    }
  }
  void append(size_t n, T value) {
    reserve(size() + n);
    for (T *element = end(), *stop = element + n; element != stop; ++element)
      new (static_cast<void *>(element)) T(value);
    length += static_cast<uint32_t>(n);
  }
  void append(std::initializer_list<T> list) { append(list.begin(), list.end()); }
  void append(const SmallVectorImpl &other) {
    reserve(size() + other.size());
    append(other.begin(), other.end());
  }

  template <detail::Iterator It> void assign(It from, It to) {
    clear();
    append(from, to);
  }
  void assign(size_t n, T value) {
    clear();
    append(n, std::move(value));
  }
  void assign(std::initializer_list<T> list) { assign(list.begin(), list.end()); }
  void assign(const SmallVectorImpl &other) { *this = other; }

  T *insert(const T *position, T element) {
    size_t index = position - begin();
    detail::checkSlice(0, index, length);
    push_back(std::move(element));
    T inserted = std::move(back());
    std::move_backward(begin() + index, end() - 1, end());
    data()[index] = std::move(inserted);
    return begin() + index;
  }
  template <detail::Iterator It> T *insert(const T *position, It from, It to) {
    size_t index = position - begin(), oldLength = length;
    append(from, to);
    return moveTailTo(index, oldLength);
  }
  T *insert(const T *position, size_t n, T value) {
    size_t index = position - begin(), oldLength = length;
    append(n, std::move(value));
    return moveTailTo(index, oldLength);
  }
  T *insert(const T *position, std::initializer_list<T> list) {
    return insert(position, list.begin(), list.end());
  }

  T *erase(const T *position) { return erase(position, position + 1); }
  T *erase(const T *from, const T *to) {
    detail::checkSlice(from - begin(), to - from, length);
    if (from != to)
      truncate(std::move(const_cast<T *>(to), end(), const_cast<T *>(from)) - begin());
    return const_cast<T *>(from);
  }

  void swap(SmallVectorImpl &other);

  SmallVectorImpl &operator=(const SmallVectorImpl &other) {
    if (this != &other)
      assign(other.begin(), other.end());
    return *this;
  }
  SmallVectorImpl &operator=(SmallVectorImpl &&other) noexcept {
    if (this == &other)
      return *this;
    if (other.isInline()) {
      assign(std::make_move_iterator(other.begin()), std::make_move_iterator(other.end()));
      other.clear();
      return *this;
    }
    release();
    first = std::exchange(other.first, other.getInlineStorage());
    length = std::exchange(other.length, 0);
    room = std::exchange(other.room, 0);
    return *this;
  }

  bool operator==(const SmallVectorImpl &other) const { return ArrayRef<T>(*this).equals(other); }
  bool operator<(const SmallVectorImpl &other) const {
    return std::lexicographical_compare(begin(), end(), other.begin(), other.end());
  }

protected:
  explicit SmallVectorImpl(uint32_t inlineRoom) : SmallVectorBase(nullptr, inlineRoom) {
    first = getInlineStorage();
  }
  ~SmallVectorImpl() = default;

  /// Ends the life of the elements and their buffer. It leaves the vector unusable.
  void release() {
    if constexpr (!std::is_trivially_destructible_v<T>)
      clear();
    if (!isInline()) [[unlikely]]
      deallocate(first);
  }

private:
  void *getInlineStorage() {
    static_assert(alignof(T) <= sizeof(SmallVectorBase), "the inline elements must follow without a gap");
    return reinterpret_cast<char *>(this) + sizeof(SmallVectorBase);
  }
  bool isInline() { return first == getInlineStorage(); }

  void grow(size_t minimum) {
    if constexpr (std::is_trivially_move_constructible_v<T> && std::is_trivially_destructible_v<T>) {
      growBytes(getInlineStorage(), minimum, sizeof(T));
    } else {
      T *larger = static_cast<T *>(allocateLarger(minimum, sizeof(T)));
      for (size_t i = 0; i < length; ++i) {
        new (static_cast<void *>(larger + i)) T(std::move(data()[i]));
        data()[i].~T();
      }
      if (!isInline())
        deallocate(first);
      first = larger;
    }
  }

  /// Rotates the elements from `tail` on to position `index`, by three reversals.
  T *moveTailTo(size_t index, size_t tail) {
    detail::checkSlice(0, index, tail);
    auto reverse = [this](size_t from, size_t to) {
      for (; from + 1 < to; ++from, --to)
        std::swap(data()[from], data()[to - 1]);
    };
    reverse(index, tail);
    reverse(tail, length);
    reverse(index, length);
    return begin() + index;
  }
};

namespace detail {
/// Enough elements to make the vector 64 bytes, and at least one.
template <class T> inline constexpr unsigned defaultInlineRoom = sizeof(T) <= 48 ? 48 / sizeof(T) : 1;

template <class T, unsigned N> struct InlineElements { alignas(T) char bytes[N * sizeof(T)]; };
/// Needs no complete `T`. The byte keeps the address of the inline storage apart from any heap buffer.
template <class T> struct InlineElements<T, 0> { char byte; };
} // namespace detail

template <class T, unsigned N = detail::defaultInlineRoom<T>> class SmallVector : public SmallVectorImpl<T> {
  using Impl = SmallVectorImpl<T>;

public:
  SmallVector() : Impl(N) {}
  explicit SmallVector(size_t n) : Impl(N) { this->resize(n); }
  SmallVector(size_t n, const T &value) : Impl(N) { this->append(n, value); }
  template <detail::Iterator It> SmallVector(It from, It to) : Impl(N) { this->append(from, to); }
  SmallVector(std::initializer_list<T> list) : Impl(N) { this->append(list); }
  template <std::convertible_to<T> U>
  explicit SmallVector(ArrayRef<U> list) : SmallVector(list.begin(), list.end()) {}
  template <class It>
  explicit SmallVector(const iterator_range<It> &range) : SmallVector(range.begin(), range.end()) {}
  template <class Range, std::convertible_to<T> Element>
  SmallVector(const IndexedRange<Range, Element> &range) : SmallVector(range.begin(), range.end()) {}
  SmallVector(const SmallVector &other) : SmallVector(other.begin(), other.end()) {}
  SmallVector(SmallVector &&other) noexcept : Impl(N) { Impl::operator=(std::move(other)); }
  SmallVector(Impl &&other) : Impl(N) { Impl::operator=(std::move(other)); }
  ~SmallVector() { this->release(); }

  SmallVector &operator=(const SmallVector &other) {
    Impl::operator=(other);
    return *this;
  }
  SmallVector &operator=(SmallVector &&other) noexcept {
    Impl::operator=(std::move(other));
    return *this;
  }
  SmallVector &operator=(Impl &&other) {
    Impl::operator=(std::move(other));
    return *this;
  }
  SmallVector &operator=(std::initializer_list<T> list) {
    this->assign(list);
    return *this;
  }

private:
  detail::InlineElements<T, N> inlineElements;
};

template <class T> void SmallVectorImpl<T>::swap(SmallVectorImpl &other) {
  SmallVector<T, 0> saved(std::move(other));
  other = std::move(*this);
  *this = std::move(saved);
}

namespace detail {
template <class Range> using ElementOf = std::remove_cvref_t<decltype(*std::begin(std::declval<Range &>()))>;
}

template <class T, class Range> SmallVector<T> to_vector_of(Range &&range) {
  return SmallVector<T>(std::begin(range), std::end(range));
}
template <class Range> SmallVector<detail::ElementOf<Range>> to_vector(Range &&range) {
  return to_vector_of<detail::ElementOf<Range>>(range);
}
template <unsigned N, class Range> SmallVector<detail::ElementOf<Range>, N> to_vector(Range &&range) {
  return SmallVector<detail::ElementOf<Range>, N>(std::begin(range), std::end(range));
}

} // namespace minir
