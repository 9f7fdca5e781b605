// The C program around compiled functions, which reads their arguments, times them and writes their results.
#include "Target/C/Formulas/Spelling.h"
#include "Target/C/Runtime.h"
#include "minir/Support/STLExtras.h"

namespace minir::lowering {

constexpr StringRef kMainHelpers = R"(
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

typedef struct { void *data; int64_t rank, *size; } Argument;

static void read_bytes(void *data, size_t bytes, FILE *file) {
  if (!file || fread(data, 1, bytes, file) != bytes) minir_fail("cannot read the arguments and constants");
}

static Argument read_argument(size_t element_size) {
  Argument argument;
  read_bytes(&argument.rank, sizeof(int64_t), stdin);
  argument.size = memset(minir_alloc((argument.rank + 8) * sizeof(int64_t)), 0, (argument.rank + 8) * sizeof(int64_t));
  read_bytes(argument.size, argument.rank * sizeof(int64_t), stdin);
  size_t bytes = minir_bytes(argument.rank, argument.size, element_size);
  read_bytes(argument.data = minir_alloc(bytes), bytes, stdin);
  return argument;
}

static void write_tag(int64_t tag) {
  putchar(0);
  fwrite(&tag, sizeof tag, 1, stdout);
}

static void write_value(int64_t rank, const int64_t *sizes, size_t element_size, minir_elements elements) {
  size_t bytes = minir_bytes(rank, sizes, element_size);
  void *in_order = minir_alloc(bytes);
  minir_copy(rank, sizes, element_size, (minir_elements){in_order, 0, NULL}, elements);
  fwrite(&rank, sizeof rank, 1, stdout);
  fwrite(sizes, sizeof(int64_t), rank, stdout);
  fwrite(in_order, 1, bytes, stdout);
  free(in_order);
}
)";

/// The C library is told to keep freed memory, so that later calls are timed without the cost of fresh pages.
constexpr StringRef kMain = R"(
int main(int argc, char **argv) {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
#endif
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  if (argc != 4) return EXIT_FAILURE;
  load_globals(fopen(argv[3], "rb"));
  for (long long call = 0; call < atoll(argv[2]); ++call) {
    rewind(stdin);
    double seconds = entries[atoi(argv[1])]();
    write_tag(TIME_TAG);
    fwrite(&seconds, sizeof seconds, 1, stdout);
    minir_is_quiet = true;
  }
  if (fflush(stdout) != 0 || ferror(stdout)) minir_fail("cannot write the results");
  return 0;
}
)";

static std::string spellElementSize(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return "sizeof(" + spellType(shaped ? shaped.getElementType() : type) + ")";
}

/// Prints the code that writes a record of the variables `prefix0`, `prefix1` and so on.
static void printRecord(int64_t tag, StringRef prefix, TypeRange types, raw_ostream &os) {
  os << "  if (!minir_is_quiet) {\n    write_tag(" << tag << ");\n";
  for (auto [number, type] : enumerate(types)) {
    SpelledBuffer buffer = {prefix.str() + std::to_string(number), dyn_cast<ShapedType>(type)};
    os << "    write_value("
       << (buffer.type ? buffer.getRank() + ", " + buffer.getSizes() : "0, (int64_t[]){0}") << ", "
       << spellElementSize(type) << ", "
       << (buffer.type ? buffer.getElements() : "(minir_elements){&" + buffer.name + ", 0, NULL}") << ");\n";
  }
  os << "  }\n";
}

/// Prints the code that sets `name` to the next argument, which it reads into `read`.
static void printArgument(Type type, const std::string &name, const std::string &read, raw_ostream &os) {
  os << "  Argument " << read << " = read_argument(" << spellElementSize(type) << ");\n"
     << "  " << spellType(type) << ' ' << name << " = ";
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped) {
    os << "*(" << spellType(type) << " *)" << read << ".data;\n";
    return;
  }
  BufferParts parts = {.data = read + ".data", .rank = read + ".rank"};
  for (int64_t dim : seq(shaped.hasRank() ? shaped.getRank() : kMaxUnrankedRank))
    parts.sizes.push_back(read + ".size[" + std::to_string(dim) + "]");
  os << spellBuffer(shaped, isStrided(shaped) ? withOpenLayout(parts, shaped) : parts) << ";\n";
  if (SpelledBuffer buffer = {name, shaped}; isStrided(shaped))
    os << "  " << name << ".data = minir_alloc(" << buffer.layOut() << ");\n"
       << "  minir_copy(" << read << ".rank, " << read << ".size, " << spellElementSize(type) << ", "
       << buffer.getElements() << ", (minir_elements){" << read << ".data, 0, NULL});\n"
       << "  free(" << read << ".data);\n";
}

/// A memref is the function's own business: it may be freed, or returned.
static void printEntry(FunctionType type, size_t entry, raw_ostream &os) {
  os << "\nstatic double entry" << entry << "(void) {\n";
  SmallVector<std::string> passed, parameters, toFree;
  for (auto [number, input] : enumerate(type.getInputs())) {
    std::string read = "read" + std::to_string(number);
    passed.push_back("arg" + std::to_string(number));
    parameters.push_back(spellType(input));
    printArgument(input, passed.back(), read, os);
    toFree.push_back(read + ".size");
    if (!isa<BaseMemRefType>(input))
      toFree.push_back(read + ".data");
  }
  for (auto [number, result] : enumerate(type.getResults())) {
    std::string name = "result" + std::to_string(number);
    os << "  " << spellType(result) << ' ' << name << ";\n";
    if (auto tensor = dyn_cast<TensorType>(result))
      toFree.push_back(SpelledBuffer{name, tensor}.getData());
    if (type.getNumResults() > 1) {
      parameters.push_back(spellType(result) + " *");
      passed.push_back("&" + name);
    }
  }
  // Through a volatile, so that the compiler can neither drop the work of a later call nor move it past the
  // clock.
  os << "  " << (type.getNumResults() == 1 ? spellType(type.getResult(0)) : "void")
     << " (*volatile function)(" << (parameters.empty() ? "void" : join(parameters, ", ")) << ") = mlir_f"
     << entry << ";\n"
     << "  clock_t start = clock();\n"
     << (type.getNumResults() == 1 ? "  result0 = " : "  ") << "function(" << join(passed, ", ") << ");\n"
     << "  double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;\n";
  printRecord(kResultsTag, "result", type.getResults(), os);
  for (const std::string &pointer : toFree)
    os << "  free(" << pointer << ");\n";
  os << "  return seconds;\n}\n";
}

static void printExternal(size_t number, FunctionType type, raw_ostream &os) {
  SmallVector<std::string> parameters;
  for (Type input : type.getInputs())
    parameters.push_back(spellType(input) + " arg" + std::to_string(parameters.size()));
  os << (type.getNumResults() ? "\ndouble" : "\nvoid") << " mlir_f" << number << '('
     << (parameters.empty() ? "void" : join(parameters, ", ")) << ") {\n";
  if (type.getNumResults())
    os << "  return 0; /* Time stands still, as in the interpreter. */\n";
  else
    printRecord(number, "arg", type.getInputs(), os);
  os << "}\n";
}

std::string spellMain(const MainProgram &program) {
  std::string text = kMainHelpers.str();
  raw_string_ostream os(text);
  for (auto [number, type] : program.externals)
    printExternal(number, type, os);
  for (auto [number, type] : enumerate(program.entries))
    printEntry(type, number, os);
  os << "\nstatic double (*const entries[])(void) = {";
  interleaveComma(seq(program.entries.size()), os, [&](size_t number) { os << "entry" << number; });
  os << "};\n\nstatic void load_globals(FILE *file) {\n";
  for (const std::string &global : program.loadedGlobals)
    os << "  read_bytes(" << global << ", sizeof " << global << ", file);\n";
  os << "  if (file) fclose(file);\n}\n\nenum { TIME_TAG = " << kTimeTag << " };\n" << kMain;
  return text;
}

} // namespace minir::lowering
