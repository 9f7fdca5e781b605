// A user's ops: hooks in MLIR's various spellings, and the interfaces that the core asks about.
#include "Catch.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/IR/OpImplementation.h"
#include "minir/Interfaces/CastInterfaces.h"
#include "minir/Interfaces/InferTypeOpInterface.h"
#include "minir/Parser/Parser.h"
#include "minir/Pass/PassManager.h"
#include "minir/Transforms/Passes.h"

namespace own_ops_test {
using namespace minir;

struct Cost : OpInterface<Cost> {
  using OpInterface::OpInterface;
  MINIR_METHODS((int, getCost, int), (bool, isFree));
  bool isFreeByDefault() const { return getCost(1) == 0; }
};

struct AddCost : Cost::ExternalModel<AddCost, arith::AddIOp> {
  int getCost(Operation *op, int each) const { return each * op->getNumOperands(); }
};

struct NoteOp : Op<NoteOp, "own.note"> {
  using Op::Op;
  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    return parser.parseOptionalAttrDict(state.attributes);
  }
  void print(OpAsmPrinter &p) const { p << " {printed}"; }
  LogicalResult verify(StringRef forbidden) const {
    return (*this)->hasAttr(forbidden) ? emitOpError("is bad") : success();
  }
  LogicalResult verify() const { return verify("bad"); }
  static LogicalResult canonicalize(NoteOp op, PatternRewriter &rewriter) {
    rewriter.eraseOp(op);
    return success();
  }
};

struct WidenOp : Op<WidenOp, "own.widen", Pure, CastOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, IntegerType), (Result, Result, IntegerType));
  static constexpr auto syntax = "$input attr-dict `:` type($input) `to` type($result)";
  static bool areCastCompatible(TypeRange inputs, TypeRange outputs) {
    return inputs[0].getIntOrFloatBitWidth() <= outputs[0].getIntOrFloatBitWidth();
  }
};

struct SwapOp : Op<SwapOp, "own.swap", InferTypeOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Lhs, Type), (Operand, Rhs, Type), (NthResult, First, Type),
               (NthResult, Second, Type));
  static constexpr auto syntax = "$lhs `,` $rhs attr-dict `:` type(operands)";
  static LogicalResult inferReturnTypes(MLIRContext *, std::optional<Location>, Adaptor adaptor,
                                        SmallVectorImpl<Type> &types) {
    types.append({adaptor.getRhs().getType(), adaptor.getLhs().getType()});
    return success();
  }
};

struct YieldOp : Op<YieldOp, "own.yield", IsTerminator, ReturnLike> {
  using Op::Op;
  MINIR_FIELDS((Operands, Values, Type));
};

/// Runs its body one or more times.
struct RepeatOp : Op<RepeatOp, "own.repeat", RegionBranchOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operands, Inits, Type), (Results, Results, Type), (Region, Loop));
  OperandRange getEntrySuccessorOperands(RegionBranchPoint) { return getInits(); }
  void getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions) {
    regions.emplace_back(&getLoop(), getLoop().getArguments());
    if (!point.isParent())
      regions.emplace_back(getResults());
  }
};

struct OwnDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "own"; }
  explicit OwnDialect(MLIRContext *context) : Dialect("own", context, TypeID::get<OwnDialect>()) {
    addOperations<NoteOp, WidenOp, SwapOp, YieldOp, RepeatOp>();
  }
};

/// A function of `%a: i8` and `%b: i32` with this body, after the pass, or the error.
std::string run(const std::string &body, std::unique_ptr<Pass> pass = createCSEPass()) {
  MLIRContext context;
  context.loadDialect<OwnDialect, func::FuncDialect, arith::ArithDialect>();
  std::string text;
  raw_string_ostream os(text);
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &error) { os << error; });
  auto module =
      parseSourceString<ModuleOp>("func.func @f(%a: i8, %b: i32) -> i32 {\n" + body + "\n}", &context);
  PassManager passes(&context);
  passes.addPass(std::move(pass));
  if (module && succeeded(passes.run(*module)))
    module->print(os);
  return text;
}

TEST_CASE("a hook is called when it is const, overloaded or MLIR's static canonicalize", "[dialect]") {
  CHECK(contains(run("own.note  return %b : i32"), "own.note {printed}"));
  CHECK(run("own.note {bad}  return %b : i32") == "'own.note' op is bad");
  CHECK(contains(run("own.note  return %b : i32", createCanonicalizerPass()), "-> i32 {\n    return"));
}

TEST_CASE("a cast is verified, and folds away if it changes nothing", "[dialect]") {
  CHECK(contains(run("%0 = own.widen %b : i32 to i8  return %b : i32"), "are cast incompatible"));
  CHECK(contains(run("%0 = own.widen %b : i32 to i32  return %0 : i32", createCanonicalizerPass()),
                 "return %arg1"));
  CHECK(contains(run("%0 = own.widen %a : i8 to i32  return %0 : i32", createCanonicalizerPass()),
                 "own.widen"));
}

TEST_CASE("inferred result types need no spelling, and are verified", "[dialect]") {
  CHECK(contains(run("%0:2 = own.swap %a, %b : i8, i32  return %0#0 : i32"), "return %0#0 : i32"));
  CHECK(contains(run(R"(%0:2 = "own.swap"(%a, %b) : (i8, i32) -> (i32, i32)  return %b : i32)"),
                 "are incompatible with return type(s)"));
}

TEST_CASE("the edges of a region branch are verified, and analysed", "[dialect]") {
  auto repeat = [](const std::string &yield) {
    return R"(%zero = arith.constant 0 : i32
      %r = "own.repeat"(%zero) ({
      ^bb0(%x: i32):
        %y = arith.muli %b, %x : i32
        "own.yield")" +
           yield + R"( -> ()
      }) : (i32) -> i32
      return %r : i32)";
  };
  CHECK(contains(run(repeat("(%a) : (i8)")),
                 "from region #0 to region #0: value #0 is 'i8', but must be 'i32'"));
  CHECK(contains(run(repeat("(%y) : (i32)"), createSCCPPass()), "return %c0_i32"));
  CHECK(contains(run(repeat("(%b) : (i32)"), createSCCPPass()), "return %0"));
}

TEST_CASE("an extension attaches an interface to another dialect's op", "[dialect]") {
  DialectRegistry registry;
  registry.addExtension(+[](MLIRContext *context, arith::ArithDialect *) {
    arith::AddIOp::attachInterface<AddCost>(*context);
  });
  MLIRContext context(registry);
  context.loadDialect<scf::SCFDialect>();
  auto module =
      parseSourceString<ModuleOp>("%0 = arith.constant 1 : i8  %1 = arith.addi %0, %0 : i8", &context);
  CHECK(!isa<Cost>(module->getBody()->front()));
  Cost sum = cast<Cost>(module->getBody()->back());
  CHECK(sum.getCost(3) == 6);
  CHECK(!sum.isFree());
}

} // namespace own_ops_test
