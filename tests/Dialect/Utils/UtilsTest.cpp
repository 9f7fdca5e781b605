#include "Catch.h"

#include "minir/Dialect/Utils/IndexingUtils.h"
#include "minir/Dialect/Utils/ReshapeOpsUtils.h"

using namespace minir;
using Groups = SmallVector<ReassociationIndices>;

TEST_CASE("the groups of a collapse are found only where the shapes settle them", "[data]") {
  const int64_t dynamic = ShapedType::kDynamic;
  CHECK(getReassociationIndicesForCollapse({2, 3, 4}, {6, 4}) == Groups{{0, 1}, {2}});
  CHECK(getReassociationIndicesForCollapse({2, 1, 3, 1}, {2, 3}) == Groups{{0}, {1, 2, 3}});
  CHECK(getReassociationIndicesForCollapse({2, dynamic, 5, 4}, {2, dynamic, 4}) == Groups{{0}, {1, 2}, {3}});
  CHECK(getReassociationIndicesForCollapse({1, 1}, {}) == Groups{});
  CHECK(!getReassociationIndicesForCollapse({2, 3, 4}, {3, 8}));
  CHECK(!getReassociationIndicesForCollapse({dynamic, 8, dynamic}, {dynamic, dynamic}));
  CHECK(!getReassociationIndicesForCollapse({0, dynamic, 2}, {0, dynamic}));
}

TEST_CASE("reassociations compose in either order", "[data]") {
  Groups fine = {{0, 1}, {2}, {3, 4}}, coarse = {{0, 1}, {2}}, both = {{0, 1, 2}, {3, 4}};
  CHECK(composeReassociationIndices(fine, coarse) == both);
  CHECK(composeReassociationIndices(coarse, fine) == both);
}

TEST_CASE("permutations invert, and positions convert to indices and back", "[data]") {
  CHECK(invertPermutationVector({2, 0, 1}) == SmallVector<int64_t>{1, 2, 0});
  CHECK(!isPermutationVector({0, 0}));
  CHECK(!isPermutationVector({-1, 0}));
  SmallVector<int64_t> strides = computeStrides({2, 3, 4});
  CHECK(linearize({1, 2, 3}, strides) == 23);
  CHECK(delinearize(23, strides) == SmallVector<int64_t>{1, 2, 3});
}
