#!/usr/bin/env python3
"""Time the compiler on programs in MLIR's C++ API, against minir's headers and against MLIR's."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = [ROOT / "bench/compile/pattern.cpp", *sorted((ROOT / "tests/Clients").glob("*.cpp"))]


def compile_once(source: Path, flags: list[str]) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    compiler = subprocess.Popen([os.environ.get("CXX", "c++"), "-std=c++20", *flags, "-c", source, "-o", os.devnull])
    _, status, usage = os.wait4(compiler.pid, 0)
    if status:
        sys.exit(f"error: {source} does not compile")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a configured build of minir")
    parser.add_argument(
        "--mlir", type=Path, default=os.environ.get("MLIR_PREFIX", Path.home() / ".cache/mlir-21.1.8"), help="prefix"
    )
    parser.add_argument("--rounds", type=int, default=3, help="each figure is the best of this many")
    parser.add_argument("-O", dest="level", default="0", help="the level of optimisation")
    args = parser.parse_args()

    libraries = [[f"-I{ROOT / 'include'}", f"-I{args.build / 'mlir_compat'}"]]
    if (args.mlir / "include/mlir").is_dir():
        libraries.append([f"-isystem{args.mlir / 'include'}"])
    print("| Program | minir | MLIR | Speed-up |\n|---|---:|---:|---:|")
    for source in SOURCES:
        rounds = [
            [compile_once(source, [f"-O{args.level}", *flags]) for flags in libraries] for _ in range(args.rounds)
        ]
        best = [min(costs) for costs in zip(*rounds, strict=True)]
        cells = [f"{seconds:.1f} s, {megabytes:.0f} MB" for seconds, megabytes in best]
        cells += [f"{best[1][0] / best[0][0]:.1f}x"] if len(best) > 1 else ["", ""]
        print("| " + " | ".join([source.stem, *cells]) + " |", flush=True)


if __name__ == "__main__":
    main()
