// Drives the printer over one op, with lasting names and with its blocks left out.
#include "Trace/OpDescriber.h"

#include "Trace/Json.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

OpDescriber::OpDescriber(Operation *root, const SourceText &source)
    : state(OpPrintingFlags().useLocalScope().elideLargeElementsAttrs()),
      wholeState(OpPrintingFlags().useLocalScope()) {
  wholeState.names.overrides = this;
  state.names.overrides = this;
  // Outer ops go first: the names in a small body are less likely to be looked for.
  SmallVector<Operation *, 0> ops = {root};
  for (size_t i = 0; i < ops.size(); ++i) {
    SmallVector<Value> values(ops[i]->getResults());
    for (Block &block : ops[i]->getBlocks()) {
      append_range(values, block.getArguments());
      for (Operation &child : block)
        ops.push_back(&child);
    }
    for (Value value : values) {
      StringRef name = source.getName(value);
      if (!name.empty() && !takenNames.contains(name))
        names[value] = *takenNames.insert(state.arena.copy(name)).first;
    }
  }
}

/// %0, %1, ... without a stem; %arg0, %arg1, ...; and %cst, %cst_0, %cst_1, ...
StringRef OpDescriber::getName(Value value, StringRef stem) {
  if (!value)
    return "<<NULL VALUE>>";
  if (StringRef known = names.lookup(value); !known.empty())
    return known;
  if (!all_of(stem, isWordCharacter))
    stem = "";
  unsigned &suffix = nextSuffixes[nextSuffixes.contains(stem) ? stem : state.arena.copy(stem)];
  bool isNumbered = stem.empty() || stem == "arg";
  std::string name = "%" + stem.str();
  if (isNumbered)
    name += std::to_string(suffix++);
  while (takenNames.contains(name))
    name = "%" + stem.str() + (isNumbered ? "" : "_") + std::to_string(suffix++);
  return names[value] = *takenNames.insert(state.arena.copy(StringRef(name))).first;
}

void OpDescriber::nameValuesOf(Operation *op, bool isValid) {
  auto suggest = [this](Value value, StringRef stem) { getName(value, stem); };
  const OpInfo &info = op->getInfo();
  if (isValid && info.getAsmResultNames)
    info.getAsmResultNames(op, suggest);
  for (Value result : op->getResults())
    getName(result);
  for (Region &region : op->getRegions()) {
    if (isValid && info.getAsmBlockArgumentNames && !region.empty())
      info.getAsmBlockArgumentNames(op, region, suggest);
    for (Block &block : region)
      for (Value argument : block.getArguments())
        getName(argument, block.isEntryBlock() ? "arg" : "");
  }
}

unsigned OpDescriber::getNumber(Block *block) {
  return !block || block->isEntryBlock()
             ? 0
             : blockLabels.try_emplace(block, blockLabels.size() + 1).first->second;
}

void OpDescriber::printBlock(Printer &printer, Block &block, bool printHeader, bool printTerminator) {
  if (printHeader) {
    printer.printBlockLabel(block);
    text += '\n';
  }
  bool hidesLast = !printTerminator && !block.empty() && block.back().hasTrait<IsTerminator>();
  raw_string_ostream(json) << JsonString{text} << ",{\"block\":" << getBlockId(&block)
                           << (hidesLast ? ",\"hidesLast\":true}," : "},");
  text.clear();
}

std::string OpDescriber::describeText(Operation *op, bool isValid, PrintState &printState) {
  json = "[";
  text.clear();
  raw_string_ostream os(text);
  Printer printer(os, printState);
  printer.defaultDialect = op->getParentOp() ? op->getParentOp()->getInfo().defaultDialect : "builtin";
  if (op->getNumResults()) {
    printer.printOperands(op->getResults());
    os << " = ";
  }
  if (isValid)
    printer.printAfterResults(op);
  else
    printer.printGenericOp(op);
  raw_string_ostream(json) << JsonString{text} << ']';
  return json;
}

void OpDescriber::describeValues(ValueRange values, raw_ostream &os) {
  JsonComma comma;
  os << '[';
  for (Value value : values) {
    std::string type;
    raw_string_ostream typeStream(type);
    Printer(typeStream, state).printType(value.getType());
    os << comma << '[' << JsonString{getName(value)} << ',' << JsonString{type} << ']';
  }
  os << ']';
}

std::string OpDescriber::describe(Operation *op, bool isValid) {
  std::string description, shortText = describeText(op, isValid, state);
  raw_string_ostream os(description);
  os << "{\"name\":" << JsonString{op->getName().getStringRef()} << ",\"text\":" << shortText;
  if (roomForWholeTexts > 0 && StringRef(shortText).contains("__elided__")) {
    std::string wholeText = describeText(op, isValid, wholeState);
    roomForWholeTexts -= wholeText.size();
    if (roomForWholeTexts > 0 && wholeText != shortText)
      os << ",\"wholeText\":" << wholeText;
  }
  os << ",\"uses\":[";
  JsonComma comma;
  for (Value operand : op->getOperands())
    os << comma << JsonString{getName(operand)};
  describeValues(op->getResults(), os << "],\"results\":");
  SmallVector<Value> arguments;
  for (Block &block : op->getBlocks())
    append_range(arguments, block.getArguments());
  describeValues(arguments, os << ",\"arguments\":");
  if (op->getNumRegions() != 0) {
    JsonComma blockComma;
    os << ",\"blocks\":[";
    for (Block &block : op->getBlocks())
      os << blockComma << getBlockId(&block);
    os << ']';
  }
  os << '}';
  return description;
}

} // namespace minir::detail
