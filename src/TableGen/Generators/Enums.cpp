// -gen-enum-decls and -gen-enum-defs. An enum gets the one table that minir/IR/EnumAttr.h asks for, and
// MLIR's functions are written in terms of it.
#include "TableGen/Generators/Generators.h"

#include <set>

namespace minir::tblgen {
namespace {

/// The members of an EnumInfo from `isBitmask` on.
std::string getBitmaskFlags(const Record &info) {
  std::string separator = info.getString("separator");
  if (!is_contained({"|", ","}, StringRef(separator).trim()))
    fail(info.getLoc("separator"), "the separator is '|' or ',', perhaps with spaces around it");
  return fmt::format(", true, {}, {}, {}", quote(separator), !info.getInteger("printBitEnumPrimaryGroups"),
                     info.getInteger("printBitEnumQuoted") != 0);
}

/// `stringifyColor`, `symbolizeColor` and so on.
std::vector<Method> getEnumFunctions(const Record &info) {
  std::string name = info.getString("className"), number = info.getString("underlyingType");
  std::string optional = "std::optional<" + name + ">";
  bool isBitmask = info.isA("BitEnumBase");
  std::string cases;
  for (const Record *each : info.getRecords("enumerants"))
    cases +=
        fmt::format("    {{{}, {}u}},\n", quote(each->getString("str")), uint64_t(each->getInteger("value")));
  std::string table = fmt::format("\nstatic constexpr minir::EnumCase cases[] = {{\n{}}};\n"
                                  "static const minir::EnumInfo info = {{\"\", {}, cases{}}};\nreturn info;",
                                  cases, quote(name), isBitmask ? getBitmaskFlags(info) : "");
  return {
      {"const minir::EnumInfo &", "getEnumInfo", {{name, "unused"}}, table},
      {isBitmask ? "std::string" : "minir::StringRef",
       info.getString("symbolToStringFnName"),
       {{name, "value"}},
       fmt::format("return getEnumInfo(value).{}(uint64_t(value));", isBitmask ? "stringify" : "getName")},
      {optional,
       info.getString("stringToSymbolFnName"),
       {{"minir::StringRef", "text"}},
       "return minir::symbolizeEnum<" + name + ">(text);"},
      {optional,
       info.getString("underlyingToSymbolFnName"),
       {{number, "value"}},
       fmt::format("return getEnumInfo({0}()).isValid(value) ? std::optional({0}(value)) : std::nullopt;",
                   name)}};
}

void declareEnum(const Record &info, Code &code) {
  std::string name = info.getString("className"), number = info.getString("underlyingType");
  checkIdentifier(name, info.loc);
  if (info.getList("enumerants").empty())
    fail(info.loc, "an enum needs at least one case");
  if (!is_contained({8, 16, 32, 64}, info.getInteger("bitwidth")))
    fail(info.loc, "an enum has 8, 16, 32 or 64 bits");
  code.comment(info.getString("summary"));
  code.line("enum class {} : {} {{", name, number);
  std::set<std::string> seen;
  uint64_t largest = 0, allBits = 0;
  for (const Record *each : info.getRecords("enumerants")) {
    std::string symbol = each->getString("symbol");
    uint64_t value = each->getInteger("value");
    if (!symbol.empty() && symbol[0] >= '0' && symbol[0] <= '9')
      symbol.insert(0, 1, '_');
    checkIdentifier(symbol, each->loc);
    if (!seen.insert(symbol).second || !seen.insert(quote(each->getString("str"))).second)
      fail(each->loc, "'{}' has the case '{}' twice", name, symbol);
    if (int64_t width = info.getInteger("bitwidth"); width < 64 && value >> width != 0)
      fail(each->loc, "{} does not fit in {} bits without a sign", int64_t(value), width);
    if (info.isA("BitEnumBase") && StringRef(each->getString("str")).find_first_of("|,") != StringRef::npos)
      fail(each->loc, "a separator cannot be part of a case");
    code.line("  {} = {}{},", symbol, value, value > INT64_MAX ? "u" : "");
    largest = std::max(largest, value);
    allBits |= value;
  }
  code.line("}};");
  for (const Method &function : getEnumFunctions(info))
    code.line("{} {}({});", function.returnType, function.name, declare(function.parameters));
  code.line("using minir::stringifyEnum, minir::symbolizeEnum;");
  if (info.isA("BitEnumBase"))
    code.line("MINIR_BIT_ENUM_OPERATORS({}, {}u)", name, allBits);
  else
    code.line("constexpr {} {}() {{ return {}u; }}", number, info.getString("maxEnumValFnName"), largest);
  if (info.isA("EnumAttrInfo") && info.getInteger("genSpecializedAttr"))
    code.line("class {0}Attr : public minir::SizedEnumAttr<{0}, {0}Attr> {{\npublic:\n"
              "  using SizedEnumAttr::SizedEnumAttr;\n}};",
              name);
  code.line("");
}

} // namespace

void generateEnumDecls(const Input &input, Code &code) {
  for (const Record *info : input.getAll("EnumInfo")) {
    code.enterNamespace(info->getString("cppNamespace"));
    declareEnum(*info, code);
  }
}

void generateEnumDefs(const Input &input, Code &code) {
  for (const Record *info : input.getAll("EnumInfo")) {
    code.enterNamespace(info->getString("cppNamespace"));
    for (const Method &function : getEnumFunctions(*info)) {
      const Parameter &parameter = function.parameters[0];
      code.line("{} {}({} {}) {{", function.returnType, function.name, parameter.type,
                parameter.name == "unused" ? "" : parameter.name);
      code.block(function.body, 2);
      code.line("}}");
    }
  }
}

} // namespace minir::tblgen
