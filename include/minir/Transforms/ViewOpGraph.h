// --view-op-graph: the IR as a Graphviz graph, with a node for each op and an edge for each use.
#pragma once

#include "minir/Pass/Pass.h"

namespace minir {

std::unique_ptr<Pass> createPrintOpGraphPass(raw_ostream &os = errs());

} // namespace minir
