// Running z3 or cvc5 on a file, and reading what it prints.
#include "Check/Solver.h"

#include "Host/Process.h"
#include "Parser/SourceFile.h"

#include <cerrno>
#include <cstring>

namespace minir::check {

/// The bit vectors of `((x0 #x2a) (x1 #b1))`.
static SmallVector<uint64_t> readModel(StringRef text) {
  SmallVector<uint64_t> model;
  for (size_t at = text.find('#'); at != StringRef::npos; at = text.find('#')) {
    unsigned radix = text.drop_front(at).starts_with("#x") ? 16 : 2;
    text = text.drop_front(std::min(at + 2, text.size()));
    if (text.split(')').first.getAsInteger(radix, model.emplace_back()))
      return {};
  }
  return model;
}

static Answer readAnswer(const std::string &solver, const host::ProcessOutcome &outcome, StringRef printed,
                         size_t numVariables, int64_t seconds) {
  auto [firstLine, rest] = printed.split('\n');
  StringRef word = firstLine.trim();
  if (outcome.ranOutOfTime || word == "timeout")
    return {Answer::NoAnswer, solver + " found no answer within " + std::to_string(seconds) + " s"};
  if (word == "unknown")
    return {Answer::NoAnswer, solver + " gave up"};
  if (!outcome.crash.empty())
    return {Answer::NoAnswer, solver + " crashed (" + outcome.crash + ")"};
  // After "unsat" there is no model to get, and z3 counts that as an error.
  if (word == "unsat" && outcome.exitCode <= 1)
    return {Answer::Impossible, solver};
  if (SmallVector<uint64_t> model = readModel(rest); word == "sat" && model.size() == numVariables)
    return {Answer::Found, solver, model};
  if (word.empty())
    return {Answer::NoAnswer,
            solver + " gave no answer, and exited with " + std::to_string(outcome.exitCode)};
  return {Answer::NoAnswer,
          solver + " gave an answer that makes no sense: '" + word.take_front(100).str() + "'"};
}

/// Both are also told the limit, a little later than ours, for systems on which it cannot be enforced.
static SmallVector<std::string> getCommand(const std::string &solver, const std::string &file,
                                           int64_t seconds) {
  StringRef name = StringRef(solver).drop_front(StringRef(solver).rfind('/') + 1);
  if (name.starts_with("z3"))
    return {solver, "-T:" + std::to_string(seconds + 1), "-memory:2048", file};
  if (name.starts_with("cvc5"))
    return {solver, "--tlimit=" + std::to_string(1000 * (seconds + 1)), "--fp-exp", file};
  return {solver, file};
}

Answer askSolver(const std::string &question, size_t numVariables, const CheckOptions &options) {
#ifdef __EMSCRIPTEN__
  constexpr bool kCanRunPrograms = false;
#else
  constexpr bool kCanRunPrograms = true;
#endif
  if (options.solver == "none" || !kCanRunPrograms)
    return {Answer::NoAnswer, "no solver was asked; a proof needs z3 or cvc5"};
  host::TemporaryFiles files;
  std::string directory = files.makeDirectory(host::getTemporaryDirectory());
  if (directory.empty())
    return {Answer::NoAnswer, std::string("cannot make a temporary directory: ") + std::strerror(errno)};
  std::string file = directory + "/question.smt2", input = directory + "/in", output = directory + "/out",
              errors = directory + "/log";
  for (const std::string &path : {file, input, output, errors})
    files.add(path);
  raw_fd_ostream stream(file);
  stream << question;
  stream.close();
  if (stream.has_error())
    return {Answer::NoAnswer, "cannot write '" + file + "'"};

  constexpr int64_t kMaxSeconds = 1'000'000;
  int64_t seconds = std::min(options.solverSeconds, kMaxSeconds);
  SmallVector<std::string> solvers = {"z3", "cvc5"};
  if (!options.solver.empty())
    solvers = {options.solver};
  for (const std::string &solver : solvers) {
    host::ProcessOutcome outcome =
        host::runProcess(getCommand(solver, file, seconds), input, output, errors, double(seconds));
    if (outcome.startError)
      continue;
    detail::SourceFile printed;
    if (std::string problem; failed(printed.read(output, problem)))
      return {Answer::NoAnswer, problem};
    return readAnswer(solver, outcome, printed.getText(), numVariables, seconds);
  }
  return {Answer::NoAnswer,
          (options.solver.empty() ? "there is no solver on PATH" : "cannot run '" + options.solver + "'") +
              "; install z3 (apt install z3, brew install z3) or cvc5"};
}

} // namespace minir::check
