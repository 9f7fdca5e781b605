// Printing the tree, in the format of MLIR's tutorial.
#include "toy/Ast.h"

#include "minir/Support/STLExtras.h"

#include <cstdio>

namespace toy {

static std::string at(Location loc) {
  auto position = cast<FileLineColLoc>(loc);
  return " @" + position.getFilename().str() + ":" + std::to_string(position.getLine()) + ":" +
         std::to_string(position.getColumn()) + "\n";
}

static void printShape(ArrayRef<int64_t> shape, raw_ostream &os) {
  os << '<';
  interleaveComma(shape, os);
  os << '>';
}

/// Advances `next` over the values that it prints.
static void printValues(ArrayRef<int64_t> shape, const double *&next, raw_ostream &os) {
  if (shape.empty()) {
    char text[32];
    std::snprintf(text, sizeof(text), "%e", *next++);
    os << StringRef(static_cast<const char *>(text));
    return;
  }
  printShape(shape, os);
  for (int64_t i = 0; i < shape.front(); ++i)
    printValues(shape.drop_front(), next, os << (i == 0 ? "[ " : ", "));
  os << ']';
}

static void printNode(const Node &node, unsigned indent, raw_ostream &os) {
  os.indent(indent);
  const double *values = node.values.data();
  switch (node.kind) {
  case Node::Literal:
    printValues(node.shape, values, os << (node.shape.empty() ? "" : "Literal: "));
    break;
  case Node::Variable:
    os << "var: " << node.name;
    break;
  case Node::Binary:
    os << "BinOp: " << node.name;
    break;
  case Node::Call:
    os << "Call '" << node.name << "' [";
    break;
  case Node::Print:
    os << "Print [";
    break;
  case Node::Declaration:
    printShape(node.shape, os << "VarDecl " << node.name);
    break;
  case Node::Return:
    os << "Return";
    break;
  }
  os << (node.kind == Node::Return ? "\n" : at(node.loc));
  for (const Node &child : node.children)
    printNode(child, indent + 2, os);
  if (node.kind == Node::Return && node.children.empty())
    os.indent(indent + 2) << "(void)\n";
  if (node.kind == Node::Call || node.kind == Node::Print)
    os.indent(indent) << "]\n";
}

void printProgram(const Program &program, raw_ostream &os) {
  os << "  Module:\n";
  for (const Definition &function : program) {
    os << "    Function\n      Proto '" << function.name << "'" << at(function.loc) << "      Params: [";
    interleaveComma(function.parameters, os, [&](const Node &parameter) { os << parameter.name; });
    os << "]\n      Block {\n";
    for (const Node &statement : function.body)
      printNode(statement, 8, os);
    os << "      } // Block\n";
  }
}

} // namespace toy
