// Choices about how IR is printed: `op->print(os, OpPrintingFlags().useLocalScope())`.
#pragma once

#include "minir/Support/Compiler.h"

#include <cstdint>

namespace minir {

class OpPrintingFlags {
public:
  OpPrintingFlags() : OpPrintingFlags(getDefaults()) {}
  /// What all flags start as. A program's command line may change it, before any thread starts.
  static OpPrintingFlags &getDefaults() {
    static OpPrintingFlags defaults(nullptr);
    return defaults;
  }

  /// Prints every op as `"name"(operands) ...`.
  OpPrintingFlags &printGenericOpForm(bool enable = true) {
    generic = enable;
    return *this;
  }
  /// Prints locations.
  OpPrintingFlags &enableDebugInfo(bool enable = true, bool /*prettyForm*/ = false) {
    debugInfo = enable;
    return *this;
  }
  /// Prints no aliases such as `#map`, and no resources.
  OpPrintingFlags &useLocalScope(bool enable = true) {
    localScope = enable;
    return *this;
  }
  /// Prints regions as `{...}`.
  OpPrintingFlags &skipRegions(bool skip = true) {
    noRegions = skip;
    return *this;
  }
  /// Skips the verification that otherwise makes invalid IR print in generic form.
  OpPrintingFlags &assumeVerified(bool enable = true) {
    verified = enable;
    return *this;
  }
  /// Prints a constant of more than `limit` elements as `dense_resource<__elided__>`, unless it is a splat.
  OpPrintingFlags &elideLargeElementsAttrs(int64_t limit = 16) {
    elementLimit = limit;
    return *this;
  }
  /// Prints a constant of more than `limit` elements in hexadecimal; with -1, none.
  OpPrintingFlags &printLargeElementsAttrWithHex(int64_t limit = 100) {
    hexLimit = limit;
    return *this;
  }

  bool shouldPrintGenericOpForm() const { return generic; }
  bool shouldPrintDebugInfo() const { return debugInfo; }
  bool shouldUseLocalScope() const { return localScope; }
  bool shouldSkipRegions() const { return noRegions; }
  bool shouldAssumeVerified() const { return verified; }
  int64_t getLargeElementsAttrLimit() const { return elementLimit; }
  int64_t getLargeElementsAttrHexLimit() const { return hexLimit; }

private:
  constexpr explicit OpPrintingFlags(decltype(nullptr)) {}

  bool generic = false, debugInfo = false, localScope = false, noRegions = false, verified = false;
  int64_t elementLimit = INT64_MAX, hexLimit = 100;
};

} // namespace minir
