// Any bytes are read as a .npy file, as several element types. What is read must survive being written.
#include "minir/IR/MLIRContext.h"
#include "minir/Interpreter/Npy.h"

using namespace minir;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  MLIRContext context;
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  Location loc = UnknownLoc::get(&context);
  Type types[] = {Type(), BFloat16Type::get(&context), IndexType::get(&context),
                  IntegerType::get(&context, 5), IntegerType::get(&context, 24, IntegerType::Unsigned)};
  for (Type type : types) {
    DenseElementsAttr elements = parseNpy({data, size}, type, loc);
    std::string written;
    raw_string_ostream os(written);
    // bf16 is written as float32, and that quiets a signalling NaN.
    if (elements && (failed(writeNpy(elements, os, loc)) ||
                     (parseNpy(written, elements.getElementType(), loc) != elements &&
                      !elements.getElementType().isBF16())))
      reportFatalError("writing and reading does not give the elements back");
  }
  return 0;
}
