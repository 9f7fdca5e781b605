// minir-tblgen as a function, for tests.
#pragma once

#include "TableGen/TableGenMain.h"

/// What the generator writes for `text`, or else its error.
inline std::string generateOrFail(minir::StringRef flag, const std::string &text) {
  std::string output;
  minir::raw_string_ostream os(output);
  (void)minir::tblgen::generate(flag, text, os, os);
  return output;
}

/// An input, and a part of what it must give.
struct TableGenCase {
  const char *input, *expected;
};
