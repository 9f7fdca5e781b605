// What a solver must find impossible for one function to refine another.
#pragma once

#include "Check/SymbolicRun.h"

namespace minir::check {

class Questions {
public:
  Questions(FunctionOpInterface before, FunctionOpInterface after, const detail::InputSpace &space,
            const detail::Looseness &looseness);

  struct Question {
    std::string text;
    /// Why there is no proof, if the solver finds an input and that shows no difference when it is run.
    std::string excuse;
  };
  std::vector<Question> all;
  /// If not empty, why no answers would be a proof. There may still be questions, which can find a fault.
  std::string obstacle;
  std::optional<Location> obstacleLoc;

  size_t getNumVariables() const { return formulas.getNumVariables(); }
  detail::Input getInput(ArrayRef<uint64_t> model) const;

private:
  bool declareUnknowns();
  Term getDifference(const Summary &before, const Summary &after, bool ofLooseOutputs);

  const detail::InputSpace &space;
  Formulas formulas;
  Unknowns unknowns;
  /// The last variable says which of these holds, if there are several.
  std::vector<SmallVector<int64_t, 0>> overlaps;
};

} // namespace minir::check
