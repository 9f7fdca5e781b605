// All that the headers ask of a compiler: C++20, and a few things for which the standard has no equal.
#pragma once

// After `#error` a compiler would go on and report thousands more. After a missing file it stops.
#if __cplusplus <= 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG > 201703L)
#include <minir needs C++20: compile with -std=c++20>
#endif

#ifdef __GNUC__
#define MINIR_ALWAYS_INLINE [[gnu::always_inline]]
#define MINIR_NEVER_INLINE [[gnu::noinline]]
#define MINIR_TAKES_PRINTF_FORMAT [[gnu::format(printf, 1, 2)]]
#define MINIR_PREFETCH(address) __builtin_prefetch(address)
// For a function that MLIR lacks, and that a project may therefore define in `namespace mlir`, which is
// minir's own. The linker then tells the two apart.
#define MINIR_OWN [[gnu::abi_tag("minir")]]
#else
#define MINIR_OWN
#define MINIR_ALWAYS_INLINE
#define MINIR_NEVER_INLINE
#define MINIR_TAKES_PRINTF_FORMAT
#define MINIR_PREFETCH(address) void(address)
#endif

// The function that it stands in, with its template arguments. std::source_location may leave those out.
#if defined(_MSC_VER) && !defined(__clang__)
#define MINIR_FUNCTION_SIGNATURE __FUNCSIG__
#else
#define MINIR_FUNCTION_SIGNATURE __PRETTY_FUNCTION__
#endif
