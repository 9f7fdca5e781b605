// What sparse and dense analyses share: finding the live edges of the control flow, and merging facts along
// them.
//
// Facts with long chains, such as ranges, would take too long to settle by merging alone. They can offer to
// *widen*: to jump ahead so far that few further steps are left. An edge does so once it has changed its
// target `kMergesBeforeWidening` times. Every cycle has an edge, and code without cycles seldom gets that
// far.
#pragma once

#include "minir/Analysis/DataFlow/DeadCodeAnalysis.h"

namespace minir::dataflow {

class AbstractFlowAnalysis : public DataFlowAnalysis {
public:
  using DataFlowAnalysis::DataFlowAnalysis;
  LogicalResult initialize(Operation *top) override;
  static constexpr unsigned kMergesBeforeWidening = 8;

protected:
  bool isLive(Block *block);
  /// With these three, `dependent` is visited again if the answer changes.
  bool isLiveEdge(Block *from, Block *to, ProgramPoint *dependent);
  /// The live ops that lead to `point`: see PredecessorState.
  const PredecessorState *getPredecessors(ProgramPoint *point, ProgramPoint *dependent);
  /// Whether the callable op may be called from where the analysis does not look.
  bool hasUnknownCallers(Operation *callable, ProgramPoint *dependent);
  /// The region that `call` runs; null if the analysis does not follow it.
  Region *getCalledRegion(CallOpInterface call, SymbolTableCollection &symbolTables) const;
  static bool isBodyOfCallable(Region *region);

  /// `step` is the join or the meet of `State`.
  template <class State>
  void merge(State *into, const State &from, ChangeResult (State::*step)(const State &)) {
    if (!into->canWiden())
      return propagateIfChanged(into, (into->*step)(from));
    unsigned &count = numChanges[{into, &from}];
    ChangeResult changed = count < kMergesBeforeWidening ? (into->*step)(from) : into->widen(from);
    count += changed == ChangeResult::Change;
    propagateIfChanged(into, changed);
  }

private:
  Operation *scope = nullptr;
  DenseMap<std::pair<const AnalysisState *, const AnalysisState *>, unsigned> numChanges;
};

} // namespace minir::dataflow
