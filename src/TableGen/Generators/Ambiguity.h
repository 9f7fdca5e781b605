// Whether what a format prints can be read again.
//
// The parser looks one token ahead. So an element that may be left out must not start as what follows it
// does, and a list must not be followed by a comma. In
//
//   ($a^)? (`to` $b^)? $c attr-dict
//
// with three operands, `$a` may be followed by `to` or by a `%name`. It is a `%name` itself, so the text of
// an op without $a would give $c to $a, and the format is refused.
#pragma once

#include "TableGen/Generators/Format.h"

#include <set>

namespace minir::tblgen {

/// Each is a literal, or a kind of token in words, such as "a type".
using Tokens = std::set<std::string>;

/// What the parser does with one element of a format that is no literal, group or oilist.
struct Reading {
  Tokens first;
  bool mayBeEmpty = false;
  /// What it would take for a part of itself if that came next.
  Tokens swallows = {};
};
/// `sure` names the field that the group or clause around the element stands for, which is then not empty.
using DescribeElement = function_ref<Reading(const FormatElement &element, const std::string &sure)>;

/// Fails at the first element, from the right, that could be misread.
void checkUnambiguous(const Format &format, DescribeElement describe);

/// The readings that ops, types and attributes share. A `cppClass` may have namespaces.
Reading readAsType();
Reading readAsAttribute(StringRef cppClass);
Reading readAsEnum(const Record &info);
/// The first tokens of a TypeDef or AttrDef without its name.
Tokens getShortFormStart(const Record &def);

inline constexpr const char *kAnyToken = "any token", *kValueName = "a %name", *kRegion = "a region",
                            *kDictionary = "a dictionary", *kNumber = "a number", *kString = "a string";

} // namespace minir::tblgen
