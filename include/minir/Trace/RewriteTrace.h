// A recording of rewrites, written as one web page that steps through them.
//
//   RewriteTrace trace(module);
//   trace.follow(passManager);      // Optional: labels the steps with their pass.
//   ... run passes or drivers ...
//   trace.writeHTML(file, "my pipeline");
//
// It stores what each step changed, not the IR after it. Changes outside any driver become a step too.
#pragma once

#include "minir/IR/Operation.h"

namespace minir {

class PassManager;

namespace detail {
class TraceRecorder;
}

class RewriteTrace {
public:
  /// Records what happens in `root` until this is destroyed.
  explicit RewriteTrace(Operation *root);
  RewriteTrace(const RewriteTrace &) = delete;
  ~RewriteTrace();

  /// `passes` must not run once the trace is gone.
  void follow(PassManager &passes);
  /// The page is self-contained and needs no network.
  void writeHTML(raw_ostream &os, StringRef title);

private:
  detail::TraceRecorder *recorder;
};

} // namespace minir
