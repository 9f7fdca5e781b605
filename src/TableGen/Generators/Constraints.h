// The constraints that the fields of ops name. One that is no more than a C++ class is that class. Any other
// becomes a struct with a `classof` (docs/dialect.md), which all fields with that constraint share.
#pragma once

#include "TableGen/Generators/OpModel.h"

namespace minir::tblgen {

class ConstraintSet {
public:
  /// The structs go in a namespace of this name.
  explicit ConstraintSet(std::string space) : space(std::move(space)) {}

  /// What MINIR_FIELDS gets for an operand, result or attribute of `op`.
  std::string add(const OpModel &op, const Field &field);
  void writeDeclarations(Code &code) const;
  void writeDefinitions(Code &code) const;

private:
  struct Entry {
    std::string name, cppType, description;
    std::vector<Method> methods;
    bool impliesDefault;
  };
  std::string space;
  std::vector<Entry> entries;
  /// The name of the entry for each record.
  std::map<const Record *, std::string> names;
};

} // namespace minir::tblgen
