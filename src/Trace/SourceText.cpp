// Parsing the text again, and pairing its ops with those of the IR.
#include "Trace/SourceText.h"

#include "Trace/Json.h"
#include "minir/Parser/Parser.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

std::string describeLocation(Location loc) {
  std::string text;
  raw_string_ostream os(text);
  auto name = loc->findInstanceOf<NameLoc>();
  auto position = loc->findInstanceOf<FileLineColLoc>();
  if (name)
    os << '"' << name.getName().getValue() << (position ? "\" at " : "\"");
  if (position)
    os << position.getFilename().getValue() << ':' << position.getLine() << ':' << position.getColumn();
  return text;
}

static SmallVector<Operation *, 0> listOpsInTextOrder(Operation *root) {
  SmallVector<Operation *, 0> ops;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
  return ops;
}

SourceText::SourceText(Operation *root, StringRef name, StringRef text) : text(text) {
  SmallVector<Operation *, 0> ops = listOpsInTextOrder(root);
  if (text.empty()) {
    for (Operation *op : ops)
      if (auto position = op->getLoc()->findInstanceOf<FileLineColLoc>())
        places[op] = {position.getLine(), position.getLine()};
    return;
  }

  MLIRContext *context = root->getContext();
  ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
  OriginObserver *outer =
      std::exchange(context->getImpl().originObserver, static_cast<OriginObserver *>(this));
  auto twin = parseSourceString<ModuleOp>(text, ParserConfig(context, /*verifyAfterParse=*/false), name);
  context->getImpl().originObserver = outer;
  if (twin)
    pairWithTwins(ops, ArrayRef<Operation *>(listOpsInTextOrder(*twin)).drop_front(!isa<ModuleOp>(root)));
  twinPlaces.clear();
  twinNames.clear();
}

void SourceText::notifyParsed(Operation *op, unsigned firstLine, unsigned lastLine, bool hasOwnLocation) {
  twinPlaces[op] = {firstLine, lastLine, hasOwnLocation};
}

void SourceText::notifyNamed(Value first, unsigned count, StringRef name) {
  twinNames[first] = {name.str(), count > 1};
}

/// By their order. If the IR has changed since it was read, by the locations that the parser gave them.
void SourceText::pairWithTwins(ArrayRef<Operation *> ops, ArrayRef<Operation *> twins) {
  auto areAlike = [](Operation *op, Operation *twin) {
    return op->getName() == twin->getName() && op->getLoc() == twin->getLoc();
  };
  if (std::equal(ops.begin(), ops.end(), twins.begin(), twins.end(), areAlike)) {
    for (auto [op, twin] : zip(ops, twins))
      learnFromTwin(op, twin);
    return;
  }
  auto getPosition = [](Operation *op) {
    auto position = op->getLoc()->findInstanceOf<FileLineColLoc>();
    return position ? std::pair(position.getLine(), position.getColumn()) : std::pair(0u, 0u);
  };
  DenseMap<std::pair<unsigned, unsigned>, Operation *> twinsByPosition;
  for (Operation *twin : twins)
    if (Place place = twinPlaces.lookup(twin); place.line && !place.hasOwnLocation)
      twinsByPosition[getPosition(twin)] = twin;
  for (Operation *op : ops)
    if (Operation *twin = twinsByPosition.lookup(getPosition(op)); twin && areAlike(op, twin))
      learnFromTwin(op, twin);
}

void SourceText::learnFromTwin(Operation *op, Operation *twin) {
  auto listValues = [](Operation *owner) {
    SmallVector<Value> values(owner->getResults());
    for (Block &block : owner->getBlocks())
      append_range(values, block.getArguments());
    return values;
  };
  places[op] = twinPlaces.lookup(twin);
  SmallVector<Value> values = listValues(op), twinValues = listValues(twin);
  if (values.size() == twinValues.size())
    for (auto [value, twinValue] : zip(values, twinValues))
      names[value] = twinNames.lookup(twinValue);
}

std::string SourceText::describe(Operation *op) const {
  Place place = places.lookup(op);
  std::string json;
  raw_string_ostream os(json);
  os << "{\"line\":" << place.line << ",\"lastLine\":" << place.lastLine;
  if (op->getNumResults() != 0)
    os << ",\"name\":" << JsonString{names.lookup(op->getResult(0)).text};
  if (place.hasOwnLocation)
    os << ",\"location\":" << JsonString{describeLocation(op->getLoc())};
  os << '}';
  return json;
}

StringRef SourceText::getName(Value value) const {
  auto entry = names.find(value);
  return entry == names.end() || entry->second.isShared ? StringRef() : StringRef(entry->second.text);
}

void SourceText::writeLines(raw_ostream &os) const {
  constexpr size_t kLongest = 240;
  os << "[\"\"";
  for (StringRef rest = text; !rest.empty(); rest = rest.split('\n').second)
    os << ',' << JsonString{rest.split('\n').first.trim().take_front(kLongest)};
  os << ']';
}

} // namespace minir::detail
