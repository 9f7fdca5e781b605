// Any text is read as TableGen. If it has records, a generator that its length picks runs on them too. Each
// must give output, or an error with a place in the text.
#include "TableGen/TableGenMain.h"

using namespace minir;

static bool generates(StringRef flag, StringRef text) {
  std::string errors;
  raw_string_ostream os(errors);
  bool succeeds = succeeded(tblgen::generate(flag, text, nulls(), os));
  if (!succeeds && !errors.starts_with("input.td:"))
    reportFatalError("an error has no place in the input: " + errors);
  return succeeds;
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  std::vector<StringRef> flags = tblgen::getGeneratorFlags();
  if (generates("print-records", {data, size}))
    generates(flags[size % flags.size()], {data, size});
  return 0;
}
