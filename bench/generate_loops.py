"""The kinds of generate.py that have loops and buffers. Each is one function."""

from random import Random

BUFFER = "memref<64x64xf32>"
BINARY = ["arith.addf", "arith.mulf", "arith.subf"]


def in_kernel(lines: list[str]) -> str:
    return "\n".join([f"func.func @kernel(%in: {BUFFER}, %out: {BUFFER}, %x: f32) {{", *lines, "return }"])


def in_nest(body: list[str]) -> list[str]:
    return ["affine.for %i = 0 to 64 { affine.for %j = 0 to 64 {", *body, "} }"]


def step(name: str, source: str, target: str, rng: Random) -> list[str]:
    return [
        f"%{name}_old = affine.load {source} : {BUFFER}",
        f"%{name}_new = {rng.choice(BINARY)} %{name}_old, %x : f32",
        f"affine.store %{name}_new, {target} : {BUFFER}",
    ]


def nests(size: int, rng: Random) -> str:
    lines, source = [], "%in[%i, %j]"
    for n in range(size):
        lines.append(f"%t{n} = memref.alloc() : {BUFFER}")
        lines += in_nest(step("v", source, f"%t{n}[%i, %j]", rng))
        source = f"%t{n}[%j, %i]" if n % 4 == 3 else f"%t{n}[%i, %j]"
    return in_kernel([*lines, f"memref.copy %t{size - 1}, %out : {BUFFER} to {BUFFER}"])


def temporaries(size: int, rng: Random) -> str:
    lines = []
    for n in range(size):
        between = f"%t{n}[%i, %j]"
        lines.append(f"%t{n} = memref.alloc() : {BUFFER}")
        lines += in_nest(step("a", "%in[%i, %j]", between, rng) + step("b", between, "%out[%i, %j]", rng))
    return in_kernel(lines)


def structured(size: int, rng: Random) -> str:
    operands = f"ins(%in, %in : {BUFFER}, {BUFFER}) outs(%out : {BUFFER})"
    return in_kernel([f"linalg.{rng.choice(['add', 'mul', 'matmul'])} {operands}" for _ in range(size)])


def branches(size: int, rng: Random) -> str:
    lines = ["func.func @branches(%n: index, %x0: i32) -> i32 {", "%k0 = arith.constant 1 : i32"]
    count = size // 10
    for n in range(count):
        lines += [
            f"%r{n}:2 = scf.for %i = %n to %n step %n iter_args(%k = %k{n}, %x = %x{n}) -> (i32, i32) {{",
            f"%same = arith.cmpi eq, %k, %k{n} : i32",
            "%next = scf.if %same -> i32 { scf.yield %k : i32 } else { scf.yield %x : i32 }",
            f"%y = arith.{rng.choice(['addi', 'muli'])} %x, %next : i32",
            "scf.yield %next, %y : i32, i32 }",
            f"%one{n} = arith.constant 1 : i32",
            f"%k{n + 1} = arith.addi %r{n}#0, %one{n} : i32",
            f"%x{n + 1} = arith.xori %r{n}#1, %k{n + 1} : i32",
        ]
    return "\n".join([*lines, f"return %x{count} : i32 }}"])


def variables(size: int, rng: Random) -> str:
    """About `size` blocks as a front end makes them: loops with a branch and an early return, on cells of memory."""
    cell, cells = "[] : memref<i32>", [f"%g{i}" for i in range(8)]
    lines = ["func.func @f(%x: i32) -> i32 {", "%one = arith.constant 1 : i32", "%mask = arith.constant 7 : i32"]
    for name in cells:
        lines += [f"{name} = memref.alloca() : memref<i32>", f"memref.store %x, {name}{cell}"]
    lines += [f"%i{n} = memref.alloca() : memref<i32>" for n in range(size // 5)]
    for n in range(size // 5):
        lines += [
            f"memref.store %one, %i{n}{cell} cf.br ^head{n}",
            f"^head{n}: %at{n} = memref.load %i{n}{cell} %more{n} = arith.cmpi slt, %at{n}, %x : i32",
            f"cf.cond_br %more{n}, ^body{n}, ^exit{n}",
            f"^body{n}: %old{n} = memref.load {rng.choice(cells)}{cell} %low{n} = arith.andi %old{n}, %mask : i32",
            f"%next{n} = arith.addi %at{n}, %one : i32 memref.store %next{n}, %i{n}{cell}",
            f"%same{n} = arith.cmpi eq, %low{n}, %at{n} : i32 cf.cond_br %same{n}, ^then{n}, ^head{n}",
            f"^then{n}: memref.store %next{n}, {rng.choice(cells)}{cell}",
            f"%never{n} = arith.cmpi ugt, %low{n}, %mask : i32 cf.cond_br %never{n}, ^return{n}, ^head{n}",
            f"^return{n}: return %old{n} : i32",
            f"^exit{n}:",
        ]
    return "\n".join([*lines, f"%result = memref.load %g0{cell} return %result : i32 }}"])
