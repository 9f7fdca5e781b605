"""Random definitions for a .td file: enums, types, attributes and ops, each with a few instances.

An instance owes nothing to its definition's format: that of an op is in the generic form, and that of a type or
attribute is a call of `get`.
"""

from dataclasses import dataclass, field
from random import Random

PRELUDE = """include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
def K : Dialect { let name = "k"; let cppNamespace = "::k"; let useDefaultTypePrinterParser = 1; \
let useDefaultAttributePrinterParser = 1; }
def Box : TypeDef<K, "Box"> { let mnemonic = "box"; let parameters = (ins "int":$n); \
let assemblyFormat = "`<` $n `>`"; }
def Tag : AttrDef<K, "Tag"> { let mnemonic = "tag"; let parameters = (ins "int":$n); \
let assemblyFormat = "`<` $n `>`"; }
"""
KEYWORDS = ["to", "by", "with", "into", "from", "at", "over", "then"]
PUNCTUATION = [",", ":", "=", "->", "|", "*", "+", "?"]
BRACKETS = ["()", "[]", "<>"]


@dataclass
class Definition:
    """One line of TableGen. `instances` are IR, or for a type or attribute C++."""

    kind: str
    name: str
    text: str
    instances: list[str] = field(default_factory=list)
    compiles_with_mlir: bool = True


@dataclass
class Enum:
    name: str
    width: int
    values: list[int]


def make_enum(random: Random, name: str) -> tuple[Definition, Enum]:
    """The enum `name`, which is also an integer attribute, and `nameW`, a dialect attribute that holds it."""
    # Without a case that is a keyword, what mlir-tblgen writes does not compile.
    spellings = ["lo", *random.sample(["hi", "mid", "a.b", "x_1", "<=", "no way", "3d", "a-b"], random.randint(1, 3))]
    random.shuffle(spellings)
    flags = ""
    if random.random() < 0.5:
        width = random.choice([32, 64])
        values = random.sample([0, 1, 2, 7, 100, 2**31 - 1, 2**31], len(spellings))
        cases = [f'I{width}EnumAttrCase<"c{i}", {values[i]}, "{s}">' for i, s in enumerate(spellings)]
        head = f"I{width}EnumAttr"
    else:
        width = random.choice([8, 16, 32, 64])
        head = f"I{width}BitEnumAttr"
        bits = sorted(random.sample([0, 1, 2, 3, 6], len(spellings)))
        cases = [f'{head}CaseBit<"c{i}", {bits[i]}, "{s}">' for i, s in enumerate(spellings)]
        values = [1 << bits[0], 1 << bits[0] | 1 << bits[1], sum(1 << bit for bit in bits)]
        if random.random() < 0.4:
            cases.append(f'{head}CaseGroup<"both", [{cases[0]}, {cases[1]}]>')
        if random.random() < 0.7:
            cases.insert(0, f'{head}CaseNone<"nothing">')
            values.append(0)
        flags = random.choice(["", "let printBitEnumPrimaryGroups = 1;"])
        flags += random.choice(["", "", ' let separator = ", ";', ' let separator = " | ";'])
    text = (
        f'def {name} : {head}<"{name}", "", [{", ".join(cases)}]> {{ let cppNamespace = "::k"; {flags} }} '
        f'def {name}W : EnumAttr<K, {name}, "{name.lower()}"> {{ let cppClassName = "{name}WAttr"; '
        f'let assemblyFormat = "{random.choice(["$value", "`<` $value `>`"])}"; }}'
    )
    instances = [f"k::{name}WAttr::get(c, k::{name}({value}u))" for value in values]
    return Definition("enum", name, text, instances), Enum(name, width, values)


class FormatWriter:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.keywords = random.sample(KEYWORDS, len(KEYWORDS))

    def keyword(self) -> str:
        self.keywords.append(self.keywords.pop(0))
        return f"`{self.keywords[-1]}`"

    def dress(self, element: str) -> str:
        """Mostly with a literal before it, or in brackets."""
        roll = self.random.random()
        if roll < 0.4:
            return f"{self.keyword()} {element}"
        if roll < 0.55:
            return f"`{self.random.choice(PUNCTUATION)}` {element}"
        if roll < 0.8:
            left, right = self.random.choice(BRACKETS)
            return f"{self.random.choice(['', self.keyword(), '` `', '``'])} `{left}` {element} `{right}`"
        return element

    def group(self, elements: str) -> str:
        otherwise = f":({self.keyword()})" if self.random.random() < 0.1 else ""
        dressed = self.dress(elements).removeprefix("` `").removeprefix("``")
        return f"({dressed}){otherwise}?"


# The C++ type of a parameter, its default if it is given one, and other values.
PARAMETERS = [
    ("int", "1", ["-3", "8"]),
    ("unsigned", "0", ["5"]),
    ("bool", "true", ["false"]),
    ("int64_t", "7", ["1LL << 40"]),
    ("::mlir::Type", "", ["b.getF32Type()", "b.getFunctionType({}, b.getI1Type())", "k::BoxType::get(c, 2)"]),
    ("::mlir::Attribute", "", ['b.getStringAttr("s")', "b.getI32IntegerAttr(4)", "b.getUnitAttr()"]),
    ("::mlir::StringAttr", "", ['b.getStringAttr("a b")']),
    ("::k::BoxType", "", ["k::BoxType::get(c, 3)"]),
    ("std::optional<int>", "", ["2"]),
    ("text", "", ['"x"', '"y z"']),
    ("array", "", ["llvm::ArrayRef<int64_t>({4, -8})", "llvm::ArrayRef<int64_t>({int64_t(6)})"]),
]


def make_parameter(random: Random, enums: list[Enum]) -> tuple[str, bool, list[str]]:
    """Its TableGen, whether it is optional, and values for it."""
    cpp, default, values = random.choice(PARAMETERS)
    if random.random() < 0.15:
        enum = random.choice(enums)
        cpp, values = f"::k::{enum.name}", [f"k::{enum.name}({value}u)" for value in enum.values]
        default = values[0]
    optional = random.random() < 0.4 or cpp.startswith("std::optional")
    if cpp == "text":
        return "StringRefParameter<>", False, values
    if cpp == "array":
        return f'{"Optional" * optional}ArrayRefParameter<"int64_t">', optional, [*values, "llvm::ArrayRef<int64_t>()"]
    if not optional:
        return f'"{cpp}"', False, values
    if default:
        return f'DefaultValuedParameter<"{cpp}", "{default}">', True, [*values, default]
    return f'OptionalParameter<"{cpp}">', True, [*values, f"{cpp}()"]


def make_class(random: Random, name: str, enums: list[Enum]) -> Definition:
    kind = random.choice(["Type", "Attr"])
    writer = FormatWriter(random)
    parameters = [make_parameter(random, enums) for _ in range(random.randint(1, 4))]
    style = random.choice(["params", "struct", "each", "each"])
    if style == "each":
        body = " ".join(
            writer.group(f"$p{i}^") if optional and random.random() < 0.8 else writer.dress(f"$p{i}")
            for i, (_, optional, _) in enumerate(parameters)
        )
    else:
        body = "params" if style == "params" else "struct(params)"
    if style != "each" and all(optional for _, optional, _ in parameters) and random.random() < 0.7:
        text = f"(`<` {body}^ `>`)?"
    else:
        text = f"`<` {body} `>`"
    listed = [f"{source}:$p{i}" for i, (source, _, _) in enumerate(parameters)]
    values = [choices for _, _, choices in parameters]
    traits = ""
    if kind == "Attr" and random.random() < 0.15:
        traits = ", [TypedAttrInterface]"
        listed.append('AttributeSelfTypeParameter<"">:$type')
        values.append(["b.getI8Type()", "b.getNoneType()"])
        text = text.replace(
            "params",
            ", ".join(f"$p{i}" for i in range(len(parameters)))
            if style == "struct"
            else " `,` ".join(f"$p{i}" for i in range(len(parameters))),
        )
    definition = Definition(
        kind.lower(),
        name,
        (
            f'def {name} : {kind}Def<K, "{name}"{traits}> {{ let mnemonic = "{name.lower()}"; '
            f'let parameters = (ins {", ".join(listed)}); let assemblyFormat = "{text}"; }}'
        ),
    )
    # Where a parameter opens an optional group, mlir-tblgen's parser uses its value as a condition.
    definition.compiles_with_mlir = not any(
        f"($p{i}^)" in text and ("ArrayRef" in source or "::k::E" in source)
        for i, (source, _, _) in enumerate(parameters)
    )
    for _ in range(4):
        definition.instances.append(f"k::{name}{kind}::get(c, {', '.join(random.choice(each) for each in values)})")
    return definition


# A constraint, and the types that satisfy it. One with a single type can be built.
TYPES = {
    "AnyType": ["i32", "f32", "!k.box<1>", "(i1) -> i1", "tensor<2x?xf32>"],
    "I32": ["i32"],
    "Index": ["index"],
    "Box": ["!k.box<1>", "!k.box<7>"],
    "AnyTensor": ["tensor<4xi8>", "tensor<*xf32>"],
}
# A constraint, its default if it is given one, and values.
ATTRIBUTES = [
    ("I32Attr", "3", ["1 : i32", "-5 : i32"]),
    ("I64Attr", "0", ["9"]),
    ("IndexAttr", "2", ["4 : index"]),
    ("F32Attr", "0.5", ["0.25 : f32"]),
    ("F64Attr", "1.0", ["-2.5"]),
    ("BoolAttr", "false", ["true"]),
    ("StrAttr", '\\"d\\"', ['"s"', '"a\\22b"']),
    ("SymbolNameAttr", "", ['"name"', '"a b"']),
    ("FlatSymbolRefAttr", "", ["@f"]),
    ("SymbolRefAttr", "", ["@a::@b"]),
    ("TypeAttr", "", ["f16", "(i1) -> ()"]),
    ("I64ArrayAttr", "", ["[1, 2]", "[]"]),
    ("DenseI64ArrayAttr", "{1}", ["array<i64: 1, 2>", "array<i64>"]),
    ("DenseF32ArrayAttr", "", ["array<f32: 0.5>"]),
    ("DenseBoolArrayAttr", "", ["array<i1: true, false>"]),
    ("AnyAttr", "", ['"s"', "1 : i8", "{a}", "#k.tag<1>"]),
    ("DictionaryAttr", "", ["{a = 1}"]),
    ("Tag", "", ["#k.tag<5>"]),
    ("ElementsAttr", "", ["dense<1> : tensor<2xi32>"]),
    ("UnitAttr", "", ["unit"]),
    ("AffineMapAttr", "", ["affine_map<(d0) -> (d0)>"]),
]


@dataclass
class Field:
    """`count` is "", "Optional" or "Variadic". `values` are the types or attributes that it may have."""

    group: str
    name: str
    constraint: str
    count: str = ""
    values: list[str] = field(default_factory=list)

    def declare(self) -> str:
        if not self.count or self.group == "attr":
            return f"{self.constraint}:${self.name}"
        suffix = self.group.title() if self.group in ("region", "successor") else ""
        return f"{self.count}{suffix}<{self.constraint}>:${self.name}"


def make_attribute(random: Random, name: str, enums: list[Enum]) -> Field:
    constraint, default, values = random.choice(ATTRIBUTES)
    if random.random() < 0.2:
        enum = random.choice(enums)
        constraint, default, values = enum.name, "", [f"{value} : i{enum.width}" for value in enum.values]
    roll = random.random()
    if constraint == "UnitAttr":
        return Field("attr", name, constraint, "Optional", values)
    if default and roll < 0.35:
        wrapper = random.choice(["DefaultValuedAttr", "DefaultValuedOptionalAttr"])
        return Field("attr", name, f'{wrapper}<{constraint}, "{default}">', "Optional", values)
    if roll < 0.6:
        return Field("attr", name, f"OptionalAttr<{constraint}>", "Optional", values)
    return Field("attr", name, constraint, "", values)


class OpMaker:
    def __init__(self, random: Random, name: str, enums: list[Enum]) -> None:
        self.random, self.name, self.writer = random, name, FormatWriter(random)
        self.operands = self.make_values("operand", random.randint(0, 3), ["", "", "Optional", "Variadic"])
        self.results = self.make_values("result", random.choice([0, 1, 1, 1, 2]), ["", "", "", "Variadic"])
        if len(self.results) > 1:
            self.results[0].count = ""
        self.attributes = [make_attribute(random, f"a{i}", enums) for i in range(random.choice([0, 1, 1, 2, 3]))]
        self.others = [
            Field(group, group[0] + "x", f"Any{group.title()}", random.choice(["", "", "Variadic"]))
            for group in ("region", "successor")
            if random.random() < 0.12
        ]
        self.traits = ["Terminator"] * any(other.group == "successor" for other in self.others)
        self.has_segments = sum(bool(operand.count) for operand in self.operands) > 1
        self.traits += ["AttrSizedOperandSegments"] * self.has_segments
        # For a field whose type follows from another's: that field, and what is made of its type.
        self.derived: dict[str, tuple[Field, str]] = {}
        self.add_rule()

    def make_values(self, group: str, number: int, counts: list[str]) -> list[Field]:
        constraints = self.random.choices(list(TYPES), [4, 2, 1, 1, 1], k=number)
        return [
            Field(group, f"{group[0]}{i}", constraint, self.random.choice(counts), TYPES[constraint])
            for i, constraint in enumerate(constraints)
        ]

    def add_rule(self) -> None:
        values = self.operands + self.results
        singles = [value for value in values if not value.count]
        if len(singles) < 2 or self.random.random() < 0.5:
            return
        source, target = self.random.sample(singles, 2)
        rule = self.random.choice(["AllTypesMatch", "TypesMatchWith", "SameTypeOperands", "SameOperandsAndResultType"])
        followers, form = [target], "{}"
        if rule == "AllTypesMatch":
            self.traits.append(f'AllTypesMatch<["{source.name}", "{target.name}"]>')
        elif rule == "TypesMatchWith":
            form = "tuple<{}>"
            self.traits.append(
                f'TypesMatchWith<"", "{source.name}", "{target.name}", '
                '"::mlir::TupleType::get($_ctxt, ::mlir::TypeRange($_self))">'
            )
        elif source.group == "operand" and (rule == "SameTypeOperands" or [r.count for r in self.results] == [""]):
            self.traits.append(rule)
            followers = [v for v in (self.operands if rule == "SameTypeOperands" else values) if v is not source]
        else:
            return
        for follower in followers:
            follower.constraint = "AnyType"
            self.derived[follower.name] = (source, form)

    def needs_type(self, value: Field) -> bool:
        is_built = len(TYPES[value.constraint]) == 1 and not (value.group == "result" and value.count)
        return value.name not in self.derived and not is_built

    def write_format(self) -> str:
        random, writer = self.random, self.writer
        front, types, clauses = [], [], []
        whole = random.random() < 0.2 and bool(self.operands)
        lists_operands = bool(self.operands) and (whole or not self.has_segments) and random.random() < 0.3
        if lists_operands:
            front.append(writer.dress("operands"))
        for each in ([] if lists_operands else self.operands) + self.attributes + self.others:
            element = f"${each.name}"
            typed = each.group == "operand" and not whole and self.needs_type(each)
            roll = random.random()
            if each.group == "attr" and roll < 0.2:
                continue
            if each.constraint == "Tag" and roll < 0.5:
                element = f"qualified({element})"
            if each.group in ("attr", "operand") and each.count and roll < 0.35:
                clauses.append(f"{writer.keyword()} {element}" + f" `:` type({element})" * typed)
            elif (each.count or each.group == "region") and each.group != "successor" and roll < 0.8:
                front.append(writer.group(f"{element}^" + f" `:` type({element})" * typed))
            else:
                front.append(writer.dress(element))
                types += [f"type({element})"] * typed
        if lists_operands and not whole:
            types += [f"type(${each.name})" for each in self.operands if self.needs_type(each)]
        if whole:
            types.append(random.choice(["functional-type(operands, results)", "type(operands) `->` type(results)"]))
        else:
            types += [f"type(${each.name})" for each in self.results if self.needs_type(each)]
        if clauses:
            front.append(f"oilist({' | '.join(clauses)})")
        random.shuffle(front)
        front.insert(
            len(front) if random.random() < 0.8 else random.randint(0, len(front)),
            random.choice(["attr-dict"] * 3 + ["attr-dict-with-keyword"]),
        )
        return " ".join(
            front
            + [
                f"{'`:`' if i == 0 else random.choice(['`->`', writer.keyword()])} {each}"
                for i, each in enumerate(types)
            ]
        )

    def count(self, each: Field) -> int:
        return {"": 1, "Optional": self.random.randint(0, 1), "Variadic": self.random.randint(0, 2)}[each.count]

    def write_instance(self) -> str:
        """The op is followed by any of the things that may follow one. Its operands are defined further down."""
        random, values = self.random, self.operands + self.results
        types = {each.name: random.choices(each.values, k=self.count(each)) for each in values}
        for name, (source, form) in self.derived.items():
            types[name] = [form.format(types[source.name][0])] * len(types[name])
        inputs = [type_ for each in self.operands for type_ in types[each.name]]
        outputs = [type_ for each in self.results for type_ in types[each.name]]
        properties = [f"{each.name} = {random.choice(each.values)}" for each in self.attributes if self.count(each)]
        if self.has_segments:
            sizes = ", ".join(str(len(types[each.name])) for each in self.operands)
            properties.append(f"operandSegmentSizes = array<i32: {sizes}>")
        parts = {each.group: self.count(each) for each in self.others}
        bodies = ["{}", '{ "u.end"() : () -> () }', '{ ^b(%y: i1): "u.end"(%y) : (i1) -> () }']
        successors = ", ".join(["^define"] * parts.get("successor", 0))
        regions = ", ".join(random.choices(bodies, k=parts.get("region", 0)))
        text = (
            f"%r:{len(outputs)} = " * bool(outputs)
            + f'"k.{self.name.lower()}"('
            + ", ".join(f"%v{i}" for i in range(len(inputs)))
            + ")"
            + f"[{successors}]" * bool(successors)
            + f" <{{{', '.join(properties)}}}>" * bool(properties)
            + f" ({regions})" * bool(regions)
            + random.choice(["", "", " {note = 1}", " {flag}"])
            + f" : ({', '.join(inputs)}) -> ({', '.join(outputs)})"
        )
        after = "" if "successor" in parts else random.choice(['"u.end"() : () -> ()', '%n = "u.end"() : () -> i1'])
        made = " ".join(f'%v{i} = "u.make"() : () -> ({type_})' for i, type_ in enumerate(inputs))
        return (
            f'"u.f"() ({{ "u.br"()[^define] : () -> () ^use: {text} {after} '
            f'^define: {made} "u.br"()[^use] : () -> () }}) : () -> ()'
        )

    def make(self) -> Definition:
        def declare(member: str, operator: str, fields: list[Field]) -> str:
            return f"let {member} = ({operator} {', '.join(each.declare() for each in fields)}); " * bool(fields)

        text = (
            f'def {self.name} : Op<K, "{self.name.lower()}", [{", ".join(self.traits)}]> {{ '
            + declare("arguments", "ins", self.operands + self.attributes)
            + declare("results", "outs", self.results)
            + "".join(declare(each.group + "s", each.group, [each]) for each in self.others)
            + f'let assemblyFormat = "{self.write_format()}"; }}'
        )
        return Definition("op", self.name, text, [self.write_instance() for _ in range(4)])


def make_dialect(seed: int, size: int) -> list[Definition]:
    """The enums come first, since the others use them."""
    random = Random(seed)
    made = [make_enum(random, f"E{i}") for i in range(max(2, size // 10))]
    definitions, enums = [each for each, _ in made], [each for _, each in made]
    while len(definitions) < size:
        number = len(definitions)
        is_op = random.random() < 0.55
        definitions.append(
            OpMaker(random, f"O{number}", enums).make() if is_op else make_class(random, f"C{number}", enums)
        )
    return definitions
