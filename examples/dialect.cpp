// A dialect of your own: a type, two ops, an interface, a fold, and the means to run it.
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/IR/OpImplementation.h"
#include "minir/Interpreter/Interpreter.h"
#include "minir/Parser/Parser.h"
#include "minir/Transforms/GreedyPatternRewriteDriver.h"

using namespace minir;

/// An op that can tell how many clock cycles it takes.
struct LatencyOpInterface : OpInterface<LatencyOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((int64_t, getLatency));
  int64_t getLatencyByDefault() { return 1; }
};

/// `%r = dsp.scale %x by 3 : i32`.
struct ScaleOp : Op<ScaleOp, "dsp.scale", Pure, SameOperandsAndResultType, LatencyOpInterface,
                    InterpretableOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, IntegerType), (Attr, Factor, I64Attr), (Result, Result, IntegerType));
  static constexpr auto syntax = "$input `by` $factor attr-dict `:` type($result)";

  LogicalResult verify() { return getFactor() != 0 ? success() : emitOpError("must not scale by zero"); }
  OpFoldResult fold(FoldAdaptor) { return getFactor() == 1 ? getInput() : Value(); }
  int64_t getLatency() { return 3; }
  LogicalResult interpret(Interpreter &interpreter) {
    return interpreter.setInteger(getResult(), uint64_t(getFactor()) * interpreter.getInteger(getInput()));
  }
};

/// `!dsp.port<i32>`: where samples of that type go.
struct PortType : TypeBase<PortType, Type> {
  using Base::Base;
  static constexpr StringRef name = "dsp.port";
  Type getSampleType() const { return getParam<0>(); }
};

/// `dsp.send %x to %port : i32, !dsp.port<i32>`. It is not Pure, so it is never erased or merged.
struct SendOp : Op<SendOp, "dsp.send", LatencyOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Sample, IntegerType), (Operand, Port, PortType));
  static constexpr auto syntax = "$sample `to` $port attr-dict `:` type($sample) `,` type($port)";

  LogicalResult verify() {
    Type expected = getPort().getType().getSampleType();
    return getSample().getType() == expected ? success() : emitOpError("needs a sample of type ") << expected;
  }
};

struct DspDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "dsp"; }
  explicit DspDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<DspDialect>()) {
    addOperations<ScaleOp, SendOp>();
  }

  Type parseType(AsmParser &parser) const override {
    Type sample;
    if (parser.parseKeyword("port") || parser.parseLess() || parser.parseType(sample) ||
        parser.parseGreater())
      return {};
    return PortType::get(getContext(), sample);
  }
  void printType(Type type, AsmPrinter &printer) const override {
    printer << "port<" << cast<PortType>(type).getSampleType() << '>';
  }
};

constexpr StringRef kProgram = R"(
  func.func @amplify(%x: i32) -> i32 {
    %same = dsp.scale %x by 1 : i32
    %loud = dsp.scale %same by 7 : i32
    return %loud : i32
  }
  func.func @play(%x: i32, %speaker: !dsp.port<i32>) {
    dsp.send %x to %speaker : i32, !dsp.port<i32>
    return
  })";

int64_t getTotalLatency(Operation *root) {
  int64_t cycles = 0;
  root->walk([&](LatencyOpInterface op) { cycles += op.getLatency(); });
  return cycles;
}

int main() {
  MLIRContext context;
  context.loadDialect<DspDialect, func::FuncDialect>();
  context.setChecks(MLIRContext::Checks::All);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(kProgram, &context);
  if (!module)
    return 1;

  outs() << "cycles before folding: " << getTotalLatency(*module) << '\n';
  if (failed(applyPatternsGreedily(*module, RewritePatternSet(&context))))
    return 1;
  outs() << "cycles after folding: " << getTotalLatency(*module) << '\n';
  module->print(outs());

  Attribute six = Builder(&context).getI32IntegerAttr(6);
  auto results = interpretFunction(module->lookupSymbol<func::FuncOp>("amplify"), six);
  if (failed(results))
    return 1;
  outs() << "amplify(6) = " << results->front() << '\n';
}
