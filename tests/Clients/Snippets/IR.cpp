// Everyday uses of MLIR's IR, builders and dialects. They are only compiled, against both libraries.
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

#include <set>

using namespace mlir;

template <class... Ts> static void use(Ts &&...) {}

void operations(Operation *op, Value value, OpBuilder &b, arith::AddIOp add) {
  use(op->operand_begin(), op->operand_end(), op->result_begin(), op->result_end());
  use(op->operand_type_begin(), op->operand_type_end(), op->result_type_begin(), op->result_type_end());
  use(op->successor_begin(), op->successor_end(), op->getResultTypes().front(), op->getOperandTypes()[0]);
  use(op->getRegisteredInfo()->getStringRef(), op->getName().getRegisteredInfo(),
      op->getName().isRegistered());
  use(RegisteredOperationName::lookup("arith.addi", op->getContext()), op->getName().getIdentifier().str());
  for (RegisteredOperationName name : op->getContext()->getRegisteredOperations())
    name.print(llvm::outs());
  use(op->getName().getStringRef() == arith::AddIOp::getOperationName(), op->getInherentAttr("value"));
  use(op->hasTrait<OpTrait::OneResult>(), op->hasTrait<OpTrait::ZeroOperands>(),
      op->hasTrait<OpTrait::ZeroRegions>());
  use(op->hasTrait<OpTrait::IsCommutative>(), OpTrait::hasElementwiseMappableTraits(op));
  use(op->getAttrOfType<IntegerAttr>("a").getInt(), op->getAttrDictionary().contains("a"),
      op->getAttrs().size());
  use(op->getUses().empty(), *op->getUsers().begin());
  op->replaceAllUsesWith(add);
  op->replaceAllUsesWith(ValueRange{value});
  op->replaceUsesWithIf(op->getResults(), [](OpOperand &) { return true; });
  op->setOperands({value, value});
  op->setAttr(b.getStringAttr("a"), b.getUnitAttr());
  op->setAttrs({b.getNamedAttr("a", b.getUnitAttr())});
  op->print(llvm::outs(), OpPrintingFlags().printGenericOpForm().enableDebugInfo(true, false));
  llvm::outs() << OpWithFlags(op, OpPrintingFlags().skipRegions()) << add << value << op->getLoc();
  AsmState state(op, OpPrintingFlags());
  op->print(llvm::outs(), state);
  value.print(llvm::outs(), OpPrintingFlags());
  op->getBlock()->printAsOperand(llvm::outs(), state);
  use(add == op, add != add, add.getResult() == value, value == add, add->getNumOperands(), !add,
      add == nullptr);
  use(add.getOperands()[0], add.getResult().use_empty(), add.cloneWithoutRegions());
  use(b.cloneWithoutRegions(add), b.clone(*add), b.clone(*add.getOperation()));
  add.getLhsMutable().assign(value);
  add.setOverflowFlags(arith::IntegerOverflowFlags::nsw);
  std::set<arith::AddIOp> ops;
  std::optional<OpFoldResult> mixed(value);
  use(dyn_cast<Value>(*mixed), isa<Attribute>(*mixed), cast<Value>(*mixed),
      llvm::dyn_cast_if_present<Attribute>(*mixed));
  use(Value::getFromOpaquePointer(value.getAsOpaquePointer()),
      cast<TypedValue<ShapedType>>(value).getType().getRank());
  use(value.getDefiningOp<LoopLikeOpInterface>(), value != nullptr, cast<BlockArgument>(value).getLoc());
  OperationState built(op->getLoc(), "test.op");
  built.addOperands({value, value});
  built.addTypes(value.getType());
  built.addRegion()->takeBody(op->getRegion(0));
  use(b.create(built),
      OperationState(op->getLoc(), "test.op", op->getOperands(), op->getResultTypes(), op->getAttrs()));
  IRMapping mapping;
  mapping.map(op->getOperands(), op->getResults());
  mapping.map(add, value);
  mapping.map(add.getResult(), op->getResult(0));
  use(mapping.lookupOrDefault(value), mapping.lookup(op->getResult(0)), op->clone(mapping));
  use(OperationEquivalence::computeHash(op, OperationEquivalence::directHashValue,
                                        OperationEquivalence::ignoreHashValue,
                                        OperationEquivalence::IgnoreLocations));
  use(OperationEquivalence::isEquivalentTo(op, op, OperationEquivalence::exactValueMatch, nullptr,
                                           OperationEquivalence::Flags::IgnoreLocations));
}

void blocks(Block *block, Region &region, Operation *op, DominanceInfo &dominance) {
  use(block->args_begin(), block->args_end(), block->succ_begin(), block->succ_end(),
      block->getOperations().size());
  use(std::next(Block::iterator(op)), std::prev(block->end()), std::distance(block->begin(), block->end()));
  use(block->isReachable(block));
  use(region.args_begin(), region.args_end(), region.args_empty(), region.op_begin(), region.op_end());
  use(*region.getOps<arith::AddIOp>().begin(), region.getOps().empty(),
      region.getParentOfType<func::FuncOp>());
  use(region.insertArgument(0u, Type(), op->getLoc()), region.addArguments(TypeRange(), {}));
  region.eraseArgument(0);
  block->getOperations().splice(block->end(), block->getOperations(), op->getIterator());
  block->getOperations().splice(block->end(), block->getOperations(), op);
  block->getOperations().insertAfter(block->begin(), op);
  region.getBlocks().splice(region.end(), region.getBlocks());
  for (auto it = block->pred_begin(); it != block->pred_end(); ++it)
    use(it.getSuccessorIndex());
  op->walk([](Region *) {});
  op->walk([](Block *) { return WalkResult::advance(); });
  op->walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *) {});
  op->walk([](Operation *each) -> WalkResult { return each->emitError("stop"); });
  use(dominance.dominates(op->getResult(0), op), dominance.getNode(block)->getIDom()->getBlock());
  for (DominanceInfoNode *child : dominance.getRootNode(&region)->children())
    use(child->getBlock(), child->getLevel());
}

void typesAndAttributes(OpBuilder &b, Type type, RankedTensorType tensor, MemRefType memref, Operation *op) {
  MLIRContext *ctx = b.getContext();
  use(b.getI4Type(), b.getI2Type(), type.isFloat(32), type == b.getI32Type(), b.getType<IndexType>());
  use(tensor.clone({2, 3}), tensor.cloneWith(std::nullopt, type), getElementTypeOrSelf(type),
      tensor.getShape()[0]);
  MemRefType smaller = MemRefType::Builder(memref).setShape({1}).setElementType(type);
  RankedTensorType dropped = RankedTensorType::Builder(tensor).dropDim(0).setElementType(type);
  MemRefType cloned = memref.clone({2}, type);
  RankedTensorType reshaped = cast<RankedTensorType>(cast<ShapedType>(type).clone({1}));
  use(smaller, dropped, cloned, reshaped, memref.getStridesAndOffset().first);
  use(FunctionType::get(ctx, {}, {}).clone({type}, {type}), b.getFunctionType({type}, {}));
  use(b.getSI32IntegerAttr(1), b.getUI32IntegerAttr(1), b.getF32ArrayAttr({1}), b.getF64ArrayAttr({1}));
  use(b.getBoolArrayAttr({true}), b.getDenseF32ArrayAttr({1}), b.getDenseF64ArrayAttr({1}));
  use(b.getI32TensorAttr({1}), b.getI64TensorAttr({1}), b.getIndexTensorAttr({1}));
  use(b.getStringAttr(Twine("a") + "b"), StringAttr::get(ctx, std::string("a")), SymbolRefAttr::get(op));
  use(FlatSymbolRefAttr::get(ctx, "f"), SymbolRefAttr::get(ctx, "f"), TypeAttr::get(type),
      b.getZeroAttr(type));
  use(b.getStringAttr("a").compare(b.getStringAttr("b")), b.getStringAttr("a") == "a",
      NameLoc::get(b.getStringAttr("a")));
  std::vector<double> data = {1, 2};
  auto dense = DenseElementsAttr::get(tensor, llvm::ArrayRef(data));
  use(DenseElementsAttr::get(tensor, 1.0f), DenseElementsAttr::get(tensor, b.getF32FloatAttr(1)));
  use(DenseElementsAttr::get(tensor, APInt(8, 1)), SplatElementsAttr::get(tensor, APFloat(1.0)));
  use(DenseIntElementsAttr::get(tensor, {1, 2}), DenseFPElementsAttr::get(tensor, data));
  use(dense.getValues<FloatAttr>()[0], dense.getSplatValue<APFloat>(), *dense.value_begin<float>(),
      dense.getNumElements());
  NamedAttrList list(op->getAttrDictionary());
  list.append(b.getNamedAttr("a", dense));
  use(list.getNamed("a"), list.set(b.getStringAttr("a"), dense), b.getDictionaryAttr(list));
  for (auto value : b.getI64ArrayAttr({1}).getAsValueRange<IntegerAttr>())
    use(value.getSExtValue());
  AffineExpr d0, d1;
  bindDims(ctx, d0, d1);
  AffineMap map = AffineMap::get(2, 0, {d1, d0 * 2 + 1}, ctx);
  use(AffineMap::inferFromExprList(ArrayRef<ArrayRef<AffineExpr>>{{d0, d1}, {d1}}, ctx),
      map.getMajorSubMap(1), map.getMinorSubMap(1));
  use(isa<AffineDimExpr>(d0), inversePermutation(map), AffineMapAttr::get(map),
      b.getAffineDimExpr(0).floorDiv(2));
}

void functions(func::FuncOp f, ModuleOp module, func::CallOp call, OpBuilder &b, SymbolTable &table) {
  use(f.getName(), f.getBody().front(), f.args_begin(), f.args_end(), f.getOps(), f.getNumResults(),
      f.clone());
  use(f.getArgAttrOfType<IntegerAttr>(0, "a"), f.getArgAttrs(), f.getResultTypes(), f.isPublic(),
      f.getVisibility());
  use(f.eraseArguments(llvm::BitVector(1)), f.eraseResults(llvm::BitVector(1)), f.eraseResult(0));
  use(f.insertResult(0, b.getI1Type(), {}), f.replaceAllSymbolUses(b.getStringAttr("g"), module));
  IRMapping mapping;
  use(f.clone(mapping), f.getCallableRegion(), FunctionOpInterface(f).getName(),
      isa<FunctionOpInterface>(*f));
  f.setName("g");
  f.setSymName("g");
  f.setFunctionType(b.getFunctionType({}, {}));
  f.setNested();
  f.eraseBody();
  f.push_back(new Block);
  use(call.getCallee(), call.getCalleeAttr(), call.getOperands(), call.getResults(), call.resolveCallable());
  use(dyn_cast<SymbolRefAttr>(call.getCallableForCallee()), call.getOperandsMutable());
  call.setCallee("g");
  call.setCalleeFromCallable(SymbolRefAttr::get(f));
  use(b.create<func::CallOp>(f.getLoc(), "g", TypeRange{}, ValueRange{}),
      b.create<func::ReturnOp>(f.getLoc()));
  use(b.create<func::CallOp>(f.getLoc(), f.getResultTypes(), "g", f.getArguments()));
  use(b.create<func::CallOp>(f.getLoc(), SymbolRefAttr::get(f), f.getResultTypes(), f.getArguments()));
  use(cast<func::ReturnOp>(f.front().back()).getOperandsMutable(),
      cast<func::ReturnOp>(f.front().back()).getParentOp());
  use(SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(call, call.getCalleeAttr()),
      module.lookupSymbol("f"));
  use(table.lookup(f.getNameAttr()), table.insert(f), table.rename(f, "h"), module.getBodyRegion().front());
  use(SymbolTable::replaceAllSymbolUses(f, b.getStringAttr("g"), module),
      SymbolTable::getSymbolUses(f.getNameAttr(), module));
  use(SymbolTable::symbolKnownUseEmpty(f.getNameAttr(), module));
  module.insert(f.getOperation(), f.clone());
  module.push_back(f);
}

void scalars(OpBuilder &b, Location loc, Value x, Type type, Block *block, Operation *op) {
  use(b.create<arith::ConstantOp>(loc, type, b.getZeroAttr(type)),
      b.create<arith::ConstantIntOp>(loc, 1, 32));
  use(b.create<arith::AddIOp>(loc, type, x, x),
      b.create<arith::AddIOp>(loc, x, x, arith::IntegerOverflowFlags::nsw));
  use(b.create<arith::AddFOp>(loc, op->getResultTypes(), op->getOperands(), op->getAttrs()));
  use(b.create<arith::IndexCastOp>(loc, type, x), b.createOrFold<arith::SubIOp>(loc, x, x),
      b.create<math::FmaOp>(loc, x, x, x));
  use(b.create<arith::CmpFOp>(loc, arith::CmpFPredicate::OLT, x, x),
      b.create<math::ExpOp>(loc, x).getOperand());
  use(arith::stringifyCmpIPredicate(arith::CmpIPredicate::eq).str(), arith::symbolizeCmpIPredicate("eq"));
  use(stringifyEnum(arith::CmpIPredicate::eq), arith::stringifyFastMathFlags(arith::FastMathFlags::fast));
  llvm::outs() << cast<arith::CmpIOp>(op).getPredicate() << cast<arith::AddFOp>(op).getFastmath();
  use(matchPattern(x, m_Op<arith::AddIOp>(matchers::m_Any(), m_Zero())),
      matchPattern(op, m_Op("arith.addi")));
  use(matchPattern(op, m_Attr("value")), m_Op<arith::AddIOp>().match(op), m_Constant().match(op));
  use(b.create<UnrealizedConversionCastOp>(loc, type, x).getResult(0));

  auto branch = b.create<cf::BranchOp>(loc, block, ValueRange{x});
  auto fork = b.create<cf::CondBranchOp>(loc, x, block, block);
  use(branch.getDest(), b.create<cf::BranchOp>(loc, ValueRange{x}, block),
      b.create<cf::AssertOp>(loc, x, "message"));
  use(fork.getNumTrueOperands(), fork.getTrueOperand(0), fork.getNumFalseOperands(), fork.getFalseOperand(0));
  use(cast<BranchOpInterface>(op).getSuccessorOperands(0).getForwardedOperands());

  auto loop = b.create<scf::ForOp>(
      loc, x, x, x, ValueRange{x},
      [&](OpBuilder &nested, Location, Value i, ValueRange) { nested.create<scf::YieldOp>(loc, i); });
  use(loop.getBody()->getTerminator(), loop.getInitArgs(), loop.getInitArgsMutable(), loop.getResult(0),
      loop.begin());
  use(loop.getSingleLowerBound(), loop.getSingleStep(), loop.getNumControlOperands());
  use(loop.getTiedLoopInit(loop.getRegionIterArgs()[0]), loop.getTiedLoopResult(loop.getRegionIterArgs()[0]));
  use(loop.getTiedLoopYieldedValue(loop.getRegionIterArgs()[0]));
  use(constantTripCount(loop.getLowerBound(), loop.getUpperBound(), loop.getStep()),
      loop.getRegion().front());
  LoopLikeOpInterface any = loop;
  use(any.getInits(), any.getRegionIterArgs(), any.getYieldedValues(), any.getSingleUpperBound());
  use(b.create<scf::IfOp>(loc, type, x, true).thenBlock(),
      b.create<scf::IfOp>(loc, x, false).getThenBodyBuilder());
  use(b.create<scf::YieldOp>(loc));
  use(scf::buildLoopNest(b, loc, x, x, x, x, [](OpBuilder &, Location, ValueRange, ValueRange carried) {
        return scf::ValueVector(carried.begin(), carried.end());
      }).loops);
  use(b.create<scf::WhileOp>(loc, TypeRange{type}, ValueRange{x}).getBefore());
  use(b.create<memref::AllocaOp>(loc, cast<MemRefType>(type)), b.create<memref::DeallocOp>(loc, x));
  use(b.create<memref::LoadOp>(loc, x).getMemRefType(), b.create<memref::DimOp>(loc, x, 0),
      b.create<memref::CopyOp>(loc, x, x));
  use(hasEffect<MemoryEffects::Write>(op), hasEffect<MemoryEffects::Read>(op, x),
      hasSingleEffect<MemoryEffects::Allocate>(op));
  use(cast<MemoryEffectOpInterface>(op).getEffectOnValue<MemoryEffects::Write>(x),
      op->hasTrait<OpTrait::HasRecursiveMemoryEffects>());
  SmallVector<SideEffects::EffectInstance<MemoryEffects::Effect>> effects;
  cast<MemoryEffectOpInterface>(op).getEffectsOnValue(x, effects);
  use(b.create<affine::AffineApplyOp>(loc, b.getDimIdentityMap(), x));
}

void tensors(OpBuilder &b, Location loc, Value x, RankedTensorType type, linalg::GenericOp generic,
             Operation *op) {
  Value empty = b.create<tensor::EmptyOp>(loc, type.getShape(), type.getElementType());
  use(b.create<tensor::EmptyOp>(loc, type, ValueRange{}), b.create<tensor::DimOp>(loc, x, 0));
  use(b.create<linalg::FillOp>(loc, x, empty).getResult(0),
      b.create<linalg::FillOp>(loc, ValueRange{x}, ValueRange{empty}).result());
  use(b.create<linalg::MatmulOp>(loc, type, ValueRange{x, x}, ValueRange{empty}).getInputs());
  use(b.create<linalg::AddOp>(loc, ValueRange{x, x}, empty).getOutputs(),
      b.create<linalg::CopyOp>(loc, x, empty));
  use(b.create<linalg::TransposeOp>(loc, x, empty, ArrayRef<int64_t>{1, 0}).getResult()[0],
      b.create<linalg::IndexOp>(loc, 0));
  SmallVector<AffineMap> maps(2, b.getMultiDimIdentityMap(2));
  SmallVector<utils::IteratorType> iterators(2, utils::IteratorType::parallel);
  use(b.create<linalg::GenericOp>(
      loc, type, x, empty, maps, iterators,
      [](OpBuilder &nested, Location at, ValueRange args) { nested.create<linalg::YieldOp>(at, args[0]); }));
  use(generic.getDpsInputOperands(), generic.getIndexingMapsArray(), generic.getBody()->without_terminator());
  use(generic.getRegion().front(), generic.getNumDpsInputs());
  linalg::LinalgOp any = generic;
  use(any.getNumLoops(), cast<DestinationStyleOpInterface>(op).getDpsInits(),
      b.create<tensor::FromElementsOp>(loc, x));
  llvm::outs() << iterators[0];
}
