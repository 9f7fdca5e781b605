// MLIR's own flags. Each group is made when it is registered, so a program has only those that it asks for.
#include "minir/Tools/CommandLineFlags.h"

#include "minir/Pass/PassManager.h"
#include "minir/Support/Debug.h"
#include "minir/Tools/CommandLine.h"

namespace minir {
namespace {

/// A flag that changes how IR is printed from then on.
template <class T> struct PrinterFlag : cl::Option {
  using Change = void (*)(OpPrintingFlags &, T);
  PrinterFlag(StringRef name, StringRef help, Change change)
      : Option(std::is_same_v<T, bool>, false), change(change) {
    ArgStr = name;
    HelpStr = help;
  }
  bool take(StringRef text) override {
    T value{};
    bool fits = read(text, value);
    change(OpPrintingFlags::getDefaults(), value);
    return fits;
  }
  Change change;
};

struct PassManagerFlags {
  cl::opt<bool> beforeAll{"mlir-print-ir-before-all", cl::desc("Print the IR before each pass")};
  cl::opt<bool> afterAll{"mlir-print-ir-after-all", cl::desc("Print the IR after each pass")};
  cl::list<std::string> before{"mlir-print-ir-before", cl::CommaSeparated,
                               cl::desc("Print the IR before these passes")};
  cl::list<std::string> after{"mlir-print-ir-after", cl::CommaSeparated,
                              cl::desc("Print the IR after these passes")};
  cl::opt<bool> onChange{"mlir-print-ir-after-change",
                         cl::desc("After a pass, print only IR that has changed")};
  cl::opt<bool> onFailure{"mlir-print-ir-after-failure", cl::desc("Print the IR after a pass that fails")};
  cl::opt<bool> moduleScope{"mlir-print-ir-module-scope",
                            cl::desc("Print the whole module around each pass")};
  cl::opt<bool> statistics{"mlir-pass-statistics", cl::desc("Print the counters of passes and patterns")};
};

// Each is null until it is registered.
const PassManagerFlags *passManagerFlags = nullptr;
const cl::opt<bool> *timingFlag = nullptr;

} // namespace

void registerAsmPrinterCLOptions() {
  using Flags = OpPrintingFlags;
  static PrinterFlag<bool> debugInfo("mlir-print-debuginfo", "Print locations",
                                     [](Flags &flags, bool on) { flags.enableDebugInfo(on); });
  static PrinterFlag<bool> generic("mlir-print-op-generic", "Print every op in generic form",
                                   [](Flags &flags, bool on) { flags.printGenericOpForm(on); });
  static PrinterFlag<bool> local("mlir-print-local-scope", "Print no aliases and no resources",
                                 [](Flags &flags, bool on) { flags.useLocalScope(on); });
  static PrinterFlag<int64_t> elide(
      "mlir-elide-elementsattrs-if-larger", "Leave out constants with more elements",
      [](Flags &flags, int64_t limit) { flags.elideLargeElementsAttrs(limit); });
}

void registerMLIRContextCLOptions() {
  static cl::opt<bool> threading("mlir-disable-threading", cl::desc("Does nothing: minir has one thread"));
  static cl::opt<bool, true> debug("debug", cl::desc("Run the code in LLVM_DEBUG"), cl::location(DebugFlag));
}

void registerPassManagerCLOptions() {
  static PassManagerFlags flags;
  passManagerFlags = &flags;
}

LogicalResult applyPassManagerCLOptions(PassManager &manager) {
  const PassManagerFlags *flags = passManagerFlags;
  if (!flags)
    return success();
  auto printsBefore = [flags](Pass *pass, Operation *) {
    return flags->beforeAll || is_contained(flags->before, pass->getArgument());
  };
  auto printsAfter = [flags](Pass *pass, Operation *) {
    return flags->afterAll || flags->onFailure || is_contained(flags->after, pass->getArgument());
  };
  if (flags->beforeAll || flags->afterAll || flags->onFailure || !flags->before.empty() ||
      !flags->after.empty())
    manager.enableIRPrinting(printsBefore, printsAfter, flags->moduleScope, flags->onChange,
                             flags->onFailure);
  if (flags->statistics)
    manager.enableStatistics();
  return success();
}

void registerDefaultTimingManagerCLOptions() {
  static cl::opt<bool> timing("mlir-timing", cl::desc("Print the time of each pass"));
  timingFlag = &timing;
}

void applyDefaultTimingPassManagerCLOptions(PassManager &manager) {
  if (timingFlag && *timingFlag)
    manager.enableTiming();
}

} // namespace minir
