// Which functions of the C library a program can call, and the C that connects them and `main` to it.
#include "Target/C/CLibrary.h"

#include "Target/C/Formulas/Spelling.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/Support/STLExtras.h"

namespace minir::lowering {

constexpr CLibraryFunction kCLibrary[] = {{"getchar rand", ""},
                                          {"putchar", "n"},
                                          {"exit srand", "n", /*hasResult=*/false},
                                          {"puts strlen atoi", "p"},
                                          {"printf scanf", "p."},
                                          {"acos acosf acosh acoshf asin asinf asinh asinhf atan atanf atanh "
                                           "atanhf cbrt cbrtf ceil ceilf cos cosf cosh coshf "
                                           "erf erff erfc erfcf exp expf exp2 exp2f expm1 expm1f fabs fabsf "
                                           "floor floorf log logf log10 log10f log1p log1pf "
                                           "log2 log2f nearbyint nearbyintf round roundf sin sinf sinh sinhf "
                                           "sqrt sqrtf tan tanf tanh tanhf trunc truncf",
                                           "n"},
                                          {"atan2 atan2f pow powf", "nn"},
                                          {"fma fmaf", "nnn"}};

/// `n`, `p`, or a space for what C cannot be given.
static char getParameterKind(Type type) {
  if (isCNumber(type))
    return isHalf(type) ? ' ' : 'n';
  auto memref = dyn_cast<MemRefType>(type);
  auto opaque = dyn_cast<emitc::OpaqueType>(type);
  bool isPointer = isa<emitc::PointerType>(type) || (opaque && opaque.getValue().starts_with("memref_")) ||
                   (memref && memref.getLayout().isIdentity() && !memref.getMemorySpace() &&
                    isCNumber(memref.getElementType()));
  return isPointer ? 'p' : ' ';
}

const CLibraryFunction *findInCLibrary(func::FuncOp function) {
  auto hasItsName = [&](const CLibraryFunction &row) {
    for (StringRef rest = row.names; !rest.empty(); rest = rest.split(' ').second)
      if (rest.split(' ').first == function.getSymName())
        return true;
    return false;
  };
  const CLibraryFunction *row = function.isExternal() ? find_if(kCLibrary, hasItsName) : std::end(kCLibrary);
  if (row == std::end(kCLibrary))
    return nullptr;

  std::string kinds, resultKinds;
  for (Type type : function.getArgumentTypes())
    kinds += getParameterKind(type);
  for (Type type : function.getResultTypes())
    resultKinds += getParameterKind(type);
  bool takesThem = row->isVariadic() ? StringRef(kinds).starts_with(row->parameters.drop_back())
                                     : kinds == row->parameters.str();
  return takesThem && !StringRef(kinds).contains(' ') &&
                 (resultKinds.empty() || (row->hasResult && resultKinds == "n"))
             ? row
             : nullptr;
}

static void defineByCLibrary(func::FuncOp function, raw_ostream &os) {
  SmallVector<std::string> parameters, arguments;
  for (Type type : function.getArgumentTypes()) {
    std::string name = "arg" + std::to_string(parameters.size());
    parameters.push_back(spellType(type) + " " + name);
    arguments.push_back(isCNumber(type) ? name
                                        : "(char *)" + name + (isa<emitc::OpaqueType>(type) ? ".data" : ""));
  }
  bool hasResult = function.getNumResults() > 0;
  os << "__attribute__((weak)) " << (hasResult ? spellType(function.getResultTypes()[0]) : "void") << " mlir_"
     << function.getSymName() << '(' << (parameters.empty() ? "void" : join(parameters, ", ")) << ") { "
     << (hasResult ? "return " : "") << function.getSymName() << '(' << join(arguments, ", ") << "); }\n";
}

std::string spellStandaloneParts(ModuleOp module) {
  std::string text;
  raw_string_ostream os(text);
  for (func::FuncOp function : module.getOps<func::FuncOp>()) {
    if (findInCLibrary(function))
      defineByCLibrary(function, os);
    ArrayRef<Type> results = function.getResultTypes();
    if (function.getSymName() == "main" && !function.isExternal() && function.getNumArguments() == 0 &&
        (results.empty() || (results.size() == 1 && results[0].isIntOrIndex())))
      os << "__attribute__((weak)) int main(void) { " << (results.empty() ? "" : "return (int)")
         << "mlir_main(); }\n";
  }
  if (text.empty())
    return text;
  return "\n/* Each of these gives way to a definition in another file, or in one that includes this. */\n"
         "#if defined(__GNUC__) && __INCLUDE_LEVEL__ == 0\n" +
         text + "#endif\n";
}

} // namespace minir::lowering
