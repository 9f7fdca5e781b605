// The two built-in instrumentations: printing the IR around passes, and timing them.

#include "minir/Pass/PassManager.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/raw_ostream.h"

#include <chrono>
#include <fmt/format.h>

namespace minir {
namespace {

struct IRPrintingConfig {
  PassManager::PassFilter printBefore, printAfter;
  bool moduleScope, onlyOnChange, onlyOnFailure;
  raw_ostream &out;
  OpPrintingFlags flags;
};

class IRPrinter : public PassInstrumentation {
public:
  explicit IRPrinter(IRPrintingConfig config) : config(std::move(config)) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    textsBefore.push_back(config.onlyOnChange ? toText(op) : "");
    if (config.printBefore && config.printBefore(pass, op))
      dump("Before", pass, "", op);
  }

  void runAfterPass(Pass *pass, Operation *op) override {
    std::string before = textsBefore.pop_back_val();
    if (!config.onlyOnFailure && config.printAfter && config.printAfter(pass, op) &&
        !(config.onlyOnChange && before == toText(op)))
      dump("After", pass, "", op);
  }

  void runAfterPassFailed(Pass *pass, Operation *op) override {
    textsBefore.pop_back();
    if (config.printAfter && config.printAfter(pass, op))
      dump("After", pass, " Failed", op);
  }

private:
  static std::string toText(Operation *op) {
    std::string text;
    raw_string_ostream os(text);
    op->print(os, OpPrintingFlags().useLocalScope());
    return os.str();
  }

  void dump(StringRef when, Pass *pass, StringRef outcome, Operation *op) {
    raw_ostream &out = config.out;
    out << "// -----// IR Dump " << when << ' ' << pass->getName() << outcome << " (" << pass->getArgument()
        << ')';
    if (config.moduleScope) {
      out << " ('" << op->getName().getStringRef() << "' operation";
      if (auto symbol = op->getAttrOfType<StringAttr>("sym_name"))
        out << ": @" << symbol.getValue();
      out << ')';
      while (op->getParentOp())
        op = op->getParentOp();
    }
    out << " //----- //\n";
    OpPrintingFlags flags = config.flags;
    op->print(out, op->getBlock() ? flags.useLocalScope() : flags);
    out << "\n\n";
    out.flush();
  }

  IRPrintingConfig config;
  /// One entry for each running pass: they nest through `runPipeline`.
  SmallVector<std::string, 1> textsBefore;
};

/// Adds to a given report, or else to its own, which it prints at the end.
class PassTimer : public PassInstrumentation {
public:
  explicit PassTimer(TimingReport *given) : report(given ? *given : ownReport) {}
  ~PassTimer() override {
    if (&report == &ownReport)
      report.print(errs());
  }
  void runBeforePass(Pass *pass, Operation *) override { report.start(pass->getName(), pass); }
  void runAfterPass(Pass *, Operation *) override { report.stop(); }
  void runAfterPassFailed(Pass *, Operation *) override { report.stop(); }

private:
  TimingReport ownReport;
  TimingReport &report;
};

double getWallSeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace

void PassManager::enableIRPrinting(PassFilter before, PassFilter after, bool moduleScope, bool onlyOnChange,
                                   bool onlyOnFailure, raw_ostream &out, OpPrintingFlags flags) {
  addInstrumentation(std::make_unique<IRPrinter>(IRPrintingConfig{
      std::move(before), std::move(after), moduleScope, onlyOnChange, onlyOnFailure, out, flags}));
}

void PassManager::enableTiming(TimingReport &report) {
  addInstrumentation(std::make_unique<PassTimer>(&report));
}
void PassManager::enableTiming() { addInstrumentation(std::make_unique<PassTimer>(nullptr)); }

TimingReport::TimingReport() : origin(getWallSeconds()) {}

void TimingReport::start(StringRef name, const void *key) {
  auto isSame = [&](Phase &phase) { return phase.key == key && StringRef(phase.name) == name; };
  size_t index = find_if(phases, isSame) - phases.begin();
  if (index == phases.size())
    phases.push_back({name.str(), key, running.size(), 0});
  running.push_back(index);
  phases[index].seconds -= getWallSeconds() - origin;
}

void TimingReport::stop() { phases[running.pop_back_val()].seconds += getWallSeconds() - origin; }

void TimingReport::print(raw_ostream &os) const {
  double total = getWallSeconds() - origin, rest = total;
  auto printRow = [&](const std::string &name, double seconds) {
    os << fmt::format("{:10.4f} ({:5.1f}%)  {}\n", seconds, total > 0 ? 100 * seconds / total : 0, name);
  };
  os << fmt::format("===- Execution time report -===\n  Total Execution Time: {:.4f} seconds\n\n", total)
     << "  ----Wall Time----  ----Name----\n";
  for (const Phase &phase : phases) {
    printRow(std::string(2 * phase.depth, ' ') + phase.name, phase.seconds);
    rest -= phase.depth == 0 ? phase.seconds : 0;
  }
  printRow("Rest", rest);
  printRow("Total", total);
}

} // namespace minir
