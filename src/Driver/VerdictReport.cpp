// Verdicts as text and as JSON.
#include "Driver/VerdictReport.h"

#include "Trace/Json.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

const VerdictReport::Entry &VerdictReport::getWorst() const {
  const Entry *worst = &entries.front();
  for (const Entry &entry : entries)
    if (entry.verdict.kind > worst->verdict.kind)
      worst = &entry;
  return *worst;
}

static FileLineColLoc findPlaceInFile(std::optional<Location> loc) {
  return loc ? (*loc)->findInstanceOf<FileLineColLoc>() : FileLineColLoc();
}

/// A name or a message of the user's may hold a line break, and what follows it must not pass for a verdict.
static std::string toOneLine(std::string text) {
  for (char &c : text)
    c = (unsigned char)c < ' ' ? ' ' : c;
  return text;
}

/// The op's first line in its file, or else its name.
std::string VerdictReport::getSourceOf(const Verdict::Step &step) const {
  constexpr size_t kMaxLength = 70;
  FileLineColLoc place = findPlaceInFile(step.loc);
  auto source = place ? sources.find(place.getFilename().getValue().str()) : sources.end();
  if (source == sources.end())
    return step.opName;
  StringRef rest = source->second;
  for (unsigned line = 1; line < place.getLine() && !rest.empty(); ++line)
    rest = rest.split('\n').second;
  StringRef line = rest.split('\n').first.split("//").first.trim();
  return line.take_front(kMaxLength).str() + (line.size() > kMaxLength ? "..." : "");
}

void VerdictReport::printRun(StringRef title, const Verdict::Run &run, raw_ostream &os) const {
  os << "  " << title << ":\n";
  auto lines = map_to_vector(run.steps, [&](const Verdict::Step &step) { return getSourceOf(step); });
  size_t width = 0;
  for (const std::string &line : lines)
    width = std::max(width, line.size());
  for (auto [line, step] : zip(lines, run.steps))
    os << "    " << toOneLine(line) << std::string(width - line.size(), ' ') << "  // " << step.value << '\n';
  for (const Verdict::NamedValue &each : run.outcome)
    os << "    " << toOneLine(each.name + " is " + each.value) << '\n';
}

static std::string summarizeEntry(const VerdictReport::Entry &entry) {
  const Verdict &verdict = entry.verdict;
  std::string text = entry.name;
  raw_string_ostream os(text);
  if (verdict.kind == Verdict::Tested)
    os << ", with no difference on " << verdict.numInputs << (verdict.numInputs == 1 ? " input" : " inputs");
  os << (verdict.kind == Verdict::Proved ? ", " : ": ") << verdict.reason;
  if (FileLineColLoc place = findPlaceInFile(verdict.loc))
    os << " (" << place.getFilename().getValue() << ':' << place.getLine() << ')';
  return toOneLine(text);
}

void VerdictReport::print(raw_ostream &os) const {
  int64_t counts[Verdict::Wrong + 1] = {};
  for (const Entry &entry : entries) {
    const Verdict &verdict = entry.verdict;
    ++counts[verdict.kind];
    if (verdict.kind == Verdict::Wrong) {
      os << "A counterexample for " << toOneLine(entry.name) << ":\n";
      for (const Verdict::NamedValue &each : verdict.input)
        os << "  " << toOneLine(each.name + " is " + each.value) << '\n';
      printRun("before", verdict.before, os);
      printRun("after", verdict.after, os);
    }
    os << verdict.getWord() << ": " << summarizeEntry(entry) << '\n';
  }
  if (entries.size() > 1)
    os << getWorst().verdict.getWord() << ": of " << entries.size() << ", " << counts[Verdict::Proved]
       << " proved, " << counts[Verdict::Tested] << " tested, " << counts[Verdict::Unchecked]
       << " unchecked, " << counts[Verdict::Wrong] << " wrong\n";
}

static void printJsonValues(const std::vector<Verdict::NamedValue> &values, raw_ostream &os) {
  JsonComma comma;
  os << '{';
  for (const Verdict::NamedValue &each : values)
    os << comma << JsonString{each.name} << ':' << JsonString{each.value};
  os << '}';
}

static void printJsonPlace(std::optional<Location> loc, raw_ostream &os) {
  if (FileLineColLoc place = findPlaceInFile(loc))
    os << ",\"file\":" << JsonString{place.getFilename().getValue()} << ",\"line\":" << place.getLine();
}

static void printJsonRun(const Verdict::Run &run, raw_ostream &os) {
  JsonComma comma;
  os << "{\"steps\":[";
  for (const Verdict::Step &step : run.steps) {
    os << comma << "{\"op\":" << JsonString{step.opName} << ",\"value\":" << JsonString{step.value};
    printJsonPlace(step.loc, os);
    os << '}';
  }
  os << "],\"outcome\":";
  printJsonValues(run.outcome, os);
  os << '}';
}

void VerdictReport::printJson(raw_ostream &os) const {
  JsonComma comma;
  os << "{\"verdict\":\"" << getWorst().verdict.getWord() << "\",\"checks\":[";
  for (const auto &[name, verdict] : entries) {
    os << comma << "{\"name\":" << JsonString{name} << ",\"verdict\":\"" << verdict.getWord()
       << "\",\"reason\":" << JsonString{verdict.reason} << ",\"inputs\":" << verdict.numInputs;
    printJsonPlace(verdict.loc, os);
    if (verdict.kind == Verdict::Wrong) {
      printJsonValues(verdict.input, os << ",\"input\":");
      printJsonRun(verdict.before, os << ",\"before\":");
      printJsonRun(verdict.after, os << ",\"after\":");
    }
    os << '}';
  }
  os << "]}\n";
}

} // namespace minir::detail
