// --outline-loops: in a long function, each loop nest becomes a call, and equal nests share one function.
//
// A model repeats its layers, and a C compiler takes far longer over one huge function than over its parts.
#include "Lowering/Aliasing.h"
#include "Lowering/At.h"
#include "Lowering/Lowering.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/IR/IRMapping.h"
#include "minir/Transforms/RegionUtils.h"

#include <unordered_map>

namespace minir::lowering {
namespace {

bool isOutlinable(Operation &op) { return isa<scf::ForOp, scf::IfOp>(&op) && op.getNumResults() == 0; }

/// A constant is copied, and so is a memref.alloca that only `nest` uses, which may then live in registers.
bool belongsInside(Value value, Operation *nest) {
  Operation *maker = value.getDefiningOp();
  if (!maker || maker->getNumOperands() > 0)
    return false;
  auto isInside = [&](Operation *user) { return nest->isProperAncestor(user); };
  return maker->hasTrait<ConstantLike>() ||
         (isa<memref::AllocaOp>(maker) && maker->getBlock() == nest->getBlock() &&
          all_of(value.getUsers(), isInside));
}

/// The C compiler can no longer see where a buffer comes from, so it is told which stand alone.
void markUnaliased(func::FuncOp function, ArrayRef<Value> arguments) {
  constexpr size_t kMaxArguments = 64;
  for (auto [number, argument] : enumerate(arguments)) {
    auto overlaps = [buffer = argument](Value other) {
      return other != buffer && isa<BaseMemRefType>(other.getType()) && mayAlias(buffer, other);
    };
    if (arguments.size() <= kMaxArguments && getUnderlyingBuffer(argument).getDefiningOp<memref::AllocOp>() &&
        none_of(arguments, overlaps))
      function.setArgAttr(number, kNoAliasAttrName, UnitAttr::get(function.getContext()));
  }
}

/// A function, in no module yet, that does what `nest` does when it is given `arguments`.
func::FuncOp copyIntoFunction(Operation *nest, SmallVectorImpl<Value> &arguments) {
  SetVector<Value> used(nest->getOperands().begin(), nest->getOperands().end());
  getUsedValuesDefinedAbove(nest->getRegions(), used);
  SmallVector<Value> copied;
  for (Value value : used)
    if (belongsInside(value, nest))
      copied.push_back(value);
    else
      arguments.push_back(value);

  OpBuilder builder(nest->getContext());
  auto function = builder.create<func::FuncOp>(nest->getLoc(), "loops",
                                               builder.getFunctionType(ValueRange(arguments).getTypes(), {}));
  function.setPrivate();
  function.setNoInlineAttr(builder.getUnitAttr());
  markUnaliased(function, arguments);
  builder.setInsertionPointToStart(function.addEntryBlock());
  IRMapping copies;
  for (auto [outside, inside] : zip(arguments, function.getArguments()))
    copies.map(outside, inside);
  for (Value value : copied)
    builder.clone(*value.getDefiningOp(), copies);
  builder.clone(*nest, copies);
  builder.create<func::ReturnOp>(nest->getLoc());
  return function;
}

/// Equal for functions that do the same, down to the places that their assertions name.
std::string describeFunction(func::FuncOp function) {
  std::string text;
  raw_string_ostream os(text);
  function->print(os, OpPrintingFlags().useLocalScope().assumeVerified());
  function.walk([&](cf::AssertOp assertion) { os << assertion.getLoc(); });
  return text;
}

void outlineLoopsOf(func::FuncOp caller, SymbolTable &symbols, RewriterBase &rewriter) {
  constexpr size_t kMinNests = 8; // Fewer compile quickly, and read better where they are.
  SmallVector<Operation *> nests;
  for (Block &block : caller.getBody())
    for (Operation &op : block)
      if (isOutlinable(op))
        nests.push_back(&op);
  if (nests.size() < kMinNests)
    return;

  std::unordered_map<std::string, func::FuncOp> made;
  for (Operation *nest : nests) {
    SmallVector<Value> arguments;
    func::FuncOp function = copyIntoFunction(nest, arguments);
    auto [entry, isNew] = made.try_emplace(describeFunction(function), function);
    if (isNew) {
      SymbolTable::setSymbolName(function, caller.getName().str() + "_loops" + std::to_string(made.size()));
      symbols.insert(function, caller->getIterator());
    } else {
      function->erase();
    }
    rewriter.setInsertionPoint(nest);
    rewriter.replaceOpWithNewOp<func::CallOp>(nest, entry->second, ValueRange(arguments));
  }
  (void)eraseDeadOps(rewriter, caller->getRegions());
}

} // namespace

LogicalResult outlineLoops(ModuleOp module) {
  SmallVector<func::FuncOp> functions;
  module.walk([&](func::FuncOp function) { functions.push_back(function); });
  SymbolTableCollection tables;
  IRRewriter rewriter(module.getContext());
  for (func::FuncOp function : functions)
    if (isa<ModuleOp>(function->getParentOp()))
      outlineLoopsOf(function, tables.getSymbolTable(function->getParentOp()), rewriter);
  return success();
}

} // namespace minir::lowering
