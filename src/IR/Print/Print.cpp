// The `print` and `dump` of every piece of IR, and the layout of a whole file: aliases, the op, locations,
// resources.
#include "IR/Print/Printer.h"

#include "IR/Print/ExternalResources.h"
#include "minir/IR/AsmState.h"
#include "minir/IR/Verifier.h"
#include "minir/Support/STLExtras.h"

namespace minir {
using detail::Aliases;
using detail::Printer;
using detail::PrintState;

namespace {

/// Holds text in pieces that never move, until what must precede it is known.
class HeldText final : public raw_ostream {
public:
  HeldText() { setBuffer(buffer, sizeof(buffer)); }
  /// False if there was too much to hold.
  bool isComplete() {
    flush();
    return total <= kLimit;
  }
  void writeTo(raw_ostream &os) {
    constexpr size_t kRoomForTheEnd = 64;
    os.reserveExtraSpace(total + kRoomForTheEnd);
    for (StringRef piece : pieces)
      os << piece;
  }

private:
  void write_impl(const char *data, size_t size) override {
    if ((total += size) <= kLimit)
      pieces.push_back(arena.copy(StringRef(data, size)));
  }

  static constexpr size_t kLimit = 16 << 20;
  size_t total = 0;
  char buffer[1 << 16];
  Arena arena;
  SmallVector<StringRef, 4> pieces;
};

/// Gathers the many small pieces of an op's text, for a stream that may have no buffer.
class Buffered final : public raw_ostream {
public:
  explicit Buffered(raw_ostream &target) : target(target) { setBuffer(buffer, sizeof(buffer)); }
  ~Buffered() override { flush(); }
  void reserveExtraSpace(uint64_t size) override {
    flush();
    target.reserveExtraSpace(size);
  }

private:
  void write_impl(const char *data, size_t size) override { target.write(data, size); }

  raw_ostream &target;
  char buffer[1 << 12];
};

void printAliasDefinitions(Printer &p, bool deferred) {
  for (const Aliases::Alias &alias : p.state.aliases.getAll()) {
    if (alias.deferred != deferred)
      continue;
    Aliases::printName(alias, p.getStream());
    (p << " = ").spell(alias.target);
    p << '\n';
  }
}

void printResources(Printer &p, const detail::ExternalResources &external) {
  SmallVector<DenseResourceElementsHandle> own(p.state.resourceIds.size());
  for (auto [storage, id] : p.state.resourceIds)
    own[id] = DenseResourceElementsHandle(storage);
  erase_if(own, [](DenseResourceElementsHandle resource) { return !resource.hasBlob(); });
  if (own.empty() && external.empty())
    return;

  raw_ostream &os = p.getStream();
  auto printBlob = [&](DenseResourceElementsHandle resource) {
    p.printKeywordOrString(resource.getKey());
    uint32_t alignment = resource.getAlignment();
    detail::printHex(detail::asBytes(ArrayRef<uint32_t>(alignment)), os << ": \"0x");
    detail::printHex(resource.getData(), os);
    os << '"';
  };
  auto printGroup = [&](const auto &group) {
    os << "    " << group.first.getValue() << ": {\n      " << join(group.second, ",\n      ") << "\n    }";
  };
  os << "\n{-#\n";
  if (!own.empty()) {
    interleave(own, os << "  dialect_resources: {\n    builtin: {\n      ", printBlob, ",\n      ");
    os << "\n    }\n  }" << (external.empty() ? "\n" : ",\n");
  }
  if (!external.empty()) {
    interleave(external, os << "  external_resources: {\n", printGroup, ",\n");
    os << "\n  }\n";
  }
  os << "#-}\n";
}

/// Prints the aliases and the op, unless the guess of Aliases.h turns out wrong. It takes one pass, or two if
/// the text is too long to hold.
bool printGuessingAliases(Operation *op, Printer &p) {
  PrintState &state = p.state;
  if (state.flags.shouldPrintDebugInfo())
    return false;
  HeldText text;
  state.aliases.mode = Aliases::Mode::Guess;
  Printer(text, state).printOperation(op);
  if (!state.aliases.guessedRight())
    return false;
  printAliasDefinitions(p, /*deferred=*/false);
  if (text.isComplete())
    text.writeTo(p.getStream());
  else
    p.printOperation(op);
  return true;
}

void printFile(Operation *op, Printer &p, const detail::ExternalResources &external) {
  if (!printGuessingAliases(op, p)) {
    p.state.spellings.clear();
    p.state.aliases.startCollecting();
    Printer(nulls(), p.state).printOperation(op);
    p.state.aliases.fix();
    p.state.distinctIds.clear();
    p.state.resourceIds.clear();
    printAliasDefinitions(p, /*deferred=*/false);
    p.printOperation(op);
  }
  p << '\n';
  printAliasDefinitions(p, /*deferred=*/true);
  printResources(p, external);
}

/// Custom printers trust the verifier, so invalid IR must be printed in generic form.
bool isSafeToPrint(Operation *op) {
  static thread_local bool verifying = false; // A verifier's message may print IR in turn.
  if (verifying)
    return false;
  verifying = true;
  auto reset = make_scope_exit([] { verifying = false; });
  ScopedDiagnosticHandler silence(op->getContext(), [](Diagnostic &) {});
  return succeeded(verify(op));
}

/// Names the values that `op` can see: those of the nearest op around it that is isolated from above.
void prepareNames(Operation *op, PrintState &state) {
  while (op->getParentOp() && (!(op->getInfo().traits & trait_bit::IsIsolatedFromAbove) ||
                               op->getNumOperands() || op->getNumResults()))
    op = op->getParentOp();
  if (!state.flags.shouldPrintGenericOpForm() && !state.flags.shouldAssumeVerified() && !isSafeToPrint(op))
    state.flags.printGenericOpForm();
  state.names.assign(op, state.flags.shouldPrintGenericOpForm());
}

} // namespace

void detail::printWithResources(Operation *op, raw_ostream &os, const OpPrintingFlags &flags,
                                const ExternalResources &resources) {
  PrintState state(flags);
  prepareNames(op, state);
  Buffered buffered(os);
  Printer printer(buffered, state);
  if (op->getBlock() || flags.shouldUseLocalScope())
    printer.printOperation(op);
  else
    printFile(op, printer, resources);
}

void Operation::print(raw_ostream &os, const OpPrintingFlags &flags) {
  detail::printWithResources(this, os, flags, {});
}

AsmState::AsmState(Operation *op, const OpPrintingFlags &flags) : impl(new PrintState(flags)) {
  prepareNames(op, *impl);
}
AsmState::~AsmState() { delete impl; }

void Operation::print(raw_ostream &os, AsmState &state) {
  if (getBlock())
    Printer(os, state.getImpl()).printOperation(this);
  else
    print(os, state.getImpl().flags);
}

void Operation::print(raw_ostream &os) { print(os, OpPrintingFlags()); }

void Operation::dump() {
  print(errs(), OpPrintingFlags().useLocalScope());
  errs() << '\n';
}

void Block::print(raw_ostream &os) {
  if (!getParentOp()) {
    os << "<<UNLINKED BLOCK>>\n";
    return;
  }
  PrintState state;
  prepareNames(getParentOp(), state);
  Printer(os, state).printBlock(*this);
}

void Block::printAsOperand(raw_ostream &os, bool) {
  unsigned number = 0;
  for (Block *block = this; block->getParent() && (block = block->getPrevNode());)
    ++number;
  os << "^bb" << number;
}

void Value::print(raw_ostream &os) const { print(os, OpPrintingFlags()); }

void Value::print(raw_ostream &os, const OpPrintingFlags &flags) const {
  if (!impl)
    os << "<<NULL VALUE>>";
  else if (Operation *op = getDefiningOp())
    op->print(os, flags);
  else
    os << "<block argument> of type '" << getType()
       << "' at index: " << cast<BlockArgument>(*this).getArgNumber();
}

void Value::printAsOperand(raw_ostream &os, const OpPrintingFlags &flags) const {
  PrintState state(flags);
  if (Operation *op = getDefiningOp() ? getDefiningOp() : getParentBlock()->getParentOp())
    prepareNames(op, state);
  state.names.print(*this, os);
}

void Value::printAsOperand(raw_ostream &os, AsmState &state) const { state.getImpl().names.print(*this, os); }

void Type::print(raw_ostream &os) const {
  PrintState state;
  Printer(os, state).printType(*this);
}

void Attribute::print(raw_ostream &os, bool elideType) const {
  PrintState state;
  Printer(os, state).print(*this, elideType ? Printer::TypeSuffix::Omit : Printer::TypeSuffix::Print);
}

void Location::print(raw_ostream &os) const { attr.print(os); }

raw_ostream &operator<<(raw_ostream &os, Type type) {
  type.print(os);
  return os;
}
raw_ostream &operator<<(raw_ostream &os, Attribute attr) {
  attr.print(os);
  return os;
}
raw_ostream &operator<<(raw_ostream &os, Location loc) {
  loc.print(os);
  return os;
}

void Block::dump() { print(errs()); }
void Value::dump() const { errs() << *this << '\n'; }
void Type::dump() const { errs() << *this << '\n'; }
void Attribute::dump() const { errs() << *this << '\n'; }
void Location::dump() const { errs() << *this << '\n'; }

} // namespace minir
