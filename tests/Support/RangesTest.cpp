// Range views and algorithms, and type-erased callables.
#include "Catch.h"
#include "minir/Support/STLExtras.h"

#include <algorithm>
#include <random>

using namespace minir;
using Ints = SmallVector<int>;

TEST_CASE("enumerate and zip give references, and zip stops at the shortest range", "[support]") {
  Ints numbers = {10, 20, 30};
  for (auto [index, number] : enumerate(numbers))
    number += index;
  for (auto [number, factor] : zip(numbers, Ints{2, 3}))
    number *= factor;
  CHECK((numbers == Ints{20, 63, 32}));
}

TEST_CASE("views nest, and keep temporaries alive", "[support]") {
  auto isOdd = [](int n) { return n % 2 == 1; };
  auto view = map_range(make_filter_range(reverse(Ints{1, 2, 3, 4, 5}), isOdd), [](int n) { return n * n; });
  CHECK((to_vector(view) == Ints{25, 9, 1}));
  CHECK(seq(5, 3).empty());
}

TEST_CASE("the predicates on ranges handle the empty range", "[support]") {
  CHECK(all_equal(Ints{}));
  CHECK(minir::is_sorted(Ints{}));
  CHECK_FALSE(minir::is_sorted(Ints{1, 3, 2}));
  CHECK_FALSE(hasSingleElement(Ints{}));
  CHECK(hasSingleElement(Ints{1}));
  CHECK_FALSE(hasSingleElement(Ints{1, 2}));
  CHECK_FALSE(minir::equal(Ints{1}, Ints{1, 2}));
}

TEST_CASE("sort is stable", "[support]") {
  std::mt19937 random(3);
  auto ours = map_to_vector(seq(1000), [&](int) { return int(random() % 1000); });
  auto theirs = ours;
  auto byTens = [](int a, int b) { return a / 10 < b / 10; };
  minir::sort(ours, byTens);
  std::stable_sort(theirs.begin(), theirs.end(), byTens);
  CHECK((ours == theirs));
}

TEST_CASE("a Function copies its state, and an empty callable stays empty", "[support]") {
  Function<int()> counter = [count = 0]() mutable { return ++count; };
  counter();
  Function<int()> copy = counter;
  CHECK(counter() == 2);
  CHECK(function_ref<int()>(copy)() == 2);
  Function<int()> empty;
  CHECK_FALSE(bool(function_ref<int()>(empty)));
}
