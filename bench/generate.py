#!/usr/bin/env python3
"""Print a benchmark module: bench/generate.py KIND SIZE [SEED].

chain     SIZE elementwise ops in a line; they fuse into one
tree      a balanced tree of SIZE binary elementwise ops
reshapes  SIZE ops, in groups of eight, with a collapse or expand between ops
layers    one function of SIZE/12 transformer-like layers: matmul, layer norm, activation
functions the same layers, one function each
scalars   SIZE integer ops full of identities and repeats, for canonicalize and CSE
collapse  SIZE ops of rank 3, in groups of eight, between an expand and a collapse; they all drop to rank 2
inputs    a chain of SIZE ops that each bring a new input; they fuse into one op with SIZE + 1 inputs
uses      one value with SIZE uses, which a fold replaces
calls     SIZE functions that each call two others
long      one function of SIZE float ops, of which one in four folds away

nests        SIZE loop nests in a chain of buffers; every fourth reads its input transposed
temporaries  SIZE loop nests that each store to a buffer and load from it again
structured   SIZE linalg ops on memrefs
branches     SIZE ops in loops and conditions, of which constants decide the outcome
"""

import sys
from collections.abc import Sequence
from random import Random

from generate_loops import branches, nests, structured, temporaries, variables

ID2, ID3 = "(d0, d1) -> (d0, d1)", "(d0, d1, d2) -> (d0, d1, d2)"
ROW, COLUMN = "(d0, d1) -> (d0)", "(d0, d1) -> (d1)"
MATRIX, CUBE, VECTOR = "tensor<64x64xf32>", "tensor<64x8x8xf32>", "tensor<64xf32>"
BINARY = ["arith.addf", "arith.mulf", "arith.subf", "arith.maximumf"]
UNARY = ["math.tanh", "arith.negf", "math.absf"]


Value = tuple[str, str]  # A name and a type.


class Function:
    """Collects the lines of one function."""

    def __init__(self, name: str, types: list[str]) -> None:
        self.name = name
        self.args = [(f"%arg{i}", t) for i, t in enumerate(types)]
        self.lines: list[str] = []

    def emit(self, text: str, type_: str) -> Value:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"  {name} = {text}")
        return name, type_

    def empty(self, type_: str) -> Value:
        return self.emit(f"tensor.empty() : {type_}", type_)

    def zeros(self, type_: str) -> Value:
        zero, _ = self.emit("arith.constant 0.0 : f32", "f32")
        init, _ = self.empty(type_)
        return self.emit(f"linalg.fill ins({zero} : f32) outs({init} : {type_}) -> {type_}", type_)

    def generic(self, ins: Sequence[Value], maps: list[str], iterators: list[str], init: Value, op: str) -> Value:
        args = [f"%a{i}" for i in range(len(ins))]
        used = [*args, "%out"] if "reduction" in iterators else args
        return self.emit(
            f"linalg.generic {{indexing_maps = [{', '.join(f'affine_map<{m}>' for m in maps)}], "
            f"iterator_types = [{', '.join(chr(34) + i + chr(34) for i in iterators)}]}} "
            f"ins({', '.join(n for n, _ in ins)} : {', '.join(t for _, t in ins)}) "
            f"outs({init[0]} : {init[1]}) {{\n"
            f"  ^bb0({', '.join(a + ': f32' for a in args)}, %out: f32):\n"
            f"    %r = {op} {', '.join(used)} : f32\n"
            f"    linalg.yield %r : f32\n  }} -> {init[1]}",
            init[1],
        )

    def elementwise(self, op: str, *ins: Value, maps: list[str] | None = None) -> Value:
        type_ = ins[0][1]
        rank = type_.count("x")
        identity = {2: ID2, 3: ID3}[rank]
        maps = (maps or [identity] * len(ins)) + [identity]
        return self.generic(ins, maps, ["parallel"] * rank, self.empty(type_), op)

    def row_sum(self, value: Value) -> Value:
        return self.generic([value], [ID2, ROW], ["parallel", "reduction"], self.zeros(VECTOR), "arith.addf")

    def finish(self, results: list[Value]) -> str:
        types = ", ".join(t for _, t in results)
        args = ", ".join(f"{n}: {t}" for n, t in self.args)
        return "\n".join(
            [
                f"func.func @{self.name}({args}) -> ({types}) {{",
                *self.lines,
                f"  return {', '.join(n for n, _ in results)} : {types}",
                "}",
            ]
        )


def chain(size: int, rng: Random) -> str:
    f = Function("chain", [MATRIX] * 4)
    x = f.args[0]
    for _ in range(size):
        if rng.random() < 0.5:
            x = f.elementwise(rng.choice(UNARY), x)
        else:
            x = f.elementwise(rng.choice(BINARY), x, rng.choice(f.args))
    return f.finish([x])


def tree(size: int, rng: Random) -> str:
    f = Function("tree", [MATRIX] * 8)
    queue = [rng.choice(f.args) for _ in range(size + 1)]
    for i in range(size):
        queue.append(f.elementwise(rng.choice(BINARY), queue[2 * i], queue[2 * i + 1]))
    return f.finish(queue[-1:])


def reshapes(size: int, rng: Random) -> str:
    functions = []
    for group in range(size // 8):
        f = Function(f"reshapes{group}", [MATRIX])
        x = f.args[0]
        for _ in range(4):
            x = f.elementwise(rng.choice(BINARY), x, f.args[0])
            x = f.emit(f"tensor.expand_shape {x[0]} [[0], [1, 2]] output_shape [64, 8, 8] : {MATRIX} into {CUBE}", CUBE)
            x = f.elementwise(rng.choice(UNARY), x)
            x = f.emit(f"tensor.collapse_shape {x[0]} [[0], [1, 2]] : {CUBE} into {MATRIX}", MATRIX)
        functions.append(f.finish([x]))
    return "\n".join(functions)


def layer(f: Function, x: Value, rng: Random) -> Value:
    _, weight, bias = f.args
    h = f.emit(
        f"linalg.matmul ins({x[0]}, {weight[0]} : {MATRIX}, {MATRIX}) "
        f"outs({f.zeros(MATRIX)[0]} : {MATRIX}) -> {MATRIX}",
        MATRIX,
    )
    h = f.elementwise("arith.addf", h, bias, maps=[ID2, COLUMN])
    h = f.elementwise("arith.addf", h, x)
    h = f.elementwise("arith.subf", h, f.row_sum(h), maps=[ID2, ROW])
    spread = f.row_sum(f.elementwise("arith.mulf", h, h))
    h = f.elementwise("arith.divf", h, spread, maps=[ID2, ROW])
    h = f.elementwise("arith.mulf", h, bias, maps=[ID2, COLUMN])
    half = f.emit(f"arith.constant dense<0.5> : {MATRIX}", MATRIX)
    return f.elementwise("arith.mulf", f.elementwise(rng.choice(UNARY), f.elementwise("math.erf", h)), half)


def layer_stack(name: str, depth: int, rng: Random) -> str:
    f = Function(name, [MATRIX, MATRIX, VECTOR])
    x = f.args[0]
    for _ in range(depth):
        x = layer(f, x, rng)
    return f.finish([x])


def layers(size: int, rng: Random) -> str:
    return layer_stack("layers", size // 12, rng)


def functions(size: int, rng: Random) -> str:
    return "\n".join(layer_stack(f"layer{i}", 1, rng) for i in range(size // 12))


def scalars(size: int, rng: Random) -> str:
    f = Function("scalars", ["i32"] * 4)
    live = list(f.args)

    def binary(op: str, a: Value, b: Value) -> Value:
        return f.emit(f"arith.{op} {a[0]}, {b[0]} : i32", "i32")

    def constant(value: int) -> Value:
        return f.emit(f"arith.constant {value} : i32", "i32")

    while len(f.lines) < size:
        a, b, kind = live[-1], rng.choice(live[-16:-1]), rng.randrange(5)
        if kind == 0:
            a = binary("addi", constant(0), a)
        elif kind == 1:
            a = binary("muli", a, constant(1))
        elif kind == 2:
            a = binary("addi", binary("addi", a, constant(rng.randrange(99))), constant(rng.randrange(99)))
        elif kind == 3:
            a = binary("addi", binary("muli", a, b), binary("muli", a, b))
        live.append(binary("muli", a, b))
    return f.finish(live[-1:])


def collapse(size: int, rng: Random) -> str:
    functions = []
    for group in range(size // 8):
        f = Function(f"collapse{group}", [MATRIX])
        x = f.emit(f"tensor.expand_shape %arg0 [[0], [1, 2]] output_shape [64, 8, 8] : {MATRIX} into {CUBE}", CUBE)
        for _ in range(8):
            x = f.elementwise(rng.choice(UNARY), x)
        x = f.emit(f"tensor.collapse_shape {x[0]} [[0], [1, 2]] : {CUBE} into {MATRIX}", MATRIX)
        functions.append(f.finish([x]))
    return "\n".join(functions)


def inputs(size: int, rng: Random) -> str:
    f = Function("inputs", [MATRIX] * (size + 1))
    x = f.args[0]
    for new in f.args[1:]:
        x = f.elementwise(rng.choice(BINARY), x, new)
    return f.finish([x])


def uses(size: int, rng: Random) -> str:
    f = Function("uses", ["f32"] * 2)
    one, _ = f.emit("arith.constant 1.0 : f32", "f32")
    shared, _ = f.emit(f"arith.mulf %arg0, {one} : f32", "f32")
    x = f.args[1]
    for _ in range(size):
        x = f.emit(f"{rng.choice(BINARY)} {x[0]}, {shared} : f32", "f32")
    return f.finish([x])


def calls(size: int, rng: Random) -> str:
    functions = []
    for i in range(size):
        f = Function(f"f{i}", ["f32"])
        one, _ = f.emit("arith.constant 1.0 : f32", "f32")
        x = f.emit(f"arith.mulf %arg0, {one} : f32", "f32")
        for callee in ((i + 1) % size, rng.randrange(size)):
            x = f.emit(f"func.call @f{callee}({x[0]}) : (f32) -> f32", "f32")
        functions.append(f.finish([x]))
    return "\n".join(functions)


def long(size: int, rng: Random) -> str:
    f = Function("long", ["f32"] * 2)
    one, _ = f.emit("arith.constant 1.0 : f32", "f32")
    older, newer = f.args
    for i in range(size):
        if i % 4 == 3:
            newer = f.emit(f"arith.mulf {newer[0]}, {one} : f32", "f32")
        else:
            older, newer = newer, f.emit(f"{rng.choice(BINARY)} {newer[0]}, {older[0]} : f32", "f32")
    return f.finish([newer])


TENSOR_AND_SCALAR_KINDS = (chain, tree, reshapes, layers, functions, scalars, collapse, inputs, uses, calls, long)
KINDS = {f.__name__: f for f in (*TENSOR_AND_SCALAR_KINDS, nests, temporaries, structured, branches, variables)}

if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in KINDS or not all(map(str.isdecimal, sys.argv[2:])):
        sys.exit(__doc__)
    print(KINDS[sys.argv[1]](int(sys.argv[2]), Random(int(sys.argv[3]) if sys.argv[3:] else 0)))
