// Fast hashes for in-memory tables. They are not stable from run to run: never let one decide an output.
//
// To make a class hashable, give it `getAsOpaquePointer()` or declare `hash_value` beside it.
#pragma once

#include "minir/Support/ArrayRef.h"
#include "minir/Support/MathExtras.h"

#include <tuple>

namespace minir {

using hash_code = uint64_t;

/// Stirs `value` into `seed`. Every bit of the result depends on both.
constexpr hash_code hashMix(hash_code seed, uint64_t value) {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  uint64_t bits = seed ^ value ^ 0x2d358dccaa6c78a5;
  return bits * kGoldenRatio ^ multiplyHigh(bits, kGoldenRatio);
}

hash_code hashBytes(const void *data, size_t size);

template <class T>
requires std::is_integral_v<T> || std::is_enum_v<T>
constexpr hash_code hash_value(T value) { return hashMix(0, static_cast<uint64_t>(value)); }
template <class T> hash_code hash_value(T *pointer) {
  return hashMix(0, reinterpret_cast<uintptr_t>(pointer));
}
template <class T>
requires requires(T handle) { handle.getAsOpaquePointer(); }
hash_code hash_value(T handle) { return hash_value(handle.getAsOpaquePointer()); }
inline hash_code hash_value(StringRef text) { return hashBytes(text.data(), text.size()); }
template <class T> hash_code hash_value(ArrayRef<T> elements);
template <class T> hash_code hash_value(const SmallVectorImpl<T> &elements);
template <class A, class B> hash_code hash_value(const std::pair<A, B> &pair);
template <class... Ts> hash_code hash_value(const std::tuple<Ts...> &tuple);

template <class... Ts> hash_code hash_combine(const Ts &...values) {
  hash_code hash = 0;
  ((hash = hashMix(hash, hash_value(values))), ...);
  return hash;
}

template <class Iterator> hash_code hash_combine_range(Iterator begin, Iterator end) {
  hash_code hash = 0;
  for (; begin != end; ++begin)
    hash = hashMix(hash, hash_value(*begin));
  return hash;
}
template <class Range> hash_code hash_combine_range(const Range &range) {
  return hash_combine_range(range.begin(), range.end());
}

template <class T> hash_code hash_value(ArrayRef<T> elements) { return hash_combine_range(elements); }
template <class T> hash_code hash_value(const SmallVectorImpl<T> &elements) {
  return hash_combine_range(elements);
}
template <class A, class B> hash_code hash_value(const std::pair<A, B> &pair) {
  return hash_combine(pair.first, pair.second);
}
template <class... Ts> hash_code hash_value(const std::tuple<Ts...> &tuple) {
  return std::apply(hash_combine<Ts...>, tuple);
}

} // namespace minir
