// The generators: each turns the records of one kind into C++ or Markdown.
#pragma once

#include "TableGen/Generators/Code.h"

#include <optional>

namespace minir::tblgen {

/// What a generator works from.
struct Input {
  ArrayRef<const Record *> defs;
  const File *mainFile;
  /// The dialect that a flag has chosen, the -name of the passes, and the filters on the names of ops.
  std::string dialect = {}, groupName = {}, includedOps = {}, excludedOps = {};

  /// The user's named records of a class. Those of the built-in files are in the library already.
  std::vector<const Record *> getAll(StringRef className) const;
  /// Those of the chosen dialect, which their field `dialectField` holds; none for the dialects themselves.
  /// Without a choice, all must be of one dialect.
  std::vector<const Record *> getAllOfOneDialect(StringRef className, const std::string &dialectField) const;
  std::vector<const Record *> getOps() const;
};

void generateDialectDecls(const Input &input, Code &code);
void generateDialectDefs(const Input &input, Code &code);
void generateOpDecls(const Input &input, Code &code);
void generateOpDefs(const Input &input, Code &code);
void generateEnumDecls(const Input &input, Code &code);
void generateEnumDefs(const Input &input, Code &code);
void generatePassDecls(const Input &input, Code &code);
/// `part` is "header" or "impl".
void generatePassCApi(const Input &input, const std::string &part, Code &code);
void generateRewriters(const Input &input, Code &code);

/// `kind` is "Type" or "Attr", and for interfaces also "Op".
void generateTypeOrAttrDecls(const Input &input, const std::string &kind, Code &code);
void generateTypeOrAttrDefs(const Input &input, const std::string &kind, Code &code);
void generateInterfaceDecls(const Input &input, const std::string &kind, Code &code);
void generateInterfaceDefs(const Input &input, const std::string &kind, Code &code);

/// A section for each record of `className`. For "Dialect", a page with all that belongs to it.
void generateDocs(const Input &input, const std::string &className, Code &code);

/// `Toy_Dialect` is the class `ToyDialect`.
std::string getDialectClass(const Record &dialect);

} // namespace minir::tblgen
