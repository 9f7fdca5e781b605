#!/usr/bin/env python3
"""Check what docs/differences.md claims, on the files that its rows link to.

A file holds cases, between `// -----` lines. A case says how to run it and what each tool then does:

    // FLAGS: --canonicalize
    // MLIR: prints overflow<nsw>
    // minir: omits overflow<nsw>

The claims are `prints TEXT`, `omits TEXT`, `says TEXT` (it fails with that error), `succeeds`, `crashes`, `hangs`
and `miscompiles`. Where MLIR miscompiles, minir must not; MLIR's JIT is the judge of both. `// MLIR COMMAND: ...`
runs another command for MLIR's side, and `repeat(N, "TEXT")` in a case stands for N copies of the text.
"""

import argparse
import re
import resource
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/differences.md"
LINK = re.compile(r"\]\(\.\./(tests/[^)]+)\)")
HANG_SECONDS, MOST_SECONDS, MOST_BYTES = 2, 120, 4 << 30


@dataclass
class Case:
    name: str
    text: str

    def find(self, label: str) -> list[str]:
        return re.findall(rf"^// {label}: (.*)$", self.text, re.MULTILINE)

    def get_flags(self) -> list[str]:
        return shlex.split(" ".join(self.find("FLAGS")))


def read_cases(path: Path) -> Iterator[Case]:
    for number, text in enumerate(path.read_text().split("// -----\n"), 1):
        expanded = re.sub(r'repeat\((\d+), "(.*?)"\)', lambda match: match[2] * int(match[1]), text)
        yield Case(f"{path.relative_to(ROOT)}, case {number}", expanded)


def run(command: list[str], text: str, *, may_hang: bool) -> subprocess.CompletedProcess[str]:
    """A hang is told by CPU time, so that a busy machine does not look like one."""

    def set_limits() -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if may_hang:
            resource.setrlimit(resource.RLIMIT_CPU, (HANG_SECONDS, HANG_SECONDS))
            resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))

    return subprocess.run(
        command,
        input=text,
        text=True,
        errors="replace",
        capture_output=True,
        check=False,
        timeout=MOST_SECONDS,
        preexec_fn=set_limits,
    )


def compare_results(case: Case, output: str, shared: Path) -> str:
    """What MLIR's JIT makes of the input and the output: "same", "different", or that one of them cannot be run."""
    with tempfile.TemporaryDirectory() as folder:
        before, after = Path(folder, "before.mlir"), Path(folder, "after.mlir")
        before.write_text(case.text)
        after.write_text(output)
        verdict = run([str(shared / "tools/same-result"), str(before), str(after)], "", may_hang=False)
    return verdict.stdout.partition(":")[0]


def find_false_claims(case: Case, claims: list[str], command: list[str], shared: Path | None) -> Iterator[str]:
    result = run(command, case.text, may_hang="hangs" in claims)
    status, killed = result.returncode, -9
    for claim in claims:
        verb, _, text = claim.partition(" ")
        if verb in ("miscompiles", "preserves") and shared:
            wanted = "different" if verb == "miscompiles" else "same"
            holds = status == 0 and compare_results(case, result.stdout, shared) == wanted
        else:
            holds = {
                "prints": status == 0 and text in result.stdout,
                "omits": status == 0 and text not in result.stdout,
                "says": status == 1 and text in result.stderr,
                "succeeds": status == 0,
                "crashes": status < 0 and status != killed,
                "hangs": status == killed,
            }[verb]
        if not holds:
            seen = (result.stdout + result.stderr)[:1500]
            yield f"{case.name}: it is not true that {Path(command[0]).name} {claim}; exit {status}\n{seen}"


def check_case(case: Case, opt: Path, shared: Path | None, mlir_opt: Path | None) -> Iterator[str]:
    ours, theirs = case.find("minir"), case.find("MLIR")
    if not ours or not theirs:
        yield f"{case.name}: it needs a claim about each tool"
    if shared and "miscompiles" in theirs:
        ours.append("preserves")
    yield from find_false_claims(case, ours, [str(opt), *case.get_flags()], shared)
    if mlir_opt:
        command = shlex.split(" ".join(case.find("MLIR COMMAND"))) or ["mlir-opt", *case.get_flags()]
        command = [str(mlir_opt) if word == "mlir-opt" else word for word in command]
        yield from find_false_claims(case, theirs, command, shared)


def find_rows_without_files() -> Iterator[str]:
    lines = PAGE.read_text().splitlines()
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        if line.startswith("| ") and not below.startswith("|-") and not LINK.search(line):
            yield f"this row links to no file under tests/: {line}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opt", metavar="MINIR_OPT", type=Path)
    parser.add_argument("files", metavar="FILE", type=Path, nargs="*", help="check just these")
    parser.add_argument("--shared", type=Path, help="the folder with tools/; without it, only minir's side is checked")
    args = parser.parse_args()

    problems: list[str] = []
    mlir_opt = None
    if args.shared:
        mlir_opt = Path(subprocess.check_output([args.shared / "tools/reference"], text=True).strip(), "bin/mlir-opt")
        problems += find_rows_without_files()
    linked = {ROOT / link for link in LINK.findall(PAGE.read_text()) if link.endswith(".mlir")}
    paths = [path.resolve() for path in args.files] or sorted(
        {*linked, *Path(__file__).resolve().parent.glob("*.mlir")}
    )
    cases = [case for path in paths for case in read_cases(path)]
    for case in cases:
        problems += check_case(case, args.opt.resolve(), args.shared, mlir_opt)
    print(*problems, f"{len(cases)} differences in {len(paths)} files: {len(problems)} false claims", sep="\n")
    return bool(problems) or not cases


if __name__ == "__main__":
    sys.exit(main())
