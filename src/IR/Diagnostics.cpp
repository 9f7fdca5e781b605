// Building diagnostics, and handing them to whoever listens.
#include "minir/IR/Diagnostics.h"

#include "minir/IR/Operation.h"
#include "minir/Support/STLExtras.h"

namespace minir {

struct Diagnostic::Notes {
  SmallVector<Diagnostic, 2> list;
};

Diagnostic::Diagnostic(Diagnostic &&other) noexcept
    : loc(other.loc), severity(other.severity), hint(other.hint), message(std::move(other.message)),
      notes(std::exchange(other.notes, nullptr)) {}

Diagnostic::~Diagnostic() { delete notes; }

void Diagnostic::print(raw_ostream &os) const { os << message; }
void Diagnostic::appendText(StringRef text) { message.append(text.data(), text.size()); }
void Diagnostic::appendType(Type type) { raw_string_ostream(message) << "'" << type << "'"; }

Diagnostic &Diagnostic::operator<<(Operation *op) {
  raw_string_ostream(message) << *op;
  return *this;
}

Diagnostic &Diagnostic::attachNote(std::optional<Location> noteLoc) {
  if (!notes)
    notes = new Notes;
  return notes->list.emplace_back(noteLoc.value_or(loc), DiagnosticSeverity::Note);
}

iterator_range<Diagnostic *> Diagnostic::getNotes() const {
  if (!notes)
    return {nullptr, nullptr};
  return {notes->list.begin(), notes->list.end()};
}

InFlightDiagnostic::InFlightDiagnostic(Location loc, DiagnosticSeverity severity)
    : diagnostic(new Diagnostic(loc, severity)) {}

void InFlightDiagnostic::report() {
  if (diagnostic)
    diagnostic->getLocation().getContext()->getDiagEngine().emit(std::move(*diagnostic));
  abandon();
}

void InFlightDiagnostic::abandon() { delete std::exchange(diagnostic, nullptr); }

InFlightDiagnostic emitError(Location loc, const Twine &message) {
  return InFlightDiagnostic(loc, DiagnosticSeverity::Error) << message;
}
InFlightDiagnostic emitWarning(Location loc, const Twine &message) {
  return InFlightDiagnostic(loc, DiagnosticSeverity::Warning) << message;
}
InFlightDiagnostic emitRemark(Location loc, const Twine &message) {
  return InFlightDiagnostic(loc, DiagnosticSeverity::Remark) << message;
}

DiagnosticEngine::HandlerID DiagnosticEngine::addHandler(HandlerTy handler) {
  handlers.emplace_back(++lastId, std::move(handler));
  return lastId;
}

void DiagnosticEngine::eraseHandler(HandlerID id) {
  erase_if(handlers, [id](const auto &entry) { return entry.first == id; });
}

void DiagnosticEngine::emit(Diagnostic &&diagnostic) {
  for (size_t i = handlers.size(); i-- > 0;)
    if (succeeded(handlers[i].second(diagnostic)))
      return;
  if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
    SourceDiagnosticHandler(diagnostic.getLocation().getContext(), errs()).print(diagnostic);
}

DiagnosticEngine &ScopedDiagnosticHandler::getEngine(MLIRContext *context) {
  return context->getDiagEngine();
}

SourceDiagnosticHandler::SourceDiagnosticHandler(MLIRContext *context, raw_ostream &os)
    : os(os), registration(context, [this](Diagnostic &diagnostic) { print(diagnostic); }) {}

void SourceDiagnosticHandler::addSource(StringRef name, StringRef text) {
  sources.push_back({name.str(), text, {}});
}

void SourceDiagnosticHandler::print(const Diagnostic &diagnostic) {
  static constexpr const char *kSeverities[] = {"note", "warning", "error", "remark"};
  auto position = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
  if (position)
    os << position.getFilename().getValue() << ":" << position.getLine() << ":" << position.getColumn()
       << ": ";
  else if (!isa<UnknownLoc>(diagnostic.getLocation()))
    os << diagnostic.getLocation() << ": ";
  os << kSeverities[unsigned(diagnostic.getSeverity())] << ": " << diagnostic << "\n";
  if (position)
    printLine(position);
  for (const Diagnostic &note : diagnostic.getNotes())
    print(note);
  os.flush();
}

void SourceDiagnosticHandler::printLine(FileLineColLoc position) {
  auto source =
      find_if(sources, [&](const Source &each) { return position.getFilename() == StringRef(each.name); });
  if (source == sources.end())
    return;
  if (source->lineStarts.empty())
    for (size_t start = 0; start <= source->text.size();
         start += source->text.substr(start).split('\n').first.size() + 1)
      source->lineStarts.push_back(start);
  size_t lineIndex = position.getLine() - 1, caret = position.getColumn() ? position.getColumn() - 1 : 0;
  if (lineIndex >= source->lineStarts.size())
    return;
  StringRef line = source->text.substr(source->lineStarts[lineIndex]).split('\n').first.rtrim("\r");
  if (caret > line.size())
    return;

  // A line of weights may be megabytes long.
  constexpr size_t kMostShown = 160;
  size_t skipped = caret > kMostShown ? caret - kMostShown / 2 : 0;
  auto startOfCharacter = [&](size_t offset) {
    while (offset > 0 && offset < line.size() && (line[offset] & 0xC0) == 0x80)
      --offset;
    return offset;
  };
  StringRef shown = line.slice(startOfCharacter(skipped), startOfCharacter(skipped + kMostShown + 1));
  skipped = startOfCharacter(skipped);
  os << (skipped ? "..." : "") << shown << (skipped + shown.size() < line.size() ? "...\n" : "\n")
     << (skipped ? "   " : "");
  for (char c : shown.take_front(caret - skipped))
    if (bool continuesCharacter = (c & 0xC0) == 0x80; !continuesCharacter)
      os << (c == '\t' ? '\t' : ' ');
  os << "^\n";
}

} // namespace minir
