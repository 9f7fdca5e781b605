"""What is measured file to file, what its output must be, and the targets. To add a workload, add a row."""

from collections.abc import Callable
from dataclasses import dataclass

FUSE = ("--linalg-fuse-elementwise-ops",)
CLEAN = ("--canonicalize", "--cse")

# How many times faster than MLIR each microbenchmark should be.
MICRO_TARGETS = {"create": 3.0, "clone": 3.0, "verify": 3.0, "erase": 3.0, "walk": 1.5, "rewrite": 8.0}
# What ten times the size may cost, and the share of mlir-opt's memory that minir-opt may take.
MOST_TIME_GROWTH, MOST_MEMORY_GROWTH, MOST_MEMORY_SHARE = 15, 12, 0.5

Check = Callable[[str, int], bool]


@dataclass(frozen=True)
class Workload:
    name: str  # A kind of generate.py, or the stem of a model's file.
    flags: tuple[str, ...]
    check: Check  # Of the output and the size. Where MLIR runs, the two outputs must be the same too.
    size: int = 10_000  # The size in the main table.
    target: float | None = None  # How many times faster than MLIR, at that size.
    largest: int = 50_000  # Growth is measured from a tenth of this.
    largest_for_mlir: int | None = None  # Beyond this it takes minutes.
    mlir_test_flags: tuple[str, ...] = ()  # If only a test pass of MLIR does the same.

    def get_sizes(self) -> list[int]:
        return sorted({self.largest // 50, self.largest // 10, self.size, self.largest})


def leaves(text: str, count: Callable[[int], int]) -> Check:
    return lambda output, size: output.count(text) == count(size)


def is_simplified(output: str, size: int) -> bool:
    return "arith.muli" in output and "arith.constant 0 :" not in output and output.count("\n") < size * 0.6


def is_collapsed(output: str, size: int) -> bool:
    return output.count('iterator_types = ["parallel", "parallel"]}') == size // 8 * 8


GENERIC = "linalg.generic"
WORKLOADS = [
    Workload("chain", FUSE, leaves(GENERIC, lambda n: 1), size=3000, target=100, largest_for_mlir=3000),
    Workload("tree", FUSE, leaves(GENERIC, lambda n: 1), target=5),
    Workload("reshapes", FUSE, leaves(GENERIC, lambda n: n // 8), target=5),
    Workload("layers", FUSE, leaves(GENERIC, lambda n: n // 12 * 5), target=5),
    Workload("functions", FUSE, leaves(GENERIC, lambda n: n // 12 * 5), target=5),
    Workload("scalars", CLEAN, is_simplified, size=100_000, target=5, largest=500_000),
    Workload(
        "collapse",
        ("--linalg-fold-reshapes-by-collapsing",),
        is_collapsed,
        mlir_test_flags=("--test-linalg-elementwise-fusion-patterns=fuse-with-reshape-by-collapsing",),
    ),
    Workload("inputs", FUSE, leaves(GENERIC, lambda n: 1), size=500, largest_for_mlir=500),
    Workload("uses", CLEAN, leaves(", %arg0 : f32", lambda n: n), size=100_000, largest=100_000),
    Workload("calls", CLEAN, leaves(" = ", lambda n: 2 * n), largest=10_000),
    Workload("long", CLEAN, leaves(" = ", lambda n: n - n // 4), size=1_000_000, largest=1_000_000),
]

# The counts of kernels are those that MLIR leaves.
MODELS = [
    Workload("llama2-7b", FUSE, leaves(GENERIC, lambda _: 838), size=0, target=5),
    Workload("gpt2", FUSE, leaves(GENERIC, lambda _: 237), size=0, target=5),
]
