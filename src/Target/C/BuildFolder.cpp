// The command line of the C compiler, and the files that go with it.
#include "Target/C/BuildFolder.h"

#include "Parser/SourceFile.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace minir::lowering {

/// None of these changes a floating-point result.
constexpr StringRef kCompilerFlags = "-std=c11 -w -ffp-contract=off -fno-math-errno -fno-trapping-math";

/// Splits at spaces, except inside quotes or after a backslash, as make's shell would. Nothing is expanded.
static void appendWords(SmallVectorImpl<std::string> &command, StringRef text) {
  char quote = 0;
  bool isInWord = false;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (!quote && StringRef(" \t\n").contains(c)) {
      isInWord = false;
      continue;
    }
    if (!isInWord)
      command.emplace_back();
    isInWord = true;
    if (c == '\\' && quote != '\'' && i + 1 < text.size() && StringRef(" \"'\\").contains(text[i + 1]))
      command.back() += text[++i];
    else if (quote ? c == quote : c == '"' || c == '\'')
      quote = quote ? 0 : c;
    else
      command.back() += c;
  }
}

static StringRef getEnvironment(const char *name, StringRef otherwise = "") {
  const char *value = std::getenv(name);
  return value && !StringRef(value).trim().empty() ? value : otherwise;
}

LogicalResult BuildFolder::prepare() {
  if (!directory.empty())
    return success();
  std::string parent = host::getTemporaryDirectory();
  // The compiler would take a path that starts with a dash for a flag.
  directory = files.makeDirectory((parent.starts_with("-") ? "./" : "") + parent);
  if (directory.empty())
    return emitError(loc) << "cannot make a directory in '" << parent << "': " << std::strerror(errno);
  for (StringRef name : {"program.c", "program.exe", "data", "in", "out", "log"})
    files.add(getPath(name));
  return success();
}

LogicalResult BuildFolder::write(StringRef name, function_ref<LogicalResult(raw_ostream &)> writeTo) const {
  raw_fd_ostream file(getPath(name));
  LogicalResult status = writeTo(file);
  file.close();
  if (file.has_error())
    return emitError(loc) << "cannot write '" << getPath(name) << "': " << file.getErrorMessage();
  return status;
}

LogicalResult BuildFolder::write(StringRef name, StringRef bytes) const {
  return write(name, [&](raw_ostream &file) {
    file << bytes;
    return success();
  });
}

LogicalResult BuildFolder::run(ArrayRef<std::string> command, const Twine &what, Location where) const {
  std::string log = getPath("log");
  host::ProcessOutcome outcome = host::runProcess(command, getPath("in"), getPath("out"), log);
  if (outcome.startError)
    return emitError(where) << "cannot run " << what.str() << ": " << std::strerror(outcome.startError);
  if (outcome.exitCode == 0 && outcome.crash.empty())
    return success();

  constexpr size_t kMaxLogSize = 4000;
  detail::SourceFile logFile;
  std::string unreadable;
  StringRef said = succeeded(logFile.read(log, unreadable)) ? logFile.getText() : StringRef(unreadable);
  InFlightDiagnostic error = emitError(where) << what.str();
  if (!outcome.crash.empty())
    error << " crashed (" << outcome.crash << ")";
  else
    error << " failed";
  return error << (said.empty() ? "" : ": ") << said.take_front(kMaxLogSize).rtrim().str();
}

LogicalResult BuildFolder::compile(StringRef source, StringRef flags, StringRef lastFlags,
                                   ArrayRef<std::string> libraries) {
  if (failed(prepare()) || failed(write("program.c", source)))
    return failure();
  SmallVector<std::string> command;
  for (StringRef words :
       {getEnvironment("CC", "cc"), kCompilerFlags, flags, getEnvironment("CFLAGS"), lastFlags})
    appendWords(command, words);
  command.append({getPath("program.c"), "-o", getProduct()});
  command.append(libraries.begin(), libraries.end());
  command.push_back("-lm");
  return run(command, "the C compiler '" + command[0] + "' (CC names another)", loc);
}

} // namespace minir::lowering
