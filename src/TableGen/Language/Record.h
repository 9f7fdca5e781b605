// What a .td file comes to: records, whose fields hold values. The generators read nothing else.
//
// Values and records never change once made, and none contains itself. The evaluator owns them.
#pragma once

#include "TableGen/Language/Source.h"

#include <map>

namespace minir::tblgen {

struct Record;

struct Value {
  enum Kind { Unset, Integer, String, List, Dag, Def };
  Kind kind = Unset;
  /// Where it was written.
  Loc loc = {};
  int64_t number = 0;
  std::string text = {};
  const Record *record = nullptr;
  /// The elements of a list. For a dag, its operator and then its arguments, each with a label that may be
  /// empty.
  std::vector<const Value *> items = {};
  std::vector<std::string> labels = {};
  /// How deep values nest in this one, and its size as a tree. Both are limited, so any walk ends soon.
  unsigned depth = 0;
  size_t weight = 1;

  /// These fail if the value is of another kind.
  const Value &as(Kind expected) const;
  int64_t getInteger() const { return as(Integer).number; }
  const std::string &getString() const { return as(String).text; }
  const Record &getRecord() const { return *as(Def).record; }
  bool isA(StringRef className) const;

  /// As TableGen writes it.
  std::string print() const;
  bool equals(const Value &other) const;
};

/// One argument of a dag: `I32:$width`.
struct DagArgument {
  const Value &value;
  const std::string &name;
};
std::vector<DagArgument> getArguments(const Value &dag);

struct Record {
  std::string name;
  Loc loc;
  bool isAnonymous = false;
  /// All that it derives from, parents before their children.
  std::vector<std::string> classes = {};
  std::map<std::string, const Value *> fields = {};
  unsigned depth = 0;

  bool isA(StringRef className) const;
  /// Its name, or for an anonymous record its class, as a message would mention it.
  const std::string &describe() const { return isAnonymous && !classes.empty() ? classes.back() : name; }

  /// These fail if there is no such field, or it holds something else. Unset counts as empty, or as 0.
  const Value &get(const std::string &field) const;
  bool isSet(const std::string &field) const { return get(field).kind != Value::Unset; }
  std::string getString(const std::string &field) const;
  int64_t getInteger(const std::string &field) const { return isSet(field) ? get(field).getInteger() : 0; }
  const Record &getRecord(const std::string &field) const { return get(field).getRecord(); }
  std::vector<const Value *> getList(const std::string &field) const;
  std::vector<std::string> getStrings(const std::string &field) const;
  std::vector<const Record *> getRecords(const std::string &field) const;
  /// Where the user set the field, or else where the record is.
  Loc getLoc(const std::string &field) const { return get(field).loc.isInUsersFile() ? get(field).loc : loc; }
};

} // namespace minir::tblgen
