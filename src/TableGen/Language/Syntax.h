// The syntax tree of a .td file. Parser.cpp has the grammar.
#pragma once

#include "TableGen/Language/Lexer.h"

namespace minir::tblgen {

/// `list<list<int>>` is {"int", 2}. `name` is int (for bit and bits too), string (for code too), dag or a
/// class.
struct TypeName {
  std::string name;
  unsigned listDepth = 0;
};

struct Expr {
  enum Kind {
    Unset,    // ?
    Integer,  // number
    String,   // text
    Name,     // text
    List,     // [operands]
    Bits,     // {operands}
    Dag,      // (operands), with `labels`; the first is the operator
    Instance, // text<operands>, with `labels` for arguments that are given by name
    Field,    // operands[0].text
    Element,  // operands[0][operands[1]]
    Range,    // operands[0]...operands[1], both included
    Paste,    // operands[0] # operands[1] # ...
    Operator, // !text<type>(operands)
  };
  Kind kind = Unset;
  Loc loc = {};
  std::string text = {};
  int64_t number = 0;
  std::vector<Expr> operands = {};
  std::vector<std::string> labels = {};
  TypeName type = {};
};

struct Statement {
  enum Kind {
    Class,      // class name<parameters> : parents { body }
    Multiclass, // likewise
    Def,        // def value : parents { body }
    Defm,       // defm value : parents;
    Defset,     // defset type name = { body }
    Defvar,     // defvar name = value;
    LetIn,      // let parameters in body
    Foreach,    // foreach name = value in body
    If,         // if value then body else otherwise
    Assert,     // assert value, message;
    Field,      // type name = value; in a record's body, and as a parameter
    Let,        // let name = value; likewise
  };
  Kind kind = Def;
  Loc loc = {};
  std::string name = {};
  TypeName type = {};
  Expr value = {}, message = {};
  /// False for a parameter without a default, and for a def without a name.
  bool hasValue = false;
  std::vector<Statement> parameters = {}, body = {}, otherwise = {};
  std::vector<Expr> parents = {};
};

std::vector<Statement> parse(const std::vector<Token> &tokens);

} // namespace minir::tblgen
