// Chooses the same names as MLIR's printer.
#include "IR/Print/ValueNames.h"

#include "IR/Print/Printer.h"

#include <cstdlib>

namespace minir::detail {

ValueNames::~ValueNames() { std::free(names); }

void ValueNames::assign(Operation *root, bool genericForm) {
  generic = genericForm;
  numNames = root->getContext()->getValueIdBound();
  // Zeroed lazily, so printing a small function of a large module stays cheap.
  names = static_cast<Name *>(std::calloc(numNames + 1, sizeof(Name)));
  if (!names)
    throw std::bad_alloc();
  nameResults(*root);
  for (unsigned i = root->getNumRegions(); i-- > 0;)
    nameRegion(root->getRegion(i));
}

void ValueNames::nameRegion(Region &region) {
  Counters outer = next;
  size_t numOuterStems = takenStems.size();

  Operation *parent = region.getParentOp();
  if (!generic && parent->getInfo().getAsmBlockArgumentNames && !region.empty())
    parent->getInfo().getAsmBlockArgumentNames(parent, region,
                                               [&](Value value, StringRef text) { suggest(value, text); });

  SmallVector<Region *, 4> nested;
  unsigned blockNumber = 0;
  for (Block &block : region) {
    bool isEntry = blockNumber == 0;
    if (!isEntry)
      blockNumbers[&block] = blockNumber;
    ++blockNumber;
    for (BlockArgument argument : block.getArguments())
      if (Name &name = names[argument.getId()]; name.stem == kUnnamed)
        name = isEntry ? Name{kArgument, next.argument++, kNone} : Name{kNumbered, next.value++, kNone};
    for (Operation &op : block) {
      nameResults(op);
      for (Region &inner : op.getRegions())
        nested.push_back(&inner);
    }
  }
  // The order shows only in generic form, where MLIR numbers the last region first.
  for (size_t i = 0; i < nested.size(); ++i)
    nameRegion(*nested[generic ? nested.size() - 1 - i : i]);

  if (!generic)
    next = outer;
  while (takenStems.size() > numOuterStems)
    stems[takenStems.pop_back_val()].taken = false;
}

void ValueNames::nameResults(Operation &op) {
  ResultRange results = op.getResults();
  if (results.empty())
    return;
  if (!generic && op.getInfo().getAsmResultNames)
    op.getInfo().getAsmResultNames(&op, [&](Value value, StringRef text) { suggest(value, text); });

  Name *group = &names[results[0].getId()];
  if (group->stem == kUnnamed)
    *group = {kNumbered, next.value++, kNone};
  // A result without a name joins the group of the one before it.
  for (size_t i = 1, start = 0; i < results.size(); ++i) {
    Name &name = names[results[i].getId()];
    if (name.stem != kUnnamed) {
      group = &name;
      start = i;
      continue;
    }
    group->groupIndex = 0;
    name = {group->stem, group->number, uint32_t(i - start)};
  }
}

/// Whether a suggested name such as `arg3` or `x_3` may have been generated already. If not, it never will
/// be.
bool ValueNames::isReserved(StringRef text) {
  if (text.back() < '0' || text.back() > '9')
    return false;
  StringRef prefix = text.rtrim("0123456789");
  uint32_t *counter = prefix == "arg" ? &next.argument : prefix.ends_with('_') ? &next.conflict : nullptr;
  uint16_t number = 0;
  if (!counter)
    return false;
  if (text.drop_front(prefix.size()).getAsInteger(10, number) || number < *counter)
    return true;
  *counter = number + 1;
  return false;
}

static std::string makeValidName(StringRef text) {
  std::string valid = text[0] >= '0' && text[0] <= '9' ? "_" : "";
  raw_string_ostream os(valid);
  for (char c : text) {
    if (isWordCharacter(c) || c == '-')
      os << c;
    else if (c == ' ')
      os << '_';
    else
      printHex({&c, 1}, os);
  }
  return valid;
}

void ValueNames::suggest(Value value, StringRef text) {
  Name &name = names[value.getId()];
  if (text.empty()) {
    name = {kNumbered, next.value++, kNone};
    return;
  }
  auto entry = stemIndices.find(text);
  if (entry == stemIndices.end()) {
    StringRef valid = arena.copy(StringRef(makeValidName(text)));
    if (valid != text)
      return suggest(value, valid);
    entry = stemIndices.try_emplace(valid, stems.size()).first;
    stems.push_back({valid, false});
  }
  uint32_t index = entry->second;
  bool conflicts = stems[index].taken || isReserved(text);
  name = {kFirstStem + index, conflicts ? next.conflict++ : kNone, kNone};
  if (!conflicts) {
    stems[index].taken = true;
    takenStems.push_back(index);
  }
}

void ValueNames::printWithoutIndex(const Name &name, raw_ostream &os) const {
  os << '%';
  if (name.stem >= kFirstStem) {
    os << stems[name.stem - kFirstStem].text;
    if (name.number == kNone)
      return;
    os << '_';
  } else if (name.stem == kArgument) {
    os << "arg";
  }
  os << name.number;
}

void ValueNames::print(Value value, raw_ostream &os) const {
  if (!value || value.getId() >= numNames || names[value.getId()].stem == kUnnamed) {
    if (overrides)
      return overrides->printValue(value, os);
    os << (value ? "<<UNKNOWN SSA VALUE>>" : "<<NULL VALUE>>");
    return;
  }
  const Name &name = names[value.getId()];
  printWithoutIndex(name, os);
  if (name.groupIndex != kNone)
    os << '#' << name.groupIndex;
}

void ValueNames::printResults(Operation *op, raw_ostream &os) const {
  ResultRange results = op->getResults();
  for (size_t start = 0, end = 1; start < results.size(); start = end++) {
    while (end < results.size() && names[results[end].getId()].groupIndex == end - start)
      ++end;
    printWithoutIndex(names[results[start].getId()], os);
    if (end - start > 1)
      os << ':' << end - start;
    os << (end < results.size() ? StringRef(", ") : StringRef(" = "));
  }
}

} // namespace minir::detail
