// Turning the IR's own notifications into the changes of a step.
#include "Trace/ChangeLog.h"

#include "IR/LocalVerifier.h"
#include "Trace/Json.h"
#include "minir/Support/StringExtras.h"

#include <fmt/format.h>

namespace minir::detail {

ChangeLog::ChangeLog(Operation *root, const SourceText &source)
    : context(root->getContext()), root(root),
      outerObserver(std::exchange(context->getImpl().observer, static_cast<ChangeObserver *>(this))),
      outerOriginObserver(
          std::exchange(context->getImpl().originObserver, static_cast<OriginObserver *>(this))),
      describer(root, source) {
  root->walk<WalkOrder::PreOrder>([this](Operation *op) { markChanged(op); });
}

ChangeLog::~ChangeLog() {
  context->getImpl().observer = outerObserver;
  context->getImpl().originObserver = outerOriginObserver;
}

void ChangeLog::notifyChange(Operation *op, Change change) {
  if (outerObserver)
    outerObserver->notifyChange(op, change);
  if (change == Change::Created)
    destroyed.erase(op);
  if (destroyed.contains(op))
    return;
  if (change == Change::Moved && originals.contains(op) && root && root->isAncestor(op))
    announceIfCopy(op);
  if (change != Change::Destroyed)
    return markChanged(op);
  destroyed.insert(op);
  isChanged.erase(op);
  for (Value result : op->getResults())
    describer.forget(result);
  dropRecord(op);
  ids.erase(op);
  originals.erase(op);
  if (op == root)
    root = nullptr;
}

void ChangeLog::notifyArgumentDestroyed(Value argument) {
  if (outerObserver)
    outerObserver->notifyArgumentDestroyed(argument);
  describer.forget(argument);
}

void ChangeLog::notifyCloned(Operation *original, Operation *copy) {
  if (unsigned id = originals.contains(original) ? originals.lookup(original) : findId(original))
    originals[copy] = id;
}

void ChangeLog::notifyValueReplaced(Value from, Value to) {
  if (!to || !findId(from.getDefiningOp()))
    return;
  if (to.getDefiningOp())
    return notifyOpReplaced(from.getDefiningOp(), to.getDefiningOp());
  raw_string_ostream(replacements.emplace_back())
      << '[' << findId(from.getDefiningOp()) << ',' << JsonString{describer.findName(to)} << ']';
}

void ChangeLog::notifyOpReplaced(Operation *op, Operation *replacement) {
  if (unsigned id = findId(op); id && op != replacement)
    replacements.push_back(fmt::format("[{},{}]", id, replacement ? getId(replacement) : 0));
}

unsigned ChangeLog::getId(Operation *op) {
  auto [entry, isNew] = ids.try_emplace(op, records.size());
  if (isNew)
    records.emplace_back();
  return entry->second;
}

void ChangeLog::announceIfCopy(Operation *op) {
  if (unsigned original = originals.lookup(op))
    copies.push_back(fmt::format("[{},{}]", original, getId(op)));
  originals.erase(op);
}

void ChangeLog::markChanged(Operation *op) {
  if (isChanged.insert(op).second)
    changed.push_back(op);
}

void ChangeLog::dropRecord(Operation *op) {
  if (!isShown(op))
    return;
  unsigned id = findId(op);
  goneIds.push_back(id);
  displacedIds.push_back(records[id].next);
  records[id] = Record();
}

/// Marks the ops whose text may follow from that of `op`, and those that came into the root with it.
void ChangeLog::markDependents(Operation *op, Record &record) {
  // An op may leave out its terminator, or print a body of one op in a short form.
  Operation *parent = op == root ? nullptr : op->getParentOp();
  if (parent && !parent->hasTrait<IsIsolatedFromAbove>() &&
      (op->hasTrait<IsTerminator>() || op->getBlock()->getOperations().size() <= 2))
    markChanged(parent);

  SmallVector<Value> values(op->getResults());
  for (Block &block : op->getBlocks()) {
    numScanned += 1 + block.getOperations().size();
    append_range(values, block.getArguments());
    for (Operation &child : block)
      if (!isShown(&child))
        markChanged(&child);
  }

  // Users print the types of their operands.
  uint64_t typesHash = 1;
  for (Value value : values)
    typesHash = hash_combine(typesHash, value.getType());
  bool haveChanged = record.typesHash && record.typesHash != typesHash;
  record.typesHash = typesHash;
  if (haveChanged)
    for (Value value : values)
      for (Operation *user : value.getUsers())
        markChanged(user);
}

/// Gives each of them a record.
SetVector<Operation *> ChangeLog::takeChangedOps() {
  SetVector<Operation *> ops;
  for (size_t i = 0; i < changed.size(); ++i) {
    Operation *op = changed[i];
    if (!isChanged.contains(op))
      continue;
    if (!root || !root->isAncestor(op)) {
      if (isShown(op))
        op->walk([this](Operation *gone) { dropRecord(gone); });
    } else if (ops.insert(op)) {
      unsigned id = getId(op);
      records[id].op = op;
      announceIfCopy(op);
      markDependents(op, records[id]);
    }
  }
  for (Operation *op : std::exchange(changed, {}))
    isChanged.erase(op);
  return ops;
}

void ChangeLog::writeDescriptions(ArrayRef<Operation *> ops, raw_ostream &os) {
  // A conversion passes through invalid IR, and a faulty pattern leaves it.
  ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
  SmallVector<bool> areValid;
  for (Operation *op : ops) {
    areValid.push_back(succeeded(verifyLocally(op)));
    describer.nameValuesOf(op, areValid.back());
    if (!areValid.back())
      invalidIds.push_back(ids.lookup(op));
  }
  JsonComma comma;
  for (unsigned id : std::exchange(goneIds, {}))
    os << comma << '"' << id << "\":null";
  for (auto [op, isValid] : zip(ops, areValid)) {
    unsigned id = ids.lookup(op);
    std::string description = describer.describe(op, isValid);
    uint64_t hash = hash_value(StringRef(description));
    if (records[id].descriptionHash != hash)
      os << comma << '"' << id << "\":" << description;
    records[id].descriptionHash = hash;
  }
}

void ChangeLog::writePlaces(raw_ostream &os) {
  JsonComma comma;
  for (unsigned id : std::exchange(displacedIds, {})) {
    Record &record = records[id];
    if (!record.op || record.op == root || !record.op->getBlock())
      continue;
    unsigned block = describer.getBlockId(record.op->getBlock());
    unsigned previous = ids.lookup(record.op->getPrevNode());
    records[previous].next = id;
    if (block != record.block || previous != record.previous)
      os << comma << '"' << id << "\":[" << block << ',' << previous << ']';
    record.block = block;
    record.previous = previous;
  }
}

void ChangeLog::markMendedOps(size_t limit) {
  ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
  SmallVector<unsigned> latest(ArrayRef<unsigned>(invalidIds).take_back(std::min(limit, invalidIds.size())));
  invalidIds.resize(invalidIds.size() - latest.size());
  DenseSet<unsigned> seen;
  for (unsigned id : latest) {
    Operation *op = records[id].op;
    if (!op || !seen.insert(id).second)
      continue;
    if (succeeded(verifyLocally(op)))
      markChanged(op);
    else
      invalidIds.push_back(id);
  }
}

std::string ChangeLog::takeChanges() {
  if (changed.empty() && goneIds.empty() && replacements.empty())
    return "";
  constexpr size_t kFewOps = 8;
  markMendedOps(kFewOps);
  SetVector<Operation *> ops = takeChangedOps();
  for (Operation *op : ops) {
    unsigned id = ids.lookup(op);
    displacedIds.append({id, records[id].next, ids.lookup(op->getNextNode())});
  }
  std::string descriptions, places;
  raw_string_ostream descriptionStream(descriptions), placeStream(places);
  writeDescriptions(ops.getArrayRef(), descriptionStream);
  writePlaces(placeStream);
  std::string json;
  if (!descriptions.empty() || !places.empty() || !replacements.empty())
    json = fmt::format(R"("ops":{{{}}},"places":{{{}}},"copies":[{}],"replacements":[{}])", descriptions,
                       places, join(copies, ","), join(replacements, ","));
  copies.clear();
  replacements.clear();
  return json;
}

} // namespace minir::detail
