// The list that holds a block's ops and a region's blocks.
//
// Doubly linked and circular, with the links inside the elements and one extra node in the list that serves
// as end():
//
//   ends <-> first <-> ... <-> last <-> ends
//
// Iterators therefore stay valid while other elements come and go. Invariant: an element starts with its
// IListNode. The list owns its elements.
#pragma once

#include "minir/Support/LLVM.h"

namespace minir::detail {

struct IListNode {
  IListNode *prev = nullptr;
  IListNode *next = nullptr;
};

/// Following a list of ops waits for memory at each step. Ops that were made one after another lie side by
/// side, so this asks early for what is likely to come some steps after `element`, or before it.
MINIR_ALWAYS_INLINE inline void prefetchNeighbours(const void *element, bool isBackwards) {
  constexpr ptrdiff_t kDistance = 4096, kLine = 64;
  uintptr_t address = reinterpret_cast<uintptr_t>(element) + (isBackwards ? -kDistance : kDistance);
  MINIR_PREFETCH(reinterpret_cast<const void *>(address));
  MINIR_PREFETCH(reinterpret_cast<const void *>(address + kLine));
  MINIR_PREFETCH(reinterpret_cast<const void *>(address + 2 * kLine));
}

template <class T, bool Reversed = false> class IListIterator {
public:
  using value_type = T;
  using reference = T &;
  using pointer = T *;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::bidirectional_iterator_tag;

  IListIterator() = default;
  explicit IListIterator(T *element) : node(reinterpret_cast<IListNode *>(element)) {}
  explicit IListIterator(IListNode &node) : node(&node) {}

  T &operator*() const { return *reinterpret_cast<T *>(node); }
  T *operator->() const { return reinterpret_cast<T *>(node); }
  IListIterator &operator++() {
    prefetchNeighbours(node, Reversed);
    node = Reversed ? node->prev : node->next;
    return *this;
  }
  IListIterator &operator--() {
    node = Reversed ? node->next : node->prev;
    return *this;
  }
  IListIterator operator++(int) {
    IListIterator old = *this;
    ++*this;
    return old;
  }
  IListIterator operator--(int) {
    IListIterator old = *this;
    --*this;
    return old;
  }
  bool operator==(const IListIterator &) const = default;
  IListNode *getNode() const { return node; }

private:
  IListNode *node = nullptr;
};

template <class T, class Owner> class IList {
public:
  using iterator = IListIterator<T>;
  using reverse_iterator = IListIterator<T, true>;

  explicit IList(Owner *owner) : owner(owner) { ends.prev = ends.next = &ends; }
  IList(const IList &) = delete;

  iterator begin() { return iterator(*ends.next); }
  iterator end() { return iterator(ends); }
  reverse_iterator rbegin() { return reverse_iterator(*ends.prev); }
  reverse_iterator rend() { return reverse_iterator(ends); }
  T &front() { return *expectElement(begin()); }
  T &back() { return *expectElement(rbegin()); }
  bool empty() const { return count == 0; }
  size_t size() const { return count; }

  void insert(iterator before, T *element) {
    adopt(element, before);
    IListNode *node = iterator(element).getNode();
    node->next = before.getNode();
    node->prev = node->next->prev;
    node->prev->next = node;
    node->next->prev = node;
    ++count;
  }
  void push_back(T *element) { insert(end(), element); }
  void push_front(T *element) { insert(begin(), element); }
  void insertAfter(iterator position, T *element) { insert(++position, element); }

  /// Unlinks `element` without destroying it.
  T *remove(T *element) {
    release(element);
    IListNode *node = iterator(element).getNode();
    node->prev->next = node->next;
    node->next->prev = node->prev;
    *node = {};
    --count;
    return element;
  }

  /// Moves [first, last) of `from` into this list.
  void splice(iterator before, IList &from, iterator first, iterator last) {
    while (first != last && first != before)
      insert(before, from.remove(&*first++));
  }
  void splice(iterator before, IList &from) { splice(before, from, from.begin(), from.end()); }
  void splice(iterator before, IList &from, iterator element) {
    splice(before, from, element, ++iterator(element));
  }
  void splice(iterator before, IList &from, T *element) { splice(before, from, iterator(element)); }

  /// The neighbours of an element; null at the ends.
  T *getPrevNode(T *element) { return element == &front() ? nullptr : &*--iterator(element); }
  T *getNextNode(T *element) { return element == &back() ? nullptr : &*++iterator(element); }

private:
  template <class Iterator> Iterator expectElement(Iterator position) const {
    if (empty()) [[unlikely]]
      reportFatalError("front() or back() of a block without ops, or of a region without blocks");
    return position;
  }
  // Tell an element and its owner about each other. Defined in Block.cpp and Region.cpp.
  void adopt(T *element, iterator before);
  void release(T *element);

  IListNode ends;
  size_t count = 0;
  Owner *owner;
};

} // namespace minir::detail
