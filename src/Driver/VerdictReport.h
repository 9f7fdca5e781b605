// What minir-check prints: for a reader, or as JSON for a grader.
#pragma once

#include "minir/Interpreter/Verdict.h"
#include "minir/Support/LLVM.h"

#include <map>

namespace minir::detail {

struct VerdictReport {
  struct Entry {
    std::string name; ///< Such as "@f", or that of a rule.
    Verdict verdict;
  };
  std::vector<Entry> entries;
  /// By the file's name, so that the values on the way can stand beside their lines.
  std::map<std::string, StringRef> sources;

  /// The first of the worst. There must be one.
  const Entry &getWorst() const;
  /// The last line starts with the worst verdict.
  void print(raw_ostream &os) const;
  void printJson(raw_ostream &os) const;

private:
  std::string getSourceOf(const Verdict::Step &step) const;
  void printRun(StringRef title, const Verdict::Run &run, raw_ostream &os) const;
};

} // namespace minir::detail
