// The steps of the way to C, as plain functions, and the helpers that several of them use.
#pragma once

#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Arith/Utils/Utils.h"
#include "minir/Dialect/Buffer/IR/Buffer.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/DialectConversion.h"

namespace minir::lowering {

LogicalResult checkLowerable(ModuleOp module);
LogicalResult convertElementwiseToLinalg(ModuleOp module);
LogicalResult insertRuntimeChecks(ModuleOp module);
/// The first half of bufferize: inserts buffer.clone and buffer.free.
void planOwnership(func::FuncOp function);
LogicalResult bufferize(ModuleOp module);
LogicalResult convertLinalgToLoops(ModuleOp module);
LogicalResult convertToEmitC(ModuleOp module);

/// Makes ops at one location.
struct At {
  OpBuilder &builder;
  Location loc;

  template <class OpT, class... Args> OpT create(Args &&...args) const {
    return builder.create<OpT>(loc, std::forward<Args>(args)...);
  }
  template <class OpT, class... Args> Value fold(Args &&...args) const {
    return builder.createOrFold<OpT>(loc, std::forward<Args>(args)...);
  }
  Value index(int64_t number) const { return create<arith::ConstantIndexOp>(number); }
  Value index(OpFoldResult number) const { return getValueOrCreateConstantIndexOp(builder, loc, number); }
  /// The size of a dimension of a tensor or memref.
  Value size(Value shaped, int64_t dim) const;
  SmallVector<Value> sizes(Value shaped) const;
  /// `a + b * c`, on indices.
  Value addProduct(Value a, Value b, Value c) const;
  /// Makes a loop from 0 to each extent, one in the other, and calls `buildBody` with their indices.
  void forEachIndex(ArrayRef<Value> extents, function_ref<void(ArrayRef<Value>)> buildBody) const;
};

/// Those of `sizes` that `type` leaves open.
SmallVector<Value> selectDynamicSizes(ShapedType type, ArrayRef<Value> sizes);

/// Converts function types part by part, and leaves every type alone that no later conversion claims.
void addStructuralConversions(TypeConverter &converter);
/// Whether the op's operands, results, block arguments and signature need no conversion.
bool hasLegalTypes(Operation *op, const TypeConverter &converter);
/// Converts the types of functions and of the ops that only pass values on: func, scf and branches.
void populateStructuralPatterns(RewritePatternSet &patterns, const TypeConverter &converter);
/// A copy of `op` with other operands and result types, which takes over its regions.
Operation *rebuildWith(Operation *op, ValueRange operands, TypeRange resultTypes, RewriterBase &rewriter);

} // namespace minir::lowering
