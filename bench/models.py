#!/usr/bin/env python3
"""Time models compiled to C: unfused, under MLIR's pass and under --linalg-fuse-kernels, with and without --fast-math.

The six versions of a model take turns, and each counts with its least CPU time. Arguments and elided weights are
random, except that a sole argument of integers, taken for token ids, is all ones.
"""

import argparse
import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from report import format_table

FUSIONS = {"Unfused": [], "MLIR's pass": ["--linalg-fuse-elementwise-ops"], "Kernels": ["--linalg-fuse-kernels"]}
VERSIONS = {
    f"{name}{note}": flags + fusion
    for note, flags in (("", []), (", fast", ["--fast-math"]))
    for name, fusion in FUSIONS.items()
}


def run(command: list[str], text: str) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"error: this failed: {' '.join(command)}\n{done.stderr[:4000]}")
    return done


def get_run_command(tools: Path, text: str, scratch: str) -> list[str]:
    """Printing large results would take longer than computing them, so each goes to a file."""
    command = [str(tools / "minir-run"), "-", "--compile", "--seed=1"]
    if tokens := re.search(r"func\.func @\w+\(%\w+: (tensor<[\dx]+i64>)\)", text):
        command.append(f"--input=dense<1> : {tokens[1]}")
    too_many = [f"--output={scratch}/{number}.npy" for number in range(200)]  # The error says how many there are.
    refusal = subprocess.run(command + too_many, input=text, capture_output=True, text=True, check=False).stderr
    results = re.search(r"has (\d+) results", refusal)
    return command + too_many[: int(results[1]) if results else 0]


def time_model(tools: Path, path: Path, turns: int, scratch: str) -> list[float]:
    texts = [run([str(tools / "minir-opt"), *flags], path.read_text()).stdout for flags in VERSIONS.values()]
    command = get_run_command(tools, texts[0], scratch)
    least = [math.inf] * len(texts)
    for _ in range(turns):
        for index, text in enumerate(texts):
            calls = max(2, min(200, round(100 / max(least[index], 0.001))))  # About 100 ms in all.
            report = run([*command, f"--repeat={calls}"], text).stderr
            least[index] = min(least[index], float(re.findall(r"least ([\d.]+) ms", report)[-1]))
    return least


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--tools", type=Path, default=Path("build/bin"), metavar="DIR", help="default: build/bin")
    parser.add_argument("--turns", type=int, default=4, help="default: 4")
    options = parser.parse_args()
    rows = []
    for path in options.models:
        with tempfile.TemporaryDirectory() as scratch:
            times = time_model(options.tools, path, options.turns, scratch)
        rows.append([path.stem, *(f"{ms:.{0 if ms >= 100 else 1 if ms >= 10 else 3}f}" for ms in times)])
        print(*rows[-1], file=sys.stderr, flush=True)
    print(format_table(["Model, in ms", *VERSIONS], rows))


if __name__ == "__main__":
    try:
        main()
    except OSError as problem:
        sys.exit(f"error: {problem}")
