"""Builds the programs, runs them side by side with MLIR's, and checks what they give."""

import filecmp
import os
import re
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from results import Cost, Result
from workloads import Workload

ROOT = Path(__file__).resolve().parent.parent
MICRO = ROOT / "bench" / "micro"
MOST_SECONDS = 90
# A command is repeated until it has had this many runs, or this much time.
ENOUGH_RUNS, ENOUGH_SECONDS = 15, 3.0
# A machine's speed drifts, so a program of micro/ takes turns with its twin.
MICRO_TURNS = 10
OP_LINE = re.compile(r'^\s*(%[^=\n]*= *[a-z"]|"?[a-z_]+\.[a-z_]|return\b)', re.MULTILINE)


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == 128 + signal.SIGALRM:
        raise TimeoutError(f"stopped after {MOST_SECONDS} s")
    if done.returncode:
        sys.exit(f"error: this failed: {' '.join(map(str, command))}\n{done.stdout[-4000:]}{done.stderr[:4000]}")
    return done


def pick_fastest(runs: tuple[list[Result], ...]) -> list[Result]:
    """For each benchmark of a program, its best result over the runs."""
    return [min(results, key=lambda result: result.minir.seconds) for results in zip(*runs, strict=True)]


@dataclass
class Runner:
    build: Path
    mlir: Path | None  # Its prefix.
    uses_cpu_time: bool
    is_quick: bool

    def get_program(self, name: str) -> Path:
        return self.build / "bin" / name

    def build_programs(self, micro_names: list[str]) -> None:
        run("cmake", "-S", ROOT, "-B", self.build)
        if self.get_setting("CMAKE_BUILD_TYPE") != "Release":
            sys.exit(f"error: {self.build} is not a Release build; name another folder with --build")
        targets = ["minir-opt", "bench-measure", *(f"bench-{name}" for name in micro_names)]
        run("cmake", "--build", self.build, "--parallel", str(os.cpu_count() or 1), "--target", *targets)

    def get_setting(self, name: str) -> str:
        found = re.search(rf"^{name}:\w+=(.*)", (self.build / "CMakeCache.txt").read_text(), re.MULTILINE)
        return found[1] if found else ""

    def build_against_mlir(self, name: str) -> Path | None:
        """With the same compiler and flags as minir's. Needs MLIR's headers and shared libraries."""
        if not self.mlir or not (self.mlir / "include" / "mlir").is_dir():
            return None
        lib = self.mlir / "lib"
        libraries = [*sorted(lib.glob("libMLIR.*"))[:1], *sorted(lib.glob("libLLVM.*"))[:1]]
        if len(libraries) < 2:
            return None
        source = MICRO / f"{name}.cpp"
        program = self.get_program(f"bench-{name}-{self.mlir.name}")
        newest = max(path.stat().st_mtime for path in [source, *MICRO.glob("*.h"), *libraries])
        if not program.exists() or program.stat().st_mtime < newest:
            compiler = [self.get_setting("CMAKE_CXX_COMPILER"), "-std=c++20", "-O2", "-DNDEBUG"]
            run(*compiler, "-isystem", self.mlir / "include", source, "-o", program, f"-Wl,-rpath,{lib}", *libraries)
        return program

    def pick_time(self, wall: str, cpu: str) -> float:
        return max(float(cpu if self.uses_cpu_time else wall), 1e-6)

    def measure(self, *command: str | Path) -> tuple[Cost, list[str]]:
        """The cost of one run, and the lines that it printed."""
        *lines, last = run(self.get_program("bench-measure"), str(MOST_SECONDS), *command).stdout.splitlines()
        wall, cpu, peak = last.split()
        return Cost(self.pick_time(wall, cpu), int(peak)), lines

    def measure_best(self, *command: str | Path) -> Cost:
        costs: list[Cost] = []
        enough_seconds = ENOUGH_SECONDS / (10 if self.is_quick else 1)
        while len(costs) < ENOUGH_RUNS and sum(cost.seconds for cost in costs) < enough_seconds:
            costs.append(self.measure(*command)[0])
        return Cost(min(cost.seconds for cost in costs), max(cost.peak_bytes for cost in costs))

    def read_micro(self, program: Path) -> list[Result]:
        whole, lines = self.measure(program)
        results = []
        for line in lines:
            name, ops, rewrites, wall, cpu = line.rsplit(maxsplit=4)
            cost = Cost(self.pick_time(wall, cpu), whole.peak_bytes)
            results.append(Result(name, 0, int(ops), int(rewrites), cost, None))
        return results

    def run_micro(self, name: str) -> list[Result]:
        reference = self.build_against_mlir(name)
        programs = [self.get_program(f"bench-{name}"), *filter(None, [reference])]
        turns = [[self.read_micro(program) for program in programs] for _ in range(1 if self.is_quick else MICRO_TURNS)]
        results, *others = (pick_fastest(runs) for runs in zip(*turns, strict=True))
        for other in others:
            for ours, theirs in zip(results, other, strict=True):
                ours.mlir = theirs.minir
        return results

    def find_mlir_command(self, workload: Workload) -> list[str] | None:
        if not self.mlir:
            return None
        opt = str(self.mlir / "bin" / "mlir-opt")
        if not workload.mlir_test_flags:
            return [opt, *workload.flags]
        test_pass = workload.mlir_test_flags[0].partition("=")[0]
        for candidate in filter(shutil.which, (opt, "mlir-opt-22")):
            if test_pass in run(candidate, "--help").stdout:
                return [candidate, *workload.mlir_test_flags]
        return None

    def run_file(self, workload: Workload, size: int, source: Path, scratch: Path) -> Result:
        ours, theirs = scratch / "minir.out", scratch / "mlir.out"
        command = [str(self.get_program("minir-opt")), *workload.flags, str(source), "-o", str(ours)]
        result = Result(
            workload.name, size, len(OP_LINE.findall(source.read_text())), 0, self.measure_best(*command), None
        )
        if not workload.check(ours.read_text(), size):
            sys.exit(f"error: wrong result for {result.get_label()}")

        reference = self.find_mlir_command(workload)
        if reference and size <= (workload.largest_for_mlir or size):
            try:
                result.mlir = self.measure_best(*reference, source, "-o", theirs)
            except TimeoutError as reason:
                print(f"  MLIR was {reason}", file=sys.stderr)
            if result.mlir and workload.is_as_mlir and not filecmp.cmp(ours, theirs, shallow=False):
                sys.exit(f"error: for {result.get_label()}, minir's output is not MLIR's")

        # Counting slows the driver, so it has a run of its own. The second column is "successes".
        statistics = run(*command, "--mlir-pass-statistics").stderr
        result.rewrites = sum(map(int, re.findall(r"^ +\d+ +(\d+) ", statistics, re.MULTILINE)))
        return result
