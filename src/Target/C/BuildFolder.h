// Running the system's C compiler, and what it has built, in a temporary folder.
//
// No shell is involved, and no name from the input reaches a command line or a file name.
#pragma once

#include "Host/Process.h"
#include "minir/IR/Diagnostics.h"

namespace minir::lowering {

/// For code that runs where it is built: plain x86-64 has vectors of only four floats.
#if defined(__x86_64__)
inline constexpr StringRef kHostFlags = "-march=native -mprefer-vector-width=512";
#else
inline constexpr StringRef kHostFlags = "";
#endif

/// The folder is made when it is first needed, and removed with this object.
class BuildFolder {
public:
  /// Errors are reported at `loc`, where a method is not given another.
  explicit BuildFolder(Location loc) : loc(loc) {}

  /// Makes the folder, unless it is there.
  LogicalResult prepare();
  /// Builds the product. The compiler is $CC, or else cc. After its own flags come `flags`, $CFLAGS, and
  /// `lastFlags`.
  LogicalResult compile(StringRef source, StringRef flags, StringRef lastFlags = "",
                        ArrayRef<std::string> libraries = {});

  std::string getProduct() const { return getPath("program.exe"); }
  /// Of "data", "in" or "out".
  std::string getPath(StringRef name) const { return directory + "/" + name.str(); }
  LogicalResult write(StringRef name, function_ref<LogicalResult(raw_ostream &)> writeTo) const;
  LogicalResult write(StringRef name, StringRef bytes) const;
  /// Runs `command` on the files "in" and "out". If it fails, the error has what it said.
  LogicalResult run(ArrayRef<std::string> command, const Twine &what, Location where) const;

private:
  Location loc;
  host::TemporaryFiles files;
  std::string directory;
};

} // namespace minir::lowering
