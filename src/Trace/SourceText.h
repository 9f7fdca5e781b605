// The file that the traced IR was read from: on which lines each op stood, and what its values were called.
//
// An op's location cannot tell, since a `loc(...)` in the text replaces it. So the text is parsed once more,
// with this listening, and each op of the IR is paired with its twin.
#pragma once

#include "IR/ContextImpl.h"
#include "minir/IR/Operation.h"

namespace minir::detail {

/// Such as `model.py:12:3`, or `"relu" at model.py:12:3`. Empty if `loc` has neither a name nor a place.
std::string describeLocation(Location loc);

/// It knows the ops and values as they are when it is made.
class SourceText final : private OriginObserver {
public:
  /// Without a text, an op is on the line that its location gives.
  SourceText(Operation *root, StringRef name, StringRef text);

  /// In JSON: {"line": 3, "lastLine": 7, "name": "%sum", "location": "model.py:12:3"}, as far as that is
  /// known.
  std::string describe(Operation *op) const;
  /// Such as "%sum"; empty if the text has no name for this value alone.
  StringRef getName(Value value) const;
  /// A JSON array by line number. Each line is without its indentation, and cut short if it is long.
  void writeLines(raw_ostream &os) const;

private:
  struct Place {
    unsigned line = 0, lastLine = 0;
    bool hasOwnLocation = false;
  };
  struct Name {
    std::string text;
    bool isShared = false; ///< As in `%pair:2`.
  };

  void notifyParsed(Operation *op, unsigned firstLine, unsigned lastLine, bool hasOwnLocation) override;
  void notifyNamed(Value first, unsigned count, StringRef name) override;
  void pairWithTwins(ArrayRef<Operation *> ops, ArrayRef<Operation *> twins);
  void learnFromTwin(Operation *op, Operation *twin);

  StringRef text;
  DenseMap<Operation *, Place> places, twinPlaces;
  DenseMap<Value, Name> names, twinNames;
};

} // namespace minir::detail
