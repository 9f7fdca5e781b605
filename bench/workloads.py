"""What is measured file to file, what its output must be, and the targets. To add a workload, add a row."""

from collections.abc import Callable
from dataclasses import dataclass

FUSE = ("--linalg-fuse-elementwise-ops",)
CLEAN = ("--canonicalize", "--cse")

# How many times faster than MLIR some rows in process should be.
MICRO_TARGETS = {"create": 3.0, "clone": 3.0, "verify": 3.0, "erase": 3.0, "walk": 1.5}
MICRO_TARGETS |= {f"rules-{size}": 5.0 for size in (10, 100, 1000)}
MICRO_TARGETS |= dict.fromkeys(("sccp-pass", "200-patterns", "create-generated", "print-generic"), 6.0)
MICRO_TARGETS |= {"mul-conversion": 5.0}
# For the benchmarks of some programs of micro/ together: the goals for their geometric mean and for each.
GROUPS = {
    "Peephole": (["peephole"], 4.0, 2.0),
    "Other rewrites": (["conversion", "dialects", "passes", "rewrite", "text"], 9.0, 5.0),
}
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
    kind: str = ""  # Of generate.py, if that is not the name.
    is_as_mlir: bool = True  # If not, MLIR reaches the same end in another way.
    careless_flags: tuple[str, ...] = ()  # If MLIR omits a guard, those with which minir omits it too. Not timed.

    def get_sizes(self) -> list[int]:
        return sorted({self.largest // 50, self.largest // 10, self.size, self.largest})


def leaves(text: str, count: Callable[[int], int]) -> Check:
    return lambda output, size: output.count(text) == count(size)


def is_simplified(output: str, size: int) -> bool:
    return "arith.muli" in output and "arith.constant 0 :" not in output and output.count("\n") < size * 0.6


def is_collapsed(output: str, size: int) -> bool:
    return output.count('iterator_types = ["parallel", "parallel"]}') == size // 8 * 8


def on_nests(name: str, kind: str, pipeline: str, check: Check, *, is_as_mlir: bool = True) -> Workload:
    flags = (f"--pass-pipeline=builtin.module(func.func({pipeline}))",)
    return Workload(name, flags, check, 400, largest=20_000, largest_for_mlir=400, kind=kind, is_as_mlir=is_as_mlir)


def on_branches(name: str, flag: str, check: Check, *careless: str) -> Workload:
    return Workload(
        name, (flag,), check, largest=100_000, largest_for_mlir=10_000, kind="branches", careless_flags=careless
    )


def on_variables(name: str, flags: tuple[str, ...], check: Check) -> Workload:
    return Workload(name, flags, check, 5000, 5, largest=100_000, largest_for_mlir=5000, kind="variables")


GENERIC, LOOP, TO_CF = "linalg.generic", "affine.for", "--convert-scf-to-cf"
WORKLOADS = [
    Workload("chain", FUSE, leaves(GENERIC, lambda n: 1), size=3000, target=100, largest_for_mlir=3000),
    Workload("tree", FUSE, leaves(GENERIC, lambda n: 1), target=10),
    Workload("reshapes", FUSE, leaves(GENERIC, lambda n: n // 8), target=10),
    Workload("layers", FUSE, leaves(GENERIC, lambda n: n // 12 * 5), target=10),
    Workload("functions", FUSE, leaves(GENERIC, lambda n: n // 12 * 5), target=10),
    Workload("scalars", CLEAN, is_simplified, size=100_000, target=10, largest=500_000),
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
    on_nests("unroll", "nests", "affine-loop-unroll", leaves("affine.load", lambda n: 4 * n)),
    on_nests("tile", "nests", "affine-loop-tile{tile-size=32}", leaves(LOOP, lambda n: 4 * n)),
    on_nests("loop-fusion", "nests", "affine-loop-fusion", leaves(LOOP, lambda n: n // 2), is_as_mlir=False),
    on_nests("scalrep", "temporaries", "affine-scalrep", leaves("affine.load", lambda n: n)),
    on_nests("lower-affine", "nests", "lower-affine", leaves("scf.for", lambda n: 2 * n)),
    on_nests("affine-loops", "structured", "convert-linalg-to-affine-loops", leaves("affine.store", lambda n: n)),
    on_branches("sccp", "--sccp", leaves("arith.constant", lambda n: n // 10 + 2)),
    on_branches("scf-to-cf", TO_CF, leaves("cf.cond_br", lambda n: n // 5), f"{TO_CF}=assume-no-overflow"),
    on_variables("mem2reg", ("--mem2reg",), leaves("memref.", lambda _: 0)),
    on_variables("ranges", ("--mem2reg", "--int-range-optimizations"), leaves("ugt", lambda _: 0)),
]

# The counts of kernels are those that MLIR leaves.
MODELS = [
    Workload("llama2-7b", FUSE, leaves(GENERIC, lambda _: 838), size=0, target=12),
    Workload("gpt2", FUSE, leaves(GENERIC, lambda _: 237), size=0, target=12),
]
