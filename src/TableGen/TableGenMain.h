// minir-tblgen: reads a TableGen file, and writes what one generator makes of it. docs/tablegen.md is its
// manual.
//
//   Language/     text -> tokens (Lexer) -> syntax tree (Parser) -> records (Evaluator)
//   td/           the classes that users' records derive from, built into the program
//   Generators/   records -> C++ or Markdown
#pragma once

#include "minir/Support/LLVM.h"

#include <vector>

namespace minir::tblgen {

/// `arguments` has no program name.
LogicalResult runTableGen(ArrayRef<StringRef> arguments, raw_ostream &out, raw_ostream &errors);

/// Runs the generator of a flag such as "gen-op-decls" on `text`, which can include only the built-in files.
LogicalResult generate(StringRef flag, StringRef text, raw_ostream &out, raw_ostream &errors);
std::vector<StringRef> getGeneratorFlags();

} // namespace minir::tblgen
