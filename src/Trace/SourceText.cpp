#include "Trace/SourceText.h"

#include "minir/Support/STLExtras.h"

#include <cctype>

namespace minir::detail {

SourceText::SourceText(StringRef name, StringRef text) : name(name.str()) {
  for (; !text.empty(); text = text.split('\n').second)
    lines.push_back(text.split('\n').first);
}

FileLineColLoc SourceText::findPosition(Location loc) const {
  auto position = loc->findInstanceOf<FileLineColLoc>();
  return position && (name.empty() || position.getFilename().getValue() == name) ? position
                                                                                 : FileLineColLoc();
}

unsigned SourceText::getLineNumber(Location loc) const {
  FileLineColLoc position = findPosition(loc);
  return position ? position.getLine() : 0;
}

StringRef SourceText::getLine(unsigned number) const {
  constexpr size_t kLongest = 240;
  return number < lines.size() ? lines[number].trim().take_front(kLongest) : "";
}

/// The name at the start of `text`, if there is one.
static StringRef takeValueName(StringRef text) {
  size_t end = 1;
  while (end < text.size() && (std::isalnum(uint8_t(text[end])) || StringRef("_$.-").contains(text[end])))
    ++end;
  return text.starts_with("%") && end > 1 ? text.take_front(end) : "";
}

StringRef SourceText::getName(Value value) const {
  FileLineColLoc position = findPosition(value.getLoc());
  if (!position || position.getLine() >= lines.size() || position.getColumn() == 0)
    return "";
  StringRef line = lines[position.getLine()];
  size_t column = std::min<size_t>(position.getColumn() - 1, line.size());
  if (isa<BlockArgument>(value))
    return takeValueName(line.drop_front(column));

  // An op's location is that of its name, so the names of its results come before: `%a, %b = `.
  StringRef before = line.take_front(column);
  for (size_t i = cast<OpResult>(value).getResultNumber(); i < value.getDefiningOp()->getNumResults(); ++i) {
    size_t percent = before.rfind('%');
    if (percent == StringRef::npos || before.drop_front(percent).contains(':'))
      return "";
    before = before.take_front(percent);
  }
  return takeValueName(line.drop_front(before.size()));
}

} // namespace minir::detail
