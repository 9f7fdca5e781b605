// What every "llvm/..." header of minir::mlir_compat brings: the namespace, and the everyday support classes.
#pragma once

#include "minir/Compat/Tools.h"
#include "minir/Support/APFloat.h"
#include "minir/Support/BitVector.h"
#include "minir/Support/LLVM.h"
#include "minir/Support/MapVector.h"
#include "minir/Support/SetVector.h"
#include "minir/Support/SmallString.h"
#include "minir/Support/StringExtras.h"
#include "minir/Support/StringSwitch.h"

#include <bit>
#include <cassert>
#include <vector>

template <class T> struct minir::detail::StdVector { using type = std::vector<T>; };

namespace llvm {
using namespace minir;
using std::bit_cast, std::bit_width, std::countl_zero, std::countr_zero, std::has_single_bit, std::popcount;

// Only here, because after `using namespace mlir` they would clash with names of the program.
template <class Range> size_t size(Range &&range) requires(!requires { std::size(range); }) {
  return range_size(range);
}
using std::size;
inline APFloat abs(APFloat x) { return x.isNegative() ? -x : x; }
struct indent {
  explicit indent(unsigned spaces) : NumSpaces(spaces) {}
  friend raw_ostream &operator<<(raw_ostream &os, indent spaces) { return os.indent(spaces.NumSpaces); }
  unsigned NumSpaces;
};
} // namespace llvm

#define llvm_unreachable(message) ::minir::reportFatalError(message)
