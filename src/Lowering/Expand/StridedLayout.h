// Where the elements of a view lie, computed from where those of its source do.
//
// Element (i, j) lies `offset + i * strides[0] + j * strides[1]` elements from the start of the allocation.
// So with the source {offset 0, sizes [4, 8], strides [8, 1]},
//
//   subview [1, 2] [2, 3] [1, 2]     has {1 * 8 + 2 * 1, [2, 3], [8 * 1, 1 * 2]}
//   expand_shape into 4x2x4          has {0, [4, 2, 4], [8, 1 * 4, 1]}
//   collapse_shape into 32           has {0, [4 * 8], [1]}
#pragma once

#include "Lowering/Expand/ScalarBuilder.h"

namespace minir::lowering {

struct StridedLayout {
  OpFoldResult offset;
  SmallVector<OpFoldResult, 4> sizes, strides;

  /// What `type`, which has strides, knows of the layout. The other entries are null.
  static StridedLayout of(MemRefType type);
  /// The layout in which elements follow one another.
  static StridedLayout getContiguous(ArrayRef<OpFoldResult> sizes, const ScalarBuilder &b);
  /// Fills the null entries from `other`.
  StridedLayout &complete(const StridedLayout &other);
};

/// `view` is a subview, expand_shape, collapse_shape, transpose or reinterpret_cast, with `operands` for its
/// own.
StridedLayout computeViewLayout(Operation *view, ValueRange operands, const StridedLayout &source,
                                const ScalarBuilder &b);

} // namespace minir::lowering
