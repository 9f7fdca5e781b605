// minir-random: prints random programs, or checks the properties of many.
#include "WholeProgram.h"
#include "random/Compiled.h"
#include "random/CornerPrograms.h"
#include "random/ExtremePrograms.h"
#include "random/FrontEndPrograms.h"
#include "random/LoopNests.h"
#include "random/ProgramGenerator.h"
#include "random/Properties.h"
#include "random/ScheduledPrograms.h"

#include <cstdio>
#include <cstdlib>

/// A kind of program, and the passes to try on it when it is interpreted and when it is compiled.
struct ProgramKind {
  std::string (*generate)(uint64_t seed);
  std::vector<std::string> interpreted, compiled;
};

/// In batches, each of which is one C file.
static int checkCompiled(const ProgramKind &kind, unsigned long long first, unsigned long long count,
                         const std::string &flags) {
  constexpr unsigned kBatchSize = 100;
  unsigned numBroken = 0;
  for (unsigned long long start = first; start < first + count; start += kBatchSize) {
    std::vector<std::string> programs;
    for (unsigned long long seed = start; seed < first + count && seed < start + kBatchSize; ++seed)
      programs.push_back(kind.generate(seed));
    if (std::string problem = findCompiledDifferences(programs, flags, kind.compiled); !problem.empty()) {
      ++numBroken;
      std::printf("counting from seed %llu:\n%s\n", start, problem.c_str());
      std::fflush(stdout);
    }
  }
  std::printf("%u batches of %llu programs differ from the interpreter\n", numBroken, count);
  return numBroken != 0;
}

static int checkVerdicts(unsigned long long first, unsigned long long count, const std::string &flags) {
  constexpr unsigned long long kBatchSize = 100;
  VerdictCounts counts;
  unsigned numBroken = 0;
  for (unsigned long long done = 0; done < count; done += kBatchSize) {
    std::string problem =
        findDifferentVerdicts(first + done, std::min(kBatchSize, count - done), flags, counts);
    numBroken += !problem.empty();
    std::fputs(problem.c_str(), stdout);
  }
  std::printf("%u runs finish and %u stop; %u batches differ from the interpreter\n", counts.finished,
              counts.stopped, numBroken);
  return numBroken != 0;
}

static int checkSchedules(unsigned long long first, unsigned long long count, const std::string &flags) {
  std::vector<std::string> programs;
  std::string problems;
  PatternCounts counts;
  for (unsigned long long seed = first; seed < first + count; ++seed) {
    programs.push_back(generateScheduledProgram(seed));
    if (std::string problem = findBrokenProperty(programs.back(), kSchedulePipelines, counts);
        !problem.empty())
      problems += "seed " + std::to_string(seed) + ", " + problem;
  }
  problems += findCompiledDifferences(programs, flags);
  for (const auto &[pattern, times] : counts)
    std::printf("%9u  %s\n", times, pattern.c_str());
  std::puts(problems.empty() ? "all agree" : problems.c_str());
  return !problems.empty();
}

int main(int argc, char **argv) {
  ProgramKind kind = {generateProgram, kCheckedPipelines, {"linalg-fuse-kernels"}};
  const std::map<std::string, ProgramKind> otherKinds = {
      {"--loops", {generateLoopNests, kLoopPipelines, kLoopPipelines}},
      {"--scheduled", {generateScheduledProgram, kSchedulePipelines, {}}},
      {"--corners", {generateCornerProgram, kCornerPipelines, kCornerPipelines}},
      {"--front-end", {generateFrontEndProgram, kScalarPipelines, kScalarPipelines}},
      {"--loop-free", {generateFrontEndProgramWithoutLoops, kScalarPipelines, kScalarPipelines}}};
  if (argc > 1 && otherKinds.contains(argv[1])) {
    kind = otherKinds.at(argv[1]);
    --argc;
    ++argv;
  }
  std::string command = argc > 2 ? argv[1] : "";
  if (!((command == "print" || command == "whole") && argc == 3) &&
      !((command == "check" || command == "compile" || command == "verdicts" || command == "schedules") &&
        argc > 3)) {
    std::fputs("Usage: minir-random [KIND] print|whole SEED\n"
               "       minir-random [KIND] check FIRST-SEED COUNT [PIPELINE...]\n"
               "       minir-random [KIND] compile FIRST-SEED COUNT [C-FLAGS]\n"
               "       minir-random verdicts|schedules FIRST-SEED COUNT [C-FLAGS]\n"
               "KIND is --loops, --scheduled, --corners, --front-end or --loop-free.\n"
               "Without one, the programs are on tensors.\n",
               stderr);
    return 2;
  }
  unsigned long long first = std::strtoull(argv[2], nullptr, 10);
  if (command == "print")
    return std::fputs(kind.generate(first).c_str(), stdout) < 0;

  if (command == "whole")
    return std::fputs(makeWholeProgram(kind.generate(first)).c_str(), stdout) < 0;
  unsigned long long count = std::strtoull(argv[3], nullptr, 10), numBroken = 0;
  if (command == "compile")
    return checkCompiled(kind, first, count, argc > 4 ? argv[4] : "");
  if (command == "verdicts")
    return checkVerdicts(first, count, argc > 4 ? argv[4] : "");
  if (command == "schedules")
    return checkSchedules(first, count, argc > 4 ? argv[4] : "");
  std::vector<std::string> pipelines(argv + 4, argv + argc);
  PatternCounts counts;
  for (unsigned long long seed = first; seed < first + count; ++seed) {
    std::fprintf(stderr, "%llu\r", seed); // After a crash, this is the seed to look at.
    std::string problem =
        findBrokenProperty(kind.generate(seed), pipelines.empty() ? kind.interpreted : pipelines, counts);
    if (!problem.empty()) {
      ++numBroken;
      std::printf("seed %llu, %s\n", seed, problem.c_str());
      std::fflush(stdout);
    }
  }
  for (const auto &[pattern, times] : counts)
    std::printf("%9u  %s\n", times, pattern.c_str());
  std::printf("%llu of %llu programs break a property\n", numBroken, count);
  return numBroken != 0;
}
