// Affine expressions: trees of `+`, `*`, `mod`, `floordiv` and `ceildiv` over dimensions, symbols and
// constants.
//
// The operators simplify as they build, to the same forms as MLIR's, and never fold what would overflow.
// Nodes are uniqued, so a tree may be exponentially larger than its memory: code that builds expressions from
// input bounds them with `getTreeSize` and `getDepth`, because every traversal recurses over the tree.
#pragma once

#include "minir/IR/StorageUniquer.h"

namespace minir {
class AffineMap;
class raw_ostream;

enum class AffineExprKind {
  Add,
  Mul,
  Mod,
  FloorDiv,
  CeilDiv,
  LAST_AFFINE_BINARY_OP = CeilDiv,
  Constant,
  DimId,
  SymbolId
};

namespace detail {
/// What each node knows about the tree below it.
struct AffineExprFacts {
  static constexpr uint64_t kMaxTreeSize = uint64_t(1) << 62;
  uint64_t treeSize;
  uint64_t largestKnownDivisor;
  unsigned depth;
  unsigned numDims, numSymbols; ///< One more than the highest position that occurs.
  bool isPureAffine;
};
} // namespace detail

/// A handle to one node of such a tree. A *dimension* (`d0`) varies, like a loop counter; a *symbol* (`s0`)
/// is unknown but fixed, like a size. Build expressions with the operators, and take them apart with
/// `dyn_cast`:
///
///     AffineExpr i, j;
///     bindDims(context, i, j);
///     AffineExpr position = i * 8 + j;
class AffineExpr : public detail::StorageHandle<AffineExpr> {
public:
  using Root = AffineExpr;
  using StorageHandle::StorageHandle;
  constexpr AffineExpr() = default;
  constexpr AffineExpr(std::nullptr_t) {}
  static bool classof(AffineExpr) { return true; }

  AffineExprKind getKind() const { return param<AffineExprKind>(0); }
  /// The number of nodes that printing would visit; it saturates.
  uint64_t getTreeSize() const { return facts().treeSize; }
  /// The number of nodes on the longest path to a leaf.
  unsigned getDepth() const { return facts().depth; }
  bool isSymbolicOrConstant() const { return facts().numDims == 0; }
  /// Whether every product has a constant factor and every divisor is a constant.
  bool isPureAffine() const { return facts().isPureAffine; }
  /// For `d0 * 4 + 6` that is 2.
  int64_t getLargestKnownDivisor() const;
  bool isMultipleOf(int64_t factor) const;
  bool isFunctionOfDim(unsigned position) const;
  bool isFunctionOfSymbol(unsigned position) const;

  /// Calls `callback` on every node, operands first.
  void walk(function_ref<void(AffineExpr)> callback) const;

  /// Substitutes `dims[i]` for `d<i>` and `symbols[i]` for `s<i>`. Those past the end of a list stay.
  AffineExpr replaceDimsAndSymbols(ArrayRef<AffineExpr> dims, ArrayRef<AffineExpr> symbols) const;
  AffineExpr replaceDims(ArrayRef<AffineExpr> dims) const { return replaceDimsAndSymbols(dims, {}); }
  AffineExpr replaceSymbols(ArrayRef<AffineExpr> symbols) const { return replaceDimsAndSymbols({}, symbols); }
  AffineExpr replace(AffineExpr expr, AffineExpr replacement) const;
  /// Adds `shift` to the positions in [offset, numDims).
  AffineExpr shiftDims(unsigned numDims, unsigned shift, unsigned offset = 0) const;
  AffineExpr shiftSymbols(unsigned numSymbols, unsigned shift, unsigned offset = 0) const;
  /// Substitutes the results of `map` for the dimensions.
  AffineExpr compose(AffineMap map) const;
  /// The value at a point; nothing on overflow, division by zero or a modulus below one.
  std::optional<int64_t> evaluate(ArrayRef<int64_t> dims, ArrayRef<int64_t> symbols = {}) const;

  AffineExpr operator+(AffineExpr other) const;
  AffineExpr operator-(AffineExpr other) const { return *this + (-other); }
  AffineExpr operator*(AffineExpr other) const;
  /// `mod`, which is never negative. `floorDiv` rounds down, and `ceilDiv` up, also below zero.
  AffineExpr operator%(AffineExpr other) const;
  AffineExpr floorDiv(AffineExpr other) const;
  AffineExpr ceilDiv(AffineExpr other) const;
  AffineExpr operator-() const { return *this * constant(-1); }

  // Templates, so that a literal 0 is a number and not a null expression.
  template <class T> using IfInteger = std::enable_if_t<std::is_integral_v<T>, AffineExpr>;
  template <class T> IfInteger<T> operator+(T value) const { return *this + constant(value); }
  template <class T> IfInteger<T> operator-(T value) const { return *this - constant(value); }
  template <class T> IfInteger<T> operator*(T value) const { return *this * constant(value); }
  template <class T> IfInteger<T> operator%(T value) const { return *this % constant(value); }
  template <class T> IfInteger<T> floorDiv(T value) const { return floorDiv(constant(value)); }
  template <class T> IfInteger<T> ceilDiv(T value) const { return ceilDiv(constant(value)); }
  /// Whether this is the constant `value`.
  bool operator==(int64_t value) const {
    return getKind() == AffineExprKind::Constant && param<int64_t>(1) == value;
  }

  void print(raw_ostream &os) const;
  void dump() const;

  const detail::AffineExprFacts &facts() const { return live()->extra<detail::AffineExprFacts>(); }

private:
  AffineExpr constant(int64_t value) const;
};

inline AffineExpr operator+(int64_t value, AffineExpr expr) { return expr + value; }
inline AffineExpr operator*(int64_t value, AffineExpr expr) { return expr * value; }
inline AffineExpr operator-(int64_t value, AffineExpr expr) { return -expr + value; }
raw_ostream &operator<<(raw_ostream &os, AffineExpr expr);

struct AffineBinaryOpExpr : AffineExpr {
  using AffineExpr::AffineExpr;
  static bool classof(AffineExpr expr) { return expr.getKind() <= AffineExprKind::LAST_AFFINE_BINARY_OP; }
  AffineExpr getLHS() const { return param<AffineExpr>(1); }
  AffineExpr getRHS() const { return param<AffineExpr>(2); }
};

struct AffineDimExpr : AffineExpr {
  using AffineExpr::AffineExpr;
  static bool classof(AffineExpr expr) { return expr.getKind() == AffineExprKind::DimId; }
  unsigned getPosition() const { return param<int64_t>(1); }
};

struct AffineSymbolExpr : AffineExpr {
  using AffineExpr::AffineExpr;
  static bool classof(AffineExpr expr) { return expr.getKind() == AffineExprKind::SymbolId; }
  unsigned getPosition() const { return param<int64_t>(1); }
};

struct AffineConstantExpr : AffineExpr {
  using AffineExpr::AffineExpr;
  static bool classof(AffineExpr expr) { return expr.getKind() == AffineExprKind::Constant; }
  int64_t getValue() const { return param<int64_t>(1); }
};

AffineExpr getAffineDimExpr(unsigned position, MLIRContext *context);
AffineExpr getAffineSymbolExpr(unsigned position, MLIRContext *context);
AffineExpr getAffineConstantExpr(int64_t constant, MLIRContext *context);
AffineExpr getAffineBinaryOpExpr(AffineExprKind kind, AffineExpr lhs, AffineExpr rhs);

/// Gathers like terms and cancels common factors, which the operators alone do not always do.
AffineExpr simplifyAffineExpr(AffineExpr expr, unsigned numDims, unsigned numSymbols);

/// Sets the arguments to `d0`, `d1` and so on.
template <class... Exprs> void bindDims(MLIRContext *context, Exprs &...exprs) {
  unsigned position = 0;
  ((exprs = getAffineDimExpr(position++, context)), ...);
}
template <class... Exprs> void bindSymbols(MLIRContext *context, Exprs &...exprs) {
  unsigned position = 0;
  ((exprs = getAffineSymbolExpr(position++, context)), ...);
}

} // namespace minir
