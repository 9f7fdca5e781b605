// Enums: a C++ `enum class`, and attributes that hold one.
include "mlir/IR/AttrTypeBase.td"

// `name` is the C++ enumerator, and `spelling` what the text has.
class EnumCase<string name, int number, string spelling, int width> {
  string symbol = name;
  int value = number;
  string str = spelling;
  int bitwidth = width;
}
class IntEnumAttrCaseBase<I type, string name, string spelling, int number>
    : EnumCase<name, number, spelling, type.bitwidth>;
class BitEnumCaseBase<string name, int number, string spelling, int width> : EnumCase<name, number, spelling, width>;
class BitEnumCaseNone<string name, string spelling, int width> : BitEnumCaseBase<name, 0, spelling, width>;
class BitEnumCaseBit<string name, int bit, string spelling, int width>
    : BitEnumCaseBase<name, !shl(1, bit), spelling, width>;
class BitEnumCaseGroup<string name, list<EnumCase> members, string spelling = name>
    : BitEnumCaseBase<name, !foldl(0, members, all, member, !or(all, member.value)), spelling,
                      !head(members).bitwidth>;
class BitEnumAttrCaseBase<I type, string name, int number, string spelling = name>
    : BitEnumCaseBase<name, number, spelling, type.bitwidth>;
class BitEnumAttrCaseBit<I type, string name, int bit, string spelling = name>
    : BitEnumAttrCaseBase<type, name, !shl(1, bit), spelling>;
class BitEnumAttrCaseGroup<I type, string name, list<EnumCase> members, string spelling = name>
    : BitEnumAttrCaseBase<type, name, BitEnumCaseGroup<name, members>.value, spelling>;

class EnumInfo<string name, string text, list<EnumCase> cases, int width> {
  string className = name;
  string summary = text;
  string description = "";
  string cppNamespace = "";
  string cppType = cppNamespace # "::" # name;
  list<EnumCase> enumerants = cases;
  int bitwidth = width;
  string underlyingType = "uint" # width # "_t";
  string stringToSymbolFnName = "symbolize" # name;
  string symbolToStringFnName = "stringify" # name;
  string underlyingToSymbolFnName = "symbolize" # name;
  string maxEnumValFnName = "getMaxEnumValFor" # name;
}
class BitEnumBase {
  string separator = "|";
  // Whether a group's name is printed in place of its bits, or else beside them.
  bit printBitEnumPrimaryGroups = 0;
  // Whether several bits are printed in quotes.
  bit printBitEnumQuoted = 0;
}
class IntEnum<string name, string text, list<EnumCase> cases, int width> : EnumInfo<name, text, cases, width>;
class BitEnum<string name, string text, list<EnumCase> cases, int width>
    : EnumInfo<name, text, cases, width>, BitEnumBase;

// An enum that an op can hold as a plain integer attribute.
class EnumAttrInfo<string name, string text, list<EnumCase> cases, int width>
    : Attr<?, text>, EnumInfo<name, text, cases, width> {
  // Whether to declare the class `NameAttr`. Turn it off to leave that name to an EnumAttr.
  bit genSpecializedAttr = 1;
  let storageType = !if(genSpecializedAttr, cppType # "Attr", "minir::SizedEnumAttr<" # cppType # ">");
  let predicate = IsA<storageType>;
  let returnType = cppType;
  let constBuilderCall = storageType # "::get($_ctxt, $0)";
  let valueType = I<width>;
  let isPlainClass = 1;
}
class IntEnumAttr<I type, string name, string text, list<EnumCase> cases>
    : EnumAttrInfo<name,
                   !if(!empty(text), "allowed " # type.summary # " cases: " #
                                     !interleave(!foreach(case, cases, case.value), ", "), text),
                   cases, type.bitwidth>;
class BitEnumAttr<I type, string name, string text, list<EnumCase> cases>
    : EnumAttrInfo<name, text, cases, type.bitwidth>, BitEnumBase {
  let printBitEnumQuoted = 1;
}

// The same for each width.
class I32EnumCase<string name, int number, string spelling = name> : EnumCase<name, number, spelling, 32>;
class I32EnumAttrCase<string name, int number, string spelling = name> : IntEnumAttrCaseBase<I32, name, spelling, number>;
class I32Enum<string name, string text, list<EnumCase> cases> : IntEnum<name, text, cases, 32>;
class I32EnumAttr<string name, string text, list<EnumCase> cases> : IntEnumAttr<I32, name, text, cases>;
class I64EnumCase<string name, int number, string spelling = name> : EnumCase<name, number, spelling, 64>;
class I64EnumAttrCase<string name, int number, string spelling = name> : IntEnumAttrCaseBase<I64, name, spelling, number>;
class I64Enum<string name, string text, list<EnumCase> cases> : IntEnum<name, text, cases, 64>;
class I64EnumAttr<string name, string text, list<EnumCase> cases> : IntEnumAttr<I64, name, text, cases>;

class I8BitEnumCaseNone<string name, string spelling = name> : BitEnumCaseNone<name, spelling, 8>;
class I8BitEnumCaseBit<string name, int bit, string spelling = name> : BitEnumCaseBit<name, bit, spelling, 8>;
class I8BitEnum<string name, string text, list<EnumCase> cases> : BitEnum<name, text, cases, 8>;
class I8BitEnumAttrCase<string name, int bits, string spelling = name> : BitEnumAttrCaseBase<I8, name, bits, spelling>;
class I8BitEnumAttrCaseNone<string name, string spelling = name> : BitEnumAttrCaseBase<I8, name, 0, spelling>;
class I8BitEnumAttrCaseBit<string name, int bit, string spelling = name> : BitEnumAttrCaseBit<I8, name, bit, spelling>;
class I8BitEnumAttrCaseGroup<string name, list<EnumCase> members, string spelling = name>
    : BitEnumAttrCaseGroup<I8, name, members, spelling>;
class I8BitEnumAttr<string name, string text, list<EnumCase> cases> : BitEnumAttr<I8, name, text, cases>;

class I16BitEnumCaseNone<string name, string spelling = name> : BitEnumCaseNone<name, spelling, 16>;
class I16BitEnumCaseBit<string name, int bit, string spelling = name> : BitEnumCaseBit<name, bit, spelling, 16>;
class I16BitEnum<string name, string text, list<EnumCase> cases> : BitEnum<name, text, cases, 16>;
class I16BitEnumAttrCase<string name, int bits, string spelling = name> : BitEnumAttrCaseBase<I16, name, bits, spelling>;
class I16BitEnumAttrCaseNone<string name, string spelling = name> : BitEnumAttrCaseBase<I16, name, 0, spelling>;
class I16BitEnumAttrCaseBit<string name, int bit, string spelling = name> : BitEnumAttrCaseBit<I16, name, bit, spelling>;
class I16BitEnumAttrCaseGroup<string name, list<EnumCase> members, string spelling = name>
    : BitEnumAttrCaseGroup<I16, name, members, spelling>;
class I16BitEnumAttr<string name, string text, list<EnumCase> cases> : BitEnumAttr<I16, name, text, cases>;

class I32BitEnumCaseNone<string name, string spelling = name> : BitEnumCaseNone<name, spelling, 32>;
class I32BitEnumCaseBit<string name, int bit, string spelling = name> : BitEnumCaseBit<name, bit, spelling, 32>;
class I32BitEnum<string name, string text, list<EnumCase> cases> : BitEnum<name, text, cases, 32>;
class I32BitEnumAttrCase<string name, int bits, string spelling = name> : BitEnumAttrCaseBase<I32, name, bits, spelling>;
class I32BitEnumAttrCaseNone<string name, string spelling = name> : BitEnumAttrCaseBase<I32, name, 0, spelling>;
class I32BitEnumAttrCaseBit<string name, int bit, string spelling = name> : BitEnumAttrCaseBit<I32, name, bit, spelling>;
class I32BitEnumAttrCaseGroup<string name, list<EnumCase> members, string spelling = name>
    : BitEnumAttrCaseGroup<I32, name, members, spelling>;
class I32BitEnumAttr<string name, string text, list<EnumCase> cases> : BitEnumAttr<I32, name, text, cases>;

class I64BitEnumCaseNone<string name, string spelling = name> : BitEnumCaseNone<name, spelling, 64>;
class I64BitEnumCaseBit<string name, int bit, string spelling = name> : BitEnumCaseBit<name, bit, spelling, 64>;
class I64BitEnum<string name, string text, list<EnumCase> cases> : BitEnum<name, text, cases, 64>;
class I64BitEnumAttrCase<string name, int bits, string spelling = name> : BitEnumAttrCaseBase<I64, name, bits, spelling>;
class I64BitEnumAttrCaseNone<string name, string spelling = name> : BitEnumAttrCaseBase<I64, name, 0, spelling>;
class I64BitEnumAttrCaseBit<string name, int bit, string spelling = name> : BitEnumAttrCaseBit<I64, name, bit, spelling>;
class I64BitEnumAttrCaseGroup<string name, list<EnumCase> members, string spelling = name>
    : BitEnumAttrCaseGroup<I64, name, members, spelling>;
class I64BitEnumAttr<string name, string text, list<EnumCase> cases> : BitEnumAttr<I64, name, text, cases>;

class EnumParameter<EnumInfo info> : AttrParameter<info.cppType, "an enum of type " # info.className> {
  EnumInfo enum = info;
  let parser = !if(!isa<EnumAttrInfo>(info), "minir::parseBareEnum<" # info.cppType # ">($_parser)", ?);
  let printer = !if(!isa<EnumAttrInfo>(info), "minir::printBareEnum($_printer, $_self)", ?);
}

// An attribute of a dialect that holds an enum: `#dialect<mnemonic case>`.
class EnumAttr<Dialect owner, EnumInfo info, string name = "", list<Trait> listed = []>
    : AttrDef<owner, info.className, listed> {
  EnumInfo enum = info;
  let summary = info.summary;
  let mnemonic = name;
  let parameters = (ins EnumParameter<info>:$value);
  let assemblyFormat = "$value";
  let returnType = info.cppType;
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall = cppType # "::get($_ctxt, $0)";
}
// In a rewrite pattern, the attribute that holds the case with this text.
class ConstantEnumCase<Attr kind, string text>
    : ConstantAttr<kind, "minir::symbolizeEnum<" # kind.returnType # ">(\"" # text # "\").value()"> {
  string spelling = text;
}
