// What every "llvm/..." header of minir::mlir_compat brings: the namespace, and the everyday support classes.
#pragma once

#include "minir/Compat/Namespaces.h"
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
#include <cstdlib>
#include <vector>

template <class T> struct minir::detail::StdVector { using type = std::vector<T>; };

namespace minir {
using std::bit_cast, std::bit_width, std::countl_zero, std::countr_zero, std::has_single_bit, std::popcount;

// Programs use these names too. As functions, they overload with the programs' own.
template <class Range> size_t size(Range &&range) requires(!requires { std::size(range); }) {
  return range_size(range);
}
inline APFloat abs(APFloat x) { return x.isNegative() ? -x : x; }
using std::size, std::abs;
inline auto index_range(size_t begin, size_t end) { return seq(begin, end); }
template <std::integral Count> std::string indent(Count spaces) { return std::string(spaces, ' '); }
} // namespace minir

#define llvm_unreachable(message) ::minir::reportFatalError(message)
#define LLVM_ATTRIBUTE_UNUSED [[maybe_unused]]
#define LLVM_FALLTHROUGH [[fallthrough]]
#define LLVM_LIKELY(condition) (condition)
#define LLVM_UNLIKELY(condition) (condition)
#define LLVM_VERSION_MAJOR 21
#define LLVM_VERSION_MINOR 1
#define LLVM_VERSION_PATCH 8
#define LLVM_VERSION_STRING "21.1.8"
