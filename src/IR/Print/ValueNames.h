// The names under which values and blocks are printed: %0, %arg1, %cst_2, %3#1, ^bb4.
//
// A region's own values are named before those of the regions in it, and sibling regions reuse each other's
// names (except in generic form, where every name is unique). A name is stored as numbers, in an array
// indexed by value id.
#pragma once

#include "minir/IR/Operation.h"
#include "minir/Support/DenseMap.h"

namespace minir::detail {

class Printer;

/// Takes over the naming of values and blocks and the printing of blocks, to print an op apart from all
/// others.
class PrintOverrides {
public:
  virtual void printValue(Value value, raw_ostream &os) = 0;
  virtual unsigned getNumber(Block *block) = 0;
  virtual void printBlock(Printer &printer, Block &block, bool printHeader, bool printTerminator) = 0;

protected:
  ~PrintOverrides() = default;
};

class ValueNames {
public:
  ValueNames() = default;
  ValueNames(const ValueNames &) = delete;
  ~ValueNames();

  /// Names the results of `root` and everything in it.
  void assign(Operation *root, bool genericForm);

  void print(Value value, raw_ostream &os) const;
  /// `%0:2, %sum = `, or nothing if `op` has no results.
  void printResults(Operation *op, raw_ostream &os) const;
  unsigned getNumber(Block *block) const {
    return overrides ? overrides->getNumber(block) : blockNumbers.lookup(block);
  }

  /// An alternative to `assign`.
  PrintOverrides *overrides = nullptr;

private:
  enum : uint32_t { kUnnamed, kNumbered, kArgument, kFirstStem };
  static constexpr uint32_t kNone = ~uint32_t(0);
  struct Name {
    uint32_t stem;       ///< One of the above, or kFirstStem + an index into `stems`.
    uint32_t number;     ///< The 2 of %2, %arg2 and %cst_2, or kNone.
    uint32_t groupIndex; ///< The 1 of %3#1, or kNone.
  };
  struct Stem {
    StringRef text;
    bool taken;
  };
  struct Counters {
    uint32_t value = 0, argument = 0, conflict = 0;
  };

  void nameRegion(Region &region);
  void nameResults(Operation &op);
  void suggest(Value value, StringRef text);
  bool isReserved(StringRef text);
  void printWithoutIndex(const Name &name, raw_ostream &os) const;

  Name *names = nullptr;
  size_t numNames = 0;
  DenseMap<Block *, unsigned> blockNumbers; ///< Entry blocks, which are number 0, are left out.

  bool generic = false;
  Counters next;
  Arena arena;
  SmallVector<Stem, 8> stems;
  DenseMap<StringRef, uint32_t> stemIndices;
  SmallVector<uint32_t, 8> takenStems; ///< In the regions being named, innermost last.
};

} // namespace minir::detail
