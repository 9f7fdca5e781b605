#!/usr/bin/env python3
"""Hold minir's rules to MLIR's, on random rule files and programs made to match them.

OURS and THEIRS are client.cpp, built against minir and against MLIR. The exit status is 1 if they print other IR.
"""

import argparse
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

OPS = ["addi", "subi", "muli", "andi", "ori", "xori", "maxsi", "minsi", "shli", "shrui"]


@dataclass
class Tree:
    """An op on two trees, a variable such as `a`, or a number."""

    name: str
    operands: tuple["Tree", ...] = ()

    def list_variables(self) -> list[str]:
        return [self.name] if self.name in tuple("abc") else [v for t in self.operands for v in t.list_variables()]

    def count_ops(self) -> int:
        return bool(self.operands) + sum(tree.count_ops() for tree in self.operands)


def make_tree(random: Random, depth: int) -> Tree:
    if depth == 0:
        return Tree(random.choice("abc") if random.random() < 0.8 else str(random.randrange(4)))
    depths = [depth - 1, random.randrange(depth)]
    random.shuffle(depths)
    return Tree(random.choice(OPS), tuple(make_tree(random, each) for each in depths))


def to_pdll(tree: Tree, types: str = "") -> str:
    if tree.operands:
        return f"op<arith.{tree.name}>({', '.join(to_pdll(each, types) for each in tree.operands)}){types}"
    return f'op<arith.constant> {{value = attr<"{tree.name} : i32">}}' if tree.name.isdigit() else tree.name


def write_rule(random: Random, tree: Tree, benefit: int) -> str:
    """The replacement has fewer ops, so that rewriting ends."""
    variables = sorted(set(tree.list_variables()))
    new = Tree(random.choice(variables))
    for _ in range(random.randrange(min(3, tree.count_ops()))):
        new = Tree(random.choice(OPS), (new, Tree(random.choice(variables))))
    declarations = "".join(f"  let {name}: Value;\n" for name in variables)
    change = f"replace {to_pdll(tree)} -> (t: Type) with {to_pdll(new, ' -> (t)')};"
    return f"Pattern Rule{benefit} with benefit({benefit}) {{\n{declarations}  {change}\n}}\n"


def write_program(random: Random, trees: list[Tree], matches: int) -> str:
    lines: list[str] = []

    def write(tree: Tree, values: dict[str, str]) -> str:
        if tree.name in values:
            # Now and then it is a near miss.
            return values[tree.name] if random.random() < 0.97 else "%y"
        operands = ", ".join(write(each, values) for each in tree.operands)
        text = f"{tree.name} {operands}" if operands else f"constant {tree.name}"
        lines.append(f"  %{len(lines)} = arith.{text} : i32\n")
        return f"%{len(lines) - 1}"

    last = "%x"
    for _ in range(matches):
        result = write(random.choice(trees), {"a": last, "b": "%y", "c": "%z"})
        lines.append(f"  %{len(lines)} = arith.shrsi {result}, {last} : i32\n")
        last = f"%{len(lines) - 1}"
    return f"func.func @f(%x: i32, %y: i32, %z: i32) -> i32 {{\n{''.join(lines)}  return {last} : i32\n}}\n"


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, timeout=300).stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", type=Path)
    parser.add_argument("theirs", type=Path)
    parser.add_argument("mlir", type=Path, help="the prefix of MLIR 21, which has mlir-pdll")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--matches", type=int, default=5000, help="in each program")
    options = parser.parse_args()
    differences = 0
    with tempfile.TemporaryDirectory() as scratch:
        pdll, pdl, program = (Path(scratch, name) for name in ("rules.pdll", "rules.mlir", "program.mlir"))
        for size in (10, 100, 1000):
            for seed in range(options.seeds):
                random = Random(f"{size} {seed}")
                candidates = (make_tree(random, random.choice([2, 2, 3])) for _ in range(2 * size + 10))
                trees = [tree for tree in candidates if tree.list_variables()][:size]
                benefits = random.sample(range(1, size + 1), size)
                rules = (write_rule(random, tree, benefit) for tree, benefit in zip(trees, benefits, strict=True))
                pdll.write_text('#include "mlir/Dialect/Arith/IR/ArithOps.td"\n' + "".join(rules))
                pdl.write_text(run(options.mlir / "bin/mlir-pdll", "-x", "mlir", "-I", options.mlir / "include", pdll))
                program.write_text(write_program(random, trees, options.matches))
                commands = [(options.ours.resolve(), pdll, program), (options.theirs.resolve(), pdl, program)]
                is_same = len({run(*command) for command in commands}) == 1
                differences += not is_same
                ours, theirs = (int(run(*command, "--time")) / options.matches for command in commands)
                print(
                    f"{size:5} rules, seed {seed}: {'same' if is_same else 'DIFFERENT'}; "
                    f"{ours:.0f} ns a match, MLIR {theirs:.0f}, {theirs / ours:.1f}x"
                )
    return differences > 0


if __name__ == "__main__":
    sys.exit(main())
