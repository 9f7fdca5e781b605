// Shared libraries and copies of the process, by POSIX.
#include "Host/Library.h"

#include "Support/System.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#ifndef _WIN32
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace minir::host {

#ifdef _WIN32

SharedLibrary::~SharedLibrary() = default;
std::string SharedLibrary::open(const std::string &) {
  return "minir loads no libraries on Windows; build an executable";
}
void *SharedLibrary::lookup(const std::string &) const { return handle; }
void *lookupInProcess(const std::string &) { return nullptr; }
ProcessOutcome runInCopy(function_ref<void()>, const std::string &) { return {ENOSYS, 0, ""}; }

#else

SharedLibrary::~SharedLibrary() {
  if (handle)
    dlclose(handle);
}

/// It is open to the libraries that follow, which may need it.
std::string SharedLibrary::open(const std::string &path) {
  bool isHere = path.find('/') == std::string::npos && access(path.c_str(), F_OK) == 0;
  handle = dlopen(isHere ? ("./" + path).c_str() : path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  const char *problem = handle ? "" : dlerror();
  return problem ? problem : "it cannot be opened";
}

void *SharedLibrary::lookup(const std::string &name) const { return dlsym(handle, name.c_str()); }

void *lookupInProcess(const std::string &name) { return dlsym(RTLD_DEFAULT, name.c_str()); }

/// What a program printed before it crashed helps to find out why.
static void flushAndCrash(int signal) {
  std::fflush(stdout);
  raise(signal);
}

ProcessOutcome runInCopy(function_ref<void()> work, const std::string &output) {
  outs().flush();
  std::fflush(nullptr);
  auto *oldHandler = std::signal(SIGCHLD, SIG_DFL); // If it is ignored, no status is kept.
  pid_t child = fork();
  if (child == 0) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    for (int signal = 1; signal < NSIG; ++signal)
      if (std::signal(signal, SIG_DFL) == SIG_IGN)
        std::signal(signal, SIG_IGN);
    handleOnce({SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}, flushAndCrash);
    if (!output.empty() && dup2(openForWriting(output, IfExists::Truncate), kStandardOutput) < 0)
      _exit(1);
    work();
    _exit(std::fflush(nullptr) == 0 && !std::ferror(stdout) ? 0 : 1);
  }

  ProcessOutcome outcome;
  outcome.startError = child < 0 ? errno : 0;
  int status = 0;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
    continue;
  std::signal(SIGCHLD, oldHandler);
  if (WIFSIGNALED(status))
    outcome.crash = strsignal(WTERMSIG(status));
  else
    outcome.exitCode = WEXITSTATUS(status);
  return outcome;
}

#endif

} // namespace minir::host
