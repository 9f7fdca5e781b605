// The inputs on which two functions are compared: what they consist of, and which are worth trying.
#pragma once

#include "minir/Dialect/Arith/IR/ScalarKernel.h"
#include "minir/Interpreter/Arguments.h"
#include "minir/Support/SetVector.h"

#include <vector>

namespace minir::detail {

/// The function, and all symbols that it refers to, directly or not.
SetVector<Operation *> getReachedSymbols(FunctionOpInterface function);

/// The bits of each number in a value, in order. A complex element is two numbers.
using Numbers = SmallVector<uint64_t, 4>;
Numbers getNumbers(Attribute value);
/// The reverse. A memref is made as a tensor.
Attribute makeFromNumbers(Type type, ArrayRef<uint64_t> numbers);
/// The type of each of those numbers.
Type getNumberType(Type type);

/// All that one run starts from.
struct Input {
  /// The arguments, and then the contents of the globals.
  SmallVector<Attribute> values;
  /// Empty, or for each value where it starts in one memory for all memrefs of its element type; -1 keeps it
  /// out. Where two overlap, the later one's contents count.
  SmallVector<int64_t, 0> starts = {};
  /// Whether its floats are moderate, so that rounding errors stay small.
  bool isTame = false;
};

/// What the inputs of two functions of one type consist of.
struct InputSpace {
  InputSpace(FunctionOpInterface before, FunctionOpInterface after);
  /// "argument #0" or "@counter".
  std::string getName(unsigned number) const;
  /// Why the values cannot be counted off, such as a dynamic size; empty if they can.
  std::string findOpenType() const;
  /// Every way in which the memrefs can overlap, as `Input::starts`. Nothing if there are more than `limit`.
  std::optional<std::vector<SmallVector<int64_t, 0>>> getAllOverlaps(size_t limit) const;
  /// Globals never overlap each other.
  bool isPossible(ArrayRef<int64_t> starts) const;

  SmallVector<Type> types;
  unsigned numArguments;
  SmallVector<StringAttr> globals;      ///< Those that are not constant.
  SmallVector<Attribute> initialValues; ///< Of the globals; null where there is none.
  /// The memrefs whose overlap could matter: there is another of the element type, and something is written.
  SmallVector<unsigned> mayOverlap;
  /// Those `index` arguments that become sizes, subscripts or bounds. Large ones would only waste time.
  SmallVector<unsigned> smallIndices;
  /// The constants of both functions.
  SetVector<int64_t> integers;
  SmallVector<double> floats;
};

/// An endless series of inputs, the same for the same seed. Rewrites go wrong at edges, so it takes turns
/// between combinations of edge values, and random numbers that lean towards them.
class InputSeries {
public:
  /// `samples` are arguments whose sizes fit each other. There is at least one.
  InputSeries(const InputSpace &space, ArrayRef<SmallVector<Attribute>> samples, uint64_t seed)
      : space(space), samples(samples), random(seed) {}
  Input next();
  /// Adds the globals to some arguments.
  Input complete(ArrayRef<Attribute> arguments, bool keepsInitialValues);

private:
  ArrayRef<uint64_t> getEdges(Type type);
  bool takeCombination(Input &input);
  uint64_t makeInteger(Type type);
  uint64_t makeFloat(Type type);
  uint64_t makeNumber(Type type);
  Attribute makeValue(Type type);
  void overlap(Input &input);

  const InputSpace &space;
  ArrayRef<SmallVector<Attribute>> samples;
  Random random;
  DenseMap<Type, SetVector<uint64_t>> edges;
  /// The next combination, as positions among the edges. The greatest of them is `reach`.
  SmallVector<int64_t> combination;
  int64_t reach = 0, count = 0;
  // Of the input that is being made.
  bool isTame = false;
  SmallVector<std::pair<Type, uint64_t>> recent;
};

} // namespace minir::detail
