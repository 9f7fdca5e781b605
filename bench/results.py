"""The results of a run, and whether they meet the targets."""

from dataclasses import dataclass
from statistics import geometric_mean

from workloads import (
    GROUPS,
    MICRO_TARGETS,
    MODELS,
    MOST_MEMORY_GROWTH,
    MOST_MEMORY_SHARE,
    MOST_TIME_GROWTH,
    WORKLOADS,
)


@dataclass
class Cost:
    seconds: float
    peak_bytes: int


@dataclass
class Result:
    name: str
    size: int  # 0 for a microbenchmark or a model.
    ops: int
    rewrites: int
    minir: Cost
    mlir: Cost | None
    program: str = ""  # Of micro/, if it comes from one.
    instructions: int = 0  # Of minir, file to file, if they were counted.

    def get_label(self) -> str:
        return f"{self.name} {self.size:,}" if self.size else self.name

    def get_speedup(self) -> float | None:
        return self.mlir.seconds / self.minir.seconds if self.mlir else None

    def get_memory_share(self) -> float | None:
        return self.minir.peak_bytes / self.mlir.peak_bytes if self.mlir else None


@dataclass
class Target:
    subject: str
    measure: str
    bound: float
    is_upper_bound: bool
    value: float | None  # None if the run did not measure it.

    def holds(self) -> bool | None:
        if self.value is None:
            return None
        return self.value <= self.bound if self.is_upper_bound else self.value >= self.bound


def list_speedups(results: list[Result]) -> list[float]:
    return [speedup for result in results if (speedup := result.get_speedup())]


def judge(micro: list[Result], files: list[Result]) -> list[Target]:
    """Every target of the benchmarks that were run."""
    targets = [
        Target(result.name, "speed-up", MICRO_TARGETS[result.name], False, result.get_speedup())
        for result in micro
        if result.name in MICRO_TARGETS
    ]
    for group, (programs, mean_goal, least_goal) in GROUPS.items():
        members = [result for result in micro if result.program in programs]
        targets += [
            Target(each.name, "speed-up", least_goal, False, each.get_speedup())
            for each in members
            if each.name not in MICRO_TARGETS
        ]
        if {each.program for each in members} == set(programs):
            speedups = list_speedups(members)
            mean = geometric_mean(speedups) if speedups else None
            targets.append(Target(f"{group}, geometric mean", "speed-up", mean_goal, False, mean))
    for workload in WORKLOADS + MODELS:
        by_size = {result.size: result for result in files if result.name == workload.name}
        if not by_size:
            continue
        if workload.target:
            speedup = by_size[workload.size].get_speedup() if workload.size in by_size else None
            targets.append(Target(workload.name, "speed-up", workload.target, False, speedup))
        shares = [share for result in by_size.values() if (share := result.get_memory_share())]
        targets.append(Target(workload.name, "memory share", MOST_MEMORY_SHARE, True, max(shares, default=None)))
        if workload.size:
            time = memory = None
            if (small := by_size.get(workload.largest // 10)) and (large := by_size.get(workload.largest)):
                time = large.minir.seconds / small.minir.seconds
                memory = large.minir.peak_bytes / small.minir.peak_bytes
            targets.append(Target(workload.name, "time growth", MOST_TIME_GROWTH, True, time))
            targets.append(Target(workload.name, "memory growth", MOST_MEMORY_GROWTH, True, memory))
    return targets
