// Follows every change to the IR under a root, and gives those since it was last asked, as JSON:
//
//   "ops": {"12": <see OpDescriber.h>, "9": null}, "places": {"12": [block, op before it or 0]},
//   "copies": [[7, 12]], "replacements": [[9, 12], [10, "%x"], [11, 0]]
//
// Here op 12 is a clone of op 7, and takes the place of op 9. A block argument takes that of op 10, and a
// conversion is done with op 11. An op that came and went since the last time is in these two lists alone.
//
// An op has one id for life, and op 1 is the root. The cost is in proportion to the changes, not to the IR:
// an op that is inserted alters the place of its successor and of no other.
#pragma once

#include "IR/ContextImpl.h"
#include "Trace/OpDescriber.h"
#include "minir/Support/SetVector.h"

#include <vector>

namespace minir::detail {

class ChangeLog final : private ChangeObserver, private OriginObserver {
public:
  /// At first all of `root` counts as changed.
  ChangeLog(Operation *root, const SourceText &source);
  ChangeLog(const ChangeLog &) = delete;
  ~ChangeLog();

  /// Empty if nothing has changed.
  std::string takeChanges();
  /// For a step that has failed, and so has taken its replacements back, or one that will not be shown.
  void forgetReplacements() { replacements.clear(); }
  /// An op that was invalid was shown in generic form. A change elsewhere may have mended it, as when a
  /// function's `return` is converted after its signature. This looks at up to `limit` of the latest.
  void markMendedOps(size_t limit);
  /// Null once it is destroyed.
  Operation *getRoot() const { return root; }
  /// 0 for an op that the page has not heard of.
  unsigned findId(Operation *op) const { return ids.lookup(op); }

  /// How many blocks and ops `takeChanges` has looked at so far only because the op around them had changed.
  size_t getNumScanned() const { return numScanned; }

private:
  /// What the page was last told of an op.
  struct Record {
    Operation *op = nullptr; ///< Null while it is not in the root.
    uint64_t descriptionHash = 0, typesHash = 0;
    unsigned block = 0, previous = 0;
    unsigned next = 0; ///< The op that last had this one as `previous`.
  };

  void notifyChange(Operation *op, Change change) override;
  void notifyArgumentDestroyed(Value argument) override;
  void notifyCloned(Operation *original, Operation *copy) override;
  void notifyValueReplaced(Value from, Value to) override;
  void notifyOpReplaced(Operation *op, Operation *replacement) override;
  unsigned getId(Operation *op);
  bool isShown(Operation *op) const { return records[findId(op)].op; }
  void announceIfCopy(Operation *op);
  void markChanged(Operation *op);
  void dropRecord(Operation *op);
  SetVector<Operation *> takeChangedOps();
  void markDependents(Operation *op, Record &record);
  void writeDescriptions(ArrayRef<Operation *> ops, raw_ostream &os);
  void writePlaces(raw_ostream &os);

  MLIRContext *context;
  Operation *root;
  ChangeObserver *outerObserver;
  OriginObserver *outerOriginObserver;
  OpDescriber describer;
  SmallVector<Record, 0> records = {Record()}; ///< By id; 0 stands for no op.
  DenseMap<Operation *, unsigned> ids;

  /// `changed` has the order. Only those that are in `isChanged` too are still alive.
  SmallVector<Operation *, 0> changed;
  DenseSet<Operation *> isChanged;
  /// An op is heard of even after its destruction has begun, as it loses its blocks.
  DenseSet<Operation *> destroyed;
  SmallVector<unsigned, 0> goneIds, displacedIds, invalidIds;
  size_t numScanned = 0;

  /// Of the clones that have not been in the root yet. Most that are made only to be looked at never are.
  DenseMap<Operation *, unsigned> originals;
  std::vector<std::string> copies, replacements; ///< Pairs, in JSON.
};

} // namespace minir::detail
