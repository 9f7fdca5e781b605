// Writes the graph in MLIR's layout. An op is a record with a port for each operand and result. An op with
// regions, and each block, is a cluster; since Graphviz has no edges to clusters, each holds a blank node.
#include "minir/Transforms/ViewOpGraph.h"

#include "IR/Print/ValueNames.h"
#include "minir/IR/BuiltinTypes.h"
#include "minir/IR/ElementsAttributes.h"
#include "minir/Support/STLExtras.h"

namespace minir {
namespace {

struct GraphStyle {
  unsigned longestLabel;
  bool hasAttributes, hasControlFlow, hasDataFlow, hasTypes;
};

class GraphWriter {
public:
  GraphWriter(raw_ostream &os, GraphStyle style) : os(os), style(style) {}

  void write(Operation *root) {
    names.assign(root, /*genericForm=*/false);
    root->walk([&](Operation *op) { colours.try_emplace(op->getName().getStringRef(), colours.size()); });
    os << "digraph G {\n  compound = true;\n";
    writeOp(root);
    os << controlEdges;
    for (auto [value, user] : uses)
      if (auto definition = definitions.find(value); definition != definitions.end())
        os << makeEdge(definition->second, user, getPort(value), "solid");
    os << "}\n";
  }

private:
  struct Node {
    unsigned id;
    unsigned cluster = 0; ///< The one that this blank node stands for.
  };

  raw_ostream &startLine() { return os.indent(2 * depth); }

  template <class T> static std::string toText(const T &thing) {
    std::string text;
    raw_string_ostream(text) << thing;
    return text;
  }

  /// What has a meaning in the label of a record, and in any other.
  static constexpr StringRef kSpecialInRecord = "<>{}|\"\\", kSpecialInString = "\"\\";

  static std::string escape(StringRef text, StringRef special = kSpecialInRecord) {
    std::string escaped;
    for (char c : text)
      escaped += c == '\n' ? "\\l" : special.contains(c) ? std::string{'\\', c} : std::string{c};
    return escaped;
  }

  std::string shorten(const std::string &text, StringRef special = kSpecialInRecord) const {
    size_t end = style.longestLabel;
    while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80)
      --end;
    return escape(text.size() > end ? text.substr(0, end) + "..." : text, special);
  }

  std::string getName(Value value) {
    std::string name;
    raw_string_ostream stream(name);
    names.print(value, stream);
    return name;
  }

  std::string getPort(Value value) {
    std::string port = getName(value).substr(1);
    for (char &c : port)
      c = StringRef("#$.-").contains(c) ? '_' : c;
    return port;
  }

  std::string describeDefinition(Value value) {
    return "<res_" + getPort(value) + "> " + escape(getName(value)) +
           (style.hasTypes ? " " + shorten(toText(value.getType())) : "");
  }

  std::string describeAttribute(Attribute value) {
    constexpr int64_t kMostElements = 16;
    if (isa<SplatElementsAttr>(value))
      return escape(toText(value));
    if (auto elements = dyn_cast<ElementsAttr>(value);
        elements && elements.getNumElements() > kMostElements) {
      size_t rank = cast<ShapedType>(elements.getType()).getRank();
      return std::string(rank, '[') + "..." + std::string(rank, ']') + " : " +
             shorten(toText(elements.getType()));
    }
    auto array = dyn_cast<ArrayAttr>(value);
    return array && int64_t(array.size()) > kMostElements ? "[...]" : shorten(toText(value));
  }

  std::string describeAttributes(Operation *op) {
    std::string text;
    if (style.hasAttributes)
      for (NamedAttribute attr : op->getAttrs())
        text += escape(attr.getName().getValue()) + ": " + describeAttribute(attr.getValue()) + "\\l";
    return text;
  }

  /// A row of ports, or nothing.
  template <class Describe> static std::string makePorts(ValueRange values, Describe describe) {
    std::string row;
    for (Value value : values)
      row += (row.empty() ? "{" : "|") + describe(value);
    return row.empty() ? row : row + "}";
  }

  Node writeRecord(Operation *op) {
    std::string operands = makePorts(op->getOperands(), [&](Value value) {
      return "<arg_" + getPort(value) + "> " + escape(getName(value));
    });
    std::string results = makePorts(op->getResults(), [&](Value value) { return describeDefinition(value); });
    std::string attributes = describeAttributes(op);
    StringRef name = op->getName().getStringRef();
    startLine() << 'v' << ++lastId << " [fillcolor = \""
                << std::to_string(double(colours[name]) / colours.size()) << " 0.3 0.95\", label = \"{"
                << operands << (operands.empty() ? "" : "|") << escape(name) << "\\l"
                << (attributes.empty() ? "" : "\\l") << attributes << (results.empty() ? "" : "|") << results
                << "}\", shape = Mrecord, style = filled];\n";
    return {lastId};
  }

  Node writeCluster(const std::string &label, function_ref<void()> writeContents) {
    Node blank = {lastId + 2, lastId + 1};
    lastId += 2;
    startLine() << "subgraph cluster_" << blank.cluster << " {\n";
    ++depth;
    startLine() << 'v' << blank.id << " [label = \" \", shape = plain];\n";
    startLine() << "label = \"" << label << "\";\n";
    writeContents();
    --depth;
    startLine() << "}\n";
    return blank;
  }

  Node writeOpWithRegions(Operation *op) {
    std::string label = escape(op->getName().getStringRef());
    if (style.hasTypes)
      label += " : (" + shorten(toText(op->getResultTypes()), kSpecialInString) + ")";
    return writeCluster(label + "\\l" + describeAttributes(op), [&] {
      for (Block &block : op->getBlocks())
        writeCluster("", [&] { writeBlock(block); });
    });
  }

  Node writeOp(Operation *op) {
    Node node = op->getNumRegions() ? writeOpWithRegions(op) : writeRecord(op);
    if (style.hasDataFlow)
      for (Value operand : op->getOperands())
        uses.push_back({operand, node});
    for (Value result : op->getResults())
      definitions.insert({result, node});
    return node;
  }

  void writeBlock(Block &block) {
    for (Value argument : block.getArguments()) {
      startLine() << 'v' << ++lastId << " [label = \"" << describeDefinition(argument)
                  << "\", shape = Mrecord];\n";
      definitions.insert({argument, Node{lastId}});
    }
    std::optional<Node> previous;
    for (Operation &op : block) {
      Node node = writeOp(&op);
      if (previous && style.hasControlFlow)
        controlEdges += makeEdge(*previous, node, "", "dashed");
      previous = node;
    }
  }

  static std::string makeEdge(Node from, Node to, const std::string &port, StringRef lineStyle) {
    std::string edge;
    raw_string_ostream os(edge);
    os << "  v" << from.id << (from.cluster || port.empty() ? "" : ":res_" + port + ":s") << " -> v" << to.id
       << (to.cluster || port.empty() ? "" : ":arg_" + port + ":n") << '[';
    if (to.cluster)
      os << "lhead = cluster_" << to.cluster << ", ";
    if (from.cluster)
      os << "ltail = cluster_" << from.cluster << ", ";
    os << "style = " << lineStyle << "];\n";
    return edge;
  }

  raw_ostream &os;
  GraphStyle style;
  detail::ValueNames names;
  DenseMap<StringRef, unsigned> colours;
  DenseMap<Value, Node> definitions;
  /// Edges come last, or Graphviz would pull their ends into the cluster that mentions them.
  SmallVector<std::pair<Value, Node>, 0> uses;
  std::string controlEdges;
  unsigned lastId = 0, depth = 1;
};

struct ViewOpGraph : PassWrapper<ViewOpGraph, OperationPass<>> {
  explicit ViewOpGraph(raw_ostream &os) : os(os) {}
  StringRef getName() const override { return "ViewOpGraph"; }
  StringRef getArgument() const override { return "view-op-graph"; }
  StringRef getDescription() const override { return "Print the IR as a Graphviz graph, to standard error"; }

  void runOnOperation() override {
    std::string graph;
    raw_string_ostream stream(graph);
    GraphWriter(stream, {longestLabel, hasAttributes, hasControlFlow, hasDataFlow, hasTypes})
        .write(getOperation());
    os << graph;
    markAllAnalysesPreserved();
  }

  raw_ostream &os;
  Option<unsigned> longestLabel{*this, "max-label-len", cl::desc("Cut attributes and types at this length"),
                                cl::init(20)};
  Option<bool> hasAttributes{*this, "print-attrs", cl::desc("Show attributes"), cl::init(true)};
  Option<bool> hasControlFlow{*this, "print-control-flow-edges",
                              cl::desc("Draw an edge from each op to the next"), cl::init(false)};
  Option<bool> hasDataFlow{*this, "print-data-flow-edges", cl::desc("Draw an edge for each use"),
                           cl::init(true)};
  Option<bool> hasTypes{*this, "print-result-types", cl::desc("Show the types of results"), cl::init(true)};
};

} // namespace

std::unique_ptr<Pass> createPrintOpGraphPass(raw_ostream &os) { return std::make_unique<ViewOpGraph>(os); }

} // namespace minir
