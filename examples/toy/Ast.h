// A Toy program as a tree. Names are views of the source text, which must outlive it.
#pragma once

#include "minir/IR/Location.h"
#include "minir/IR/MLIRContext.h"

#include <vector>

namespace toy {
using namespace minir;

/// The parser refuses a deeper tree, so that all else may recurse.
inline constexpr unsigned kMaxDepth = 1000;

/// An expression or a statement.
struct Node {
  enum Kind {
    Literal,     ///< `values` in a `shape`, which is empty for one number.
    Variable,    ///< `name`.
    Binary,      ///< Two `children`; the `name` is the operator.
    Call,        ///< `name(children)`.
    Print,       ///< One child.
    Declaration, ///< `var name<shape> = child`.
    Return       ///< One child or none.
  };
  Kind kind;
  Location loc;
  StringRef name = {};
  std::vector<Node> children = {};
  std::vector<int64_t> shape = {};
  std::vector<double> values = {};
  unsigned height = 0;
};

struct Definition {
  Location loc;
  StringRef name = {};
  std::vector<Node> parameters = {}, body = {};
};

using Program = std::vector<Definition>;

/// Reports the first error to the context.
FailureOr<Program> parseProgram(StringRef text, StringRef filename, MLIRContext &context);
void printProgram(const Program &program, raw_ostream &os);

} // namespace toy
