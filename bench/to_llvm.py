#!/usr/bin/env python3
"""Time the way from linalg to LLVM IR, beside mlir-opt and mlir-translate, and check that it grows linearly.

Both sides run one pipeline and then translate. They take turns, and each counts with its least CPU time. LLVM's
verifier must accept minir's text. The exit status is 1 if it does not, or if the time grows too fast.
"""

import argparse
import math
import resource
import sys
import tempfile
from pathlib import Path
from random import Random

import generate
from report import format_table
from run import find_mlir
from runner import run
from workloads import MOST_TIME_GROWTH

PIPELINE = [
    "--convert-elementwise-to-linalg",
    "--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map",
    "--convert-bufferization-to-memref",
    "--convert-linalg-to-loops",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--convert-math-to-llvm",
    "--convert-math-to-libm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
GROWTH_SIZES = (1000, 10_000)


def get_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_lowering(tools: str, source: Path, scratch: Path) -> float:
    """`tools` is a path up to the dash, such as build/bin/minir. The result is left in lowered.ll."""
    start = get_cpu_seconds()
    run(f"{tools}-opt", *PIPELINE, source, "-o", scratch / "lowered.mlir")
    run(f"{tools}-translate", "--mlir-to-llvmir", scratch / "lowered.mlir", "-o", scratch / "lowered.ll")
    return get_cpu_seconds() - start


def compare(ours: str, mlir: Path | None, source: Path, turns: int, scratch: Path) -> list[str]:
    minir_seconds = mlir_seconds = math.inf
    for _ in range(turns):
        if mlir:
            mlir_seconds = min(mlir_seconds, time_lowering(f"{mlir}/bin/mlir", source, scratch))
        minir_seconds = min(minir_seconds, time_lowering(ours, source, scratch))
    if not mlir:
        return [source.stem, f"{minir_seconds:.2f}", "", ""]
    run(mlir / "bin" / "opt", "-passes=verify", "-disable-output", scratch / "lowered.ll")
    return [source.stem, f"{minir_seconds:.2f}", f"{mlir_seconds:.2f}", f"{mlir_seconds / minir_seconds:.1f}x"]


def measure_growth(ours: str, kind: str, turns: int, scratch: Path) -> float:
    source, seconds = scratch / "generated.mlir", []
    for size in GROWTH_SIZES:
        source.write_text(generate.KINDS[kind](size, Random(0)))
        seconds.append(min(time_lowering(ours, source, scratch) for _ in range(turns)))
    return seconds[1] / seconds[0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--tools", type=Path, default=Path("build/bin"), metavar="DIR", help="default: build/bin")
    parser.add_argument("--mlir", type=Path, metavar="PREFIX", help="as for run.py")
    parser.add_argument("--turns", type=int, default=6, help="default: 6")
    options = parser.parse_args()
    ours, mlir = str(options.tools / "minir"), find_mlir(options.mlir)
    with tempfile.TemporaryDirectory() as scratch:
        rows = [compare(ours, mlir, model, options.turns, Path(scratch)) for model in options.models]
        growth = {kind: measure_growth(ours, kind, options.turns, Path(scratch)) for kind in ("layers", "functions")}
    print(format_table(["Model", "minir, in s", "MLIR, in s", "Ratio"], rows))
    for kind, factor in growth.items():
        print(f"{kind}: ten times the ops take {factor:.1f} times as long")
    return max(growth.values()) > MOST_TIME_GROWTH


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as problem:
        sys.exit(f"error: {problem}")
