// Gives minir's own ops the three interfaces that lowering asks for. A dialect cannot list them itself,
// because its ops are lowered to those of dialects above it. So each has a file here, with up to three
// functions for an op, whose first parameter says which op or family they are for:
//
//   void checkPad(tensor::PadOp, const Checker &);                   RuntimeVerifiableOpInterface
//   LogicalResult bufferizePad(tensor::PadOp, const Bufferizing &);  BufferizableOpInterface
//   LogicalResult lowerPack(linalg::PackOp, PatternRewriter &);      LowerableOpInterface
#pragma once

#include "Lowering/Checks/Checker.h"
#include "Lowering/Lowering.h"
#include "minir/Interfaces/LowerableOpInterface.h"
#include "minir/Interfaces/RuntimeVerifiableOpInterface.h"

namespace minir::lowering {

/// Leaves an op alone that has the interface already, so that a user's own model wins.
void attachModel(OperationName name, TypeID interface, void (*attach)(OpInfo &));
void attachModel(StringRef opName, MLIRContext *context, TypeID interface, void (*attach)(OpInfo &));
void attachModel(bool (*isWanted)(OperationName), MLIRContext *context, TypeID interface,
                 void (*attach)(OpInfo &));

/// `Model` is a view of an op that has the methods of `Interface`. `OpT` is an op or a family.
template <class Interface, class OpT, class Model> void attachModel(MLIRContext *context) {
  attachModel(detail::getPatternRoot<OpT>(), context, TypeID::get<Interface>(),
              Interface::template attachTo<Model>);
}

template <auto Function> using OpOf = detail::FirstParameter<decltype(Function)>;

/// What a function that bufferizes an op works with.
struct Bufferizing : At {
  RewriterBase &rewriter;
  Operation *op;
  ValueRange operands; ///< With a memref for each tensor.

  BaseMemRefType getResultType() const {
    return bufferization::getBufferType(cast<TensorType>(op->getResult(0).getType()));
  }
  Value allocateResult(ValueRange dynamicSizes) const {
    return create<memref::AllocOp>(cast<MemRefType>(getResultType()), dynamicSizes);
  }
  Value allocateResultOfSizes(ArrayRef<Value> sizes) const {
    return allocateResult(selectDynamicSizes(getResultType(), sizes));
  }
  void fill(Value buffer, Value element) const {
    forEachIndex(sizes(buffer), [&](ArrayRef<Value> at) { create<memref::StoreOp>(element, buffer, at); });
  }
  Value castTo(Type type, Value buffer) const {
    return buffer.getType() == type ? buffer : create<memref::CastOp>(type, buffer);
  }
  LogicalResult replaceBy(Value value) const {
    rewriter.replaceOp(op, value);
    return success();
  }
  LogicalResult erase() const {
    rewriter.eraseOp(op);
    return success();
  }
};

template <auto Check> struct CheckModel : OpState {
  using OpState::OpState;
  void generateRuntimeVerification(OpBuilder &builder, Location loc) {
    Check(OpOf<Check>(getOperation()), Checker{{builder, loc}, getOperation()});
  }
};

template <auto Bufferize> struct BufferizeModel : OpState {
  using OpState::OpState;
  LogicalResult bufferize(RewriterBase &rewriter, ValueRange operands) {
    return Bufferize(OpOf<Bufferize>(getOperation()),
                     Bufferizing{{rewriter, getLoc()}, rewriter, getOperation(), operands});
  }
};

/// For an op whose result is a view of its first operand.
template <auto Bufferize> struct ViewModel : BufferizeModel<Bufferize> {
  using BufferizeModel<Bufferize>::BufferizeModel;
  BufferUse getBufferUse(OpOperand &use) {
    return use.getOperandNumber() == 0 ? BufferUse::View : BufferUse::Read;
  }
};

/// For an op that takes the buffers of all its operands.
template <auto Bufferize> struct TakingModel : BufferizeModel<Bufferize> {
  using BufferizeModel<Bufferize>::BufferizeModel;
  BufferUse getBufferUse(OpOperand &) { return BufferUse::Take; }
};

template <auto Lower> struct LowerModel : OpState {
  using OpState::OpState;
  LogicalResult lower(PatternRewriter &rewriter) { return Lower(OpOf<Lower>(getOperation()), rewriter); }
};

template <auto... Functions> void attachChecks(MLIRContext *context) {
  (attachModel<RuntimeVerifiableOpInterface, OpOf<Functions>, CheckModel<Functions>>(context), ...);
}
template <template <auto> class Model, auto... Functions> void attachBufferizations(MLIRContext *context) {
  (attachModel<BufferizableOpInterface, OpOf<Functions>, Model<Functions>>(context), ...);
}
template <auto... Functions> void attachLowerings(MLIRContext *context) {
  (attachModel<LowerableOpInterface, OpOf<Functions>, LowerModel<Functions>>(context), ...);
}

void attachAffineModels(MLIRContext *context);
void attachArithModels(MLIRContext *context);
void attachBufferModels(MLIRContext *context);
void attachLinalgModels(MLIRContext *context);
void attachMemRefModels(MLIRContext *context);
void attachPackingModels(MLIRContext *context);
void attachSCFModels(MLIRContext *context);
void attachTensorModels(MLIRContext *context);

} // namespace minir::lowering
