// Other processes and temporary files: POSIX, or else the C runtime of Windows.
#include "Host/Process.h"

#include "Support/System.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/raw_ostream.h"

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <new>
#include <sys/stat.h>
#include <unistd.h>
#ifdef _WIN32
#include <filesystem>
#include <process.h>
#include <regex>
#else
#include <regex.h>
#include <sys/resource.h>
#include <sys/wait.h>
#endif
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace minir::host {
namespace {

/// What a signal must not leave behind. One list serves all threads.
struct Leftover {
  const void *owner;
  std::string path; ///< A temporary file or directory, or else
  int child = 0;    ///< a running process.
};
SmallVector<Leftover, 0> &getLeftovers() {
  static auto *leftovers = new SmallVector<Leftover, 0>; // Never destroyed: a signal may come during exit.
  return *leftovers;
}

/// Gives access to the leftovers. It spins, since a signal handler may not use a mutex.
class LeftoversLock {
public:
  LeftoversLock();
  ~LeftoversLock();

private:
  static inline std::atomic_flag isTaken;
#ifndef _WIN32
  sigset_t oldMask;
#endif
};

void removePath(const std::string &path) {
  if (unlink(path.c_str()) != 0)
    rmdir(path.c_str());
}

/// The arguments as `exec` wants them.
SmallVector<char *> toArgumentVector(ArrayRef<std::string> words) {
  SmallVector<char *> arguments;
  for (const std::string &word : words)
    arguments.push_back(const_cast<char *>(word.c_str()));
  arguments.push_back(nullptr);
  return arguments;
}

} // namespace

#ifdef _WIN32

LeftoversLock::LeftoversLock() {
  while (isTaken.test_and_set())
    continue;
}
LeftoversLock::~LeftoversLock() { isTaken.clear(); }

// Windows cannot remove a file that is open, and sends Ctrl-C to the children by itself.
static void cleanUpOnSignals() {}

static std::string getUsualTemporaryDirectory() {
  std::error_code ignored;
  return std::filesystem::temp_directory_path(ignored).string();
}

static bool makeUniqueDirectory(std::string &pattern) {
  return _mktemp(pattern.data()) && mkdir(pattern.c_str()) == 0;
}

bool containsMatch(const std::string &text, const std::string &expression) try {
  return std::regex_search(text, std::regex(expression));
} catch (const std::regex_error &) {
  return false;
}

/// Windows joins the arguments into one line, which the child splits again.
static std::string quoteArgument(StringRef word) {
  std::string quoted = "\"";
  size_t numBackslashes = 0;
  for (char c : word) {
    if (c == '"')
      quoted.append(numBackslashes + 1, '\\');
    numBackslashes = c == '\\' ? numBackslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(numBackslashes, '\\') + '"';
}

ProcessOutcome runProcess(ArrayRef<std::string> command, const std::string &input, const std::string &output,
                          const std::string &errors, std::optional<double> /*maxSeconds*/) {
  // A child inherits the standard streams, so they are lent to it.
  int files[] = {open(input.c_str(), O_RDONLY | O_CREAT | O_BINARY | O_NOINHERIT, 0600),
                 openForWriting(output, IfExists::Truncate), openForWriting(errors, IfExists::Truncate)};
  int saved[] = {dup(0), dup(1), dup(2)};
  for (int stream : {0, 1, 2})
    dup2(files[stream], stream);
  auto words = map_to_vector(command, quoteArgument);
  ProcessOutcome outcome;
  errno = 0;
  outcome.exitCode = int(_spawnvp(P_WAIT, command[0].c_str(), toArgumentVector(words).data()));
  outcome.startError = outcome.exitCode == -1 ? errno : 0;
  for (int stream : {0, 1, 2}) {
    dup2(saved[stream], stream);
    close(saved[stream]);
    close(files[stream]);
  }
  return outcome;
}

#else

// Signals wait while a thread has the lock, or their handler would wait for that thread for ever.
LeftoversLock::LeftoversLock() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &oldMask);
  while (isTaken.test_and_set())
    continue;
}
LeftoversLock::~LeftoversLock() {
  isTaken.clear();
  pthread_sigmask(SIG_SETMASK, &oldMask, nullptr);
}

static void cleanUpAndEnd(int signal) {
  LeftoversLock lock;
  for (const Leftover &leftover : reverse(getLeftovers())) {
    if (!leftover.child) {
      removePath(leftover.path);
      continue;
    }
    kill(-leftover.child, SIGKILL); // If it is confined, and so leads a group.
    // SIGTERM lets a compiler remove its own files, and SIGCONT lets a stopped process hear it.
    kill(leftover.child, SIGTERM);
    kill(leftover.child, SIGCONT);
    for (int tries = 0; tries < 200 && waitpid(leftover.child, nullptr, WNOHANG) == 0; ++tries)
      usleep(10'000);
  }
  raise(signal); // It arrives, with its default action, when this handler returns.
}

static void cleanUpOnSignals() {
  handleOnce(
      {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGPIPE, SIGALRM, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ},
      cleanUpAndEnd);
}

static std::string getUsualTemporaryDirectory() { return "/tmp"; }

/// While SIGCHLD is ignored, as a parent may have left it, a child's status is lost.
static void keepStatusOfChildren() {
  struct sigaction action;
  if (sigaction(SIGCHLD, nullptr, &action) == 0 && action.sa_handler == SIG_IGN)
    std::signal(SIGCHLD, SIG_DFL);
}

static bool makeUniqueDirectory(std::string &pattern) { return mkdtemp(pattern.data()); }

bool containsMatch(const std::string &text, const std::string &expression) {
  regex_t compiled;
  if (regcomp(&compiled, expression.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
    return false;
  bool matches = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return matches;
}

/// In a new process: makes it a group, which can be ended as one, and limits the size of its files.
static void confine() {
  constexpr rlimit kFileSize = {64 << 20, 64 << 20}, kNoCore = {0, 0};
  setpgid(0, 0);
  setrlimit(RLIMIT_FSIZE, &kFileSize);
  setrlimit(RLIMIT_CORE, &kNoCore);
}

/// Waits until `child` ends or the time is up, and then ends its group. Says whether it was in time. The
/// child is left to be reaped, so that nobody else can have its number meanwhile.
static bool endGroupWithin(pid_t child, double seconds) {
  auto start = std::chrono::steady_clock::now();
  auto getElapsed = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  siginfo_t ended = {};
  while (waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0 &&
         getElapsed() < seconds)
    usleep(2000);
  kill(-child, SIGKILL);
  kill(child, SIGKILL);
  return ended.si_pid != 0;
}

/// In a new process: runs the program, and returns only if that fails.
static void becomeProgram(char *const *arguments, const std::string &input, const std::string &output,
                          const std::string &errors) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL); // For a parent that is killed without a chance to clean up.
#endif
  // The leftovers are the parent's: a signal that comes now must not remove them.
  for (int signal = 1; signal < NSIG; ++signal)
    if (std::signal(signal, SIG_DFL) == SIG_IGN && signal != SIGTERM)
      std::signal(signal, SIG_IGN);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  constexpr int kWrite = O_WRONLY | O_CREAT | O_TRUNC;
  auto redirect = [](int stream, const std::string &path, int flags) {
    int file = open(path.c_str(), flags, 0600);
    return file == stream || (dup2(file, stream) == stream && close(file) == 0);
  };
  if (redirect(0, input, O_RDONLY | O_CREAT) && redirect(1, output, kWrite) && redirect(2, errors, kWrite))
    execvp(arguments[0], arguments);
}

ProcessOutcome runProcess(ArrayRef<std::string> command, const std::string &input, const std::string &output,
                          const std::string &errors, std::optional<double> maxSeconds) {
  SmallVector<char *> arguments = toArgumentVector(command);
  ProcessOutcome outcome;
  // The child writes its errno here if the program does not start. Starting closes the pipe.
  int report[2];
  if (pipe(report) != 0)
    return {errno, 0, ""};
  for (int end : report)
    fcntl(end, F_SETFD, FD_CLOEXEC);

  cleanUpOnSignals();
  keepStatusOfChildren();
  std::optional<LeftoversLock> lock(std::in_place);
  pid_t child = fork();
  if (child == 0) {
    if (maxSeconds)
      confine();
    becomeProgram(arguments.data(), input, output, errors);
    int problem = errno;
    _exit(writeToFile(report[1], {reinterpret_cast<char *>(&problem), sizeof problem}) == 0 ? 127 : 126);
  }
  if (child < 0)
    outcome.startError = errno;
  else
    getLeftovers().push_back({&outcome, "", child});
  lock.reset();

  close(report[1]);
  while (read(report[0], &outcome.startError, sizeof(int)) < 0 && errno == EINTR)
    continue;
  close(report[0]);
  outcome.ranOutOfTime = child > 0 && maxSeconds && !endGroupWithin(child, *maxSeconds);
  int status = 0;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
    continue;
  lock.emplace();
  erase_if(getLeftovers(), [&](const Leftover &leftover) { return leftover.owner == &outcome; });
  if (WIFSIGNALED(status))
    outcome.crash = strsignal(WTERMSIG(status));
  else
    outcome.exitCode = WEXITSTATUS(status);
  return outcome;
}

#endif

// The same on every system.

bool isWritable(const std::string &path) { return access(path.c_str(), W_OK) == 0; }
int getProcessId() { return getpid(); }

std::string getTemporaryDirectory() {
  const char *chosen = std::getenv("TMPDIR");
  return chosen && !StringRef(chosen).trim().empty() ? chosen : getUsualTemporaryDirectory();
}

void exitWhenMemoryRunsOut(const std::string &message) {
  static auto *lastWords = new std::string;
  *lastWords = message;
  // The first use of either allocates.
  getLeftovers();
  outs();
  std::set_new_handler([] {
    outs().flush();
    writeToFile(kStandardError, *lastWords);
    for (const Leftover &leftover : reverse(getLeftovers()))
      if (!leftover.child)
        removePath(leftover.path);
    std::_Exit(EXIT_FAILURE);
  });
}

TemporaryFiles::~TemporaryFiles() {
  LeftoversLock lock;
  for (const Leftover &leftover : reverse(getLeftovers()))
    if (leftover.owner == this)
      removePath(leftover.path);
  erase_if(getLeftovers(), [this](const Leftover &leftover) { return leftover.owner == this; });
}

void TemporaryFiles::add(const std::string &path) {
  LeftoversLock lock;
  cleanUpOnSignals();
  getLeftovers().push_back({this, path});
}

std::string TemporaryFiles::makeDirectory(StringRef parent) {
  LeftoversLock lock;
  cleanUpOnSignals();
  std::string path = parent.str() + "/minir-XXXXXX";
  if (!makeUniqueDirectory(path))
    return "";
  getLeftovers().push_back({this, path});
  return path;
}

} // namespace minir::host
