// Cuts the log of changes into steps, and puts them into the page. The page's sources are in web/trace.
#include "minir/Trace/RewriteTrace.h"

#include "Trace/ChangeLog.h"
#include "Trace/Json.h"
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
      : source(sourceName, sourceText), log(root, source), registration(root->getContext(), *this) {
    root->walk([this](Operation *op) { lineNumbers.insert(source.getLineNumber(op->getLoc())); });
    record("input");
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
    JsonComma passComma, lineComma;
    for (const auto &[name, description] : passDescriptions)
      os << passComma << JsonString{name} << ':' << JsonString{description};
    os << "},\"source\":{";
    for (unsigned number : lineNumbers)
      if (StringRef line = source.getLine(number); !line.empty())
        os << lineComma << '"' << number << "\":" << JsonString{line};
    std::string output = printRoot(flags);
    bool isTooLong = output.size() > kLongestOutput;
    if (isTooLong)
      output = printRoot(OpPrintingFlags(flags).elideLargeElementsAttrs());
    os << "},\"isOutputElided\":" << (isTooLong ? "true" : "false") << ",\"output\":" << JsonString{output}
       << ",\"steps\":[\n"
       << steps << "]}";
  }

private:
  /// A page can show this many with ease, and a runaway would make several times more.
  static constexpr size_t kMostSteps = 50'000;
  static constexpr size_t kAllowancePerStep = 32;
  static constexpr size_t kLongestOutput = 16 << 20;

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
  }
  LogicalResult notifyStepEnd(const RewriteStep &step, bool succeeded) override {
    if (numDrivers != 1)
      return success();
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
    if (current) {
      os << ",\"op\":" << JsonString{current->opName.getStringRef()};
      if (unsigned line = source.getLineNumber(current->loc))
        os << ",\"line\":" << line;
    }
    os << ',' << changes << '}';
  }

  SourceText source;
  ChangeLog log;
  ScopedRewriteObserver registration;
  SmallVector<std::string, 1> passNames; ///< Of those that are running.
  std::map<std::string, std::string> passDescriptions;
  std::string failedPass;
  SetVector<unsigned> lineNumbers; ///< Those at which an op of the input starts.
  unsigned numDrivers = 0;
  std::optional<RewriteStep> current;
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

void RewriteTrace::writeHTML(raw_ostream &os, StringRef title, const OpPrintingFlags &flags) {
  constexpr StringRef kPlaceholder = "TRACE_DATA";
  StringRef page = detail::kTracePage;
  size_t place = page.find(kPlaceholder);
  os << page.take_front(place);
  recorder->writeJson(os, title, flags);
  os << page.drop_front(place + kPlaceholder.size());
}

} // namespace minir
