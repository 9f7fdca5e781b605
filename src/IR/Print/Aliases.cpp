// Finds, orders and numbers aliases.
#include "IR/Print/Aliases.h"

#include <algorithm>

namespace minir::detail {

StringRef Aliases::getStem(const Storage *target) {
  constexpr size_t kLongestInlineTuple = 16;
  switch (target->kind) {
  case StorageKind::AffineMapAttr:
    return "#map";
  case StorageKind::IntegerSetAttr:
    return "#set";
  case StorageKind::TupleType:
    return TupleType(target).size() > kLongestInlineTuple ? "!tuple" : "";
  case StorageKind::DistinctAttr:
    return isa<UnitAttr>(DistinctAttr(target).getReferencedAttr()) ? "" : "#distinct";
  default:
    return isa<LocationAttr>(Attribute(target)) ? "#loc" : "";
  }
}

void Aliases::printName(const Alias &alias, raw_ostream &os) {
  os << alias.stem;
  if (alias.number)
    os << alias.number;
}

bool Aliases::print(const Storage *target, raw_ostream &os, function_ref<void()> visitParts) {
  StringRef stem = mode == Mode::Off ? "" : getStem(target);
  if (stem.empty() || (mode == Mode::Fixed && !indices.contains(target)))
    return false;
  auto [entry, isNew] = indices.try_emplace(target, aliases.size());
  unsigned index = entry->second;
  if (isNew)
    aliases.push_back({target, stem, index});
  irregular |= target->kind != StorageKind::AffineMapAttr;

  bool mustHoist = aliases[index].deferred && !mayDefer && mode != Mode::Fixed;
  if (mustHoist)
    aliases[index].deferred = false;
  if (mode == Mode::Collect) {
    if (isNew || mustHoist) {
      unsigned deepestSibling = std::exchange(deepestPart, 0);
      visitParts();
      aliases[index].depth = std::exchange(deepestPart, deepestSibling) + 1;
    }
    deepestPart = std::max(deepestPart, aliases[index].depth);
  }
  printName(aliases[index], os);
  return true;
}

void Aliases::startCollecting() {
  aliases.clear();
  indices.clear();
  mode = Mode::Collect;
}

void Aliases::fix() {
  // Until now, `number` is the order of first sight. Types come first because '!' sorts before '#'.
  auto key = [](const Alias &alias) {
    return std::tuple(alias.depth, std::string_view(alias.stem), alias.number);
  };
  std::sort(aliases.begin(), aliases.end(), [&](const Alias &a, const Alias &b) { return key(a) < key(b); });
  DenseMap<StringRef, unsigned> counts;
  for (unsigned i = 0; i < aliases.size(); ++i) {
    aliases[i].number = counts[aliases[i].stem]++;
    indices[aliases[i].target] = i;
  }
  mode = Mode::Fixed;
}

} // namespace minir::detail
