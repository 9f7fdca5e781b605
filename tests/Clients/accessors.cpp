// The functions of the core and of LLVM's support library that minir itself never calls.
#include "mlir/Analysis/DataFlow/ConstantPropagationAnalysis.h"
#include "mlir/Analysis/DataFlow/DeadCodeAnalysis.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/CommonFolders.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace mlir;

#define SHOW(...) llvm::outs() << #__VA_ARGS__ " = " << (__VA_ARGS__) << '\n'

template <class Range> std::string list(Range &&range) {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::interleaveComma(range, os);
  return text;
}

void showNumbers() {
  APInt number(8, 32);
  SHOW(number.getLimitedValue(10) * 100 + number.getLimitedValue(100));
  SHOW(number.getBoolValue());
  SHOW(number.exactLogBase2() * 10 + (number + 1).exactLogBase2());
  SHOW(number.countLeadingZeros() * 10 + number.countTrailingZeros());
  SHOW(llvm::isPowerOf2_32(64) && !llvm::isPowerOf2_32(0));

  const llvm::fltSemantics &half = APFloat::IEEEhalf();
  SHOW(APFloat::getSizeInBits(half) * 100 + APFloat::semanticsPrecision(half));
  APFloat largest = APFloat::getLargest(half, /*Negative=*/true), infinity = APFloat::getInf(half);
  SHOW(int(largest.convertToFloat()));
  largest.clearSign();
  SHOW(int(largest.convertToFloat()));
  SHOW(APFloat::getQNaN(half).bitcastToAPInt().getZExtValue());
  SHOW(APFloat::getZero(half).isPosZero() && !APFloat::getZero(half, true).isPosZero());
  SHOW(APFloat(1e-40F).isDenormal() && !APFloat(0.0F).isDenormal() && !largest.isDenormal());
  SHOW(infinity.isPosInfinity());
  infinity.changeSign();
  SHOW(infinity.isNegInfinity() && !infinity.isPosInfinity());
}

void showSupport() {
  BitVector one(70), other(70);
  one.set(69);
  SHOW(one.anyCommon(other));
  SHOW(one.anyCommon(other.set(69)));
  SmallVector<int> odd = llvm::filter_to_vector(llvm::seq_inclusive(1, 7), [](int i) { return i % 2 == 1; });
  SHOW(list(odd));
  odd.pop_back_n(3);
  SHOW(list(odd));
  SHOW(llvm::toLower('Q'));
  SHOW(Twine().isTriviallyEmpty() && Twine("a").isSingleStringRef());
  SHOW(llvm::MemoryBuffer::getMemBufferCopy(std::string("text"), "name")->getBuffer());
  SHOW(llvm::sys::path::has_extension("a/b.c") && !llvm::sys::path::has_extension("a.b/c"));
  SHOW(bool(llvm::MemoryBuffer::getFile("no/such/file")));
  SHOW(bool(openOutputFile("no/such/file")));

  llvm::Error none = llvm::errorCodeToError({}),
              some = llvm::errorCodeToError(std::make_error_code(std::errc::io_error));
  SHOW(!none && some);
  llvm::consumeError(std::move(some)); // NOLINT(performance-move-const-arg): LLVM's takes a value.
  SHOW(llvm::toString(llvm::make_error<llvm::StringError>("why", llvm::inconvertibleErrorCode())));
  llvm::ExitOnError exitOnError;
  exitOnError.setBanner("never printed: ");
  SHOW(exitOnError(llvm::Expected<int>(3)));

  llvm::cl::opt<int> level("level");
  registerDefaultTimingManagerCLOptions();
  const char *arguments[] = {"program", "--level=2"};
  llvm::cl::ParseCommandLineOptions(2, arguments);
  SHOW(level.getNumOccurrences());
}

void showAttributes(Builder b) {
  MLIRContext *context = b.getContext();
  SHOW(b.getTupleType({b.getNoneType(), b.getI1Type()}));
  SHOW(b.getF16FloatAttr(0.1F));
  SHOW(b.getDenseBoolArrayAttr({true, false}));
  SHOW(b.getI32ArrayAttr({1, -2}));
  SHOW(b.getIndexArrayAttr({3}));
  SHOW(list(b.getTypeArrayAttr({b.getF32Type(), b.getIndexType()}).getAsRange<TypeAttr>()));
  SHOW(b.getIntegerAttr(b.getIntegerType(8, /*isSigned=*/true), -3).getSInt());
  SHOW(b.getStringAttr("text").strref());
  SHOW(MemRefType::get({2}, b.getF32Type(), AffineMap(), b.getI64IntegerAttr(3)).getMemorySpaceAsInt());
  SHOW(cast<ElementsAttr>(b.getI32TensorAttr({1, 2})).getShapedType());
  SHOW(FileLineColLoc::get(context, "f", 4, 7).getStartLine() * 10 +
       FileLineColLoc::get(context, "f", 4, 7).getStartColumn());
  b.getFunctionType(b.getF32Type(), b.getTupleType(b.getI1Type()))
      .walkImmediateSubElements([](Attribute) {}, [](Type part) { SHOW(part); });

  AffineExpr d0 = b.getAffineDimExpr(0), d2 = b.getAffineDimExpr(2), s1 = b.getAffineSymbolExpr(1);
  SHOW((d0 + s1).replaceSymbols({d0, d2}));
  SHOW(AffineMap::get(3, 0, d2).isMinorIdentity() && !AffineMap::get(3, 0, d0).isMinorIdentity());
  SHOW(removeDuplicateExprs(AffineMap::get(3, 0, {d0, d0, d2, d0}, context)));
  SHOW(inverseAndBroadcastProjectedPermutation(AffineMap::get(3, 0, {d2, d0}, context)));
  SHOW(compressUnusedSymbols(AffineMap::get(1, 3, d0 + s1)));
  SHOW(IntegerSet::getEmptySet(1, 0, context).isEmptyIntegerSet() &&
       !IntegerSet::get(1, 0, d0, false).isEmptyIntegerSet());

  auto halve = [](const APInt &a) { return a[0] ? std::nullopt : std::optional(a.lshr(1)); };
  auto divide = [](const APInt &a, const APInt &c) {
    return c.isZero() ? std::nullopt : std::optional(a.udiv(c));
  };
  Attribute six = b.getI32IntegerAttr(6), three = b.getI32IntegerAttr(3), zero = b.getI32IntegerAttr(0);
  SHOW(constFoldUnaryOpConditional<IntegerAttr, APInt, void>({six}, halve));
  SHOW(bool(constFoldUnaryOpConditional<IntegerAttr, APInt, void>({three}, halve)));
  SHOW(constFoldBinaryOpConditional<IntegerAttr, APInt, void>({six, three}, divide));
  SHOW(bool(constFoldBinaryOpConditional<IntegerAttr, APInt, void>({six, zero}, divide)));
  SHOW(dataflow::ConstantValue::getUninitialized().isUninitialized());
}

/// It takes unknown ops, and reads `#open.parts[optional parts]` into an array of what was there.
struct OpenDialect : Dialect {
  static StringRef getDialectNamespace() { return "open"; }
  explicit OpenDialect(MLIRContext *context) : Dialect("open", context, TypeID::get<OpenDialect>()) {
    allowUnknownOperations();
  }
  Attribute parseAttribute(DialectAsmParser &parser, Type) const override {
    Type type;
    Attribute attribute;
    SmallVector<Type> types;
    int64_t rows = 0, columns = 0;
    if (parser.parseLSquare() || parser.parseInteger(rows) || parser.parseXInDimensionList() ||
        parser.parseInteger(columns))
      return nullptr;
    SHOW(rows * columns);
    SHOW(parser.parseOptionalType(type).has_value());
    SHOW(parser.parseOptionalAttribute(attribute).has_value());
    SHOW(succeeded(parser.parseOptionalColonTypeList(types)));
    SHOW(list(types));
    return parser.parseRSquare() ? Attribute() : parser.getBuilder().getUnitAttr();
  }
};

constexpr const char *kProgram = R"(
  "open.any"() {a = #open<[2x3]>, b = #open<[4 x 5 f32 "text" : i8 : i1, index]>} : () -> ()
  func.func private @unused()
  func.func @f(%c: i1, %x: f32, %n: index) -> (f32 {test.mark = 1 : i32}) {
    %zero = arith.constant -0.0 : f32
    %sum = arith.addf %x, %zero : f32
    %r = scf.if %c -> f32 { scf.yield %x : f32 } else { scf.yield %x : f32 }
    scf.for %i = %n to %n step %n { func.call @unused() : () -> () }
    cf.cond_br %c, ^a(%sum : f32), ^b
  ^a(%v: f32):
    return %v : f32
  ^b:
    cf.br ^a(%r : f32)
  })";

template <class OpT> OpT findFirst(Operation *root) {
  OpT first;
  root->walk([&](OpT op) { first = first ? first : op; });
  return first;
}

struct KeepFloats : OpConversionPattern<arith::AddFOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult matchAndRewrite(arith::AddFOp op, OpAdaptor,
                                ConversionPatternRewriter &rewriter) const override {
    SHOW(rewriter.getRemappedValue(op.getLhs()) == op.getLhs());
    rewriter.replaceOp(op, op.getLhs());
    return success();
  }
};

void showOps(ModuleOp module) {
  MLIRContext *context = module.getContext();
  auto function = module.lookupSymbol<func::FuncOp>("f"),
       unused = module.lookupSymbol<func::FuncOp>("unused");
  auto sum = findFirst<arith::AddFOp>(module);
  auto choice = findFirst<scf::IfOp>(module);
  auto branch = findFirst<cf::CondBranchOp>(module);
  Value x = function.getArgument(1);
  SHOW(matchPattern(sum.getResult(), m_Op<arith::AddFOp>(matchers::m_Val(x), m_AnyZeroFloat())));
  SHOW(sum->getOpResults().size() + sum->getOpResult(0).getResultNumber());
  SHOW(function->hasAttrOfType<StringAttr>("sym_name") && !function->hasAttrOfType<UnitAttr>("sym_name"));
  SHOW(function.getResultAttr(0, "test.mark"));
  SHOW(findFirst<func::CallOp>(module).getCalleeType());
  SHOW(OperationEquivalence::isRegionEquivalentTo(&choice.getThenRegion(), &choice.getElseRegion(),
                                                  OperationEquivalence::IgnoreLocations));
  SHOW(cast<RegionBranchOpInterface>(*choice).hasLoop());
  SHOW(cast<RegionBranchOpInterface>(*findFirst<scf::ForOp>(module)).hasLoop());
  SHOW(cast<BranchOpInterface>(*branch).getSuccessorBlockArgument(0).has_value());
  SHOW(cast<BranchOpInterface>(*branch).getSuccessorBlockArgument(1)->getType());
  SHOW(cast<MemoryEffectOpInterface>(*sum).hasNoEffect());
  SHOW(getEffectsRecursively(choice)->size());
  SHOW(getEffectsRecursively(findFirst<scf::ForOp>(module)).has_value());
  SHOW(DataLayout::closest(sum).getTypeSize(x.getType()) * 10 +
       DataLayout::closest(sum).getTypeSize(function.getArgument(0).getType()));

  SHOW(SymbolTable(module).getOp() == module);
  SHOW(cast<SymbolOpInterface>(*unused).canDiscardOnUseEmpty());
  unused.setPublic();
  SHOW(cast<SymbolOpInterface>(*unused).canDiscardOnUseEmpty());
  unused.setPrivate();

  IRMapping mapping;
  OwningOpRef<Operation *> copy = function->clone(mapping);
  SHOW(mapping.getBlockMap().size());
  DataFlowSolver solver;
  solver.load<dataflow::DeadCodeAnalysis>();
  SHOW(solver.getLatticeAnchor<dataflow::CFGEdge>(branch->getBlock(), branch.getTrueDest())->getTo() ==
       branch.getTrueDest());

  replaceAllUsesInRegionWith(x, sum, choice.getElseRegion());
  AttrTypeReplacer replacer;
  replacer.addReplacement([](FloatAttr attr) -> Attribute { return FloatAttr::get(attr.getType(), 2.0); });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  SHOW(module);

  TypeConverter::SignatureConversion signature(2);
  signature.remapInput(0, x);
  signature.addInputs(1, x.getType());
  SHOW(signature.getInputMapping(0)->size * 10 + signature.getInputMapping(1)->size);
  RewritePatternSet patterns(context);
  patterns.addWithLabel<KeepFloats>({"floats"}, context);
  SHOW(list(patterns.getNativePatterns().front()->getDebugLabels()));
  ConversionTarget target(*context);
  target.addIllegalOp<arith::AddFOp>();
  SHOW(succeeded(applyPartialConversion(module, target, std::move(patterns))));
  SHOW(succeeded(applyPatternsAndFoldGreedily(module, RewritePatternSet(context))));
  PassManager passes(context);
  applyDefaultTimingPassManagerCLOptions(passes);
  SHOW(succeeded(passes.run(module)));
  SHOW(module);
}

int main() {
  DialectRegistry registry;
  func::registerInlinerExtension(registry);
  MLIRContext context(registry);
  context.loadDialect<func::FuncDialect, scf::SCFDialect, cf::ControlFlowDialect, OpenDialect>();
  showNumbers();
  showSupport();
  showAttributes(Builder(&context));
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(kProgram, &context);
  if (!module)
    return 1;
  showOps(*module);
}
