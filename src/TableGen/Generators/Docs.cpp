// -gen-op-doc, -gen-dialect-doc and the rest: a manual in Markdown, from the summaries and descriptions.
#include "TableGen/Generators/Generators.h"
#include "TableGen/Generators/OpModel.h"

namespace minir::tblgen {
namespace {

using Rows = std::vector<std::pair<std::string, std::string>>;

void writeTable(const char *heading, const char *secondColumn, const Rows &rows, Code &code) {
  if (rows.empty())
    return;
  auto asCell = [](StringRef text) {
    std::string cell;
    for (char c : text.trim())
      cell += c == '|' ? "\\|" : std::string(1, c == '\n' ? ' ' : c);
    return cell;
  };
  code.line("| {} | {} |\n|---|---|", heading, secondColumn);
  for (const auto &[name, text] : rows)
    code.line("| `{}` | {} |", asCell(name), asCell(text));
  code.line("");
}

/// The heading, summary, syntax and description, as far as the record has them.
void writeIntroduction(const std::string &heading, const Record &record, Code &code) {
  auto read = [&](const char *field) { return record.fields.contains(field) ? record.getString(field) : ""; };
  code.line("{}\n", heading);
  if (std::string summary = read("summary"); !summary.empty())
    code.line("_{}_\n", StringRef(summary).trim().str());
  if (!read("assemblyFormat").empty()) {
    code.line("Syntax:\n\n```");
    code.block(read("assemblyFormat"), 0);
    code.line("```\n");
  }
  if (!read("description").empty()) {
    code.block(read("description"), 0);
    code.line("");
  }
}

void describeOp(const Record &record, Code &code) {
  OpModel op(record);
  writeIntroduction(fmt::format("### `{}` ({})", op.operationName, op.className), record, code);
  std::vector<std::string> traits;
  for (const Record *trait : op.traits.traits)
    traits.push_back(trait->describe());
  if (!traits.empty())
    code.line("Traits and interfaces: `{}`\n", fmt::join(traits, "`, `"));
  const char *headings[] = {"Operand", "Attribute", "Result", "Region", "Successor"};
  for (auto [group, heading] : enumerate(headings)) {
    Rows rows;
    for (const Field *field : op.getFields(Field::Group(group))) {
      std::string text = (field->isOptional ? "optional " : "") + field->constraint->getString("summary");
      if (field->decoration && !field->decoration->getString("summary").empty())
        text += ": " + field->decoration->getString("summary");
      rows.emplace_back(field->name, text);
    }
    writeTable(heading, "Description", rows, code);
  }
}

void describe(const Record &record, Code &code) {
  Rows rows;
  if (record.isA("Op")) {
    describeOp(record, code);
  } else if (record.isA("AttrOrTypeDef")) {
    writeIntroduction("### " + record.getString("cppClassName"), record, code);
    for (auto [value, name] : getArguments(record.get("parameters")))
      rows.emplace_back(
          name, "`" +
                    (value.record ? value.record->getString(value.isA("Attr") ? "storageType" : "cppType")
                                  : value.getString()) +
                    "`");
    writeTable("Parameter", "C++ type", rows, code);
  } else if (record.isA("EnumInfo")) {
    writeIntroduction("### " + record.getString("className"), record, code);
    for (const Record *each : record.getRecords("enumerants"))
      rows.emplace_back(each->getString("str"), std::to_string(each->getInteger("value")));
    writeTable("Case", "Value", rows, code);
  } else if (record.isA("Interface")) {
    writeIntroduction("### " + record.getString("cppInterfaceName"), record, code);
    for (const Record *each : record.getRecords("methods")) {
      Method method = readInterfaceMethod(*each);
      rows.emplace_back(fmt::format("{} {}({})", method.returnType, method.name, declare(method.parameters)),
                        each->getString("description"));
    }
    writeTable("Method", "Description", rows, code);
  } else {
    writeIntroduction("### `-" + record.getString("argument") + "`", record, code);
    for (const Record *option : record.getRecords("options"))
      rows.emplace_back(option->getString("argument"), option->getString("description"));
    writeTable("Option", "Description", rows, code);
  }
}

} // namespace

void generateDocs(const Input &input, const std::string &className, Code &code) {
  if (className != "Dialect") {
    for (const Record *record : className == "Op" ? input.getOps() : input.getAll(className))
      describe(*record, code);
    return;
  }
  for (const Record *dialect : input.getAllOfOneDialect("Dialect", "")) {
    writeIntroduction("# '" + dialect->getString("name") + "' Dialect", *dialect, code);
    for (auto [kind, title] : {std::pair("Op", "Operations"),
                               {"AttrDef", "Attributes"},
                               {"TypeDef", "Types"},
                               {"EnumInfo", "Enums"}}) {
      std::vector<const Record *> members = input.getAll(kind);
      std::erase_if(members, [&](const Record *member) {
        return !member->isA("EnumInfo") &&
               &member->getRecord(member->isA("Op") ? "opDialect" : "dialect") != dialect;
      });
      if (!members.empty())
        code.line("## {}\n", title);
      for (const Record *member : members)
        describe(*member, code);
    }
  }
}

} // namespace minir::tblgen
