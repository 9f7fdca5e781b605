// Making types and attributes (Builder), and ops at a chosen place (OpBuilder).
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir {

/// Shorthands for the common types and attributes of a context.
class Builder {
public:
  explicit Builder(MLIRContext *context) : context(context) {}
  explicit Builder(Operation *op) : Builder(op->getContext()) {}
  MLIRContext *getContext() const { return context; }

  Location getUnknownLoc() { return UnknownLoc::get(context); }
  Location getFusedLoc(ArrayRef<Location> locs, Attribute metadata = {}) {
    return FusedLoc::get(locs, metadata, context);
  }

  template <class T, class... Args> T getType(Args &&...args) { return T::get(context, args...); }
  FloatType getBF16Type() { return BFloat16Type::get(context); }
  FloatType getF16Type() { return Float16Type::get(context); }
  FloatType getF32Type() { return Float32Type::get(context); }
  FloatType getF64Type() { return Float64Type::get(context); }
  IndexType getIndexType() { return IndexType::get(context); }
  NoneType getNoneType() { return NoneType::get(context); }
  IntegerType getI1Type() { return getIntegerType(1); }
  IntegerType getI2Type() { return getIntegerType(2); }
  IntegerType getI4Type() { return getIntegerType(4); }
  IntegerType getI8Type() { return getIntegerType(8); }
  IntegerType getI16Type() { return getIntegerType(16); }
  IntegerType getI32Type() { return getIntegerType(32); }
  IntegerType getI64Type() { return getIntegerType(64); }
  IntegerType getIntegerType(unsigned width) { return IntegerType::get(context, width); }
  IntegerType getIntegerType(unsigned width, bool isSigned) {
    return IntegerType::get(context, width, isSigned ? IntegerType::Signed : IntegerType::Unsigned);
  }
  FunctionType getFunctionType(TypeRange inputs, TypeRange results) {
    return FunctionType::get(context, inputs, results);
  }
  TupleType getTupleType(TypeRange types) { return TupleType::get(context, types); }

  template <class A, class... Args> A getAttr(Args &&...args) { return A::get(context, args...); }
  NamedAttribute getNamedAttr(StringRef name, Attribute value) { return {getStringAttr(name), value}; }
  UnitAttr getUnitAttr() { return UnitAttr::get(context); }
  BoolAttr getBoolAttr(bool value) { return BoolAttr::get(context, value); }
  StringAttr getStringAttr(const Twine &text);
  ArrayAttr getArrayAttr(ArrayRef<Attribute> elements) { return ArrayAttr::get(context, elements); }
  DictionaryAttr getDictionaryAttr(ArrayRef<NamedAttribute> entries) {
    return DictionaryAttr::get(context, entries);
  }
  IntegerAttr getIntegerAttr(Type type, int64_t value) { return IntegerAttr::get(type, value); }
  IntegerAttr getIntegerAttr(Type type, const APInt &value) { return IntegerAttr::get(type, value); }
  IntegerAttr getIndexAttr(int64_t value) { return getIntegerAttr(getIndexType(), value); }
  IntegerAttr getI8IntegerAttr(int8_t value) { return getIntegerAttr(getI8Type(), value); }
  IntegerAttr getI16IntegerAttr(int16_t value) { return getIntegerAttr(getI16Type(), value); }
  IntegerAttr getI32IntegerAttr(int32_t value) { return getIntegerAttr(getI32Type(), value); }
  IntegerAttr getI64IntegerAttr(int64_t value) { return getIntegerAttr(getI64Type(), value); }
  IntegerAttr getSI32IntegerAttr(int32_t value) { return getIntegerAttr(getIntegerType(32, true), value); }
  IntegerAttr getUI32IntegerAttr(uint32_t value) { return getIntegerAttr(getIntegerType(32, false), value); }
  FloatAttr getFloatAttr(Type type, double value) { return FloatAttr::get(type, value); }
  FloatAttr getFloatAttr(Type type, const APFloat &value) { return FloatAttr::get(type, value); }
  FloatAttr getF16FloatAttr(float value) { return getFloatAttr(getF16Type(), value); }
  FloatAttr getF32FloatAttr(float value) { return getFloatAttr(getF32Type(), value); }
  FloatAttr getF64FloatAttr(double value) { return getFloatAttr(getF64Type(), value); }
  /// For a number type, or a statically shaped tensor or vector of one. Null for any other type.
  TypedAttr getZeroAttr(Type type) { return getNumberAttr(type, 0); }
  TypedAttr getOneAttr(Type type) { return getNumberAttr(type, 1); }

  DenseBoolArrayAttr getDenseBoolArrayAttr(ArrayRef<bool> values);
  DenseI32ArrayAttr getDenseI32ArrayAttr(ArrayRef<int32_t> values);
  DenseI64ArrayAttr getDenseI64ArrayAttr(ArrayRef<int64_t> values);
  DenseF32ArrayAttr getDenseF32ArrayAttr(ArrayRef<float> values);
  DenseF64ArrayAttr getDenseF64ArrayAttr(ArrayRef<double> values);
  DenseIntElementsAttr getI32TensorAttr(ArrayRef<int32_t> values);
  DenseIntElementsAttr getI64TensorAttr(ArrayRef<int64_t> values);
  DenseIntElementsAttr getIndexTensorAttr(ArrayRef<int64_t> values);
  ArrayAttr getBoolArrayAttr(ArrayRef<bool> values);
  ArrayAttr getF32ArrayAttr(ArrayRef<float> values);
  ArrayAttr getF64ArrayAttr(ArrayRef<double> values);
  ArrayAttr getI32ArrayAttr(ArrayRef<int32_t> values);
  ArrayAttr getI64ArrayAttr(ArrayRef<int64_t> values);
  ArrayAttr getIndexArrayAttr(ArrayRef<int64_t> values);
  ArrayAttr getStrArrayAttr(ArrayRef<StringRef> values);
  ArrayAttr getTypeArrayAttr(TypeRange types);
  ArrayAttr getAffineMapArrayAttr(ArrayRef<AffineMap> maps);

  AffineExpr getAffineDimExpr(unsigned position) { return minir::getAffineDimExpr(position, context); }
  AffineExpr getAffineSymbolExpr(unsigned position) { return minir::getAffineSymbolExpr(position, context); }
  AffineExpr getAffineConstantExpr(int64_t value) { return minir::getAffineConstantExpr(value, context); }
  AffineMap getEmptyAffineMap() { return AffineMap::get(context); }
  AffineMap getConstantAffineMap(int64_t value) { return AffineMap::getConstantMap(value, context); }
  AffineMap getDimIdentityMap() { return getMultiDimIdentityMap(1); }
  AffineMap getMultiDimIdentityMap(unsigned rank) { return AffineMap::getMultiDimIdentityMap(rank, context); }
  AffineMap getSymbolIdentityMap() { return AffineMap::get(0, 1, getAffineSymbolExpr(0)); }

protected:
  MLIRContext *context;

private:
  TypedAttr getNumberAttr(Type type, int value);
};

/// Makes ops at its *insertion point*, which is a block and the op to insert before. Successive ops therefore
/// come out in the order in which they are made:
///
///     OpBuilder builder(returnOp);
///     Value two = builder.create<arith::ConstantIndexOp>(loc, 2);
///     Value twice = builder.create<arith::MulIOp>(loc, x, two);
///
/// Without an insertion point, it makes ops that are in no block.
class OpBuilder : public Builder {
public:
  /// A place between two ops: just before `point`, which may be the end of `block`.
  class InsertPoint {
  public:
    InsertPoint() = default;
    InsertPoint(Block *block, Block::iterator point) : block(block), point(point) {}
    bool isSet() const { return block; }
    Block *getBlock() const { return block; }
    Block::iterator getPoint() const { return point; }

  private:
    Block *block = nullptr;
    Block::iterator point;
  };

  /// Hears of each change that is made through a builder or a rewriter.
  struct Listener {
    virtual ~Listener() = default;
    /// `previous` is set if the op was moved rather than made.
    virtual void notifyOperationInserted(Operation *, InsertPoint /*previous*/) {}
    virtual void notifyBlockInserted(Block *, Region * /*previous*/, Region::iterator /*previousPosition*/) {}
    /// Whether this is a RewriterBase::Listener, which hears of more.
    bool isRewriterListener = false;
  };

  /// Puts the insertion point back at the end of its scope.
  class InsertionGuard {
  public:
    InsertionGuard(OpBuilder &builder) : builder(builder), saved(builder.saveInsertionPoint()) {}
    InsertionGuard(const InsertionGuard &) = delete;
    ~InsertionGuard() { builder.restoreInsertionPoint(saved); }

  private:
    OpBuilder &builder;
    InsertPoint saved;
  };

  explicit OpBuilder(MLIRContext *context, Listener *listener = nullptr)
      : Builder(context), listener(listener) {}
  /// Inserts before `op`.
  explicit OpBuilder(Operation *op, Listener *listener = nullptr) : OpBuilder(op->getContext(), listener) {
    setInsertionPoint(op);
  }
  /// Inserts at the start of the region's first block, if it has one.
  explicit OpBuilder(Region &region, Listener *listener = nullptr);
  explicit OpBuilder(Region *region, Listener *listener = nullptr) : OpBuilder(*region, listener) {}
  OpBuilder(Block *block, Block::iterator point, Listener *listener = nullptr);
  static OpBuilder atBlockBegin(Block *block, Listener *listener = nullptr) {
    return {block, block->begin(), listener};
  }
  static OpBuilder atBlockEnd(Block *block, Listener *listener = nullptr) {
    return {block, block->end(), listener};
  }
  static OpBuilder atBlockTerminator(Block *block, Listener *listener = nullptr) {
    return OpBuilder(block->getTerminator(), listener);
  }

  Listener *getListener() const { return listener; }
  void setListener(Listener *newListener) { listener = newListener; }

  void setInsertionPoint(Block *block, Block::iterator point) { insertPoint = {block, point}; }
  /// Just before `op`.
  void setInsertionPoint(Operation *op) { setInsertionPoint(op->getBlock(), op->getIterator()); }
  void setInsertionPointAfter(Operation *op) { setInsertionPoint(op->getBlock(), ++op->getIterator()); }
  /// After the op that defines it or, for an argument, at the start of its block.
  void setInsertionPointAfterValue(Value value);
  void setInsertionPointToStart(Block *block) { setInsertionPoint(block, block->begin()); }
  void setInsertionPointToEnd(Block *block) { setInsertionPoint(block, block->end()); }
  void clearInsertionPoint() { insertPoint = {}; }
  InsertPoint saveInsertionPoint() const { return insertPoint; }
  void restoreInsertionPoint(InsertPoint saved) { insertPoint = saved; }
  Block *getInsertionBlock() const { return insertPoint.getBlock(); }
  Block *getBlock() const { return insertPoint.getBlock(); }
  Block::iterator getInsertionPoint() const { return insertPoint.getPoint(); }

  /// Adds a block, by default at the end of `parent`, and moves the insertion point into it.
  Block *createBlock(Region *parent, Region::iterator before = {}, TypeRange argTypes = {},
                     ArrayRef<Location> locs = {});
  Block *createBlock(Block *before, TypeRange argTypes = {}, ArrayRef<Location> locs = {});

  /// Puts an op that is in no block at the insertion point.
  Operation *insert(Operation *op);
  Operation *create(const OperationState &state) { return insert(Operation::create(state)); }
  Operation *create(Location loc, StringAttr opName, ValueRange operands, TypeRange types = {},
                    ArrayRef<NamedAttribute> attributes = {}, BlockRange successors = {});

  /// Makes an op and inserts it. `args` are those of one of its `build` functions, or else its fields in
  /// order.
  template <class OpT, class... Args> OpT create(Location loc, Args &&...args) {
    return OpT(insert(detail::makeOp<OpT>(*this, context, loc, std::forward<Args>(args)...)));
  }

  /// Like create, but if the op folds at once, gives what it folds to instead.
  template <class OpT, class... Args>
  void createOrFold(SmallVectorImpl<Value> &results, Location loc, Args &&...args) {
    OperationState state(loc, OperationName(&detail::getInfoOf<OpT>(context)));
    detail::buildOp<OpT>(*this, state, std::forward<Args>(args)...);
    createOrFold(state, results);
  }
  template <class OpT, class... Args> Value createOrFold(Location loc, Args &&...args) {
    SmallVector<Value, 1> results;
    createOrFold<OpT>(results, loc, std::forward<Args>(args)...);
    return results.front();
  }

  /// Folds `op` without erasing it. `results` gets its replacements, or nothing if it was changed in place.
  /// Constants are made at the insertion point.
  LogicalResult tryFold(Operation *op, SmallVectorImpl<Value> &results);
  /// The second half of that: from what Operation::fold gave to values.
  LogicalResult materializeFold(Operation *op, ArrayRef<OpFoldResult> folded,
                                SmallVectorImpl<Value> &results);

  /// Inserts a deep copy, whose operands are looked up in `mapper`.
  Operation *clone(Operation &op, IRMapping &mapper);
  Operation *clone(Operation &op);
  Operation *cloneWithoutRegions(Operation &op, IRMapping &mapper) {
    return insert(op.cloneWithoutRegions(mapper));
  }
  Operation *cloneWithoutRegions(Operation &op) { return insert(op.cloneWithoutRegions()); }
  template <class OpT> OpT cloneWithoutRegions(OpT op) {
    return OpT(cloneWithoutRegions(*op.getOperation()));
  }
  /// Inserts copies of the blocks of `region` into `parent`.
  void cloneRegionBefore(Region &region, Region &parent, Region::iterator before, IRMapping &mapper);
  void cloneRegionBefore(Region &region, Region &parent, Region::iterator before);
  void cloneRegionBefore(Region &region, Block *before);

protected:
  Listener *listener;

private:
  void createOrFold(const OperationState &state, SmallVectorImpl<Value> &results);
  void notifyContentsInserted(Block &block);

  InsertPoint insertPoint;
};

} // namespace minir
