// The C that stands in for MLIR's runner libraries, and the helpers of printAsC. A program gets only what it
// uses.
#include "LLVM/Target/CPrinter.h"

#include "Target/C/Runtime.h"

#include <cctype>

namespace minir::LLVM {

/// Blank lines separate the pieces. Each defines the first name in it that starts with `runner_`, and uses
/// only earlier ones. After that prefix, a function of MLIR's has the name that it has there.
constexpr StringRef kRunnerLibrary = R"c(#define runner_quote(text) #text

#define runner_expand(text) runner_quote(text)

#define runner_link_as(name) __asm__(runner_expand(__USER_LABEL_PREFIX__) name)

/* The number of the bit that llvm.is.fpclass has for this float. */
static int runner_float_class(const void *number, int width, int precision) {
  uint64_t bits = 0, one = 1, least_normal = one << (precision - 1), infinity = (one << (width - 1)) - least_normal;
  memcpy(&bits, number, width / 8);
  uint64_t size = bits & ((one << (width - 1)) - 1);
  if (size > infinity) return (size & least_normal / 2) != 0;
  int step = (size > 0) + (size >= least_normal) + (size == infinity);
  return size == bits ? 6 + step : 5 - step;
}

static void runner_printI64(int64_t n) { printf("%lld", (long long)n); }

static void runner_printU64(uint64_t n) { printf("%llu", (unsigned long long)n); }

static void runner_printF32(float x) { printf("%g", x); }

static void runner_printF64(double x) { printf("%g", x); }

static void runner_printF16(minir_f16 x) { printf("%g", minir_f16_to_float(x)); }

static void runner_printBF16(minir_bf16 x) { printf("%g", minir_bf16_to_float(x)); }

static void runner_printString(const char *text) { fputs(text, stdout); }

static void runner_printOpen(void) { fputs("( ", stdout); }

static void runner_printClose(void) { fputs(" )", stdout); }

static void runner_printComma(void) { fputs(", ", stdout); }

static void runner_printNewline(void) { putchar('\n'); }

static void runner_printFlops(double flops) { fprintf(stderr, "%f GFLOPS\n", flops / 1e9); }

#include <sys/time.h>
static double runner_rtclock(void) {
  struct timeval now;
  gettimeofday(&now, NULL);
  return now.tv_sec + now.tv_usec / 1e6;
}

static int64_t runner__mlir_ciface_nanoTime(void) { return (int64_t)(runner_rtclock() * 1e9); }

/* A descriptor: the sizes are followed by the strides. */
typedef struct { char *allocated, *aligned; int64_t offset, sizes[]; } runner_ranked;

typedef struct { int64_t rank; void *descriptor; } runner_unranked;

static void runner_memrefCopy(int64_t bytes, runner_unranked *source, runner_unranked *target) {
  runner_ranked *from = source->descriptor, *to = target->descriptor;
  minir_copy(source->rank, from->sizes, bytes, (minir_elements){to->aligned, to->offset, to->sizes + source->rank},
             (minir_elements){from->aligned, from->offset, from->sizes + source->rank});
}

static void runner_print_from(int64_t dim, int64_t rank, const runner_ranked *memref, int64_t position,
                              void (*print)(const char *, int64_t)) {
  if (dim == rank) {
    print(memref->aligned, position);
    return;
  }
  putchar('[');
  for (int64_t i = 0; i < memref->sizes[dim]; ++i) {
    if (i > 0) printf(", %s%*s", dim + 1 < rank ? "\n" : "", (int)dim + 1, "");
    runner_print_from(dim + 1, rank, memref, position + i * memref->sizes[rank + dim], print);
  }
  putchar(']');
}

/* Without `print`, only the shape. */
static void runner_print_memref(const char *kind, int64_t rank, const runner_ranked *memref,
                                void (*print)(const char *, int64_t)) {
  printf("%sMemref base@ = %p rank = %lld offset = %lld", kind, (void *)memref->aligned, (long long)rank,
         (long long)memref->offset);
  for (int list = 0; list < 2; ++list) {
    fputs(list ? " strides = [" : " sizes = [", stdout);
    for (int64_t dim = 0; dim < rank; ++dim) printf("%s%lld", dim ? ", " : "", (long long)memref->sizes[list * rank + dim]);
    putchar(']');
  }
  if (print) {
    fputs(rank ? " data = \n" : " data = \n[", stdout);
    runner_print_from(0, rank, memref, memref->offset, print);
  }
  fputs(print && !rank ? "]\n" : "\n", stdout);
})c";

/// The pieces that print memrefs of one type: `$N` is its name in MLIR's functions, `$T` its type in C, and
/// `$P` prints `x`.
constexpr StringRef kMemRefPrinters = R"(

static void runner_element$N(const char *data, int64_t i) { $T x; memcpy(&x, data + i * (int64_t)sizeof x, sizeof x); $P; }

static void runner_printMemref$N(int64_t rank, void *memref) { runner_print_memref("Unranked ", rank, memref, runner_element$N); }

static void runner__mlir_ciface_printMemref$N(runner_unranked *memref) { runner_printMemref$N(memref->rank, memref->descriptor); }

static void runner__mlir_ciface_printMemrefShape$N(runner_unranked *memref) { runner_print_memref("Unranked ", memref->rank, memref->descriptor, NULL); }

static void runner__mlir_ciface_printMemref0d$N(void *memref) { runner_print_memref("", 0, memref, runner_element$N); }

static void runner__mlir_ciface_printMemref1d$N(void *memref) { runner_print_memref("", 1, memref, runner_element$N); }

static void runner__mlir_ciface_printMemref2d$N(void *memref) { runner_print_memref("", 2, memref, runner_element$N); }

static void runner__mlir_ciface_printMemref3d$N(void *memref) { runner_print_memref("", 3, memref, runner_element$N); }

static void runner__mlir_ciface_printMemref4d$N(void *memref) { runner_print_memref("", 4, memref, runner_element$N); })";

static std::string assembleRunnerLibrary() {
  struct Element {
    StringRef name, type, print;
  };
  constexpr Element kElements[] = {{"I8", "char", "putchar(x)"},
                                   {"I16", "int16_t", "runner_printI64(x)"},
                                   {"I32", "int32_t", "runner_printI64(x)"},
                                   {"I64", "int64_t", "runner_printI64(x)"},
                                   {"Ind", "uint64_t", "runner_printU64(x)"},
                                   {"F16", "minir_f16", "runner_printF16(x)"},
                                   {"BF16", "minir_bf16", "runner_printBF16(x)"},
                                   {"F32", "float", "runner_printF32(x)"},
                                   {"F64", "double", "runner_printF64(x)"},
                                   {"C32", "struct { float re, im; }", "printf(\"(%g,%g)\", x.re, x.im)"},
                                   {"C64", "struct { double re, im; }", "printf(\"(%g,%g)\", x.re, x.im)"}};
  std::string text = kRunnerLibrary.str();
  for (const Element &element : kElements) {
    for (StringRef rest = kMemRefPrinters; !rest.empty();) {
      auto [plain, after] = rest.split('$');
      text += plain;
      if (after.starts_with("N"))
        text += element.name;
      else if (!after.empty())
        text += after.starts_with("T") ? element.type : element.print;
      rest = after.substr(1);
    }
  }
  return text;
}

std::string findRunnerFunction(StringRef name) {
  bool isPublic = name == "rtclock" || name == "memrefCopy" || name.starts_with("_mlir_ciface_") ||
                  (name.starts_with("print") && !name.contains('_'));
  bool isWord = all_of(name, [](unsigned char c) { return std::isalnum(c) || c == '_'; });
  std::string inC = "runner_" + name.str();
  return isPublic && isWord && StringRef(assembleRunnerLibrary()).contains(" " + inC + "(") ? inC : "";
}

std::string defineRunnerFunctions(StringRef code) {
  return lowering::selectHelpers(assembleRunnerLibrary(), "runner_", code);
}

} // namespace minir::LLVM
