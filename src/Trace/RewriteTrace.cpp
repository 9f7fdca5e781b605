// Cuts the log of changes into steps, and puts them into the page. The page's sources are in web/trace.
#include "minir/Trace/RewriteTrace.h"

#include "Trace/ChangeLog.h"
#include "Trace/Json.h"
#include "Trace/PrintedLines.h"
#include "minir/Pass/PassManager.h"
#include "minir/Rewrite/RewriteObserver.h"

#include <map>

namespace minir {
namespace detail {

/// trace.html with its style and scripts, which the build embeds.
extern const char kTracePage[];

/// The steps of a driver that runs within a step of another are part of that one.
///
/// A step that changes a large op itself, as by merging two of its many blocks, costs as much as that op is
/// large. To stay linear each step earns an allowance, and while that is overdrawn, steps are shown together.
class TraceRecorder final : private RewriteObserver {
public:
  TraceRecorder(Operation *root, StringRef sourceName, StringRef sourceText)
      : source(root, sourceName, sourceText), log(root, source), registration(root->getContext(), *this),
        errorWatcher(root->getContext(), [this](Diagnostic &diagnostic) {
          keepIfError(diagnostic);
          return failure();
        }) {
    record("input");
    raw_string_ostream os(inputOps);
    JsonComma comma;
    root->walk([&](Operation *op) { os << comma << '"' << log.findId(op) << "\":" << source.describe(op); });
    allowance += 2 * log.getNumScanned();
  }

  void beginPass(Pass &pass) {
    recordLooseChanges();
    passNames.push_back((pass.getArgument().empty() ? pass.getName() : pass.getArgument()).str());
    passDescriptions[passNames.back()] = pass.getDescription().str();
  }
  void endPass(bool hasFailed) {
    log.markMendedOps(SIZE_MAX);
    recordLooseChanges();
    if (hasFailed && failedPass.empty())
      failedPass = passNames.back();
    passNames.pop_back();
  }

  /// Writes what web/trace/main.js calls a Trace.
  void writeJson(raw_ostream &os, StringRef title, const OpPrintingFlags &flags) {
    if (numSteps > kMostSteps)
      append("all later rewrites", "");
    recordLooseChanges();
    os << "{\"title\":" << JsonString{title} << ",\"failedPass\":" << JsonString{failedPass}
       << ",\"passes\":{";
    JsonComma comma;
    for (const auto &[name, description] : passDescriptions)
      os << comma << JsonString{name} << ':' << JsonString{description};
    os << "},\"errors\":" << JsonString{errors} << ",\"language\":" << JsonString{language}
       << ",\"translation\":" << JsonString{translation} << ",\"inputOps\":{" << inputOps << "},\"source\":";
    source.writeLines(os);
    writeFinalIR(os, flags);
    os << ",\"steps\":[\n" << steps << "]}";
  }

  std::string language, translation;

private:
  /// A page can show this many with ease, and a runaway would make several times more.
  static constexpr size_t kMostSteps = 50'000;
  static constexpr size_t kAllowancePerStep = 32;
  static constexpr size_t kLongestOutput = 16 << 20;
  static constexpr size_t kLongestErrors = 1 << 16;

  void keepIfError(const Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() != DiagnosticSeverity::Error || errors.size() > kLongestErrors)
      return;
    auto append = [this](const Diagnostic &message, StringRef kind) {
      std::string place = describeLocation(message.getLocation());
      raw_string_ostream(errors) << place << (place.empty() ? "" : ": ") << kind << message.str() << '\n';
    };
    append(diagnostic, "error: ");
    for (const Diagnostic &note : diagnostic.getNotes())
      append(note, "note: ");
  }

  void writeFinalIR(raw_ostream &os, const OpPrintingFlags &flags) {
    std::string text = printRoot(flags);
    bool isTooLong = text.size() > kLongestOutput;
    if (isTooLong)
      text = printRoot(OpPrintingFlags(flags).elideLargeElementsAttrs());
    os << ",\"isOutputElided\":" << (isTooLong ? "true" : "false") << ",\"output\":" << JsonString{text}
       << ",\"outputLines\":{";
    JsonComma comma;
    if (Operation *root = log.getRoot())
      for (auto [op, line] : findPrintedLines(root, flags, text))
        os << comma << '"' << log.findId(op) << "\":" << line;
    os << '}';
  }

  std::string printRoot(const OpPrintingFlags &flags) {
    std::string text;
    raw_string_ostream os(text);
    if (Operation *root = log.getRoot())
      root->print(os, flags);
    return text + '\n';
  }

  void notifyDriverBegin(Operation *) override { ++numDrivers; }
  void notifyDriverEnd(Operation *) override {
    // A step that another observer has objected to gets no end, yet it is the one to see.
    if (--numDrivers == 0)
      recordCurrentStep();
  }
  void notifyStepBegin(const RewriteStep &step) override {
    if (numDrivers != 1)
      return;
    if (numHeldBack == 0)
      recordLooseChanges();
    current = step;
    bool isOnOneOp = step.kind == RewriteStep::Kind::Pattern || step.kind == RewriteStep::Kind::Fold;
    currentRoot = isOnOneOp ? log.findId(step.op) : 0;
  }
  LogicalResult notifyStepEnd(const RewriteStep &step, bool succeeded) override {
    if (numDrivers != 1)
      return success();
    if ((!succeeded && numHeldBack == 0) || numSteps > kMostSteps)
      log.forgetReplacements();
    allowance += succeeded ? kAllowancePerStep : 0;
    if (succeeded && log.getNumScanned() > allowance) {
      lastHeldBack = step.name.str();
      ++numHeldBack;
    } else if (succeeded || numHeldBack == 0) {
      recordCurrentStep();
    }
    current.reset();
    return success();
  }

  void recordLooseChanges() {
    if (!current)
      record(passNames.empty() ? "changes outside any driver" : passNames.back());
  }
  void recordCurrentStep() {
    if (current && numHeldBack == 0)
      record(current->name);
    else if (numHeldBack != 0)
      record((current ? current->name.str() : lastHeldBack) + " (last of " +
             std::to_string(numHeldBack + bool(current)) + " steps)");
    numHeldBack = 0;
    current.reset();
  }
  void record(StringRef name) {
    if (numSteps <= kMostSteps)
      append(name, passNames.empty() ? "" : passNames.back());
  }

  void append(StringRef name, StringRef pass) {
    std::string changes = log.takeChanges();
    if (changes.empty())
      return;
    raw_string_ostream os(steps);
    os << (numSteps++ ? ",\n" : "") << "{\"name\":" << JsonString{name} << ",\"pass\":" << JsonString{pass};
    if (current && currentRoot && numHeldBack == 0)
      os << ",\"root\":" << currentRoot;
    os << ',' << changes << '}';
  }

  SourceText source;
  ChangeLog log;
  ScopedRewriteObserver registration;
  ScopedDiagnosticHandler errorWatcher;
  SmallVector<std::string, 1> passNames; ///< Of those that are running.
  std::map<std::string, std::string> passDescriptions;
  std::string failedPass, errors;
  std::string inputOps; ///< In JSON.
  unsigned numDrivers = 0;
  std::optional<RewriteStep> current;
  unsigned currentRoot = 0; ///< The id of the op that its pattern or fold was given.
  std::string steps;
  size_t numSteps = 0;
  size_t allowance = 2048; ///< In the units of ChangeLog::getNumScanned.
  size_t numHeldBack = 0;
  std::string lastHeldBack;
};

namespace {
struct PassFollower : PassInstrumentation {
  explicit PassFollower(TraceRecorder &recorder) : recorder(recorder) {}
  void runBeforePass(Pass *pass, Operation *) override { recorder.beginPass(*pass); }
  void runAfterPass(Pass *, Operation *) override { recorder.endPass(/*hasFailed=*/false); }
  void runAfterPassFailed(Pass *, Operation *) override { recorder.endPass(/*hasFailed=*/true); }
  TraceRecorder &recorder;
};
} // namespace
} // namespace detail

RewriteTrace::RewriteTrace(Operation *root, StringRef sourceName, StringRef sourceText)
    : recorder(new detail::TraceRecorder(root, sourceName, sourceText)) {}
RewriteTrace::~RewriteTrace() { delete recorder; }

void RewriteTrace::follow(PassManager &passes) {
  passes.addInstrumentation(std::make_unique<detail::PassFollower>(*recorder));
}

void RewriteTrace::setTranslation(StringRef language, StringRef text) {
  recorder->language = language.str();
  recorder->translation = text.str();
}

void RewriteTrace::writeHTML(raw_ostream &os, StringRef title, const OpPrintingFlags &flags) {
  constexpr StringRef kPlaceholder = "TRACE_DATA";
  StringRef page = detail::kTracePage;
  size_t place = page.find(kPlaceholder);
  os << page.take_front(place);
  recorder->writeJson(os, title, flags);
  os << page.drop_front(place + kPlaceholder.size());
}

} // namespace minir
