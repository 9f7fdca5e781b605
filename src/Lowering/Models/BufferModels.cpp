// How the ops of the bufferization dialect are checked and bufferized, and what becomes of the buffer
// dialect's.
#include "Lowering/Models/Models.h"
#include "minir/Dialect/Buffer/IR/Buffer.h"
#include "minir/Dialect/Bufferization/IR/Bufferization.h"
#include "minir/Dialect/MLProgram/IR/MLProgram.h"
#include "minir/IR/SymbolTable.h"

namespace minir::lowering {
namespace {

// bufferization.

void checkAllocTensor(bufferization::AllocTensorOp op, const Checker &c) {
  c.requireSizes(op.getDynamicSizes());
}

LogicalResult bufferizeAllocTensor(bufferization::AllocTensorOp op, const Bufferizing &b) {
  return b.replaceBy(op.getCopy() ? b.copyOf(b.operands[op.getDynamicSizes().size()])
                                  : b.allocateResult(op.getDynamicSizes()));
}

/// The buffer is freed after its last reader in any case.
LogicalResult bufferizeDeallocTensor(bufferization::DeallocTensorOp, const Bufferizing &b) {
  return b.erase();
}

/// A copy, because the memref may be written to later, unless the tensor takes it over.
LogicalResult bufferizeToTensor(bufferization::ToTensorOp op, const Bufferizing &b) {
  Value buffer = b.operands[0];
  if (op.freesBuffer() && buffer.getType() == b.getResultType())
    return b.replaceBy(buffer);
  Value copy = b.castTo(b.getResultType(), b.copyOf(buffer));
  if (op.freesBuffer())
    b.create<memref::DeallocOp>(buffer);
  return b.replaceBy(copy);
}

/// Whether a contiguous buffer of the type `from` is sure to have the layout and the memory space of `to`.
bool fitsLayout(BaseMemRefType from, BaseMemRefType to) {
  if (from != to && !memref::CastOp::areCastCompatible(from, to))
    return false;
  if (!to.hasRank() || cast<MemRefType>(to).getLayout().isIdentity())
    return true;
  if (!from.hasRank() || !hasStrides(to))
    return false;
  SmallVector<int64_t> wanted = cast<MemRefType>(to).getStridesAndOffset().first;
  SmallVector<int64_t> given = cast<MemRefType>(from).getStridesAndOffset().first;
  return all_of(seq(wanted.size()),
                [&](size_t dim) { return ShapedType::isDynamic(wanted[dim]) || wanted[dim] == given[dim]; });
}

bool fitsLayout(bufferization::ToBufferOp op) {
  BaseMemRefType own = bufferization::getBufferType(op.getTensor().getType());
  return own && fitsLayout(own, op.getType());
}

LogicalResult bufferizeToBuffer(bufferization::ToBufferOp op, const Bufferizing &b) {
  Value buffer = b.operands[0];
  auto to = cast<BaseMemRefType>(op->getResult(0).getType());
  if (fitsLayout(op))
    return b.replaceBy(b.castTo(to, buffer));
  if (!to.hasRank() || cast<MemRefType>(to).getLayout().getAffineMap().getNumSymbols() > 0)
    return b.rewriter.notifyMatchFailure(op, "no contiguous buffer can be cast to its result");
  Value other = b.allocate(cast<MemRefType>(to), b.sizes(buffer));
  b.create<memref::CopyOp>(buffer, other);
  return b.replaceBy(other);
}

template <auto Bufferize> struct ToBufferModel : BufferizeModel<Bufferize> {
  using BufferizeModel<Bufferize>::BufferizeModel;
  BufferUse getBufferUse(OpOperand &use) {
    auto op = cast<bufferization::ToBufferOp>(use.getOwner());
    if (!fitsLayout(op) || op->hasAttr(kBorrowsAttrName))
      return BufferUse::Read;
    return op.getReadOnly() ? BufferUse::Keep : BufferUse::Take;
  }
};

void checkMaterialize(bufferization::MaterializeInDestinationOp op, const Checker &c) {
  c.requireSameShape(op.getSource(), op.getDest());
}

LogicalResult bufferizeMaterialize(bufferization::MaterializeInDestinationOp op, const Bufferizing &b) {
  b.create<memref::CopyOp>(b.operands[0], b.operands[1]);
  return op->getNumResults() ? b.replaceBy(b.operands[1]) : b.erase();
}

template <auto Bufferize> struct MaterializeModel : BufferizeModel<Bufferize> {
  using BufferizeModel<Bufferize>::BufferizeModel;
  BufferUse getBufferUse(OpOperand &use) {
    return use.getOperandNumber() ? BufferUse::Overwrite : BufferUse::Read;
  }
};

/// None of minir's ops can refer to it.
LogicalResult dropModelGlobal(ml_program::GlobalOp op, PatternRewriter &rewriter) {
  rewriter.eraseOp(op);
  return success();
}

// buffer.

LogicalResult bufferizeClone(buffer::CloneOp, const Bufferizing &b) {
  return b.replaceBy(b.copyOf(b.operands[0]));
}

LogicalResult bufferizeFree(buffer::FreeOp, const Bufferizing &b) {
  b.create<memref::DeallocOp>(b.operands[0]);
  return b.erase();
}

/// Makes one memref.global for each constant, named as MLIR names it.
class ConstantGlobals {
public:
  Value get(buffer::ConstantOp constant, const At &at) {
    Operation *table = SymbolTable::getNearestSymbolTable(constant);
    auto type = cast<MemRefType>(constant.getType());
    Operation *&global = globals[{table, constant.getValue()}];
    if (!global) {
      std::string name = "__constant_";
      raw_string_ostream os(name);
      for (int64_t size : type.getShape())
        os << size << 'x';
      os << type.getElementType();
      OpBuilder detached(constant.getContext());
      auto elements = cast<ElementsAttr>(constant.getValue());
      global =
          detached.create<memref::GlobalOp>(at.loc, name, detached.getStringAttr("private"), type, elements,
                                            /*constant=*/true, detached.getI64IntegerAttr(64));
      tables.getSymbolTable(table).insert(global, table->getRegion(0).front().begin());
    }
    return at.create<memref::GetGlobalOp>(type, SymbolTable::getSymbolName(global).getValue());
  }

private:
  SymbolTableCollection tables;
  DenseMap<std::pair<Operation *, Attribute>, Operation *> globals;
};

} // namespace

void replaceBufferOps(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  ConstantGlobals globals;
  module.getBody()->walk([&](Operation *op) {
    rewriter.setInsertionPoint(op);
    At at{rewriter, op->getLoc()};
    if (auto constant = dyn_cast<buffer::ConstantOp>(op))
      rewriter.replaceOp(op, globals.get(constant, at));
    else if (auto clone = dyn_cast<buffer::CloneOp>(op); clone && !isTensor(clone))
      rewriter.replaceOpWithNewOp<bufferization::CloneOp>(op, clone.getType(), clone.getInput());
  });
}

void attachBufferModels(MLIRContext *context) {
  attachChecks<checkAllocTensor, checkMaterialize>(context);
  attachLowerings<dropModelGlobal>(context);
  attachBufferizations<BufferizeModel, bufferizeAllocTensor, bufferizeDeallocTensor, bufferizeToTensor,
                       bufferizeClone, bufferizeFree>(context);
  attachBufferizations<ToBufferModel, bufferizeToBuffer>(context);
  attachBufferizations<MaterializeModel, bufferizeMaterialize>(context);
}

} // namespace minir::lowering
