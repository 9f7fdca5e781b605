// A recording of rewrites, written as one web page that steps through them.
//
//   RewriteTrace trace(module);
//   trace.follow(passManager);      // Optional: labels the steps with their pass.
//   ... run passes or drivers ...
//   trace.writeHTML(file, "my pipeline");
//
// It stores what each step changed, not the IR after it. Changes outside any driver become a step too. If an
// error is reported meanwhile, the page ends with that.
#pragma once

#include "minir/IR/Operation.h"

namespace minir {

class PassManager;

namespace detail {
class TraceRecorder;
}

class RewriteTrace {
public:
  /// Records what happens in `root` until this is destroyed. Given the file that `root` was read from,
  /// whose text must live as long, the page shows its lines and keeps its names for values.
  explicit RewriteTrace(Operation *root, StringRef sourceName = {}, StringRef sourceText = {});
  RewriteTrace(const RewriteTrace &) = delete;
  ~RewriteTrace();

  /// `passes` must not run once the trace is gone.
  void follow(PassManager &passes);
  /// What the final IR was translated to, such as "C", which the page then shows as the output.
  void setTranslation(StringRef language, StringRef text);
  /// The page is self-contained and needs no network. `flags` are for its view of the final IR.
  void writeHTML(raw_ostream &os, StringRef title, const OpPrintingFlags &flags = {});

private:
  detail::TraceRecorder *recorder;
};

} // namespace minir
