// The file that the traced IR was read from: at which line an op stood, and what its values were called
// there.
#pragma once

#include "minir/IR/Operation.h"

namespace minir::detail {

class SourceText {
public:
  /// Without a name, a location in any file counts, and there is no text.
  SourceText(StringRef name, StringRef text);

  /// 0 if `loc` is not in this file.
  unsigned getLineNumber(Location loc) const;
  /// Without its indentation, and cut short if it is long.
  StringRef getLine(unsigned number) const;
  /// Such as "%sum"; empty if the text at the value's location shows no name for it alone.
  StringRef getName(Value value) const;

private:
  FileLineColLoc findPosition(Location loc) const;

  std::string name;
  SmallVector<StringRef, 0> lines = {""}; ///< By number.
};

} // namespace minir::detail
