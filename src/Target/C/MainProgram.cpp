// The C program around compiled functions, which reads their arguments, times them and writes their results.
#include "Conversion/ToC/Spelling.h"
#include "Target/C/Runtime.h"
#include "minir/Support/STLExtras.h"

namespace minir::lowering {

constexpr StringRef kMainHelpers = R"(
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

typedef struct { void *data; int64_t rank, *size; } Argument;
static bool is_first_call;
static double seconds;

static void read_bytes(void *data, size_t bytes) {
  if (fread(data, 1, bytes, stdin) != bytes) minir_fail("cannot read the arguments");
}

static Argument read_argument(size_t element_size) {
  Argument argument;
  read_bytes(&argument.rank, sizeof(int64_t));
  argument.size = memset(minir_alloc((argument.rank + 8) * sizeof(int64_t)), 0, (argument.rank + 8) * sizeof(int64_t));
  read_bytes(argument.size, argument.rank * sizeof(int64_t));
  size_t bytes = minir_bytes(argument.rank, argument.size, element_size);
  read_bytes(argument.data = minir_alloc(bytes), bytes);
  return argument;
}

static void write_result(const void *data, int64_t rank, const int64_t *sizes, size_t element_size) {
  if (!is_first_call) return;
  fwrite(&rank, sizeof rank, 1, stdout);
  fwrite(sizes, sizeof(int64_t), rank, stdout);
  fwrite(data, 1, minir_bytes(rank, sizes, element_size), stdout);
}
)";

/// The C library is told to keep freed memory, so that later calls are timed without the cost of fresh pages.
constexpr StringRef kMain = R"(
int main(int argc, char **argv) {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
#endif
  for (long long call = 0; argc == 3 && call < atoll(argv[2]); ++call) {
    is_first_call = call == 0;
    rewind(stdin);
    entries[atoi(argv[1])]();
    fwrite(&seconds, sizeof seconds, 1, stdout);
  }
  if (fflush(stdout) != 0 || ferror(stdout)) minir_fail("cannot write the results");
  return 0;
}
)";

static std::string spellElementSize(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return "sizeof(" + spellType(shaped ? shaped.getElementType() : type) + ")";
}

/// A memref is the function's own business: it may be freed, or returned.
static void printEntry(FunctionType type, size_t entry, raw_ostream &os) {
  os << "\nstatic void entry" << entry << "(void) {\n";
  SmallVector<std::string> passed, parameters;
  std::string epilogue;
  raw_string_ostream after(epilogue);
  for (auto [number, result] : enumerate(type.getResults())) {
    SpelledBuffer buffer = {"result" + std::to_string(number), dyn_cast<ShapedType>(result)};
    os << "  " << spellType(result) << ' ' << buffer.name << ";\n";
    after << "  write_result("
          << (buffer.type ? buffer.getData() + ", " + buffer.getRank() + ", " + buffer.getSizes()
                          : "&" + buffer.name + ", 0, (int64_t[]){0}")
          << ", " << spellElementSize(result) << ");\n";
    if (isa<TensorType>(result))
      after << "  free(" << buffer.getData() << ");\n";
  }
  for (auto [number, input] : enumerate(type.getInputs())) {
    std::string name = "arg" + std::to_string(number);
    os << "  Argument " << name << " = read_argument(" << spellElementSize(input) << ");\n";
    auto getSize = [&](int64_t dim) { return name + ".size[" + std::to_string(dim) + "]"; };
    auto shaped = dyn_cast<ShapedType>(input);
    parameters.push_back(spellType(input));
    passed.push_back(shaped ? spellBuffer(shaped, name + ".data", name + ".rank", getSize)
                            : "*(" + spellType(input) + " *)" + name + ".data");
    after << "  free(" << name << ".size);\n"
          << (isa<BaseMemRefType>(input) ? "" : "  free(" + name + ".data);\n");
  }
  for (size_t number = 0; type.getNumResults() > 1 && number < type.getNumResults(); ++number) {
    parameters.push_back(spellType(type.getResult(number)) + " *");
    passed.push_back("&result" + std::to_string(number));
  }
  // Through a volatile, so that the compiler can neither drop the work of a later call nor move it past the
  // clock.
  os << "  " << (type.getNumResults() == 1 ? spellType(type.getResult(0)) : "void")
     << " (*volatile function)(" << (parameters.empty() ? "void" : join(parameters, ", ")) << ") = mlir_f"
     << entry << ";\n"
     << "  clock_t start = clock();\n"
     << (type.getNumResults() == 1 ? "  result0 = " : "  ") << "function(" << join(passed, ", ") << ");\n"
     << "  seconds = (double)(clock() - start) / CLOCKS_PER_SEC;\n"
     << epilogue << "}\n";
}

std::string spellMain(ArrayRef<func::FuncOp> entries) {
  std::string text = kMainHelpers.str();
  raw_string_ostream os(text);
  for (auto [number, entry] : enumerate(entries))
    printEntry(entry.getFunctionType(), number, os);
  os << "\nstatic void (*const entries[])(void) = {";
  interleaveComma(seq(entries.size()), os, [&](size_t number) { os << "entry" << number; });
  os << "};\n" << kMain;
  return text;
}

} // namespace minir::lowering
