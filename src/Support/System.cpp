// The operating system: POSIX, or else the C runtime of Windows.
#include "Support/System.h"

#include "minir/Support/raw_ostream.h"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <memory>
#include <sys/stat.h>
#include <unistd.h>
#ifndef _WIN32
#include <sys/mman.h>
#endif

namespace minir::host {
#ifdef _WIN32

constexpr int kOpenFlags = O_BINARY | O_NOINHERIT;

void useBinaryMode(std::FILE *file) { _setmode(fileno(file), O_BINARY); }
void *allocateHugePages(size_t size) { return std::malloc(size); }
char *mapFile(std::FILE *, size_t) { return nullptr; }
void unmapFile(char *, size_t) {}
void pageOut(char *, size_t, size_t) {}

#else

constexpr int kOpenFlags = O_CLOEXEC;

void handleOnce(std::initializer_list<int> signals, void (*handler)(int)) {
  struct sigaction action = {}, old = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESETHAND | SA_ONSTACK;
  for (int signal : signals)
    if (sigaction(signal, nullptr, &old) == 0 && old.sa_handler == SIG_DFL)
      sigaction(signal, &action, nullptr);
}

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

size_t getFileSize(std::FILE *file) {
  struct stat status;
  return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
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
