// Reassociations: how the dimensions of a shape merge into those of a shorter one.
//
// `[[0, 1], [2]]` says that 2x3x4 merges to 6x4, and equally that 6x4 splits to 2x3x4. There is one group per
// dimension of the shorter shape, and together they list the dimensions of the longer one in order. Rank 0
// has no groups.
#pragma once

#include "minir/IR/Builders.h"

namespace minir {

using ReassociationIndices = SmallVector<int64_t, 2>;
using ReassociationIndicesRef = ArrayRef<int64_t>;

/// Whether the number of elements settles all the sizes: at most one is dynamic, and then none is zero.
bool isDeterminedByCount(ArrayRef<int64_t> sizes);

ArrayAttr getReassociationIndicesAttribute(Builder &builder, ArrayRef<ReassociationIndices> reassociation);
SmallVector<ReassociationIndices, 4> getReassociationIndicesOf(ArrayAttr attribute);
/// Checks that `groups` is a reassociation, and merges the shape of `expanded` to that of `collapsed`.
LogicalResult verifyReassociation(Operation *op, ArrayAttr groups, ShapedType expanded, ShapedType collapsed);

/// The one reassociation that does the work of two collapses, or two expands, in a row.
std::optional<SmallVector<ReassociationIndices>>
composeReassociationIndices(ArrayRef<ReassociationIndices> producer, ArrayRef<ReassociationIndices> consumer,
                            MLIRContext *context = nullptr);

/// The groups that merge `source` to the shorter `target`. Nothing if there are none, or if the shapes do not
/// say which: that is so whenever `target` has several dynamic sizes.
std::optional<SmallVector<ReassociationIndices>> getReassociationIndicesForCollapse(ArrayRef<int64_t> source,
                                                                                    ArrayRef<int64_t> target);
/// The same, in whichever direction the ranks call for.
std::optional<SmallVector<ReassociationIndices>> getReassociationIndicesForReshape(ShapedType source,
                                                                                   ShapedType target);

/// The shape after merging; a group with a dynamic size is dynamic. Nothing if a size overflows.
std::optional<SmallVector<int64_t>> getCollapsedShape(ArrayRef<int64_t> shape,
                                                      ArrayRef<ReassociationIndices> reassociation);

} // namespace minir
