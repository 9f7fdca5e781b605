"""Results as Markdown tables, which are aligned so that they read well in a terminal too, and as JSON."""

import json
from dataclasses import asdict
from statistics import geometric_mean

from results import Cost, Result, Target, list_speedups
from workloads import GROUPS, MODELS, WORKLOADS

MISSING = "-"


def format_table(header: list[str], rows: list[list[str]]) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    lines = []
    for row in [header, rule, *rows]:
        cells = [row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def format_number(value: float | None, unit: str = "") -> str:
    if not value:
        return MISSING
    return f"{value:,.{0 if value >= 100 else 1 if value >= 1 else 2}f}{unit}"


def format_results(title: str, results: list[Result], *, is_whole_process: bool) -> str:
    header = [title, "ms", "MLIR ms", "Speed-up", "ns/op", "MLIR ns/op", "Rewrites/s", "MB", "MLIR MB", "M instr."]
    rows = []
    for result in results:
        costs = (result.minir, result.mlir or Cost(0, 0))
        rows.append(
            [
                result.get_label(),
                *(format_number(cost.seconds * 1e3) for cost in costs),
                format_number(result.get_speedup(), "x"),
                *(format_number(cost.seconds * 1e9 / result.ops) for cost in costs),
                format_number(result.rewrites / result.minir.seconds),
                *(format_number(cost.peak_bytes / 1e6) for cost in costs),
                format_number(result.instructions / 1e6),
            ]
        )
    width = len(header) if is_whole_process else header.index("MB")
    return format_table(header[:width], [row[:width] for row in rows])


def format_summary(micro: list[Result], files: list[Result]) -> str:
    groups = {name: [each for each in micro if each.program in programs] for name, (programs, *_) in GROUPS.items()}
    groups["Primitives"] = [each for each in micro if each.program == "primitives"]
    groups["File to file"] = files
    groups["Of those, models"] = [each for each in files if any(each.name == model.name for model in MODELS)]
    rows = []
    for name, results in groups.items():
        if speedups := list_speedups(results):
            figures = (min(speedups), geometric_mean(speedups), max(speedups))
            rows.append([name, str(len(speedups)), *(format_number(figure, "x") for figure in figures)])
    return format_table(["Speed-up over MLIR", "Rows", "Least", "Geometric mean", "Most"], rows)


def format_target(target: Target | None) -> str:
    if target is None:
        return ""
    if target.value is None:
        return MISSING
    verdict = "holds" if target.holds() else "MISSED"
    return f"{format_number(target.value)} ({'≤' if target.is_upper_bound else '≥'} {target.bound:g}) {verdict}"


def format_targets(targets: list[Target]) -> str:
    measures = list(dict.fromkeys(target.measure for target in targets))
    by_subject: dict[str, dict[str, Target]] = {}
    for target in targets:
        by_subject.setdefault(target.subject, {})[target.measure] = target
    rows = [[name, *(format_target(row.get(measure)) for measure in measures)] for name, row in by_subject.items()]
    verdicts = [target.holds() for target in targets]
    summary = (
        f"Targets: {verdicts.count(True)} hold, {verdicts.count(False)} missed, {verdicts.count(None)} not measured."
    )
    return format_table(["Target", *map(str.capitalize, measures)], rows) + "\n\n" + summary


def to_markdown(setup: str, micro: list[Result], files: list[Result], targets: list[Target]) -> str:
    """Of a workload that ran at several sizes, shows the main one."""
    other_sizes = {(each.name, size) for each in WORKLOADS for size in each.get_sizes() if size != each.size}
    names = [result.name for result in files]
    files = [each for each in files if names.count(each.name) == 1 or (each.name, each.size) not in other_sizes]
    parts = [setup]
    parts += [format_summary(micro, files)] if list_speedups(micro + files) else []
    parts += [format_results("In process", micro, is_whole_process=False)] if micro else []
    parts += [format_results("File to file", files, is_whole_process=True)] if files else []
    parts += [format_targets(targets)] if targets else []
    return "\n\n".join(parts)


def to_json(setup: str, micro: list[Result], files: list[Result], targets: list[Target]) -> str:
    def describe(result: Result) -> dict[str, object]:
        fields = asdict(result)
        for cost in filter(None, (fields["minir"], fields["mlir"])):
            cost["ns_per_op"] = cost["seconds"] * 1e9 / result.ops
            cost["rewrites_per_second"] = result.rewrites / cost["seconds"]
        return fields | {"speedup": result.get_speedup(), "memory_share": result.get_memory_share()}

    return json.dumps(
        {
            "setup": setup,
            "micro": [describe(result) for result in micro],
            "files": [describe(result) for result in files],
            "targets": [asdict(target) | {"holds": target.holds()} for target in targets],
        },
        indent=1,
    )
