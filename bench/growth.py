#!/usr/bin/env python3
"""Check that shapes of IR which invite quadratic time take at most 25 times as long at ten times the size."""

import argparse
import os
import resource
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

MOST_GROWTH = 25
Shape = Callable[[int], Iterator[str]]


def chain_of_blocks(n: int, *, backwards: bool = False, branch: str = "cf.br {0}") -> Iterator[str]:
    yield "func.func @f(%x: i32) -> i32 { %yes = arith.constant true cf.br ^b0(%x : i32)"
    yield f"^b{n}(%r: i32): return %r : i32"
    for i in reversed(range(n)) if backwards else range(n):
        yield f"^b{i}(%a{i}: i32): %w{i} = arith.muli %a{i}, %x : i32"
        yield branch.format(f"^b{i + 1}(%w{i} : i32)", f"^b{n}(%x : i32)")
    yield "}"


def reversed_chain(n: int) -> Iterator[str]:
    return chain_of_blocks(n, backwards=True)


def reversed_known_branches(n: int) -> Iterator[str]:
    return chain_of_blocks(n, backwards=True, branch="cf.cond_br %yes, {0}, {1}")


def early_exits(n: int) -> Iterator[str]:
    return chain_of_blocks(n, branch="cf.cond_br %yes, {0}, {1}")


def tensors_across_blocks(n: int) -> Iterator[str]:
    yield "func.func @f(%a: tensor<4xf32>, %e0: f32, %i: index) -> f32 {"
    yield from (f"%w{i} = tensor.insert %e0 into %a[%i] : tensor<4xf32>" for i in range(n))
    for i in range(n):
        yield f"cf.br ^b{i} ^b{i}: %x{i} = tensor.extract %w{i}[%i] : tensor<4xf32>"
        yield f"%e{i + 1} = arith.addf %e{i}, %x{i} : f32"
    yield f"return %e{n} : f32 }}"


def loop_nest(n: int) -> Iterator[str]:
    yield "func.func @f(%x: i32, %n: index, %m: memref<i32>) {"
    for i in range(n):
        yield f"scf.for %i{i} = %n to %n step %n {{ %w{i}_0 = arith.muli %x, %x : i32"
        yield from (f"%w{i}_{k + 1} = arith.muli %x, %w{i}_{k} : i32" for k in range(4))
        yield f"memref.store %w{i}_4, %m[] : memref<i32>"
    yield "}" * n + " return }"


def generic(result: str, inputs: list[str]) -> Iterator[str]:
    k = len(inputs)
    yield result + ' = linalg.generic {iterator_types = ["parallel"], indexing_maps = [' + "#id, " * k + "#id]}"
    yield f"ins({', '.join(inputs)} : {', '.join(['!t'] * k)}) outs(%o : !t) {{"
    yield "^bb0(" + "".join(f"%a{i}: f32, " for i in range(k)) + "%out: f32): %x0 = math.exp %a0 : f32"
    yield from (f"%x{i} = arith.addf %x{i - 1}, %a{i} : f32" for i in range(1, k))
    yield f"linalg.yield %x{k - 1} : f32 }} -> !t"


def many_producers(n: int) -> Iterator[str]:
    yield "#id = affine_map<(d) -> (d)> !t = tensor<4xf32>"
    yield "func.func @f(" + "".join(f"%p{i}: !t, " for i in range(n)) + "%o: !t) -> !t {"
    for i in range(n):
        yield from generic(f"%w{i}", [f"%p{i}"])
    yield from generic("%r", [f"%w{i}" for i in range(n)])
    yield "return %r : !t }"


def many_constants(n: int) -> Iterator[str]:
    yield "#id = affine_map<(d) -> (d)> !t = tensor<4xf32> func.func @f(%p: !t, %o: !t) -> !t {"
    yield from (f"%w{i} = arith.constant dense<{i}.0> : !t" for i in range(n))
    yield from generic("%r", ["%p", *(f"%w{i}" for i in range(n))])
    yield "return %r : !t }"


def switch(n: int, *, passed: str = "", body: str = "{0}: %k{1} = arith.constant {1} : i32") -> Iterator[str]:
    yield "func.func @f(%x: i32) -> i32 { cf.switch %x : i32, [default: ^end(%x : i32)"
    yield from (f", {i}: ^b{i}{passed}" for i in range(n))
    yield "]"
    yield from (body.format(f"^b{i}", i) + f" cf.br ^end(%k{i} : i32)" for i in range(n))
    yield "^end(%r: i32): return %r : i32 }"


def switch_with_dead_arguments(n: int) -> Iterator[str]:
    body = "{0}(%a{1}: i32): %c{1} = arith.constant {1} : i32 %k{1} = arith.muli %x, %c{1} : i32"
    return switch(n, passed="(%x : i32)", body=body)


CASES: list[tuple[Shape, int, list[str]]] = [
    (reversed_chain, 800, ["--canonicalize"]),
    (reversed_known_branches, 800, ["--canonicalize"]),
    (chain_of_blocks, 200, ["--canonicalize", f"--trace={os.devnull}"]),
    (early_exits, 3000, []),
    (early_exits, 3000, ["--cse", "--sccp"]),
    (tensors_across_blocks, 400, ["--bufferize"]),
    (loop_nest, 90, ["--loop-invariant-code-motion"]),
    (many_producers, 300, ["--linalg-fuse-elementwise-ops"]),
    (many_producers, 300, ["--linalg-fuse-kernels"]),
    (many_constants, 300, ["--linalg-fuse-elementwise-ops"]),
    (switch, 1500, ["--canonicalize"]),
    (switch_with_dead_arguments, 1500, ["--canonicalize"]),
    (switch_with_dead_arguments, 1500, ["--canonicalize=region-simplify=aggressive"]),
]


def measure(command: list[str], text: str) -> float:
    """The least CPU time of three runs."""

    def get_time() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    times = []
    for _ in range(3):
        start = get_time()
        subprocess.run(command, input=text, text=True, stdout=subprocess.DEVNULL, check=True)
        times.append(get_time() - start)
    return min(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opt", metavar="MINIR_OPT", type=Path)
    opt = str(parser.parse_args().opt.resolve())
    worst = 0.0
    for shape, n, flags in CASES:
        small, large = (measure([opt, *flags], "\n".join(shape(size))) for size in (n, 10 * n))
        print(f"{large / small:5.1f}x  {small:.3f} s, {large:.3f} s  {shape.__name__} {' '.join(flags)}", flush=True)
        worst = max(worst, large / small)
    return worst > MOST_GROWTH


if __name__ == "__main__":
    sys.exit(main())
