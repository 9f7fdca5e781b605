// Which values are still needed at the start and at the end of each block.
//
// A use inside an op's regions counts as a use by that op. Within a nested block only the uses there count,
// so a value that a loop's body reads is not live at the end of that body, although the next iteration needs
// it.
#pragma once

#include "minir/IR/Operation.h"
#include "minir/Support/DenseMap.h"
#include "minir/Support/DenseSet.h"

namespace minir {

class LivenessBlockInfo {
public:
  using ValueSetT = DenseSet<Value>;
  Block *getBlock() const { return block; }
  const ValueSetT &in() const { return liveIn; }
  const ValueSetT &out() const { return liveOut; }
  bool isLiveIn(Value value) const { return liveIn.contains(value); }
  bool isLiveOut(Value value) const { return liveOut.contains(value); }

  /// The first and the last op of this block at which `value` is live.
  Operation *getStartOperation(Value value) const;
  Operation *getEndOperation(Value value, Operation *start) const;
  ValueSetT currentlyLiveValues(Operation *op) const;

private:
  Block *block = nullptr;
  ValueSetT liveIn, liveOut;
  friend class Liveness;
};

class Liveness {
public:
  using ValueSetT = LivenessBlockInfo::ValueSetT;
  /// Analyses all the blocks in `op`.
  explicit Liveness(Operation *op);

  const LivenessBlockInfo *getLiveness(Block *block) const { return &blocks.at(block); }
  const ValueSetT &getLiveIn(Block *block) const { return getLiveness(block)->in(); }
  const ValueSetT &getLiveOut(Block *block) const { return getLiveness(block)->out(); }
  bool isDeadAfter(Value value, Operation *op) const;

private:
  DenseMap<Block *, LivenessBlockInfo> blocks;
};

} // namespace minir
