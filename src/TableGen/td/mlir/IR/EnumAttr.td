// Enums: a C++ `enum class`, and attributes that hold one.
include "mlir/IR/AttrTypeBase.td"

// `name` is the C++ enumerator, and `spelling` what the text has.
class EnumCase<string name, int number, string spelling, int width> {
  string symbol = name;
  int value = number;
  string str = spelling;
  int bitwidth = width;
}
class I32EnumCase<string name, int number, string spelling = name> : EnumCase<name, number, spelling, 32>;
class I64EnumCase<string name, int number, string spelling = name> : EnumCase<name, number, spelling, 64>;
class I32EnumAttrCase<string name, int number, string spelling = name> : EnumCase<name, number, spelling, 32>;
class I64EnumAttrCase<string name, int number, string spelling = name> : EnumCase<name, number, spelling, 64>;

class BitGroupCase<string name, list<EnumCase> members, string spelling, int width>
    : EnumCase<name, !foldl(0, members, all, member, !or(all, member.value)), spelling, width>;
class I32BitEnumAttrCaseNone<string name, string spelling = name> : EnumCase<name, 0, spelling, 32>;
class I64BitEnumAttrCaseNone<string name, string spelling = name> : EnumCase<name, 0, spelling, 64>;
class I32BitEnumAttrCaseBit<string name, int bit, string spelling = name> : EnumCase<name, !shl(1, bit), spelling, 32>;
class I64BitEnumAttrCaseBit<string name, int bit, string spelling = name> : EnumCase<name, !shl(1, bit), spelling, 64>;
class I32BitEnumAttrCaseGroup<string name, list<EnumCase> members, string spelling = name>
    : BitGroupCase<name, members, spelling, 32>;
class I64BitEnumAttrCaseGroup<string name, list<EnumCase> members, string spelling = name>
    : BitGroupCase<name, members, spelling, 64>;
class I32BitEnumCaseNone<string name, string spelling = name> : I32BitEnumAttrCaseNone<name, spelling>;
class I32BitEnumCaseBit<string name, int bit, string spelling = name> : I32BitEnumAttrCaseBit<name, bit, spelling>;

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
class I32Enum<string name, string text, list<EnumCase> cases> : EnumInfo<name, text, cases, 32>;
class I64Enum<string name, string text, list<EnumCase> cases> : EnumInfo<name, text, cases, 64>;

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
class I32EnumAttr<string name, string text, list<EnumCase> cases> : EnumAttrInfo<name, text, cases, 32>;
class I64EnumAttr<string name, string text, list<EnumCase> cases> : EnumAttrInfo<name, text, cases, 64>;
class BitEnumAttr<string name, string text, list<EnumCase> cases, int width> : EnumAttrInfo<name, text, cases, width> {
  string separator = "|";
  // A group's name is always printed in place of its bits.
  bit printBitEnumPrimaryGroups = 1;
}
class I32BitEnumAttr<string name, string text, list<EnumCase> cases> : BitEnumAttr<name, text, cases, 32>;
class I32BitEnum<string name, string text, list<EnumCase> cases> : I32BitEnumAttr<name, text, cases> {
  let genSpecializedAttr = 0;
}
class I64BitEnumAttr<string name, string text, list<EnumCase> cases> : BitEnumAttr<name, text, cases, 64>;

class EnumParameter<EnumInfo info> : AttrParameter<info.cppType, "an enum of type " # info.className>;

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
// In a rewrite pattern, the attribute that holds this case.
class ConstantEnumCase<Attr kind, string name> : ConstantAttr<kind, kind.returnType # "::" # name>;
