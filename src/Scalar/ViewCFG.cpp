// --view-cfg: a Graphviz graph with a box for each block. A box is a table: the block's header, and below it
// its ops beside the facts of the analyses.
#include "minir/Scalar/ViewCFG.h"

#include "Scalar/BlockFacts.h"
#include "minir/IR/Dominance.h"
#include "minir/Interfaces/CallInterfaces.h"
#include "minir/Support/STLExtras.h"

namespace minir::scalar {
namespace {

/// As the text of a cell. Graphviz reads `\N` and the like even there, and has a limit on a line's length.
std::string escapeForLabel(StringRef text) {
  constexpr size_t kLongestLine = 100;
  std::string escaped;
  for (; !text.empty(); text = text.split('\n').second) {
    StringRef line = text.split('\n').first;
    size_t end = std::min(line.size(), kLongestLine);
    while (end < line.size() && (line[end] & 0xC0) == 0x80)
      --end;
    for (char c : line.take_front(end)) {
      if (c == '\\')
        escaped += "\\\\";
      else if (StringRef("&<>\"]").contains(c))
        escaped += "&#" + std::to_string(c) + ";";
      else
        escaped += (unsigned char)c < ' ' ? ' ' : c;
    }
    escaped += end < line.size() ? "...<br/>" : "<br/>";
  }
  return escaped;
}

/// Draws the blocks of one function. Its nodes are `f<function>_<block>`.
class CFGWriter {
public:
  CFGWriter(Operation *function, unsigned number, raw_ostream &os)
      : body(*CallableOpInterface(function).getCallableRegion()), names(function),
        prefix("f" + std::to_string(number) + "_"), os(os) {}

  void write(CFGView view, ArrayRef<BlockFacts> describers) {
    os << "  subgraph cluster_" << prefix << " {\n    label = <"
       << escapeForLabel(getFunctionTitle(body.getParentOp())) << ">;\n";
    for (Block &block : body)
      writeBlock(&block, describers);
    if (view == CFGView::ControlFlow)
      writeBranches();
    else if (view == CFGView::Dominators)
      writeTree(dominance);
    else
      writeTree(PostDominanceInfo());
    os << "  }\n";
  }

private:
  std::string getNode(Block *block) const { return prefix + names.get(block).substr(1); }

  void writeCell(StringRef attributes, function_ref<void(raw_ostream &)> print) {
    std::string text;
    raw_string_ostream stream(text);
    print(stream);
    os << R"(<td align="left" balign="left" valign="top")" << attributes << '>' << escapeForLabel(text)
       << "</td>";
  }

  void writeBlock(Block *block, ArrayRef<BlockFacts> describers) {
    os << "    " << getNode(block) << " ["
       << (dominance.isReachableFromEntry(block) ? "" : "fontcolor = gray50, ")
       << R"(label = <<table border="0" cellborder="1" cellspacing="0" cellpadding="4"><tr>)";
    writeCell(R"( bgcolor="#dde6f3" colspan="2")", [&](raw_ostream &text) {
      text << names.get(block) << (block->args_empty() ? "" : "(");
      interleaveComma(block->getArguments(), text,
                      [&](Value value) { text << names.get(value) << ": " << value.getType(); });
      text << (block->args_empty() ? "" : ")");
    });
    os << "</tr><tr>";
    writeCell("", [&](raw_ostream &text) {
      for (Operation &op : *block) {
        op.print(text, names.getState());
        text << '\n';
      }
    });
    std::string facts;
    raw_string_ostream stream(facts);
    for (const BlockFacts &describe : describers)
      describe(block, names, stream);
    if (!facts.empty())
      writeCell(R"( bgcolor="#fdf6dd")", [&](raw_ostream &text) { text << facts; });
    os << "</tr></table>>];\n";
  }

  /// A back edge is dashed.
  void writeBranches() {
    for (Block &block : body) {
      for (auto [number, next] : enumerate(block.getSuccessors())) {
        std::string label = block.getNumSuccessors() == 1 ? "" : std::to_string(number);
        if (block.back().getName().stripDialect() == "cond_br")
          label = number == 0 ? "true" : "false";
        bool goesBack = dominance.isReachableFromEntry(&block) && dominance.dominates(next, &block);
        os << "    " << getNode(&block) << " -> " << getNode(next) << " [label = \" " << label << '"'
           << (goesBack ? ", style = dashed" : "") << "];\n";
      }
    }
  }

  void writeTree(const detail::DominanceBase &tree) {
    for (Block &block : body)
      if (DominanceInfoNode *node = tree.getNode(&block);
          node && node->getIDom() && node->getIDom()->getBlock())
        os << "    " << getNode(node->getIDom()->getBlock()) << " -> " << getNode(&block) << ";\n";
  }

  Region &body;
  BlockNames names;
  DominanceInfo dominance;
  std::string prefix;
  raw_ostream &os;
};

struct ViewCFG : PassWrapper<ViewCFG, OperationPass<>> {
  explicit ViewCFG(raw_ostream &os) : os(os) {}
  StringRef getName() const override { return "ViewCFG"; }
  StringRef getArgument() const override { return "view-cfg"; }
  StringRef getDescription() const override {
    return "Print the blocks of functions for Graphviz, to standard error";
  }

  void runOnOperation() override {
    if (failed(draw()))
      return signalPassFailure();
    markAllAnalysesPreserved();
  }

  LogicalResult draw() {
    Operation *root = getOperation();
    SmallVector<BlockAnalysis> analyses;
    for (const std::string &name : facts) {
      analyses.push_back(findBlockAnalysis(name));
      if (!analyses.back())
        return emitError(root->getLoc())
               << "there are no facts called '" << name << "'; there are: " << listBlockAnalyses();
    }
    if (const std::string &wanted = function; !wanted.empty()) {
      SmallVector<Operation *> all = findFunctionsWithBodies(root);
      auto found = find_if(all, [&](Operation *each) { return SymbolTable::getSymbolName(each) == wanted; });
      if (found == all.end())
        return emitError(root->getLoc()) << "there is no function '" << wanted << "' with a body";
      root = *found;
    }
    std::string graph;
    raw_string_ostream stream(graph);
    if (failed(printCFG(root, stream, view, analyses)))
      return failure();
    os << graph;
    return success();
  }

  raw_ostream &os;
  Option<CFGView> view{
      *this, "edges", cl::desc("What an arrow stands for"), cl::init(CFGView::ControlFlow),
      cl::values(
          clEnumValN(CFGView::ControlFlow, "branches", "A branch"),
          clEnumValN(CFGView::Dominators, "dominators", "Is the immediate dominator of"),
          clEnumValN(CFGView::PostDominators, "post-dominators", "Is the immediate post-dominator of"))};
  ListOption<std::string> facts{
      *this, "facts", cl::desc("Analyses to show, such as liveness,ranges: see the --print- passes")};
  Option<std::string> function{*this, "function", cl::desc("Draw only this one")};
};

} // namespace
} // namespace minir::scalar

namespace minir {

LogicalResult printCFG(Operation *root, raw_ostream &os, CFGView view, ArrayRef<BlockAnalysis> analyses) {
  os << "digraph CFG {\n  fontname = monospace;\n  color = gray70;\n"
        "  node [shape = plain, fontname = monospace, fontsize = 10];\n"
        "  edge [fontname = monospace, fontsize = 10];\n";
  for (auto [number, function] : enumerate(scalar::findFunctionsWithBodies(root))) {
    SmallVector<BlockFacts> describers;
    for (BlockAnalysis analysis : analyses) {
      describers.push_back(analysis(function));
      if (!describers.back())
        return failure();
    }
    scalar::CFGWriter(function, number, os).write(view, describers);
  }
  os << "}\n";
  return success();
}

std::unique_ptr<Pass> createViewCFGPass(raw_ostream &os) { return std::make_unique<scalar::ViewCFG>(os); }

} // namespace minir
