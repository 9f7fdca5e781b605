#include "TableGen/Generators/Traits.h"

namespace minir::tblgen {

TraitSet::TraitSet(const Record &owner) {
  for (const Record *trait : owner.getRecords("traits"))
    add(*trait);
}

void TraitSet::add(const Record &trait) {
  if (is_contained(seen, &trait))
    return;
  seen.push_back(&trait);
  if (trait.isA("DeclareInterfaceMethods")) {
    add(trait.getRecord("interface"));
    std::vector<std::string> always = trait.getStrings("alwaysOverriddenMethods");
    declared.clear();
    declareMethods(trait.getRecord("interface"), always);
    for (const std::string &name : always)
      if (none_of(declaredMethods, [&](const Method &method) { return method.name == name; }))
        fail(trait.loc, "'{}' has no method '{}' that can be overridden{}", trait.getRecord("interface").name,
             name, trait.getRecord("interface").isA("BuiltinOpInterface") ? " in minir" : "");
    return;
  }
  for (const char *field : {"dependentTraits", "traits", "baseInterfaces"})
    if (trait.fields.contains(field))
      for (const Record *other : trait.getRecords(field))
        add(*other);
  if (!trait.isA("TraitList"))
    traits.push_back(&trait);
}

void TraitSet::declareMethods(const Record &interface, const std::vector<std::string> &always) {
  if (is_contained(declared, &interface))
    return;
  declared.push_back(&interface);
  for (const Record *base : interface.getRecords("baseInterfaces"))
    declareMethods(*base, always);
  for (const Record *record : interface.getRecords("methods")) {
    Method method = readInterfaceMethod(*record);
    bool isWanted = record->getString("body").empty() &&
                    (record->getString("defaultBody").empty() || is_contained(always, method.name));
    bool isThere = any_of(declaredMethods, [&](const Method &other) {
      return other.name == method.name && subsumes(other.parameters, method.parameters);
    });
    method.isConst = !method.isStatic && !interface.isA("OpInterface");
    if (isWanted && !isThere)
      declaredMethods.push_back(method);
  }
}

bool TraitSet::has(StringRef name) const {
  return any_of(traits, [&](const Record *trait) { return trait->name == name; });
}

std::vector<const Record *> TraitSet::getAll(StringRef className) const {
  std::vector<const Record *> found = traits;
  std::erase_if(found, [&](const Record *trait) { return !trait->isA(className); });
  return found;
}

std::vector<std::string> TraitSet::getMixins(const std::string &className) const {
  std::vector<std::string> mixins;
  for (const Record *trait : traits) {
    if (trait->isA("NativeTrait"))
      mixins.push_back(getNativeTraitClass(*trait, className));
    else if (trait->isA("Interface") && hasMixin(*trait))
      mixins.push_back(qualify(*trait, trait->getString("cppInterfaceName")) + "::Trait<" + className + ">");
  }
  return mixins;
}

std::string TraitSet::getExtra(const std::string &field) const {
  std::string extra;
  for (const Record *trait : getAll("NativeTrait"))
    extra += trait->getString(field) + '\n';
  return extra;
}

Method readInterfaceMethod(const Record &method) {
  checkIdentifier(method.getString("name"), method.loc);
  return {.returnType = method.getString("returnType"),
          .name = method.getString("name"),
          .parameters = readParameters(method.get("arguments")),
          .isStatic = method.isA("StaticInterfaceMethod")};
}

bool hasMixin(const Record &interface) {
  if (interface.isA("BuiltinOpInterface") || interface.isA("BuiltinClassInterface"))
    return interface.isA("BuiltinClassInterface");
  return any_of(interface.getRecords("methods"),
                [](const Record *method) { return !method->getString("defaultBody").empty(); }) ||
         !interface.getString("extraTraitClassDeclaration").empty() ||
         !interface.getString("extraSharedClassDeclaration").empty();
}

std::string getNativeTraitClass(const Record &trait, const std::string &className) {
  return qualify(trait, trait.getString("trait")) + "<" + className + ">";
}

} // namespace minir::tblgen
