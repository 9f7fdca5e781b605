// Which value, block or op of a copy stands for which of the original.
#pragma once

#include "minir/IR/Operation.h"
#include "minir/Support/DenseMap.h"

namespace minir {

/// The first few values are found by scanning, which suits the body of one op. The rest are in pages indexed
/// by Value::getId(), which suits a whole function.
class IRMapping {
public:
  void map(Value from, Value to);
  void map(Block *from, Block *to) { blocks[from] = to; }
  void map(Operation *from, Operation *to) { ops[from] = to; }
  /// Maps two ranges of values or blocks pair by pair.
  template <class From, class To>
  requires(!std::is_pointer_v<std::remove_cvref_t<From>> &&
           requires(From & from) { from.begin(); }) void map(From &&from, To &&to) {
    auto target = to.begin();
    for (auto source = from.begin(); source != from.end() && target != to.end(); ++source, ++target)
      map(*source, *target);
  }

  Value lookupOrNull(Value from) const;
  Block *lookupOrNull(Block *from) const { return blocks.lookup(from); }
  /// Ops that were cloned are found through their first result if they have one.
  Operation *lookupOrNull(Operation *from) const;
  template <class T> auto lookupOrDefault(T from) const -> decltype(lookupOrNull(from)) {
    auto to = lookupOrNull(from);
    return to ? to : from;
  }
  template <class T> auto lookup(T from) const {
    if (!contains(from))
      reportFatalError("IRMapping::lookup: the key is not mapped");
    return lookupOrNull(from);
  }
  template <class T> bool contains(T from) const { return bool(lookupOrNull(from)); }
  template <class T> void erase(T from) { map(from, decltype(lookupOrNull(from))()); }
  void clear() { *this = {}; }

private:
  /// An entry names its key, because the id of a value that has died may belong to another by now.
  using Entry = std::pair<Value, Value>;
  static constexpr unsigned kNumScanned = 16, kPageSize = 64;

  SmallVector<Entry, kNumScanned> scanned;
  DenseMap<unsigned, unsigned> pageStarts;
  SmallVector<Entry, 0> pages;
  DenseMap<Block *, Block *> blocks;
  DenseMap<Operation *, Operation *> ops;
};

} // namespace minir
