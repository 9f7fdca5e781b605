// The answer to "does this function still compute what that one did?".
//
// `after` is right if it *refines* `before`: wherever `before` has no undefined behaviour, `after` has none
// and does the same, except that anything may stand for poison or an uninitialised element, and any NaN for
// another. What a function does is its results, what it leaves in memref arguments and globals, what it
// prints, and which assertion it fails.
#pragma once

#include "minir/IR/Location.h"

#include <optional>
#include <string>
#include <vector>

namespace minir {

struct Verdict {
  /// From the best to the worst.
  enum Kind { Proved, Tested, Unchecked, Wrong };
  Kind kind = Unchecked;
  /// How it was proved, why there is no proof, why nothing was checked, or what differs.
  std::string reason;
  /// The op that the reason speaks of, if any.
  std::optional<Location> loc;
  /// On how many inputs the two were run and agreed.
  int64_t numInputs = 0;

  // The rest is for a wrong rewrite.

  /// Such as "argument #0" and "7 : i32".
  struct NamedValue {
    std::string name, value;
  };
  /// An op that ran, and what it gave.
  struct Step {
    Location loc;
    std::string opName, value;
  };
  struct Run {
    std::vector<Step> steps; ///< Only the first few.
    std::vector<NamedValue> outcome;
  };
  std::vector<NamedValue> input;
  /// Whether that input has memrefs that share memory, and shows no difference without that.
  bool needsOverlap = false;
  Run before, after;

  const char *getWord() const {
    constexpr const char *kWords[] = {"proved", "tested", "unchecked", "wrong"};
    return kWords[kind];
  }
};

} // namespace minir
