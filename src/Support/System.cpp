// The operating system: POSIX, or else the C runtime of Windows.
#include "Support/System.h"

#include "minir/Support/STLExtras.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <memory>
#include <sys/stat.h>
#include <unistd.h>
#ifdef _WIN32
#include <process.h>
#include <regex>
#else
#include <regex.h>
#include <sys/mman.h>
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

constexpr int kOpenFlags = O_BINARY | O_NOINHERIT;

LeftoversLock::LeftoversLock() {
  while (isTaken.test_and_set())
    continue;
}
LeftoversLock::~LeftoversLock() { isTaken.clear(); }

// Windows cannot remove a file that is open, and sends Ctrl-C to the children by itself.
static void cleanUpOnSignals() {}

static bool makeUniqueDirectory(std::string &pattern) {
  return _mktemp(pattern.data()) && mkdir(pattern.c_str()) == 0;
}

void useBinaryMode(std::FILE *file) { _setmode(fileno(file), O_BINARY); }
void *allocateHugePages(size_t size) { return std::malloc(size); }
char *mapFile(std::FILE *, size_t) { return nullptr; }
void unmapFile(char *, size_t) {}
void pageOut(char *, size_t, size_t) {}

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
                          const std::string &errors) {
  // A child inherits the standard streams, so they are lent to it.
  int files[] = {open(input.c_str(), O_RDONLY | O_CREAT | kOpenFlags, 0600),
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

constexpr int kOpenFlags = O_CLOEXEC;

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

/// Takes over those of `signals` that the program neither handles nor ignores, for one delivery each.
static void handleOnce(std::initializer_list<int> signals, void (*handler)(int)) {
  struct sigaction action = {}, old = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESETHAND | SA_ONSTACK;
  for (int signal : signals)
    if (sigaction(signal, nullptr, &old) == 0 && old.sa_handler == SIG_DFL)
      sigaction(signal, &action, nullptr);
}

static void cleanUpAndEnd(int signal) {
  LeftoversLock lock;
  for (const Leftover &leftover : reverse(getLeftovers())) {
    if (!leftover.child) {
      removePath(leftover.path);
      continue;
    }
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

static bool makeUniqueDirectory(std::string &pattern) { return mkdtemp(pattern.data()); }

void useBinaryMode(std::FILE *) {}

void *allocateHugePages(size_t size) {
  void *pages = nullptr;
  if (posix_memalign(&pages, kHugePageSize, size) != 0)
    return nullptr;
#ifdef MADV_HUGEPAGE
  madvise(pages, size, MADV_HUGEPAGE);
#endif
  return pages;
}

// The file is laid over zeros, which give the NUL a page even if the file fills its last one.
char *mapFile(std::FILE *file, size_t size) {
  constexpr int kAccess = PROT_READ | PROT_WRITE;
  void *zeros = mmap(nullptr, size + 1, kAccess, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (zeros == MAP_FAILED)
    return nullptr;
  auto *mapping = static_cast<char *>(zeros);
  if (mmap(mapping, size, kAccess, MAP_PRIVATE | MAP_FIXED, fileno(file), 0) == MAP_FAILED) {
    unmapFile(mapping, size);
    return nullptr;
  }
  mapping[size] = '\0'; // In case the file grows.
  return mapping;
}

void unmapFile(char *mapping, size_t size) { munmap(mapping, size + 1); }

// Both ends are rounded down, so the page of the NUL always stays.
void pageOut(char *mapping, size_t begin, size_t end) {
  size_t pageMask = ~size_t(sysconf(_SC_PAGESIZE) - 1);
  madvise(mapping + (begin & pageMask), (end & pageMask) - (begin & pageMask), MADV_DONTNEED);
}

bool containsMatch(const std::string &text, const std::string &expression) {
  regex_t compiled;
  if (regcomp(&compiled, expression.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
    return false;
  bool matches = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return matches;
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
                          const std::string &errors) {
  SmallVector<char *> arguments = toArgumentVector(command);
  ProcessOutcome outcome;
  // The child writes its errno here if the program does not start. Starting closes the pipe.
  int report[2];
  if (pipe(report) != 0)
    return {errno, 0, ""};
  for (int end : report)
    fcntl(end, F_SETFD, FD_CLOEXEC);

  cleanUpOnSignals();
  std::optional<LeftoversLock> lock(std::in_place);
  pid_t child = fork();
  if (child == 0) {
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

int openForWriting(const std::string &path, IfExists ifExists) {
  return open(path.c_str(), O_WRONLY | O_CREAT | kOpenFlags | (ifExists == IfExists::Fail ? O_EXCL : O_TRUNC),
              0666);
}

int writeToFile(int descriptor, StringRef bytes) {
  constexpr size_t kMostAtOnce = 1 << 30;
  while (!bytes.empty()) {
    ssize_t written = write(descriptor, bytes.data(), bytes.take_front(kMostAtOnce).size());
    if (written >= 0)
      bytes = bytes.drop_front(written);
    else if (errno != EINTR && errno != EAGAIN)
      return -1;
  }
  return 0;
}

int closeFile(int descriptor) { return close(descriptor); }
bool isWritable(const std::string &path) { return access(path.c_str(), W_OK) == 0; }
int getProcessId() { return getpid(); }

size_t getFileSize(std::FILE *file) {
  struct stat status;
  return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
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

static void reportCrash(int) {
  outs().flush();
  errs()
      << "minir: fatal error: invalid memory access" << (currentActor.empty() ? "" : " in ") << currentActor
      << ". The usual causes:\n"
         "- a null op, block, value, type or attribute was used, as getDefiningOp() and dyn_cast may give;\n"
         "- a loop erased the op that it was at: iterate over make_early_inc_range(...);\n"
         "- a block, a context or the elements of a view were used after their end;\n"
         "- a recursion does not end.\n";
  std::abort();
}

void explainCrashes() {
#ifdef _WIN32
  if (auto old = std::signal(SIGSEGV, reportCrash); old != SIG_DFL)
    std::signal(SIGSEGV, old);
#else
  // Where a compiler can prove that a pointer is null, it puts an illegal instruction or a trap.
  handleOnce({SIGSEGV, SIGBUS, SIGILL, SIGTRAP}, reportCrash);
  // The handler gets a stack of its own, in case the thread's is used up.
  constexpr size_t kStackSize = 1 << 16;
  static thread_local std::unique_ptr<char[]> memory;
  stack_t stack = {};
  if (sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE)) {
    memory = std::make_unique<char[]>(kStackSize);
    stack.ss_sp = memory.get();
    stack.ss_size = kStackSize;
    stack.ss_flags = 0;
    sigaltstack(&stack, nullptr);
  }
#endif
}

} // namespace minir::host
