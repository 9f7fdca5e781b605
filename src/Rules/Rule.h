// A rule as it has been read: a graph of what it matches, and then a list of what it does.
//
//   replace op<arith.muli>(x: Value, op<arith.constant> {value = c: Attr}) with op<arith.addi>(x, x);
//
//   In the match                                  In the rewrite
//   0  Variable Value x                           5  Operation arith.addi (0, 0)
//   1  Variable Attr c                            6  Results of 5
//   2  Operation arith.constant {value = 1}       7  Replace 4 by 6
//   3  Results of 2
//   4  Operation arith.muli (0, 3)
//
// Constraints and rewrites that are written in PDLL have been expanded where they are called.
#pragma once

#include "minir/Rules/Natives.h"

#include <vector>

namespace minir::pdll {

/// The first six are those of a PDLValue.
enum class Kind : uint8_t { Attr, Op, Type, TypeRange, Value, ValueRange, Nothing };
inline constexpr const char *kKindNames[] = {"Attr",  "Op",         "Type",   "TypeRange",
                                             "Value", "ValueRange", "nothing"};
inline bool isRange(Kind kind) { return kind == Kind::TypeRange || kind == Kind::ValueRange; }

/// A position in `Rule::nodes`.
using NodeId = unsigned;

struct Native {
  std::string name;
  PDLFunction function;
  /// One of Builtins.cpp. It has no effect, so it serves as a constraint and as a rewrite.
  bool isBuiltin = false;
};
/// Null if there is none.
const Native *findNative(StringRef name, bool isRewrite);
/// The declarations of the built-in ones, in PDLL.
StringRef getPrelude();

struct Node {
  enum Form {
    Variable,
    Literal,
    Operation,  ///< An op to match or to create.
    Results,    ///< Of the op `inputs[0]`: the field `index`, or all of them.
    Call,       ///< Of a native, on `inputs`.
    CallResult, ///< Number `index` of the call `inputs[0]`.
    Concat,     ///< A range made of `inputs`.
    Replace,    ///< The op `inputs[0]`, by the other inputs.
    Erase
  };
  static constexpr int kAll = -1;

  Node(Form form, Kind kind, Location loc) : form(form), kind(kind), loc(loc) {}
  Form form;
  Kind kind;
  Location loc;
  std::string name; ///< Of the variable that holds it, if any does.
  bool isInRewrite = false;
  /// For an op, its operands.
  SmallVector<NodeId, 2> inputs;
  /// What the type of this value, range or attribute must be.
  SmallVector<NodeId, 1> typeConstraints;
  int index = 0;
  Attribute attribute;
  Type type;

  // Of an op. A list that is left out matches anything.
  std::optional<OperationName> opName;
  bool hasOperandList = false;
  std::optional<SmallVector<NodeId, 1>> resultTypes;
  SmallVector<std::pair<StringAttr, NodeId>, 1> attributes;
  /// The op that this new one replaces, and whose types it takes if it is given none.
  std::optional<NodeId> replaced;

  // Of a call.
  const Native *native = nullptr;
  SmallVector<Kind, 2> argumentKinds, resultKinds;
  bool isNegated = false;
};

struct Rule {
  std::string name;
  std::optional<Location> loc;
  unsigned benefit = 0;
  bool hasBoundedRecursion = false;
  std::vector<Node> nodes;
  NodeId root = 0;
};

/// The op's fields of one group; none if it is not registered.
SmallVector<const OpField *, 4> getFields(std::optional<OperationName> name, FieldGroup group);
/// Whether a list of that many operands has one entry for each field, rather than for each operand.
bool isListOfFields(std::optional<OperationName> name, size_t length);

/// `text` is that of the file `path`, beside which its includes are looked for.
FailureOr<std::vector<Rule>> parseRules(StringRef text, StringRef path, MLIRContext *context);
/// Reports what MLIR would accept and then never apply, or apply to give invalid IR.
LogicalResult findMistakes(const Rule &rule);

} // namespace minir::pdll
