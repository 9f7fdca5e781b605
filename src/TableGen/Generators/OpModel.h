// An `Op` record, read and checked: what the generators of ops, patterns and docs know about it.
#pragma once

#include "TableGen/Generators/Traits.h"

namespace minir::tblgen {

/// An operand, attribute, result, region or successor.
struct Field {
  enum Group { Operand, Attr, Result, Region, Successor };
  Group group;
  /// As the .td file has it, or made up if that has none.
  std::string name;
  Loc loc;
  const Record *constraint;
  /// The `Arg` or `Res` around the constraint, if any.
  const Record *decoration = nullptr;
  bool isVariadic = false, isOptional = false;

  bool isSingle() const { return !isVariadic && !isOptional; }
  bool hasDefault() const { return group == Attr && constraint->isSet("defaultValue"); }
  /// `getName()`, or for an attribute `getNameAttr()`.
  std::string getGetter() const { return "get" + toCamelCase(name) + (group == Attr ? "Attr()" : "()"); }
  /// C++ for its one possible type; empty if there are several.
  std::string getTypeBuilder() const;
};

struct OpModel {
  explicit OpModel(const Record &record);

  /// Null if there is none.
  const Field *findField(StringRef name) const;
  std::vector<const Field *> getFields(Field::Group group) const;
  /// The operands and attributes, in their order.
  std::vector<const Field *> getArguments() const;
  /// The operands, results and attributes that a rule such as AllTypesMatch names, in its order.
  std::vector<const Field *> getFieldsOfRule(const Record &rule) const;
  /// The only result, if it is always there.
  const Field *getSoleResult() const;

  /// C++ for the type of `result` in terms of an `adaptor`, as the op's conditions give it. Empty if they do
  /// not.
  std::string deriveType(const Field &result) const;
  /// Whether the user defines `inferReturnTypes`.
  bool infersResultTypes() const;
  /// Whether builders and the syntax may leave out the type of `result`.
  bool knowsTypeOf(const Field &result) const;

  const Record &record;
  /// `AddOp`, `::toy::AddOp` and `toy.add`.
  std::string className, qualifiedName, operationName;
  std::vector<Field> fields;
  TraitSet traits;

private:
  void readFields(const std::string &member, const char *dagOperator);
  void checkFields() const;
};

/// The op's `build` functions: the user's, then the default ones.
std::vector<Method> getBuilders(const OpModel &op);
/// Whether each `build` of the op does nothing but hand its arguments to `buildFields`.
bool hasOnlyDefaultBuilders(const OpModel &op);

} // namespace minir::tblgen
