// Writing structured ops briefly, and running one fusion pattern on them.
#pragma once

#include "Catch.h"
#include "minir/Dialect/Linalg/Transforms/Transforms.h"
#include "minir/Testing.h"

#include <map>
#include <vector>

namespace minir::fusion_test {

/// A value and its indices: {"a", "j, i"}.
struct Access {
  std::string name, indices;
};

/// The text of a function on tensors of f32. Names have no `%`, and a shape is written as "2x?x".
class Program {
public:
  Program &arg(const std::string &name, const std::string &shape, const std::string &encoding = "") {
    return typedArg(name, "tensor<" + shape + "f32" + encoding + ">");
  }
  Program &typedArg(const std::string &name, const std::string &type) {
    parameters += (parameters.empty() ? "%" : ", %") + name + ": " + (types[name] = type);
    return *this;
  }
  Program &line(const std::string &text) {
    body += text + "\n";
    return *this;
  }
  /// Any op with one result of that shape.
  Program &op(const std::string &name, const std::string &shape, const std::string &text) {
    types[name] = "tensor<" + shape + "f32>";
    return line("%" + name + " = " + text);
  }
  Program &collapse(const std::string &name, const std::string &source, const std::string &groups,
                    const std::string &shape) {
    return op(name, shape,
              "tensor.collapse_shape %" + source + groups + " : " + types[source] + " into tensor<" + shape +
                  "f32>");
  }
  /// `groupsAndSizes` is as in the op: "[[0, 1]] output_shape [2, 3]".
  Program &expand(const std::string &name, const std::string &source, const std::string &groupsAndSizes,
                  const std::string &shape) {
    return op(name, shape,
              "tensor.expand_shape %" + source + groupsAndSizes + " : " + types[source] + " into tensor<" +
                  shape + "f32>");
  }
  Program &keep(const std::string &name) {
    return line("\"test.keep\"(%" + name + ") : (" + types[name] + ") -> ()");
  }

  /// `loops` has a letter for each loop, in upper case for a reduction. In `ops`, the inputs are %x0, %x1 ...
  /// and the inits %o0, %o1 ...; each result is %y. The results are called `name`, or `name#0` and so on.
  Program &generic(const std::string &name, const std::string &loops, const std::vector<Access> &inputs,
                   const std::vector<Access> &inits, const std::string &ops = "%y = math.exp %x0 : f32");

  std::string str() const { return "func.func @f(" + parameters + ") {\n" + body + "return\n}"; }

private:
  std::string parameters, body;
  std::map<std::string, std::string> types;
};

/// All patterns of fusion and reshape folding.
void populateAll(RewritePatternSet &patterns, const linalg::ControlFusionFn &control);

inline bool hasOneUse(OpOperand *use) { return use->get().getDefiningOp()->hasOneUse(); }
inline bool always(OpOperand *) { return true; }
inline bool never(OpOperand *) { return false; }

/// The IR after the driver has run with just the pattern of that name.
testing::Outcome applyOnly(const std::string &pattern, const std::string &text,
                           const linalg::ControlFusionFn &control = hasOneUse);

/// Why the pattern refuses the last op that it is tried on; "applied" if it does not refuse them all.
std::string whyRefused(const std::string &pattern, const Program &program,
                       const linalg::ControlFusionFn &control = hasOneUse);

inline size_t countOf(const std::string &text, const std::string &part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1))
    ++count;
  return count;
}

} // namespace minir::fusion_test
