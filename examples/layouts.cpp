// A pass that chooses a data layout for every tensor, by backtracking.
//
// Each op lists, through an interface, the combinations of layouts that it can work with, and their costs. A
// value has one layout, so a choice for one op constrains all that share a value with it: the cheapest form
// of each op alone need not fit together. The search drops a branch as soon as two ops disagree, or it can no
// longer beat the best answer so far.
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Parser/Parser.h"
#include "minir/Pass/PassManager.h"
#include "minir/Support/DenseMap.h"
#include "minir/Support/STLExtras.h"

using namespace minir;

constexpr StringRef kRows = "rows", kColumns = "columns", kTiles = "tiles";

/// One way to run an op: a layout for each operand, and then one for the result.
struct Form {
  SmallVector<StringRef> layouts;
  int cost;
};

struct LayoutOpInterface : OpInterface<LayoutOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((SmallVector<Form>, getForms));
};

struct NpuOp : OpFamily<NpuOp, Pure, LayoutOpInterface> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operands, Inputs, TensorType), (Result, Result, TensorType));
  static constexpr auto syntax = "`(` $inputs `)` attr-dict `:` type($result)";
};
struct LoadOp : Op<LoadOp, "npu.load", Extends<NpuOp>> {
  using Op::Op;
  SmallVector<Form> getForms() { return {{{kRows}, 1}, {{kColumns}, 2}, {{kTiles}, 3}}; }
};
struct MatmulOp : Op<MatmulOp, "npu.matmul", Extends<NpuOp>> {
  using Op::Op;
  SmallVector<Form> getForms() { return {{{kTiles, kTiles, kTiles}, 4}, {{kRows, kColumns, kRows}, 9}}; }
};
struct AddOp : Op<AddOp, "npu.add", Extends<NpuOp>> {
  using Op::Op;
  SmallVector<Form> getForms() {
    return {{{kRows, kRows, kRows}, 1}, {{kColumns, kColumns, kColumns}, 1}, {{kTiles, kTiles, kTiles}, 1}};
  }
};
struct SoftmaxOp : Op<SoftmaxOp, "npu.softmax", Extends<NpuOp>> {
  using Op::Op;
  SmallVector<Form> getForms() { return {{{kRows, kRows}, 2}, {{kTiles, kRows}, 8}}; }
};

struct NpuDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "npu"; }
  explicit NpuDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<NpuDialect>()) {
    addOperations<LoadOp, MatmulOp, AddOp, SoftmaxOp>();
  }
};

using Layouts = DenseMap<Value, StringRef>;

struct Search {
  /// Chooses forms for `ops`, given the layouts that earlier choices have fixed at that cost.
  void extend(ArrayRef<LayoutOpInterface> ops, const Layouts &fixed, int cost) {
    if (best && cost >= bestCost)
      return;
    if (ops.empty()) {
      best = fixed;
      bestCost = cost;
      return;
    }
    SmallVector<Value> values = ops.front()->getOperands();
    values.push_back(ops.front()->getResult(0));
    for (const Form &form : ops.front().getForms()) {
      Layouts extended = fixed;
      bool fits = form.layouts.size() == values.size();
      for (auto [value, layout] : zip(values, form.layouts))
        fits = fits && extended.try_emplace(value, layout).first->second == layout;
      if (fits)
        extend(ops.drop_front(), extended, cost + form.cost);
    }
  }

  std::optional<Layouts> best;
  int bestCost = 0;
};

struct AssignLayouts : PassWrapper<AssignLayouts, OperationPass<func::FuncOp>> {
  void runOnOperation() override {
    SmallVector<LayoutOpInterface> ops;
    getOperation().walk([&](LayoutOpInterface op) { ops.push_back(op); });
    Search search;
    search.extend(ops, {}, 0);
    if (!search.best) {
      getOperation().emitError("no layouts suit all ops");
      return signalPassFailure();
    }
    Builder builder(&getContext());
    for (LayoutOpInterface op : ops)
      op->setAttr("layout", builder.getStringAttr(search.best->lookup(op->getResult(0))));
    getOperation()->setAttr("cost", builder.getI64IntegerAttr(search.bestCost));
  }
};

// Tiles suit the first function. In the second, the softmax makes them too dear.
constexpr StringRef kProgram = R"(
  !t = tensor<64x64xf32>
  func.func @product() -> !t {
    %a = npu.load() : !t
    %b = npu.load() : !t
    %c = npu.matmul(%a, %b) : !t
    %d = npu.add(%c, %a) : !t
    return %d : !t
  }
  func.func @attention() -> !t {
    %a = npu.load() : !t
    %b = npu.load() : !t
    %c = npu.matmul(%a, %b) : !t
    %d = npu.softmax(%c) : !t
    return %d : !t
  })";

int main() {
  MLIRContext context;
  context.loadDialect<NpuDialect, func::FuncDialect>();
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(kProgram, &context);
  PassManager passes(&context);
  passes.addNestedPass<func::FuncOp>(std::make_unique<AssignLayouts>());
  if (!module || failed(passes.run(*module)))
    return 1;
  module->print(outs());
}
