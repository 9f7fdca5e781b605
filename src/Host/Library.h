// Running code that was compiled just now in this very process, or in a copy of it. Windows has neither.
#pragma once

#include "Host/Process.h"

namespace minir::host {

class SharedLibrary {
public:
  SharedLibrary() = default;
  SharedLibrary(const SharedLibrary &) = delete;
  ~SharedLibrary();

  /// Gives what went wrong, or "". Afterwards the file may be removed.
  std::string open(const std::string &path);
  /// Null if neither the library nor one that it needs has the symbol.
  void *lookup(const std::string &name) const;

private:
  void *handle = nullptr;
};

/// The address of a symbol of the C library, or of one that the program exports. Null if there is none.
void *lookupInProcess(const std::string &name);

/// Calls `work` in a copy of this process, which it may crash or end. Its standard output goes to the file
/// `output`, or with "" where ours does.
ProcessOutcome runInCopy(function_ref<void()> work, const std::string &output);

} // namespace minir::host
