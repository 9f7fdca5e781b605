// The messages with which misuse of the API stops the program.
#include "minir/Support/LLVM.h"

#include <cstdlib>

namespace minir {

void reportFatalError(StringRef message) {
  outs().flush();
  errs() << "minir: fatal error: " << message << "\n";
  std::abort();
}

void report_fatal_error(const Twine &message) { reportFatalError(message.str()); }

void detail::reportIndexOutOfRange(size_t index, size_t size) {
  report_fatal_error("index " + Twine(int64_t(index)) + " is out of range for " + Twine(size) + " elements");
}

void detail::reportBadCast(const char *function) {
  StringRef classes = StringRef(function).split('[').second;
  report_fatal_error("cast of something that is null or of another class [" + classes);
}

} // namespace minir
