#!/usr/bin/env python3
"""Try minir-tblgen on random dialects: what it accepts must compile, print, and read back as the same IR.

  check.py --tblgen build/bin/minir-tblgen --size 300 --seeds 1 2 3 [--mlir PREFIX] -- COMPILER FLAG... LIBRARY...

The command after `--` compiles a program against minir::mlir_compat. With --mlir, the definitions that both tools
accept also go through MLIR, and wherever MLIR can read its own text, minir must print the same.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from definitions import PRELUDE, Definition, make_dialect

PARTS = [f"{what}-{part}" for what in ("dialect", "enum", "typedef", "attrdef", "op") for part in ("decls", "defs")]
# The verdict on each instance, and its text.
Outcomes = dict[tuple[str, int], tuple[str, str]]


def generate(tblgen: list[str], part: str, definitions: list[Definition], folder: Path) -> str:
    """The tool's errors; nothing if it wrote the file."""
    (folder / "k.td").write_text(PRELUDE + "".join(each.text + "\n" for each in definitions))
    run = subprocess.run(
        [*tblgen, f"-gen-{part}", "k.td", "-o", f"{part}.inc"],
        cwd=folder,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
        check=False,
    )
    return f"exit {run.returncode}: {run.stderr}" if run.returncode else ""


def sift(tblgen: list[str], definitions: list[Definition], folder: Path) -> tuple[list[Definition], dict[str, str]]:
    """Those that the tool accepts, and its reason for refusing each other one. A few at a time is quickest."""
    enums = [each for each in definitions if each.kind == "enum"]
    refused: dict[str, str] = {}
    for kind, part in (("type", "typedef-defs"), ("attr", "attrdef-defs"), ("op", "op-defs")):
        rest = [each for each in definitions if each.kind == kind]
        while rest:
            batch, rest = rest[:12], rest[12:]
            while batch:
                used = [enum for enum in enums if any(re.search(rf"\b{enum.name}\b", each.text) for each in batch)]
                errors = generate(tblgen, part, used + batch, folder)
                if not errors:
                    break
                place = re.search(r"k\.td:(\d+):\d+: (?:error|note)", errors)
                if not place:
                    sys.exit(f"an error without a place in the .td file:\n{errors}")
                culprit = batch.pop(int(place[1]) - 1 - PRELUDE.count("\n") - len(used))
                refused[culprit.name] = errors.split("error: ")[1].splitlines()[0]
    return [each for each in definitions if each.name not in refused], refused


def build_and_run(tblgen: list[str], compiler: list[str], definitions: list[Definition], folder: Path) -> Outcomes:
    for part in PARTS:
        if errors := generate(tblgen, part, definitions, folder):
            sys.exit(errors)
    add = {
        "op": "addOperations<k::{}>",
        "type": "addTypes<k::{}Type>",
        "attr": "addAttributes<k::{}Attr>",
        "enum": "addAttributes<k::{}WAttr>",
    }
    (folder / "add.inc").write_text(
        "addTypes<k::BoxType>(); addAttributes<k::TagAttr>();\n"
        + "".join(add[each.kind].format(each.name) + "();\n" for each in definitions)
    )
    cases = [(each, number, text) for each in definitions for number, text in enumerate(each.instances)]
    (folder / "instances.txt").write_text("".join(text + "\n" for _, _, text in cases))
    (folder / "make.inc").write_text(
        "".join(f"case {i}: return hold({text});\n" for i, (each, _, text) in enumerate(cases) if each.kind != "op")
    )
    (folder / "driver.cpp").write_text(Path(__file__).with_name("driver.cpp.in").read_text())
    subprocess.run([compiler[0], "-std=c++20", "driver.cpp", "-o", "driver", *compiler[1:]], cwd=folder, check=True)

    outcomes: list[tuple[str, str]] = []
    while len(outcomes) < len(cases):
        run = subprocess.run(
            [folder / "driver", str(len(outcomes))],
            cwd=folder,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=300,
            check=False,
        )
        outcomes += [(verdict, text.strip()) for text, verdict in re.findall(r"(?s)(.*?)=== (\w+)\n", run.stdout)]
        if run.returncode:
            outcomes.append(("crashes", run.stderr[-300:]))
    return {(each.name, number): outcome for (each, number, _), outcome in zip(cases, outcomes, strict=False)}


def squeeze(text: str) -> str:
    """Without spaces, the empty places that minir keeps in `params`, and MLIR's absent enums. See docs/tablegen.md."""
    return re.sub(",+", ",", re.sub(r'(?<![^\s<(\[])""', "", text).replace(" ", "")).replace("<,", "<")


def check_dialect(seed: int, args: argparse.Namespace, folder: Path, counts: Counter[str]) -> None:
    definitions = make_dialect(seed, args.size)
    by_name = {each.name: each for each in definitions}

    def fail(key: tuple[str, int], problem: str) -> None:
        counts["failures"] += 1
        print(f"seed {seed}: {by_name[key[0]].text}\n{by_name[key[0]].instances[key[1]]}\n{problem}\n", flush=True)

    tblgen = [str(args.tblgen.resolve())]
    accepted, refused = sift(tblgen, definitions, folder)
    ours = build_and_run(tblgen, args.compiler, accepted, folder)
    counts.update({"definitions": len(definitions), "refused": len(refused), "instances": len(ours)})
    for key, (verdict, text) in ours.items():
        if verdict != "same":
            fail(key, f"{verdict}:\n{text}")
    if args.verbose:
        print("".join(f"refused: {by_name[name].text}\n  {reason}\n" for name, reason in refused.items()))
    if not args.mlir:
        return

    tblgen = [f"{args.mlir}/bin/mlir-tblgen", f"-I{args.mlir}/include"]
    compiler = [
        args.compiler[0],
        "-w",
        f"-I{args.mlir}/include",
        f"-Wl,-rpath,{args.mlir}/lib",
        *map(str, [*args.mlir.glob("lib/libMLIR.so.*"), args.mlir / "lib/libLLVM.so"]),
    ]
    shared, _ = sift(tblgen, [each for each in accepted if each.compiles_with_mlir], folder)
    counts["refused by MLIR alone"] += len(accepted) - len(shared)
    for key, (verdict, text) in build_and_run(tblgen, compiler, shared, folder).items():
        if verdict != "same":
            counts["not read back by MLIR"] += 1
        elif text == ours[key][1]:
            counts["printed as by MLIR"] += 1
        elif squeeze(text) == squeeze(ours[key][1]):
            counts["spaced otherwise"] += 1
        else:
            fail(key, f"minir prints\n{ours[key][1]}\nand MLIR\n{text}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tblgen", type=Path, required=True, help="minir-tblgen")
    parser.add_argument("--size", type=int, default=100, help="definitions in each dialect")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1], help="one for each dialect")
    parser.add_argument("--mlir", type=Path, help="where MLIR 21 is installed")
    parser.add_argument("--verbose", action="store_true", help="print what minir-tblgen refuses, and why")
    parser.add_argument("compiler", nargs="+")
    args = parser.parse_args()
    counts: Counter[str] = Counter(failures=0)
    for seed in args.seeds:
        with tempfile.TemporaryDirectory() as folder:
            check_dialect(seed, args, Path(folder), counts)
    print(", ".join(f"{number} {what}" for what, number in counts.items()))
    # A tool that refused nearly everything would pass the other checks.
    return counts["failures"] > 0 or counts["refused"] * 3 > counts["definitions"]


if __name__ == "__main__":
    sys.exit(main())
