"""Time against size as SVG: a panel for each workload, all with the same logarithmic axes."""

import math

from results import Result

COLUMNS, WIDTH, HEIGHT, GAP_X, GAP_Y, LEFT, TOP = 4, 170, 130, 28, 54, 54, 62
SIZES = {1e2: "100", 1e3: "1k", 1e4: "10k", 1e5: "100k", 1e6: "1M"}
TIMES = {1e-3: "1 ms", 1e-2: "10 ms", 1e-1: "0.1 s", 1.0: "1 s", 10.0: "10 s", 100.0: "100 s"}
STYLE = """
text { font: 11px sans-serif; fill: #555 } .title { font-weight: bold; font-size: 13px; fill: #222 }
.grid { stroke: #e4e4e4 } .minir { color: #0b63b8 } .MLIR { color: #c8500a; stroke-dasharray: 5 3 }
polyline { fill: none; stroke: currentColor; stroke-width: 2 } circle { fill: currentColor }
"""


def scale(value: float, ticks: dict[float, str], length: int) -> float:
    return round(length * math.log(value / min(ticks)) / math.log(max(ticks) / min(ticks)), 1)


def draw_line(tool: str, points: list[tuple[float, float]]) -> str:
    path = " ".join(f"{x:g},{y:g}" for x, y in points)
    dots = "".join(f'<circle cx="{x:g}" cy="{y:g}" r="2.5"/>' for x, y in points)
    return f'<g class="{tool}"><polyline points="{path}"/>{dots}</g>'


def draw_panel(name: str, results: list[Result], shows_times: bool) -> str:
    parts = [f'<text class="title" y="-8">{name}</text>']
    for size, label in SIZES.items():
        x = scale(size, SIZES, WIDTH)
        parts.append(f'<path class="grid" d="M{x:g} 0v{HEIGHT}"/>')
        parts.append(f'<text x="{x:g}" y="{HEIGHT + 14}" text-anchor="middle">{label}</text>')
    for time, label in TIMES.items():
        y = HEIGHT - scale(time, TIMES, HEIGHT)
        parts.append(f'<path class="grid" d="M0 {y:g}h{WIDTH}"/>')
        if shows_times:
            parts.append(f'<text x="-8" y="{y + 3:g}" text-anchor="end">{label}</text>')
    for tool, costs in (("minir", [each.minir for each in results]), ("MLIR", [each.mlir for each in results])):
        points = [
            (scale(result.size, SIZES, WIDTH), HEIGHT - scale(cost.seconds, TIMES, HEIGHT))
            for result, cost in zip(results, costs, strict=True)
            if cost
        ]
        parts.append(draw_line(tool, points))
    return "".join(parts)


def to_svg(files: list[Result]) -> str:
    names = list(dict.fromkeys(result.name for result in files if result.size))
    width = LEFT + COLUMNS * (WIDTH + GAP_X)
    height = TOP + math.ceil(len(names) / COLUMNS) * (HEIGHT + GAP_Y) - GAP_Y // 2
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">',
        f'<style>{STYLE}</style><rect width="100%" height="100%" fill="white"/>',
        f'<text class="title" x="{LEFT}" y="22">Time from file to file, against the size of the workload</text>',
    ]
    for tool, x in (("minir", width - 210), ("MLIR", width - 110)):
        lines.append(draw_line(tool, [(x, 18), (x + 30, 18)]) + f'<text x="{x + 38}" y="22">{tool}</text>')
    for index, name in enumerate(names):
        row, column = divmod(index, COLUMNS)
        panel = draw_panel(name, [result for result in files if result.name == name], column == 0)
        x, y = LEFT + column * (WIDTH + GAP_X), TOP + row * (HEIGHT + GAP_Y)
        lines.append(f'<g transform="translate({x} {y})">{panel}</g>')
    return "\n".join([*lines, "</svg>\n"])
