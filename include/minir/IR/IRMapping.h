// Which value, block or op of a copy stands for which of the original.
#pragma once

#include "minir/IR/Operation.h"
#include "minir/Support/DenseMap.h"

namespace minir {

/// Three maps in one: of values, of blocks and of ops. Cloning reads and fills them. To copy `op` with `b`
/// for `a`:
///
///     IRMapping mapping;
///     mapping.map(a, b);
///     builder.clone(*op, mapping);
///
/// The first few values are found by scanning, which suits the body of one op. The rest are in pages indexed
/// by Value::getId(), which suits a whole function.
class IRMapping {
public:
  void map(Value from, Value to);
  void map(Block *from, Block *to);
  void map(Operation *from, Operation *to);
  /// Maps two ranges pair by pair.
  template <class From, class To>
  requires(!std::is_pointer_v<std::remove_cvref_t<From>> &&
           requires(From & from) { from.begin(); }) void map(From &&from, To &&to) {
    auto target = to.begin();
    for (auto source = from.begin(); source != from.end() && target != to.end(); ++source, ++target)
      map(*source, *target);
  }

  // The key of these is a value, a block or an op. One that is mapped to null still counts as mapped.
  template <class T> bool contains(T from) const { return find(from).has_value(); }
  Value lookupOrNull(Value from) const { return find(from).value_or(nullptr); }
  Block *lookupOrNull(Block *from) const { return find(from).value_or(nullptr); }
  Operation *lookupOrNull(Operation *from) const { return find(from).value_or(nullptr); }
  /// `from` itself if it is not mapped.
  template <class T> auto lookupOrDefault(T from) const { return find(from).value_or(from); }
  template <class T> auto lookup(T from) const {
    if (!contains(from))
      reportFatalError("IRMapping::lookup: the key is not mapped");
    return *find(from);
  }

  void erase(Value from);
  void erase(Block *from);
  void erase(Operation *from);
  void clear();
  /// Says about how many values will be mapped. If they are many, none is scanned.
  void reserve(size_t numValues);

  const DenseMap<Block *, Block *> &getBlockMap() const { return blocks; }
  const DenseMap<Operation *, Operation *> &getOperationMap() const { return getOps(); }

private:
  /// An entry names its key, because the id of a value that has died may belong to another by now.
  using Entry = std::pair<Value, Value>;
  static constexpr unsigned kNumScanned = 16, kPageSize = 64;

  bool mapByScanning(Value from, Value to);
  const Entry *findEntry(Value from) const;
  std::optional<Value> find(Value from) const {
    const Entry *entry = findEntry(from);
    return entry ? std::optional(entry->second) : std::nullopt;
  }
  std::optional<Block *> find(Block *from) const;
  std::optional<Operation *> find(Operation *from) const;
  DenseMap<Operation *, Operation *> &getOps() const;

  SmallVector<Entry, kNumScanned> scanned;
  DenseMap<unsigned, unsigned> pageStarts;
  SmallVector<Entry, 0> pages;
  DenseMap<Block *, Block *> blocks;
  /// Cloning maps every op and few callers ask for one, so pairs wait in a list until `getOps` hashes them.
  mutable SmallVector<std::pair<Operation *, Operation *>, 8> recentOps;
  mutable DenseMap<Operation *, Operation *> ops;
};

} // namespace minir
