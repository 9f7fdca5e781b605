// Views of sequences of values and types, whatever holds them. Like ArrayRef, they own nothing.
#pragma once

#include "minir/IR/Value.h"

namespace minir {

class TypeRange;
class ValueRange;

namespace detail {

/// What every range of values offers. IndexedRange makes iterators and the rest out of `size`, `[]` and
/// `slice`.
template <class Derived, class Element> struct ValueRangeBase : IndexedRange<Derived, Element> {
  template <class Types = TypeRange> Types getTypes() const {
    return Types(static_cast<const Derived &>(*this));
  }
  auto getType() const { return getTypes(); }
};

} // namespace detail

/// The values in consecutive operands of an op.
class OperandRange : public detail::ValueRangeBase<OperandRange, Value> {
public:
  OperandRange(OpOperand *first = nullptr, size_t count = 0) : first(first), count(count) {}
  size_t size() const { return count; }
  Value operator[](size_t index) const {
    detail::checkIndex(index, count);
    return first[index].get();
  }
  OperandRange slice(size_t start, size_t length) const { return {first + start, length}; }
  OpOperand *getBase() const { return first; }
  unsigned getBeginOperandIndex() const { return first->getOperandNumber(); }

private:
  OpOperand *first;
  size_t count;
};

/// Consecutive results of an op.
class ResultRange : public detail::ValueRangeBase<ResultRange, OpResult> {
public:
  ResultRange(detail::ValueImpl *first = nullptr, size_t count = 0) : first(first), count(count) {}
  size_t size() const { return count; }
  OpResult operator[](size_t index) const {
    detail::checkIndex(index, count);
    return first + index;
  }
  ResultRange slice(size_t start, size_t length) const { return {first + start, length}; }
  detail::ValueImpl *getBase() const { return first; }
  bool use_empty() const;
  void replaceAllUsesWith(ValueRange replacements) const;

private:
  detail::ValueImpl *first;
  size_t count;
};

/// Any of: an array of values, an op's operands, an op's results.
///
/// A function that takes one accepts all three without a copy.
class ValueRange : public detail::ValueRangeBase<ValueRange, Value> {
public:
  ValueRange() = default;
  ValueRange(std::nullopt_t) {}
  ValueRange(const Value *values, size_t count) : values(values), count(count) {}
  ValueRange(const Value &value) : ValueRange(&value, 1) {}
  ValueRange(const std::initializer_list<Value> &values) : ValueRange(values.begin(), values.size()) {}
  ValueRange(OperandRange range) : operands(range.getBase()), source(Source::Operands), count(range.size()) {}
  ValueRange(ResultRange range) : results(range.getBase()), source(Source::Results), count(range.size()) {}
  template <class Array>
  requires std::is_convertible_v<decltype(std::declval<const Array &>().data()), const Value *>
  ValueRange(const Array &values) : ValueRange(values.data(), values.size()) {}
  template <size_t N> ValueRange(const Value (&values)[N]) : ValueRange(values, N) {}

  size_t size() const { return count; }
  MINIR_ALWAYS_INLINE Value operator[](size_t index) const {
    detail::checkIndex(index, count);
    if (source == Source::Array)
      return values[index];
    return source == Source::Operands ? operands[index].get() : Value(results + index);
  }
  ValueRange slice(size_t start, size_t length) const {
    if (source == Source::Array)
      return {values + start, length};
    if (source == Source::Operands)
      return OperandRange(operands + start, length);
    return ResultRange(results + start, length);
  }

private:
  /// The first element; `source` says which of these it is.
  union {
    const Value *values = nullptr;
    OpOperand *operands;
    detail::ValueImpl *results;
  };
  enum class Source { Array, Operands, Results } source = Source::Array;
  unsigned count = 0;
};

/// An array of types, or the types of some values.
class TypeRange : public IndexedRange<TypeRange, Type> {
public:
  TypeRange() = default;
  TypeRange(std::nullopt_t) {}
  TypeRange(const Type *types, size_t count) : types(types), count(count) {}
  TypeRange(const Type &type) : TypeRange(&type, 1) {}
  TypeRange(const std::initializer_list<Type> &types) : TypeRange(types.begin(), types.size()) {}
  template <class Array>
  requires std::is_convertible_v<decltype(std::declval<const Array &>().data()), const Type *>
  TypeRange(const Array &types) : TypeRange(types.data(), types.size()) {}
  explicit TypeRange(ValueRange values) : values(values), count(values.size()) {}

  size_t size() const { return count; }
  Type operator[](size_t index) const {
    detail::checkIndex(index, count);
    return types ? types[index] : values[index].getType();
  }
  TypeRange slice(size_t start, size_t length) const {
    return types ? TypeRange(types + start, length) : TypeRange(values.slice(start, length));
  }

private:
  const Type *types = nullptr;
  ValueRange values;
  size_t count = 0;
};

bool operator==(ValueRange a, ValueRange b);
bool operator==(TypeRange a, TypeRange b);
raw_ostream &operator<<(raw_ostream &os, TypeRange types);

/// Consecutive operands of an op, which may grow and shrink.
///
/// An op with several lists of operands keeps their lengths, its *segment sizes*, in an attribute. The range
/// knows which of the lists it is, and keeps that length right:
///
///     cf.cond_br %c, ^a(%x), ^b(%y)         operands %c %x %y       segment sizes 1, 1, 1
///     op.getTrueDestOperandsMutable().append(z);
///     cf.cond_br %c, ^a(%x, %z), ^b(%y)     operands %c %x %z %y    segment sizes 1, 2, 1
class MutableOperandRange {
public:
  static constexpr int kNoSegment = -1;
  MutableOperandRange(Operation *owner, unsigned start, unsigned length, int segment = kNoSegment)
      : owner(owner), start(start), length(length), segment(segment) {}
  MutableOperandRange(OpOperand &operand)
      : MutableOperandRange(operand.getOwner(), operand.getOperandNumber(), 1) {}

  size_t size() const { return length; }
  bool empty() const { return length == 0; }
  OpOperand *begin() const;
  OpOperand *end() const { return begin() + length; }
  OpOperand &operator[](unsigned index) const {
    detail::checkIndex(index, length);
    return begin()[index];
  }
  Operation *getOwner() const { return owner; }
  OperandRange getAsOperandRange() const { return {begin(), length}; }
  operator OperandRange() const { return getAsOperandRange(); }
  operator MutableArrayRef<OpOperand>() const { return {begin(), length}; }
  /// The name that a branch's SuccessorOperands use.
  OperandRange getForwardedOperands() const { return getAsOperandRange(); }
  MutableOperandRange slice(unsigned from, unsigned count) const {
    MutableOperandRange part = *this;
    part.start += from;
    part.length = count;
    return part;
  }
  /// For a field that is divided further: entry `index` of the sizes in attribute slot `slot` follows too.
  MutableOperandRange withInnerSegment(unsigned slot, unsigned index) const {
    MutableOperandRange range = *this;
    range.innerSlot = slot;
    range.innerSegment = index;
    return range;
  }

  void assign(ValueRange values) { replace(0, length, values); }
  void append(ValueRange values) { replace(length, 0, values); }
  void erase(unsigned from, unsigned count = 1) { replace(from, count, {}); }
  void clear() { erase(0, length); }

private:
  void replace(unsigned from, unsigned count, ValueRange values);

  Operation *owner;
  unsigned start, length;
  int segment;
  int innerSlot = 0, innerSegment = kNoSegment;
};

} // namespace minir
