// A syntax string (see OpImplementation.h) compiled to a flat list of steps, which the parser and the printer
// both run.
//
// Spacing and the style of each attribute are decided here, once per kind of op, when it is first read or
// printed.
#pragma once

#include "minir/IR/OperationSupport.h"
#include "minir/IR/detail/ClassSyntax.h"

namespace minir::detail {

/// An index into OpInfo::fields, or one of the two below.
using FieldRef = uint8_t;
inline constexpr FieldRef kMaxSyntaxFields = 30, kAllOperands = 30, kAllResults = 31;

struct SyntaxStep {
  enum Kind : uint8_t {
    Literal,
    Newline,
    Operands,
    Types,
    FunctionalType, // (field) -> other
    IndexList,      // field holds the operands, other the integers
    Regions,
    Successors,
    AttrDict,
    AttrDictWithKeyword,
    // An attribute, in one of its styles.
    PlainAttr,
    UntypedAttr, // of `type`
    ArrayOfType,
    BareEnum,
    AngledEnum,
    SymbolName,
    Presence, // a UnitAttr that the group around it stands for
    Struct,   // of a type or attribute: `a = 1, b = 2`; its parameters are the next `other` steps
    Params,   // the same without names: `1, 2`
    Custom,   // directive number `target`; its arguments are the next `other` steps
    // Control.
    Group, // if `field` is absent, go on at `target`; the first `other` steps in it are blanks
    Jump,
    Clause,    // of an oilist: if it is absent, go on at `target`
    EndClause, // the parser looks for another clause from `target` on
  };

  Kind kind;
  bool spaceBefore = false;
  /// A space only where an optional group before it has left a word or a value.
  bool spaceAfterWord = false;
  FieldRef field = 0, other = 0;
  /// For a Literal, the character that is its token's kind; 0 for a keyword or a blank.
  char punctuation = 0;
  unsigned target = 0;
  StringRef text = {};
  Type type = {};
  /// For a dialect's type or attribute, its class if that is known and has a short form.
  const ClassSyntax *shortForm = nullptr;
  bool isQualified = false;
  /// For an argument of a Custom step, whether it is only looked at.
  bool isReference = false;
  /// For an attribute that starts a group, whether a `{` can only be its own.
  bool ownsBrace = false;

  bool showsField() const { return kind > Newline && kind <= Presence; }
};

struct Syntax {
  ArrayRef<SyntaxStep> steps;
  /// Bit `i` is set if attribute slot `i` does not belong in attr-dict.
  uint32_t spelledSlots = 0;
  ArrayRef<FieldRef> operandFields, resultFields;
  /// Whether the text shows how the operands are shared out among several variadic fields.
  bool setsSegmentSizes = false;
  bool spellsAllTypes = true;
  /// Whether some valid op may have a field that the text would leave out, or lack one that it needs.
  bool mayNotFit = false;
  /// For an attribute, whether its type is a parameter that only the `: type` after it gives.
  bool hasSelfType = false;
};

/// A malformed string is a fatal error that names the op.
const Syntax &compileSyntax(const OpInfo &info);

/// The steps of a type or attribute, in which its parameters are fields of kind Attr, with their names as
/// `text`.
const Syntax &compileSyntax(const ClassSyntax &syntax, MLIRContext *context);

/// Whether the text that the op's syntax string gives would be read as the same op.
bool fitsSyntax(Operation *op);

inline const Syntax &getSyntax(const OpInfo &info) {
  return info.compiledSyntax ? *static_cast<const Syntax *>(info.compiledSyntax) : compileSyntax(info);
}

} // namespace minir::detail
