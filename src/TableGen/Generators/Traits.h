// What the traits and interfaces of an op, type or attribute add to its class.
#pragma once

#include "TableGen/Generators/Code.h"

namespace minir::tblgen {

struct TraitSet {
  /// From the field `traits` of `owner`.
  explicit TraitSet(const Record &owner);

  bool has(StringRef name) const;
  std::vector<const Record *> getAll(StringRef className) const;
  /// The class templates that `className` inherits from, for the members that they bring.
  std::vector<std::string> getMixins(const std::string &className) const;
  /// The extraConcreteClassDeclaration or ...Definition of all native traits.
  std::string getExtra(const std::string &field) const;

  /// Each trait and interface once, after those that it needs, with lists spread out.
  std::vector<const Record *> traits;
  /// What DeclareOpInterfaceMethods and its like ask for.
  std::vector<Method> declaredMethods;

private:
  void add(const Record &trait);
  void declareMethods(const Record &interface, const std::vector<std::string> &always);

  std::vector<const Record *> seen, declared;
};

/// The signature of an InterfaceMethod, without a body.
Method readInterfaceMethod(const Record &method);
/// Whether the generated interface has a `Trait` template, with default methods or other members.
bool hasMixin(const Record &interface);
/// `Name<className>` for a NativeTrait.
std::string getNativeTraitClass(const Record &trait, const std::string &className);

} // namespace minir::tblgen
