// Finding, composing and verifying reassociations.
#include "minir/Dialect/Utils/ReshapeOpsUtils.h"

#include "minir/Support/STLExtras.h"

namespace minir {

bool isDeterminedByCount(ArrayRef<int64_t> sizes) {
  size_t numDynamic = count(sizes, ShapedType::kDynamic);
  return numDynamic == 0 || (numDynamic == 1 && !is_contained(sizes, 0));
}

ArrayAttr getReassociationIndicesAttribute(Builder &builder, ArrayRef<ReassociationIndices> reassociation) {
  SmallVector<Attribute> groups;
  for (const ReassociationIndices &group : reassociation)
    groups.push_back(builder.getI64ArrayAttr(group));
  return builder.getArrayAttr(groups);
}

std::optional<SmallVector<ReassociationIndices>>
composeReassociationIndices(ArrayRef<ReassociationIndices> producer, ArrayRef<ReassociationIndices> consumer,
                            MLIRContext *) {
  // The groups of the shorter list name groups of the longer one.
  auto [fine, coarse] =
      producer.size() > consumer.size() ? std::pair(producer, consumer) : std::pair(consumer, producer);
  if (fine.size() == coarse.size() || (!coarse.empty() && coarse.back().back() + 1 != int64_t(fine.size())))
    return std::nullopt;
  SmallVector<ReassociationIndices> composed(coarse.size());
  for (size_t group = 0; group < coarse.size(); ++group)
    for (int64_t member : coarse[group])
      composed[group].append(fine[member]);
  return composed;
}

std::optional<SmallVector<ReassociationIndices>>
getReassociationIndicesForCollapse(ArrayRef<int64_t> source, ArrayRef<int64_t> target) {
  // Beside a zero, the number of elements says nothing about a dynamic size.
  size_t numDynamic = count(target, ShapedType::kDynamic);
  if (source.size() <= target.size() || numDynamic > 1 ||
      (numDynamic && (is_contained(source, 0) || is_contained(target, 0))))
    return std::nullopt;

  SmallVector<ReassociationIndices> groups(target.size());
  size_t next = 0;
  for (size_t dim = 0; dim < target.size(); ++dim) {
    // A static size takes the fewest dimensions that give it; the dynamic one, all that the later sizes do
    // not need.
    size_t first = next;
    auto isComplete = [&] {
      ArrayRef<int64_t> taken = source.slice(first, next - first);
      if (ShapedType::isStatic(target[dim]))
        return !taken.empty() && ShapedType::tryGetNumElements(taken) == target[dim];
      std::optional<int64_t> rest = ShapedType::tryGetNumElements(source.drop_front(next));
      return ShapedType::isDynamicShape(taken) && rest &&
             rest == ShapedType::tryGetNumElements(target.drop_front(dim + 1));
    };
    while (!isComplete()) {
      if (next == source.size())
        return std::nullopt;
      groups[dim].push_back(next++);
    }
  }
  for (; next < source.size(); ++next) {
    if (source[next] != 1)
      return std::nullopt;
    if (!groups.empty())
      groups.back().push_back(next);
  }
  return groups;
}

std::optional<SmallVector<ReassociationIndices>> getReassociationIndicesForReshape(ShapedType source,
                                                                                   ShapedType target) {
  if (source.getRank() < target.getRank())
    std::swap(source, target);
  return getReassociationIndicesForCollapse(source.getShape(), target.getShape());
}

std::optional<SmallVector<int64_t>> getCollapsedShape(ArrayRef<int64_t> shape,
                                                      ArrayRef<ReassociationIndices> reassociation) {
  SmallVector<int64_t> collapsed;
  for (const ReassociationIndices &group : reassociation) {
    ArrayRef<int64_t> sizes = shape.slice(group.front(), group.size());
    std::optional<int64_t> size = ShapedType::tryGetNumElements(sizes);
    if (!size && ShapedType::isStaticShape(sizes))
      return std::nullopt;
    collapsed.push_back(size.value_or(ShapedType::kDynamic));
  }
  return collapsed;
}

SmallVector<ReassociationIndices, 4> getReassociationIndicesOf(ArrayAttr attribute) {
  SmallVector<ReassociationIndices, 4> groups;
  for (Attribute group : attribute) {
    ReassociationIndices &dims = groups.emplace_back();
    for (Attribute dim : cast<ArrayAttr>(group))
      dims.push_back(cast<IntegerAttr>(dim).getInt());
  }
  return groups;
}

static LogicalResult verifyGroups(Operation *op, ArrayAttr groups, ShapedType expanded,
                                  ShapedType collapsed) {
  if (expanded.getRank() < collapsed.getRank())
    return op->emitOpError() << "the expanded type " << expanded
                             << " has a lower rank than the collapsed type " << collapsed;
  if (int64_t(groups.size()) != collapsed.getRank())
    return op->emitOpError() << "expected one reassociation group per dimension of " << collapsed << ", got "
                             << groups.size();
  if (expanded.getElementType() != collapsed.getElementType())
    return op->emitOpError() << "the source and the result must have the same element type";

  int64_t next = 0;
  for (Attribute attr : groups) {
    auto group = dyn_cast<ArrayAttr>(attr);
    if (!group || group.empty() || !all_of(group, IsaPred<I64Attr>))
      return op->emitOpError() << "a reassociation group must be a list of one or more i64 numbers, got "
                               << attr;
    for (Attribute dim : group)
      if (cast<IntegerAttr>(dim).getInt() != next++)
        return op->emitOpError() << "the reassociation must list the dimensions in order, but " << group
                                 << " does not go on from the groups before it";
  }
  if (!groups.empty() && next != expanded.getRank())
    return op->emitOpError() << "the reassociation lists " << next << " dimensions, but " << expanded
                             << " has " << expanded.getRank();
  return success();
}

LogicalResult verifyReassociation(Operation *op, ArrayAttr groups, ShapedType expanded,
                                  ShapedType collapsed) {
  if (failed(verifyGroups(op, groups, expanded, collapsed)))
    return failure();
  if (collapsed.getRank() == 0 && expanded.hasStaticShape() && expanded.tryGetNumElements() != 1)
    return op->emitOpError() << "a shape of rank 0 has one element, but " << expanded << " does not";
  std::optional<SmallVector<int64_t>> shape =
      getCollapsedShape(expanded.getShape(), getReassociationIndicesOf(groups));
  if (!shape)
    return op->emitOpError() << "the size of a collapsed dimension of " << expanded << " overflows";
  if (!collapsed.getShape().equals(*shape))
    return op->emitOpError() << "expected the collapsed type to be " << collapsed.clone(*shape) << ", got "
                             << collapsed;
  return success();
}

} // namespace minir
