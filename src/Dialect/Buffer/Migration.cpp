// Rewriting what the first release printed.
#include "Dialect/Buffer/Migration.h"

#include "IR/ContextImpl.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Arith/Utils/Utils.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/Utils/StaticValueUtils.h"
#include "minir/IR/PatternMatch.h"
#include "minir/IR/Verifier.h"
#include "minir/Support/STLExtras.h"

namespace minir::buffer {

LogicalResult StoredViewOp::verify() {
  if (getSource().getType().getElementType() != getType().getElementType())
    return emitOpError("cannot change the element type");
  if (getDynamicSizes().size() != getType().getNumDynamicDims())
    return emitOpError() << "expected a size for each of the " << getType().getNumDynamicDims()
                         << " dynamic dimensions, got " << getDynamicSizes().size();
  if (!getType().getLayout().isIdentity())
    return emitOpError("cannot give a layout");
  return success();
}

static void migrateView(StoredViewOp view, IRRewriter &rewriter) {
  Location loc = view.getLoc();
  auto sizes = getMixedValues(view.getType().getShape(), view.getDynamicSizes(), rewriter);
  SmallVector<int64_t> known = view.getType().getStridesAndOffset().first;
  SmallVector<OpFoldResult> strides(sizes.size());
  auto toValue = [&](OpFoldResult index) { return getValueOrCreateConstantIndexOp(rewriter, loc, index); };
  for (size_t dim = sizes.size(); dim-- > 0;) {
    if (ShapedType::isDynamic(known[dim]))
      strides[dim] =
          rewriter.create<arith::MulIOp>(loc, toValue(sizes[dim + 1]), toValue(strides[dim + 1])).getResult();
    else
      strides[dim] = rewriter.getIndexAttr(known[dim]);
  }
  rewriter.replaceOpWithNewOp<memref::ReinterpretCastOp>(
      view, view.getType(), view.getSource(), OpFoldResult(rewriter.getIndexAttr(0)), sizes, strides);
}

static LogicalResult migrateOps(Region &file) {
  IRRewriter rewriter(file.getContext());
  auto migrate = [&](Operation *op) {
    if (!isa<StoredViewOp, StoredRankOp>(op))
      return WalkResult::advance();
    if (failed(verify(op)))
      return WalkResult::interrupt();
    rewriter.setInsertionPoint(op);
    if (auto view = dyn_cast<StoredViewOp>(op))
      migrateView(view, rewriter);
    else
      rewriter.replaceOpWithNewOp<memref::RankOp>(op, op->getOperand(0));
    return WalkResult::advance();
  };
  return failure(file.walk(migrate).wasInterrupted());
}

static Attribute renameUnchanging(Attribute ofArgument) {
  auto dictionary = dyn_cast<DictionaryAttr>(ofArgument);
  if (!dictionary || !dictionary.get("buffer.unchanging"))
    return ofArgument;
  NamedAttrList attributes(dictionary);
  attributes.set("llvm.noalias", attributes.erase("buffer.unchanging"));
  return attributes.getDictionary(ofArgument.getContext());
}

/// It looks at no function's body, since it runs on every file.
static LogicalResult migrateArguments(Region &file) {
  file.walk<WalkOrder::PreOrder>([](Operation *op) {
    if (!isa<func::FuncOp>(op))
      return WalkResult::advance();
    if (auto arguments = op->getAttrOfType<ArrayAttr>("arg_attrs"))
      op->setAttr("arg_attrs", ArrayAttr::get(op->getContext(), map_to_vector(arguments, renameUnchanging)));
    return WalkResult::skip();
  });
  return success();
}

void addMigrationOfOps(MLIRContext *context) { context->getImpl().migrations.push_back(migrateOps); }

void addMigrationOfArguments(MLIRContext *context, Dialect *) {
  context->getImpl().migrations.push_back(migrateArguments);
}

} // namespace minir::buffer
