// The short names, such as #map1 and #loc, that stand for attributes and types defined once outside the
// module.
//
// MLIR numbers them in a dry run of the printer. For ordinary IR that is the order in which they are printed,
// so we first *guess*: name each at first sight. Only if something irregular turns up (a generic op, an alias
// that may nest) is the text thrown away, and the aliases are *collected* in MLIR's order, sorted, and
// *fixed* for a second printing.
#pragma once

#include "minir/IR/Location.h"
#include "minir/Support/DenseMap.h"

namespace minir::detail {

class Aliases {
public:
  enum class Mode { Off, Guess, Collect, Fixed };
  struct Alias {
    const Storage *target;
    StringRef stem; ///< "#map", "!tuple"
    unsigned number = 0;
    unsigned depth = 1;   ///< Greater than that of every alias in its definition.
    bool deferred = true; ///< Used only as the location of ops, so it is defined after them.
  };

  /// Prints the alias of `target` and returns true, if it has one. While collecting, this calls `visitParts`.
  bool print(const Storage *target, raw_ostream &os, function_ref<void()> visitParts);
  static void printName(const Alias &alias, raw_ostream &os);
  /// The stem for this kind of attribute or type; empty if it never has an alias.
  static StringRef getStem(const Storage *target);

  void noteIrregularOrder() { irregular = true; }
  void abandonGuess() { abandoned = true; }
  bool guessedRight() const { return !abandoned && (!irregular || aliases.empty()); }
  void startCollecting();
  void fix();
  ArrayRef<Alias> getAll() const { return aliases; }

  Mode mode = Mode::Off;
  /// Set while the location of an op is being collected.
  bool mayDefer = false;

private:
  SmallVector<Alias, 0> aliases;
  DenseMap<const Storage *, unsigned> indices;
  unsigned deepestPart = 0;
  bool irregular = false, abandoned = false;
};

} // namespace minir::detail
