// Where control goes: from block to block, and into, between and out of the regions of an op.
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir {

/// The operands that a branch passes to the arguments of one successor.
using SuccessorOperands = MutableOperandRange;

struct BranchOpInterface : OpInterface<BranchOpInterface> {
  using OpInterface::OpInterface;
  /// getSuccessorForOperands gets a constant or null for each operand, and returns null if they do not tell.
  MINIR_METHODS((SuccessorOperands, getSuccessorOperands, unsigned),
                (void, setSuccessorOperands, ArrayRef<SmallVector<Value, 2>>),
                (Block *, getSuccessorForOperands, ArrayRef<Attribute>));
  Block *getSuccessorForOperandsByDefault(ArrayRef<Attribute>) const { return nullptr; }

  /// `setSuccessorOperands` changes what is passed to all successors at once, which an op with very many can
  /// do faster than one by one.
  void setSuccessorOperandsByDefault(ArrayRef<SmallVector<Value, 2>> operands) const;
  /// What is passed to each successor.
  SmallVector<SmallVector<Value, 2>, 2> getAllSuccessorOperands() const;

  /// The block argument that an operand is passed to, if any.
  std::optional<BlockArgument> getSuccessorBlockArgument(unsigned operandIndex) const;
  /// The operands for each successor match its arguments.
  static LogicalResult verifyTrait(Operation *op);
};

/// Where control may go next, and the values that receive what is sent there: a region and arguments of its
/// entry block, or back to the op and its results.
class RegionSuccessor {
public:
  RegionSuccessor(Region *region, Block::BlockArgListType inputs = {}) : region(region), inputs(inputs) {}
  RegionSuccessor(ResultRange results) : inputs(results) {}
  RegionSuccessor() = default;
  Region *getSuccessor() const { return region; }
  bool isParent() const { return !region; }
  ValueRange getSuccessorInputs() const { return inputs; }

private:
  Region *region = nullptr;
  ValueRange inputs;
};

/// One end of an edge: a region, or the op itself, the "parent".
class RegionBranchPoint {
public:
  static RegionBranchPoint parent() { return RegionSuccessor(); }
  RegionBranchPoint(Region *region) : region(region) {}
  RegionBranchPoint(Region &region) : region(&region) {}
  RegionBranchPoint(RegionSuccessor successor) : region(successor.getSuccessor()) {}
  bool isParent() const { return !region; }
  Region *getRegionOrNull() const { return region; }
  friend bool operator==(RegionBranchPoint a, RegionBranchPoint b) { return a.region == b.region; }

private:
  Region *region;
};

/// An op that runs its regions, and says in which orders. For `%r = scf.for ... iter_args(%acc = %init)`:
///
///   from        may go to      sending                   to
///   the op      the body       %init                     %acc
///   the op      the op         %init                     %r       (no iteration at all)
///   the body    the body       what scf.yield takes      %acc
///   the body    the op         what scf.yield takes      %r
struct RegionBranchOpInterface : OpInterface<RegionBranchOpInterface> {
  using OpInterface::OpInterface;
  /// getSuccessorRegions appends where control may go from a point. getEntrySuccessorRegions does so for the
  /// op itself, given a constant or null for each operand. getEntrySuccessorOperands is what the op sends to
  /// a point.
  MINIR_METHODS((void, getSuccessorRegions, RegionBranchPoint, SmallVectorImpl<RegionSuccessor> &),
                (void, getEntrySuccessorRegions, ArrayRef<Attribute>, SmallVectorImpl<RegionSuccessor> &),
                (OperandRange, getEntrySuccessorOperands, RegionBranchPoint),
                (bool, areTypesCompatible, Type, Type));
  void getEntrySuccessorRegionsByDefault(ArrayRef<Attribute>,
                                         SmallVectorImpl<RegionSuccessor> &regions) const {
    getSuccessorRegions(RegionBranchPoint::parent(), regions);
  }
  OperandRange getEntrySuccessorOperandsByDefault(RegionBranchPoint) const { return {}; }
  bool areTypesCompatibleByDefault(Type sent, Type received) const { return sent == received; }

  /// Whether control may come back to the region after it has left it.
  bool isRepetitiveRegion(unsigned index) const;
  bool hasLoop() const;
  /// Along each edge, what is sent matches what receives it.
  static LogicalResult verifyRegionTrait(Operation *op);
};

/// A terminator that leaves a region of a RegionBranchOpInterface. Every ReturnLike op is one, which sends
/// all of its operands.
struct RegionBranchTerminatorOpInterface : OpInterface<RegionBranchTerminatorOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((MutableOperandRange, getMutableSuccessorOperands, RegionBranchPoint),
                (void, getSuccessorRegions, ArrayRef<Attribute>, SmallVectorImpl<RegionSuccessor> &));
  MutableOperandRange getMutableSuccessorOperandsByDefault(RegionBranchPoint) const {
    return {getOperation(), 0, getNumOperands()};
  }
  void getSuccessorRegionsByDefault(ArrayRef<Attribute>, SmallVectorImpl<RegionSuccessor> &regions) const;

  OperandRange getSuccessorOperands(RegionBranchPoint point) const {
    return getMutableSuccessorOperands(point);
  }
  static bool classof(Operation *op) { return op->hasTrait<ReturnLike>() || OpInterface::classof(op); }
  static const void *findMethods(Operation *op);
};

} // namespace minir
