#!/usr/bin/env python3
"""Time the compiler against minir and against MLIR: on programs from cold, and on a project after an edit.

It needs a finished build of minir. See docs/library.md.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

from report import format_number, format_table, format_targets
from results import Target
from runner import ROOT, run

CLIENTS = sorted((ROOT / "tests/Clients").glob("*.cpp"))
STARTER = ROOT / "examples/starter"
# How many times faster than MLIR: the clients on the mean, each of them, and a rebuild.
MEAN_GOAL, LEAST_GOAL, REBUILD_GOAL = 5.0, 4.0, 8.0
# A row's name, and its seconds with minir and then, if it is there, with MLIR.
Rows = dict[str, list[float]]


def compile_once(source: Path, flags: list[str]) -> float:
    """CPU seconds."""
    compiler = subprocess.Popen([os.environ.get("CXX", "c++"), "-std=c++20", *flags, "-c", source, "-o", os.devnull])
    _, status, usage = os.wait4(compiler.pid, 0)
    if status:
        sys.exit(f"error: {source} does not compile")
    return usage.ru_utime + usage.ru_stime


def time_clients(libraries: list[list[str]], rounds: int, scratch: Path) -> Rows:
    standard = scratch / "standard headers alone.cpp"
    lines = (ROOT / "include/minir/Compat/Standard.h").read_text().splitlines(keepends=True)
    standard.write_text("".join(line for line in lines if line.startswith("#include <")))
    rows = {standard.stem: [min(compile_once(standard, libraries[0]) for _ in range(rounds))]}
    for source in [ROOT / "bench/compile/pattern.cpp", *CLIENTS]:
        turns = [[compile_once(source, flags) for flags in libraries] for _ in range(rounds)]
        rows[source.stem] = [min(seconds) for seconds in zip(*turns, strict=True)]
    return rows


def rebuild(project: Path, source: str) -> float:
    """Edits a source so that the program prints something new, and gives the wall time of building it."""
    mark = f"edit {time.time_ns()}"
    edit = f'#include <cstdio>\nstatic int edited = std::puts("{mark}");\n'
    (project / source).write_text((STARTER / source).read_text() + edit)
    start = time.perf_counter()
    run("cmake", "--build", project / "build")
    seconds = time.perf_counter() - start
    printed = run(project / "build/ring-opt", project / "test/lower.mlir", "--ring-to-arith").stdout
    if mark not in printed or "arith.remui" not in printed:
        sys.exit(f"error: after an edit to {source}, the program in {project} is wrong")
    return seconds


def time_rebuilds(packages: list[Path], rounds: int, scratch: Path) -> Rows:
    projects = [shutil.copytree(STARTER, scratch / f"starter-{number}") for number in range(len(packages))]
    for project, package in zip(projects, packages, strict=True):
        run("cmake", "-S", project, "-B", project / "build", f"-DMLIR_DIR={package}")
        run("cmake", "--build", project / "build", "--parallel", str(os.cpu_count() or 1))
    rows = {}
    for source in sorted(each.name for each in STARTER.glob("*.cpp")):
        turns = [[rebuild(project, source) for project in projects] for _ in range(rounds)]
        rows[source] = [min(seconds) for seconds in zip(*turns, strict=True)]
    return rows


def get_speedups(rows: Rows) -> dict[str, float]:
    return {name: seconds[1] / seconds[0] for name, seconds in rows.items() if len(seconds) == 2}


def format_rows(title: str, rows: Rows) -> str:
    speedups = get_speedups(rows)
    cells = [
        [name, *(format_number(each) for each in [*seconds, None][:2]), format_number(speedups.get(name), "x")]
        for name, seconds in rows.items()
    ]
    return format_table([title, "minir", "MLIR", "Speed-up"], cells)


def judge(cold: Rows, edited: Rows) -> list[Target]:
    clients = [speedup for name, speedup in get_speedups(cold).items() if name != "pattern"]
    rebuilds = list(get_speedups(edited).values())
    figures = {
        "From cold, geometric mean": (MEAN_GOAL, geometric_mean(clients) if clients else None),
        "From cold, least": (LEAST_GOAL, min(clients, default=None)),
        "After an edit, geometric mean": (REBUILD_GOAL, geometric_mean(rebuilds) if rebuilds else None),
    }
    return [Target(subject, "speed-up", goal, False, value) for subject, (goal, value) in figures.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, default=ROOT / "build", help="a finished build of minir")
    add("--mlir", type=Path, default=os.environ.get("MLIR_PREFIX", Path.home() / ".cache/mlir-21.1.8"), help="prefix")
    add("--rounds", type=int, default=3, help="each figure is the best of this many")
    add("--only", choices=["cold", "edit"], help="one of the two tables")
    add("-O", dest="level", default="0", help="the level of optimisation from cold")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        run("cmake", "--install", args.build, "--prefix", scratch)
        packages = [next(scratch.rglob("MLIRConfig.cmake")).parent]
        libraries = [[f"-O{args.level}", f"-I{scratch}/include", f"-I{scratch}/include/minir/mlir_compat"]]
        if (args.mlir / "include/mlir").is_dir():
            packages.append(args.mlir.resolve() / "lib/cmake/mlir")
            libraries.append([f"-O{args.level}", f"-isystem{args.mlir / 'include'}"])
        cold = time_clients(libraries, args.rounds, scratch) if args.only != "edit" else {}
        edited = time_rebuilds(packages, args.rounds, scratch) if args.only != "cold" else {}
    for title, rows in (("From cold, CPU seconds", cold), ("After an edit, seconds", edited)):
        if rows:
            print(format_rows(title, rows), end="\n\n")
    print(format_targets(judge(cold, edited)))


if __name__ == "__main__":
    main()
