#!/usr/bin/env python3
"""Build and run the benchmarks, side by side with MLIR where it is installed. See docs/performance.md.

The exit status is 1 if a result is wrong. A target that is missed only shows in the report.
"""

import argparse
import os
import platform
import re
import sys
import tempfile
from pathlib import Path
from random import Random

import generate
import plot
import report
from results import Result, judge
from runner import MICRO, ROOT, Runner, run
from workloads import MODELS, WORKLOADS

PAGE = ROOT / "docs" / "performance.md"
BEGIN, END = "<!-- bench/run.py --write-docs: begin -->", "<!-- bench/run.py --write-docs: end -->"
MICRO_NAMES = sorted(source.stem for source in MICRO.glob("*.cpp"))
NAMES = MICRO_NAMES + [workload.name for workload in WORKLOADS + MODELS]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"run only these, of: {', '.join(NAMES)}")
    add("--files", action="store_true", help="only the workloads from file to file")
    add("--quick", action="store_true", help="one small size of each workload, and fewer runs")
    add("--build", type=Path, default=ROOT / "build", metavar="DIR", help="the build folder (default: build)")
    add("--mlir", type=Path, metavar="PREFIX", help="MLIR 21 (default: $MLIR_PREFIX, or ~/.cache/mlir-21.1.8)")
    add("--no-mlir", action="store_true", help="measure minir alone")
    add("--models", type=Path, metavar="DIR", help="a folder with llama2-7b.mlir and gpt2.mlir, at any depth")
    add("--cpu-time", action="store_true", help="go by CPU time, which is steadier on a busy machine")
    add("--json", type=Path, metavar="FILE", help="write every figure as JSON (default: bench.json in the build)")
    add("--plot", type=Path, metavar="FILE", help="write the plot as SVG (default: bench.svg in the build)")
    add("--write-docs", action="store_true", help="put the tables and the plot into docs/performance.md")
    options = parser.parse_args()
    for name in options.names:
        if name not in NAMES:
            parser.error(f"there is no benchmark '{name}'; there are: {', '.join(NAMES)}")
        if not options.models and any(name == model.name for model in MODELS):
            parser.error(f"{name} needs --models")
    if options.write_docs and (options.names or options.files or options.quick):
        parser.error("--write-docs needs a full run")
    for output in (options.json, options.plot):
        if output and not output.parent.is_dir():
            parser.error(f"there is no folder {output.parent}")
    return options


def find_mlir(given: Path | None) -> Path | None:
    named = given or os.environ.get("MLIR_PREFIX")
    prefix = Path(named or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mlir-21.1.8")
    if (prefix / "bin" / "mlir-opt").exists():
        return prefix.resolve()
    if named:
        sys.exit(f"error: there is no bin/mlir-opt in {prefix}")
    return None


def find_model(folder: Path, name: str) -> Path:
    return next(folder.rglob(f"{name}.mlir"), None) or sys.exit(f"error: there is no {name}.mlir in {folder}")


def describe_setup(runner: Runner) -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    compiler = run(runner.get_setting("CMAKE_CXX_COMPILER"), "--version").stdout.splitlines()[0]
    version = runner.mlir and re.search(r"version (\S+)", run(runner.mlir / "bin" / "mlir-opt", "--version").stdout)
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} CPUs, {memory:.0f} GiB, {platform.system()}; "
        f"{compiler}; {f'MLIR {version[1]}' if version else 'no MLIR'}; "
        f"{'CPU' if runner.uses_cpu_time else 'wall'} time."
    )


def announce(step: str) -> None:
    print(f"{step} ...", file=sys.stderr, flush=True)


def run_workloads(runner: Runner, names: list[str], models: dict[str, Path], scratch: Path) -> list[Result]:
    results = []
    for workload in WORKLOADS:
        if workload.name not in names:
            continue
        for size in [workload.size // 10] if runner.is_quick else workload.get_sizes():
            announce(f"{workload.name} {size:,}")
            source = scratch / f"{workload.name}.mlir"
            source.write_text(generate.KINDS[workload.kind or workload.name](size, Random(0)) + "\n")
            results.append(runner.run_file(workload, size, source, scratch))
    for model in MODELS:
        if model.name in models:
            announce(model.name)
            results.append(runner.run_file(model, 0, models[model.name], scratch))
    return results


def write_docs(tables: str, svg: str) -> None:
    before, _, rest = PAGE.read_text().partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        sys.exit(f"error: {PAGE} lacks the lines {BEGIN} and {END}")
    PAGE.write_text(f"{before}{BEGIN}\n{tables}\n{END}{after}")
    PAGE.with_suffix(".svg").write_text(svg)


def main() -> None:
    options = parse_arguments()
    names = options.names or NAMES
    wanted_models = [model.name for model in MODELS if options.models and model.name in names]
    models = {name: find_model(options.models, name) for name in wanted_models}
    mlir = None if options.no_mlir else find_mlir(options.mlir)
    runner = Runner(options.build.resolve(), mlir, options.cpu_time, options.quick)

    micro_names = [name for name in MICRO_NAMES if name in names and not options.files]
    announce(f"building in {options.build}")
    runner.build_programs(micro_names)
    micro: list[Result] = []
    with tempfile.TemporaryDirectory() as scratch:
        for name in micro_names:
            announce(name)
            micro += runner.run_micro(name, Path(scratch))
        files = run_workloads(runner, names, models, Path(scratch))

    figures = (describe_setup(runner), micro, files, judge(micro, files))
    tables, svg = report.to_markdown(*figures), plot.to_svg(files)
    json_path, plot_path = options.json or options.build / "bench.json", options.plot or options.build / "bench.svg"
    print(tables)
    json_path.write_text(report.to_json(*figures) + "\n")
    plot_path.write_text(svg)
    print(f"wrote {json_path} and {plot_path}", file=sys.stderr)
    if options.write_docs:
        write_docs(report.to_markdown(*figures[:3], targets=[]), svg)


if __name__ == "__main__":
    try:
        main()
    except OSError as problem:
        sys.exit(f"error: {problem}")
