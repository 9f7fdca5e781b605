#include "TableGen/Language/Record.h"

#include "minir/Support/STLExtras.h"

namespace minir::tblgen {

const Value &Value::as(Kind expected) const {
  static constexpr const char *kNouns[] = {"'?'", "an integer", "a string", "a list", "a dag", "a record"};
  if (kind != expected)
    fail(loc, "expected {}, but got {}", kNouns[expected], kNouns[kind]);
  return *this;
}

bool Value::isA(StringRef className) const { return kind == Def && record->isA(className); }

std::string Value::print() const {
  if (kind == Unset)
    return "?";
  if (kind == Integer)
    return std::to_string(number);
  if (kind == String)
    return '"' + text + '"';
  if (kind == Def)
    return record->name;
  std::string result = kind == List ? "[" : "(";
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0)
      result += kind == Dag && i == 1 ? " " : ", ";
    result += items[i]->print();
    if (kind == Dag && !labels[i].empty())
      result += ":$" + labels[i];
  }
  return result + (kind == List ? "]" : ")");
}

bool Value::equals(const Value &other) const {
  return kind == other.kind && number == other.number && text == other.text && record == other.record &&
         labels == other.labels &&
         std::equal(items.begin(), items.end(), other.items.begin(), other.items.end(),
                    [](const Value *a, const Value *b) { return a->equals(*b); });
}

std::vector<DagArgument> getArguments(const Value &dag) {
  std::vector<DagArgument> arguments;
  for (size_t i = 1; i < dag.as(Value::Dag).items.size(); ++i)
    arguments.push_back({*dag.items[i], dag.labels[i]});
  return arguments;
}

bool Record::isA(StringRef className) const { return is_contained(classes, className); }

const Value &Record::get(const std::string &field) const {
  auto found = fields.find(field);
  if (found == fields.end())
    fail(loc, "'{}' has no field '{}'", describe(), field);
  return *found->second;
}

std::string Record::getString(const std::string &field) const {
  return isSet(field) ? get(field).getString() : "";
}

std::vector<const Value *> Record::getList(const std::string &field) const {
  return isSet(field) ? get(field).as(Value::List).items : std::vector<const Value *>();
}

std::vector<std::string> Record::getStrings(const std::string &field) const {
  std::vector<std::string> strings;
  for (const Value *item : getList(field))
    strings.push_back(item->getString());
  return strings;
}

std::vector<const Record *> Record::getRecords(const std::string &field) const {
  std::vector<const Record *> records;
  for (const Value *item : getList(field))
    records.push_back(&item->getRecord());
  return records;
}

} // namespace minir::tblgen
