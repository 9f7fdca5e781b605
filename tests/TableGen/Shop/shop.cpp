// A program in MLIR's API that uses all that is generated from Shop.td. shop.txt is what it prints with MLIR.

// Declared ahead, as headers do.
namespace llvm {
class raw_ostream;
}
namespace mlir {
class Operation;
void describe(Operation *op, llvm::raw_ostream &os);
} // namespace mlir

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionImplementation.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/DebugStringHelper.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Path.h"

namespace mlir::OpTrait {
template <class ConcreteType> struct IsCheap : TraitBase<ConcreteType, IsCheap> {
  static LogicalResult verifyTrait(Operation *op) {
    return cast<ConcreteType>(op).getUnitPrice() < 1000 ? success() : op->emitOpError("is too dear");
  }
  unsigned countResults() { return this->getOperation()->getNumResults(); }
};
} // namespace mlir::OpTrait

#include "dialect-decls.inc"
#include "enum-decls.inc"
#include "op-interface-decls.inc"
#include "type-interface-decls.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-decls.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"

using namespace mlir;
using namespace mlir::shop;
using llvm::outs;

// The custom directives of shop.slice: `%source : type / 4 step %step`, and `x` for each part.

static ParseResult parsePortion(OpAsmParser &parser, OpAsmParser::UnresolvedOperand &source, Type &type,
                                std::optional<OpAsmParser::UnresolvedOperand> &step, IntegerAttr &parts) {
  if (parser.parseOperand(source) || parser.parseColonType(type) || parser.parseKeyword("into") ||
      parser.parseAttribute(parts, parser.getBuilder().getI64Type()))
    return failure();
  return failed(parser.parseOptionalKeyword("step")) ? ParseResult(success())
                                                     : parser.parseOperand(step.emplace());
}
static void printPortion(OpAsmPrinter &p, Operation *, Value source, Type type, Value step,
                         IntegerAttr parts) {
  p << source << " : " << type << " into " << parts.getInt();
  if (step)
    p << " step " << step;
}
static ParseResult parseEcho(OpAsmParser &parser, IntegerAttr parts) {
  return parser.parseKeyword(std::string(parts.getInt(), 'x'));
}
static void printEcho(OpAsmPrinter &p, Operation *, IntegerAttr parts) {
  p << std::string(parts.getInt(), 'x');
}

#include "dialect-defs.inc"
#include "enum-defs.inc"
#include "op-interface-defs.inc"
#include "type-interface-defs.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-defs.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

void ShopDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "attrdef-defs.inc"
      >();
  addTypes<
#define GET_TYPEDEF_LIST
#include "typedef-defs.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >();
}

unsigned BoxType::getGrams() const { return 10 * getCount(); }
LogicalResult BoxType::verify(function_ref<InFlightDiagnostic()> emitError, Type, unsigned count) {
  return count ? success() : emitError() << "an empty box";
}
Type GridType::parse(AsmParser &parser) {
  SmallVector<int64_t> shape;
  if (parser.parseLess() || parser.parseDimensionList(shape, false, false) || parser.parseGreater())
    return {};
  return get(parser.getContext(), shape);
}
void GridType::print(AsmPrinter &printer) const {
  printer << '<';
  printer.printDimensionList(getShape());
  printer << '>';
}

int ItemOp::getPrice(int quantity) { return getUnitPrice() * quantity; }
void ItemOp::getAsmResultNames(OpAsmSetValueNameFn setName) { setName(getToken(), getLabel()); }
int TagOp::getPrice(int) { return 1; }
int TagOp::getTax() { return 0; }
SuccessorOperands GoOp::getSuccessorOperands(unsigned) { return SuccessorOperands(getValuesMutable()); }
LogicalResult ScaleOp::canonicalize(ScaleOp op, PatternRewriter &rewriter) {
  if (op.getFactor() != 1)
    return failure();
  rewriter.replaceOp(op, op.getInput());
  return success();
}
LogicalResult NumberOp::inferReturnTypes(MLIRContext *, std::optional<Location>, Adaptor adaptor,
                                         SmallVectorImpl<Type> &types) {
  types.push_back(adaptor.getValueAttr().getType());
  return success();
}
ParseResult RoutineOp::parse(OpAsmParser &parser, OperationState &result) {
  auto buildType = [](Builder &builder, ArrayRef<Type> inputs, ArrayRef<Type> results,
                      function_interface_impl::VariadicFlag,
                      std::string &) { return builder.getFunctionType(inputs, results); };
  return function_interface_impl::parseFunctionOp(parser, result, false, getFunctionTypeAttrName(result.name),
                                                  buildType, getArgAttrsAttrName(result.name),
                                                  getResAttrsAttrName(result.name));
}
void RoutineOp::print(OpAsmPrinter &p) {
  function_interface_impl::printFunctionOp(p, *this, false, getFunctionTypeAttrName(), getArgAttrsAttrName(),
                                           getResAttrsAttrName());
}

namespace mlir::shop {
#include "rewriters.inc"
#define GEN_PASS_DECL
#include "pass-decls.inc"
#define GEN_PASS_DEF_TIDY
#include "pass-decls.inc"
#define GEN_PASS_REGISTRATION
#include "pass-decls.inc"

struct Tidy : impl::TidyBase<Tidy> {
  using Base::Base;
  void runOnOperation() override {
    outs() << greeting << " with " << numbers.size() << " numbers\n";
    ++numRuns;
    RewritePatternSet patterns(&getContext());
    populateWithGenerated(patterns);
    ScaleOp::getCanonicalizationPatterns(patterns, &getContext());
    if (failed(applyPatternsGreedily(getOperation(), std::move(patterns))))
      signalPassFailure();
  }
  std::unique_ptr<Pass> copy() const { return clone(); }
};
} // namespace mlir::shop

void mlir::describe(Operation *op, llvm::raw_ostream &os) {
  if (auto priced = dyn_cast<Priced>(op))
    os << priced.getAisle() << ": " << priced.getBoth().first << ", " << priced.getBoth().second << ", "
       << priced.getDozen() << (op->hasTrait<OpTrait::IsCheap>() ? ", cheap\n" : "\n");
}

static constexpr const char *kProgram = R"(
shop.aisle @empty {}
shop.aisle @full { %0 = shop.number 1 : i8  shop.done %0 : i8 }
shop.routine @main(%n: i32, %i: index, %t: tensor<4xf32>, %m: memref<i32>, %b: !shop.box<f32, 30>, %g: !shop.grid<2x3>) {
  %0 = shop.item "tea" at 4 large weighs 0.5 fragile {stock = 9}
  %1 = shop.item "jam" at 2 small {stock = 3}
  shop.tag %b blue <dry|cool> <text = "keep"> !shop.box<i1> [1, 2] [3] @ada : <f32, 30>
  %2 = shop.order rush limit %i items(%0, %1 : !shop.token, !shop.token) -> i8
  shop.order note "none"
  shop.slice %t : tensor<4xf32> into 2 step %i xx
  shop.slice %n : i32 into 3 xxx
  %3:2 = shop.split %t : tensor<4xf32>
  %4 = shop.add %n, %n : i32
  %5 = shop.number 5 : i32
  %6 = shop.mul %4, %5 : i32
  %7 = shop.scale %6 by 1 : i32
  %unused = shop.read %m : memref<i32>
  %three = arith.constant 3 : i32
  %8 = arith.muli %n, %three overflow<nsw> : i32
  shop.order items(%8 : i32)
  %9 = shop.mix %t, %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
  shop.order items(%3#0 : f32)
  shop.weigh {tare = 0.5 : f32}
  shop.weigh {tare = 0.25 : f32, tries = 4 : i32}
  "shop.clear"(%m) : (memref<i32>) -> ()
  %10 = "shop.wrap"(%n) <{size = 0 : i32}> : (i32) -> i32
  %11 = "shop.wrap"(%10) <{size = 5 : i32}> : (i32) -> i32
  shop.graph { %a = shop.add %c, %n : i32  %c = shop.add %a, %n : i32 shop.order items(%c : i32) }
  shop.go ^end(%7 : i32)
^end(%x: i32):
  shop.done {kinds = [#shop<color red>, #shop.care<none>, #shop.label<text = "a", lineCount = 2>]} %x : i32
})";

/// Each is refused, with a message that has the second text.
static constexpr std::pair<const char *, const char *> kInvalid[] = {
    {R"(%0 = shop.item "a" at 0 small)", "whose value is positive"},
    {R"(%0 = shop.item "a" at 1000 small)", "is too dear"},
    {R"(%0 = shop.item "a" at 1 small {stolen})", "must be paid for"},
    {R"(%0 = shop.item "a" at 1 medium)", "small, large"},
    {R"(shop.order rush rush)", "rush"},
    {R"(%0:2 = "shop.order"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> (i1, i1))", "result"},
    {R"(shop.routine @f(!shop.box<i1, 0>))", "an empty box"},
    {R"(shop.routine @f(%a: i1, %b: i8) { %0 = "shop.add"(%a, %b) : (i1, i8) -> i1 shop.done })",
     "have same type"},
    {R"(shop.routine @f(%a: tensor<f32>) { %0:2 = "shop.split"(%a) : (tensor<f32>) -> (f32, index) shop.done })",
     "1D tensor of 32-bit float or 32-bit signless integer values"},
    {R"("shop.aisle"() <{sym_name = "a"}> ({}) : () -> ())", "region with 1 blocks"},
    {R"(shop.routine @f(%a: tensor<2xi1>, %b: tensor<1x3xi1>) {
          %0 = shop.mix %a, %b : (tensor<2xi1>, tensor<1x3xi1>) -> tensor<*xi1> shop.done })",
     "broadcast-compatible"},
    {R"(shop.routine @f(%a: tensor<2xi1>) { "shop.join"(%a) : (tensor<2xi1>) -> () shop.done })",
     "the elements agree"},
    {R"(shop.routine @f(%a: i1) { %0 = "shop.wrap"(%a) <{size = 0 : i32}> : (i1) -> i32 shop.done })",
     "operand #0 must be 32-bit signless integer, but got 'i1'"},
    {R"(shop.weigh {tries = 1 : i64})",
     "attribute 'tries' failed to satisfy constraint: 32-bit signless integer attribute"},
    {R"(shop.done)", "parent op"}};

static void buildOps(MLIRContext &context) {
  OpBuilder builder(&context);
  Location loc = builder.getUnknownLoc();
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  builder.setInsertionPointToEnd(module->getBody());
  auto item = builder.create<ItemOp>(loc, "egg", 7, Size::Large, 3, FloatAttr());
  outs() << item.getUnitPrice() << ' ' << stringifySize(item.getSize()) << ' ' << item.getStock() << ' '
         << item.getWeight().has_value() << item.getFragile() << item.countResults() << ' ' << item.getTax()
         << '\n';
  item.setUnitPrice(8);
  item.setWeight(APFloat(1.5f));
  item.setFragile(true);
  Value number = builder.create<NumberOp>(loc, builder.getI8IntegerAttr(3));
  Value scaled = builder.create<ScaleOp>(loc, builder.create<AddOp>(loc, number, number), 4);
  auto order = builder.create<OrderOp>(loc, Type(), ValueRange{item, scaled}, Value(), StringAttr());
  auto weigh = builder.create<WeighOp>(loc, FloatAttr(), IntegerAttr());
  outs() << weigh.getTries() << ' ' << weigh->hasAttr("tries") << '\n';
  AisleOp::ensureTerminator(builder.create<AisleOp>(loc, "new").getShelves(), builder, loc);
  outs() << bool(order.getReceipt()) << bool(order.getLimit()) << succeeded(verify(*module)) << '\n'
         << *module << '\n';

  Weighed box = BoxType::get(builder.getF32Type());
  outs() << debugString(box) << ' ' << box.getGrams() << ' ' << box.isHeavy()
         << isa<Weighed>(TokenType::get(&context)) << '\n';
  outs() << stringifyCare(~Care::dry | Care::dry) << ' ' << (symbolizeCare("cool|dry") == symbolizeCare(3))
         << symbolizeSize(1).has_value() << symbolizeColor("blue").has_value() << getMaxEnumValForSize()
         << '\n';
}

static llvm::Expected<std::string> getStem(StringRef path) {
  if (llvm::sys::path::extension(path) != ".td")
    return llvm::createStringError(llvm::inconvertibleErrorCode(), "%s is no .td file", path.str().c_str());
  return llvm::sys::path::stem(path).str();
}

int main() {
  MLIRContext context;
  context.loadDialect<ShopDialect>();
  outs() << "arith is loaded: " << bool(context.getLoadedDialect<arith::ArithDialect>()) << '\n';
  buildOps(context);
  outs() << llvm::cantFail(getStem("a/b.c.td")) << ", " << llvm::toString(getStem("a.b/c").takeError())
         << '\n';

  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(kProgram, &context);
  if (!module)
    return 1;
  outs() << *module << '\n';
  module->walk([](Operation *op) { describe(op, outs()); });

  registerShopPasses();
  PassManager passes(&context, "builtin.module");
  passes.addPass(Tidy(TidyOptions{"good day", {1, 2}}).copy());
  passes.addPass(createTidy());
  if (failed(parsePassPipeline("tidy{numbers=4}", passes)) || failed(passes.run(*module)))
    return 1;
  outs() << *module << '\n';

  for (auto [text, expected] : kInvalid) {
    std::string message;
    ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) { message += diagnostic.str(); });
    bool isRefused = !parseSourceString<ModuleOp>(text, &context) && StringRef(message).contains(expected);
    outs() << (isRefused ? "refused: " : "NOT REFUSED: " + message + ": ") << expected << '\n';
  }
}
