// The expected graph is what mlir-opt 21.1.8 prints with print-control-flow-edges.
#include "minir/Transforms/ViewOpGraph.h"

#include "Catch.h"
#include "minir/Pass/PassManager.h"
#include "minir/Testing.h"

TEST_CASE("the op graph is MLIR's, and leaves the IR alone", "[trace]") {
  using namespace minir;
  const char *text = R"(func.func @f(%p: i1) -> i32 {
  %0:2 = "t.pair"() {text = "<a|b>"} : () -> (i32, i32)
  scf.if %p { "t.use"(%0#1) : (i32) -> () }
  return %0#0 : i32
})";
  std::string graph;
  raw_string_ostream os(graph);
  auto printGraph = [&](ModuleOp module) {
    std::unique_ptr<Pass> pass = createPrintOpGraphPass(os);
    REQUIRE(succeeded(
        pass->initializeOptions("print-control-flow-edges", [](const Twine &) { return failure(); })));
    PassManager passes(module.getContext());
    passes.addPass(std::move(pass));
    return passes.run(module);
  };
  CHECK(testing::transform(text, printGraph) == testing::ir(text));
  CHECK(graph == R"dot(digraph G {
  compound = true;
  subgraph cluster_1 {
    v2 [label = " ", shape = plain];
    label = "builtin.module : ()\l";
    subgraph cluster_3 {
      v4 [label = " ", shape = plain];
      label = "";
      subgraph cluster_5 {
        v6 [label = " ", shape = plain];
        label = "func.func : ()\lfunction_type: (i1) -\> i32\lsym_name: \"f\"\l";
        subgraph cluster_7 {
          v8 [label = " ", shape = plain];
          label = "";
          v9 [label = "<res_arg0> %arg0 i1", shape = Mrecord];
          v10 [fillcolor = "0.000000 0.3 0.95", label = "{t.pair\l\ltext: \"\<a\|b\>\"\l|{<res_0_0> %0#0 i32|<res_0_1> %0#1 i32}}", shape = Mrecord, style = filled];
          subgraph cluster_11 {
            v12 [label = " ", shape = plain];
            label = "scf.if : ()\l";
            subgraph cluster_13 {
              v14 [label = " ", shape = plain];
              label = "";
              v15 [fillcolor = "0.142857 0.3 0.95", label = "{{<arg_0_1> %0#1}|t.use\l}", shape = Mrecord, style = filled];
              v16 [fillcolor = "0.285714 0.3 0.95", label = "{scf.yield\l}", shape = Mrecord, style = filled];
            }
          }
          v17 [fillcolor = "0.571429 0.3 0.95", label = "{{<arg_0_0> %0#0}|func.return\l}", shape = Mrecord, style = filled];
        }
      }
    }
  }
  v15 -> v16[style = dashed];
  v10 -> v12[lhead = cluster_11, style = dashed];
  v12 -> v17[ltail = cluster_11, style = dashed];
  v10:res_0_1:s -> v15:arg_0_1:n[style = solid];
  v9:res_arg0:s -> v12[lhead = cluster_11, style = solid];
  v10:res_0_0:s -> v17:arg_0_0:n[style = solid];
}
)dot");
}
