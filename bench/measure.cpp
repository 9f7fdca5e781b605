// measure SECONDS PROGRAM [ARGUMENT...]: runs a program on the usual 8 MiB stack for at most SECONDS, and
// then prints a line with its wall time and CPU time in seconds and its peak memory in bytes.
//
// A child's peak memory starts at that of its parent, so the parent has to be as small as this one.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
constexpr long kBytesPerMemoryUnit = 1;
#else
constexpr long kBytesPerMemoryUnit = 1024;
#endif

static double toSeconds(timeval time) { return time.tv_sec + time.tv_usec * 1e-6; }

int main(int argc, char **argv) {
  if (argc < 3) {
    std::fputs("usage: measure SECONDS PROGRAM [ARGUMENT...]\n", stderr);
    return 2;
  }
  rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::min<rlim_t>(8 << 20, stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);

  auto start = std::chrono::steady_clock::now();
  pid_t child = fork();
  if (child == 0) {
    alarm(std::atoi(argv[1]));
    execvp(argv[2], argv + 2);
    std::perror(argv[2]);
    _exit(127);
  }
  int status;
  rusage usage;
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) {
    std::perror("measure");
    return 2;
  }
  std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  std::printf("%f %f %ld\n", wall.count(), toSeconds(usage.ru_utime) + toSeconds(usage.ru_stime),
              usage.ru_maxrss * kBytesPerMemoryUnit);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
