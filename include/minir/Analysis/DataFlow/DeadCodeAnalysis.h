// Which code may run, and where control may come from. The sparse analyses look only at what this finds live.
//
// Everything is dead until something leads to it. A branch leads only where its constant operands allow, so
// this needs SparseConstantPropagation beside it: without that, no branch on a value is ever taken.
#pragma once

#include "minir/Analysis/DataFlowFramework.h"
#include "minir/Interfaces/CallInterfaces.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"

namespace minir::dataflow {

/// Whether a block, anchored at its start, or a CFGEdge may run.
class Executable : public AnalysisState {
public:
  using AnalysisState::AnalysisState;
  bool isLive() const { return live; }
  ChangeResult setToLive();
  /// Has `analysis` visit the block's start and each of its ops when it becomes live.
  void blockContentSubscribe(DataFlowAnalysis *analysis) {
    if (!is_contained(subscribers, analysis))
      subscribers.push_back(analysis);
  }
  void print(raw_ostream &os) const override { os << (live ? "live" : "dead"); }
  void onUpdate(DataFlowSolver *solver) const override;

private:
  bool live = false;
  SmallVector<DataFlowAnalysis *, 2> subscribers;
};

/// The live ops from which control comes to a point:
///
///   after a function                   its calls
///   after a call                       the returns of its callee
///   before a region's entry block      its RegionBranchOpInterface, and the terminators of that op's regions
///   after a RegionBranchOpInterface    the same
class PredecessorState : public AnalysisState {
public:
  using AnalysisState::AnalysisState;
  /// If not, there may be others than the known ones, as for a public function.
  bool allPredecessorsKnown() const { return getShown().allKnown; }
  ArrayRef<Operation *> getKnownPredecessors() const { return getShown().known.getArrayRef(); }
  /// The values that receive what `predecessor` sends.
  ValueRange getSuccessorInputs(Operation *predecessor) const { return inputs.lookup(predecessor); }

  ChangeResult setHasUnknownPredecessors();
  ChangeResult join(Operation *predecessor, ValueRange successorInputs = {});
  /// From now on this state shows `other`. So all calls of a function share one list of its returns.
  ChangeResult share(PredecessorState *other);
  void addDependency(ProgramPoint *point, DataFlowAnalysis *analysis) override;
  void print(raw_ostream &os) const override;

private:
  const PredecessorState &getShown() const { return shared ? *shared : *this; }

  PredecessorState *shared = nullptr;
  bool allKnown = true;
  SetVector<Operation *> known;
  DenseMap<Operation *, ValueRange> inputs;
};

/// The live ways into the regions of a RegionBranchOpInterface, anchored before it, or out of a region,
/// anchored after its terminator.
class RegionSuccessorState : public AnalysisState {
public:
  using AnalysisState::AnalysisState;
  ArrayRef<RegionSuccessor> getSuccessors() const { return successors; }
  ChangeResult join(RegionSuccessor successor);
  void print(raw_ostream &os) const override { os << successors.size() << " live successors"; }

private:
  SmallVector<RegionSuccessor, 2> successors;
  SetVector<Region *> regions;
};

/// A branch from one block to another, as an anchor.
class CFGEdge : public GenericLatticeAnchorBase<CFGEdge, std::pair<Block *, Block *>> {
public:
  using Base::Base;
  Block *getFrom() const { return getValue().first; }
  Block *getTo() const { return getValue().second; }
  Location getLoc() const override { return getFrom()->back().getLoc(); }
  void print(raw_ostream &os) const override { os << "an edge from " << getFrom()->back(); }
};

class DeadCodeAnalysis : public DataFlowAnalysis {
public:
  using DataFlowAnalysis::DataFlowAnalysis;
  LogicalResult initialize(Operation *top) override;
  LogicalResult visit(ProgramPoint *point) override;

private:
  void findUnknownCallers(Operation *op, bool areAllUsersInSight);
  void markEscapingCallables(Operation *user);
  void visitBranch(Operation *op);
  void visitCall(CallOpInterface call);
  void visitOpWithRegions(Operation *op);
  void visitRegionExit(Block *block);

  /// A constant or null for each operand; nothing while one of them has not been reached.
  std::optional<SmallVector<Attribute>> getConstantOperands(Operation *op);
  void markLive(LatticeAnchor blockOrEdge);
  void markEntryBlocksLive(Operation *op);
  void markUnknownPredecessors(ProgramPoint *point);
  /// Control goes from `sender`, if that is known, to a region or the results of `parent`.
  void markRegionEdge(Operation *parent, Operation *sender, RegionSuccessor successor);

  Operation *scope = nullptr;
  SymbolTableCollection symbolTables;
};

/// Has `analysis` visit every point of each block in `top` once that block is live.
void subscribeToLiveBlocks(DataFlowSolver &solver, DataFlowAnalysis *analysis, Operation *top);
/// The region that a call runs, if it is a named function's inside `scope`; otherwise null.
Region *findCalledRegion(CallOpInterface call, Operation *scope, SymbolTableCollection &symbolTables);

} // namespace minir::dataflow
