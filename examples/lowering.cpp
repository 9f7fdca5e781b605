// A dialect of your own, all the way down: its tensor op and its loop are verified, analysed, bufferized,
// interpreted and compiled to C, through interfaces alone.
#include "minir/Conversion/LowerToC.h"
#include "minir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/InitAllDialects.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Interfaces/DestinationStyleOpInterface.h"
#include "minir/Interfaces/LowerableOpInterface.h"
#include "minir/Interpreter/Interpreter.h"
#include "minir/Parser/Parser.h"
#include "minir/Target/C/CompiledProgram.h"
#include "minir/Transforms/Passes.h"

using namespace minir;

/// `%r = scan.prefix_sum %t : tensor<?xi32> -> tensor<?xi32>` adds to each element all those before it. On a
/// memref it has no result, and works in place. That is destination style, so it can be bufferized as it is.
struct PrefixSumOp
    : Op<PrefixSumOp, "scan.prefix_sum", DestinationStyleOpInterface, bufferization::BufferizableOpInterface,
         LowerableOpInterface, InterpretableOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Row, ShapedType), (Results, Sums, RankedTensorType));
  static constexpr auto syntax = "$row attr-dict `:` type($row) (`->` type($sums)^)?";
  MutableOperandRange getDpsInitsMutable() { return getRowMutable(); }

  LogicalResult verify() {
    ShapedType type = getRow().getType();
    bool isRow = type.hasRank() && type.getRank() == 1 && type.getElementType().isSignlessInteger(32);
    return isRow ? success() : emitOpError("needs one row of i32");
  }

  LogicalResult interpret(Interpreter &interpreter) {
    ArrayPtr row = interpreter.takeWritable(getOperation()->getOpOperand(0));
    uint32_t sum = 0;
    for (int64_t i = 0; row && i < row->size(); ++i) {
      (void)interpreter.checkDefined(row->load(i), "an element");
      sum += row->load(i).bits;
      row->store(i, {sum});
    }
    return getNumResults() ? interpreter.set(getResult(), row) : interpreter.status();
  }

  /// This is called once the op is on a memref.
  LogicalResult lower(PatternRewriter &rewriter) {
    Value row = getRow(), zero = rewriter.create<arith::ConstantIntOp>(getLoc(), 0, 32);
    Value first = rewriter.create<arith::ConstantIndexOp>(getLoc(), 0);
    Value step = rewriter.create<arith::ConstantIndexOp>(getLoc(), 1);
    Value size = rewriter.create<memref::DimOp>(getLoc(), row, first);
    auto buildBody = [&](OpBuilder &builder, Location loc, Value i, ValueRange soFar) {
      Value sum = builder.create<arith::AddIOp>(loc, soFar[0], builder.create<memref::LoadOp>(loc, row, i));
      builder.create<memref::StoreOp>(loc, sum, row, i);
      builder.create<scf::YieldOp>(loc, sum);
    };
    rewriter.create<scf::ForOp>(getLoc(), first, size, step, zero, buildBody);
    rewriter.eraseOp(*this);
    return success();
  }
};

/// Ends the body of a `scan.repeat` with the values for the next round.
struct NextOp : Op<NextOp, "scan.next", Pure, IsTerminator, ReturnLike> {
  using Op::Op;
  MINIR_FIELDS((Operands, Values, Type));
  static constexpr auto syntax = "attr-dict $values `:` type($values)";
};

/// `%r = scan.repeat %n (%init) : (f32) -> f32 { ^bb0(%x: f32): ... }` runs its body `%n` times.
///
/// It says where its values flow. From that alone their types are verified, --sccp follows them, and
/// --bufferize knows who frees each buffer.
struct RepeatOp : Op<RepeatOp, "scan.repeat", SingleBlock, RecursiveMemoryEffects, RegionBranchOpInterface,
                     LowerableOpInterface, InterpretableOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Count, IndexType), (Operands, Inits, Type), (Results, Finals, Type),
               (Region, Round, void));
  static constexpr auto syntax =
      "$count `(` $inits `)` attr-dict `:` functional-type($inits, $finals) $round";

  OperandRange getEntrySuccessorOperands(RegionBranchPoint) { return getInits(); }
  /// From the start, as from the end of a round, it goes into a round or is done.
  void getSuccessorRegions(RegionBranchPoint, SmallVectorImpl<RegionSuccessor> &successors) {
    successors.emplace_back(&getRound(), getRound().getArguments());
    successors.emplace_back(getFinals());
  }

  LogicalResult interpret(Interpreter &interpreter) {
    SmallVector<RuntimeValue> values;
    for (OpOperand &init : getInitsMutable())
      values.push_back(interpreter.take(init));
    for (int64_t left = interpreter.getInteger(getCount()); left > 0; --left)
      if (failed(interpreter.countJump()) || failed(interpreter.runRegion(getRound(), values)))
        return failure();
    for (OpResult result : getFinals())
      interpreter[result] = values[result.getResultNumber()];
    return interpreter.status();
  }

  LogicalResult lower(PatternRewriter &rewriter) {
    Value zero = rewriter.create<arith::ConstantIndexOp>(getLoc(), 0);
    Value one = rewriter.create<arith::ConstantIndexOp>(getLoc(), 1);
    auto buildBody = [&](OpBuilder &builder, Location loc, Value, ValueRange values) {
      Operation *next = getBody()->getTerminator();
      rewriter.mergeBlocks(getBody(), builder.getInsertionBlock(), values);
      builder.create<scf::YieldOp>(loc, next->getOperands());
      rewriter.eraseOp(next);
    };
    rewriter.replaceOpWithNewOp<scf::ForOp>(*this, zero, getCount(), one, getInits(), buildBody);
    return success();
  }
};

struct ScanDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "scan"; }
  explicit ScanDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ScanDialect>()) {
    context->loadDialect<memref::MemRefDialect, scf::SCFDialect>();
    addOperations<NextOp, PrefixSumOp, RepeatOp>();
  }
};

/// Summing a row of ones n times gives a diagonal of Pascal's triangle. `%k` is 1 in every round.
constexpr StringRef kProgram = R"(
  func.func @pascal(%ones: tensor<?xi32>, %n: index) -> (tensor<?xi32>, i32) {
    %one = arith.constant 1 : i32
    %r:2 = scan.repeat %n (%ones, %one) : (tensor<?xi32>, i32) -> (tensor<?xi32>, i32) {
    ^bb0(%row: tensor<?xi32>, %k: i32):
      %sums = scan.prefix_sum %row : tensor<?xi32> -> tensor<?xi32>
      %square = arith.muli %k, %k : i32
      scan.next %sums, %square : tensor<?xi32>, i32
    }
    return %r#0, %r#1 : tensor<?xi32>, i32
  })";

constexpr StringRef kWrongProgram = R"(
  func.func @wrong(%x: f32, %n: index) {
    %r = scan.repeat %n (%x) : (f32) -> f32 {
    ^bb0(%y: f32):
      scan.next %n : index
    }
    return
  })";

int main() {
  MLIRContext context;
  registerAllDialects(context);
  context.loadDialect<ScanDialect>();
  context.setChecks(MLIRContext::Checks::All);
  ScopedDiagnosticHandler show(&context,
                               [](Diagnostic &error) { outs() << "error: " << error.str() << '\n'; });
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(kProgram, &context);
  if (!module || parseSourceString<ModuleOp>(kWrongProgram, &context))
    return 1;

  auto function = module->lookupSymbol<func::FuncOp>("pascal");
  Attribute arguments[] = {parseAttribute("dense<1> : tensor<5xi32>", &context),
                           parseAttribute("3 : index", &context)};
  auto interpret = [&](StringRef title) {
    FailureOr<SmallVector<Attribute>> results = interpretFunction(function, arguments);
    if (succeeded(results))
      outs() << title << results->front() << '\n';
    return succeeded(results);
  };
  auto transform = [&](std::unique_ptr<Pass> pass) {
    outs() << "after --" << pass->getArgument() << ":\n";
    PassManager passes(&context);
    passes.addPass(std::move(pass));
    bool hasRun = succeeded(passes.run(*module));
    outs() << function << '\n';
    return hasRun;
  };

  std::unique_ptr<CompiledProgram> program = CompiledProgram::compile(function);
  if (!program)
    return 1;
  FailureOr<CompiledProgram::Outcome> outcome = program->run(function, arguments);
  if (failed(outcome))
    return 1;
  outs() << "compiled: " << outcome->results.front() << '\n';
  bool isFine = interpret("interpreted: ") && transform(createSCCPPass()) &&
                transform(createBufferizePass()) && interpret("interpreted on memrefs: ");
  return isFine ? 0 : 1;
}
