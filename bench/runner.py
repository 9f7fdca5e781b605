"""Builds the programs, runs them side by side with MLIR's, and checks what they give."""

import filecmp
import json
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
MICRO_TURNS, MICRO_ROUNDS = 3, 5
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
        run("cmake", "-S", ROOT, "-B", self.build, f"-DMINIR_BENCH_MLIR={self.mlir if self.has_twins() else ''}")
        if self.get_setting("CMAKE_BUILD_TYPE") != "Release":
            sys.exit(f"error: {self.build} is not a Release build; name another folder with --build")
        targets = ["minir-opt", "bench-measure", *(each for name in micro_names for each in self.list_twins(name))]
        run("cmake", "--build", self.build, "--parallel", str(os.cpu_count() or 1), "--target", *targets)

    def has_twins(self) -> bool:
        """Building against MLIR takes its headers and shared libraries."""
        return bool(self.mlir and (self.mlir / "include" / "mlir").is_dir() and any(self.mlir.glob("lib/libMLIR.*")))

    def list_twins(self, name: str) -> list[str]:
        """The program of micro/ and, if there is one, the same against MLIR."""
        is_portable = '#include "Harness.h"' in (MICRO / f"{name}.cpp").read_text()
        return [f"bench-{name}", *([f"bench-{name}-mlir"] if is_portable and self.has_twins() else [])]

    def get_setting(self, name: str) -> str:
        found = re.search(rf"^{name}:\w+=(.*)", (self.build / "CMakeCache.txt").read_text(), re.MULTILINE)
        return found[1] if found else ""

    def pick_time(self, wall: float, cpu: float) -> float:
        return max(cpu if self.uses_cpu_time else wall, 1e-6)

    def measure(self, *command: str | Path) -> Cost:
        wall, cpu, peak = run(self.get_program("bench-measure"), str(MOST_SECONDS), *command).stdout.split()[-3:]
        return Cost(self.pick_time(float(wall), float(cpu)), int(peak))

    def measure_best(self, *command: str | Path) -> Cost:
        costs: list[Cost] = []
        enough_seconds = ENOUGH_SECONDS / (10 if self.is_quick else 1)
        while len(costs) < ENOUGH_RUNS and sum(cost.seconds for cost in costs) < enough_seconds:
            costs.append(self.measure(*command))
        return Cost(min(cost.seconds for cost in costs), max(cost.peak_bytes for cost in costs))

    @staticmethod
    def count_instructions(command: list[str], scratch: Path) -> int:
        """0 without valgrind."""
        if not shutil.which("valgrind"):
            return 0
        counts = scratch / "cachegrind.out"
        run("valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts}", *command)
        return int(counts.read_text().rpartition("summary:")[2])

    def read_micro(self, program: str, scratch: Path) -> list[Result]:
        saved = scratch / "figures.json"
        whole = self.measure(self.get_program(program), f"--rounds={MICRO_ROUNDS}", f"--save={saved}")
        results = []
        for name, figures in json.loads(saved.read_text()).items():
            cost = Cost(self.pick_time(figures["seconds"], figures["cpu_seconds"]), whole.peak_bytes)
            results.append(Result(name, 0, figures["ops"], figures["rewrites"], cost, None))
        return results

    def run_micro(self, name: str, scratch: Path) -> list[Result]:
        turns = [
            [self.read_micro(program, scratch) for program in self.list_twins(name)]
            for _ in range(1 if self.is_quick else MICRO_TURNS)
        ]
        results, *others = (pick_fastest(runs) for runs in zip(*turns, strict=True))
        for other in others:
            for ours, theirs in zip(results, other, strict=True):
                ours.mlir = theirs.minir
        for result in results:
            result.program = name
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
            if workload.careless_flags:
                run(command[0], *workload.careless_flags, source, "-o", ours)
            if result.mlir and workload.is_as_mlir and not filecmp.cmp(ours, theirs, shallow=False):
                sys.exit(f"error: for {result.get_label()}, minir's output is not MLIR's")

        if size == workload.size or self.is_quick:
            result.instructions = self.count_instructions(command, scratch)
        # Counting slows the driver, so it has a run of its own. The second column is "successes".
        statistics = run(*command, "--mlir-pass-statistics").stderr
        result.rewrites = sum(map(int, re.findall(r"^ +\d+ +(\d+) ", statistics, re.MULTILINE)))
        return result
