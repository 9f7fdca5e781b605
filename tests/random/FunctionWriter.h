// Writes one random function, as text.
//
// It works on demand, from the results backwards: `make` is asked for a tensor of some shape, picks an op
// that can give one, and asks for that op's operands in turn. That yields the single-use chains that fusion
// looks for; reusing an earlier tensor now and then yields the shared producers that it must take care with.
//
// Every size is known here, even where the type says `?`. That is how shapes always agree at run time.
#pragma once

#include "minir/Interpreter/Arguments.h"
#include "minir/Support/STLExtras.h"

#include <vector>

namespace random_programs {

using std::string, std::to_string;
using Shape = std::vector<int64_t>;
using Strings = std::vector<string>;
using Flags = std::vector<bool>;

/// An SSA value. A scalar has only a name and an element type.
struct Term {
  string name, element;
  bool isTensor = false;
  Shape shape = {};
  Flags isDynamic = {};
  std::optional<int64_t> size = {}; ///< The value of an index argument.

  string type() const;
  string typed() const { return name + " : " + type(); }
};
using Terms = std::vector<Term>;

template <class... Parts> string cat(const Parts &...parts) {
  string text;
  minir::raw_string_ostream os(text);
  (os << ... << parts);
  return text;
}
template <class Range> string join(const Range &items) {
  string text;
  for (const auto &item : items)
    text += cat(text.empty() ? "" : ", ", item);
  return text;
}
string joinNames(const Terms &terms);
string joinTypes(const Terms &terms);
/// "%a, %b : i32, f32".
inline string joinTyped(const Terms &terms) { return joinNames(terms) + " : " + joinTypes(terms); }
inline bool isFloat(const string &type) { return type[0] == 'f'; }

class FunctionWriter {
public:
  /// `callees` gets the text of the functions that this one calls.
  FunctionWriter(minir::Random &random, int dynamicPercent, Strings &callees)
      : random(random), dynamicPercent(dynamicPercent), callees(callees) {}

  Term make(const string &element, const Shape &shape, int depth);
  /// Some tensor that was made on the way.
  Term pickEarlier() { return random.pick(tensors); }
  string finish(const string &header, const Terms &results);

  string pickElement();
  Shape pickShape();
  string makeLiteral(const string &element);
  string makeDenseLiteral(const string &element, minir::ArrayRef<int64_t> shape);
  Terms arguments;

private:
  /// What a maker is asked for. A maker that cannot give it returns nothing.
  struct Request {
    string element;
    Shape shape;
    int depth;
    size_t rank() const { return shape.size(); }
  };
  using Made = std::optional<Term>;

  // Text. FunctionWriter.cpp.
  string newName() { return "%v" + to_string(numValues++); }
  void write(const string &line) { body += string(indent, ' ') + line + "\n"; }
  /// Writes `%v = text`, and gives `like` under that name.
  Term define(Term like, const string &text);
  Term scalar(const string &type, const string &text) { return define({"", type}, text); }
  /// Writes the inside of a region, after which its values are out of reach.
  void nest(minir::function_ref<void()> writeInside, const string &closing);

  // Sizes and scalars. FunctionWriter.cpp.
  Term describe(const string &element, const Shape &shape);
  Term addArgument(Term like);
  string getSize(int64_t size);
  string getDynamicSizes(const Term &tensor);
  /// A literal, or else an index value, which sets `isDynamic`.
  string getMixedSize(int64_t size, bool &isDynamic);
  Term getScalar(const string &type);
  Term makeEmpty(const string &element, const Shape &shape);
  Term castTo(const Term &tensor, const Term &like);
  Term convert(const Term &value, const string &type);
  Term applyUnary(const Term &value);
  Term applyBinary(const Term &lhs, const Term &rhs);
  /// A random expression that uses most of `leaves`.
  Term compute(Terms leaves, const string &type);

  // TensorMakers.cpp.
  Made makeArgument(const Request &), makeReused(const Request &), makeConstant(const Request &);
  Made makeSplat(const Request &), makeCollapse(const Request &), makeExpand(const Request &);
  Made makePad(const Request &), makeCast(const Request &), makeExtractSlice(const Request &);
  Made makeInsertSlice(const Request &), makeConcat(const Request &), makeLoop(const Request &);
  Made makeBranch(const Request &), makeCall(const Request &), makeIdleLoop(const Request &);
  void writeFailingOp(const string &element, int depth);

  // LinalgMakers.cpp.
  struct Access {
    Strings indices;
    Shape shape;
  };
  Access pickAccess(const Shape &extents, std::vector<size_t> loops, bool mayBeIrregular);
  std::vector<size_t> pickPermutation(size_t size);
  Term makeInit(const string &element, const Shape &shape, int depth, bool mustBeDefined);
  Term defineNamed(const string &op, const Terms &inputs, const Term &init, const string &tail = "");
  Terms writeBlockArguments(const Terms &operands, const string &opening, const string &closing);
  void writeGenericBody(const Terms &inputs, const Terms &inits, const Flags &isRead, const Shape &extents);
  Made makeGeneric(const Request &), makeFill(const Request &), makeElementwise(const Request &);
  Made makeMap(const Request &), makeTranspose(const Request &), makeBroadcast(const Request &);
  Made makeReduce(const Request &), makeContraction(const Request &);

  minir::Random &random;
  int dynamicPercent;
  Strings &callees;
  string body;
  unsigned numValues = 0, indent = 2;
  Terms tensors; ///< Those that are in reach, other than arguments.
};

} // namespace random_programs
