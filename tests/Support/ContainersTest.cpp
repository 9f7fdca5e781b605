// The containers, held against those of the standard library under the same random edits.
#include "Catch.h"
#include "minir/Support/Arena.h"
#include "minir/Support/BitVector.h"
#include "minir/Support/DenseMap.h"
#include "minir/Support/MapVector.h"
#include "minir/Support/SetVector.h"

#include <map>
#include <memory>
#include <random>
#include <vector>

using namespace minir;

template <class T> static void editLikeStdVector(T (*make)(int)) {
  std::mt19937 random(1);
  SmallVector<T, 2> ours;
  std::vector<T> theirs;
  for (int step = 0; step < 3000; ++step) {
    size_t at = random() % (theirs.size() + 1);
    auto edit = [&, choice = random() % 7](auto &vector) {
      if (choice == 0)
        vector.push_back(vector.empty() ? make(step) : vector[0]);
      else if (choice == 1)
        vector.insert(vector.begin() + at, make(step));
      else if (choice == 2)
        vector.insert(vector.begin() + at, {make(step), make(-step), make(0)});
      else if (choice == 3)
        vector.erase(vector.begin() + at / 2, vector.begin() + at);
      else if (choice == 4)
        vector.resize(at + 2);
      else if (choice == 5)
        vector = std::decay_t<decltype(vector)>(vector);
      else
        std::decay_t<decltype(vector)>(vector.begin(), vector.begin() + at).swap(vector);
    };
    edit(ours);
    edit(theirs);
    if (!minir::equal(ours, theirs))
      FAIL("the vectors differ after step " << step);
  }
  CHECK(ours.size() == theirs.size());
}

TEST_CASE("SmallVector behaves like std::vector", "[support]") {
  editLikeStdVector<int>([](int n) { return n; });
  editLikeStdVector<std::string>([](int n) { return std::string(20, 'x') + std::to_string(n); });
}

TEST_CASE("containers destroy what they hold, once", "[support]") {
  auto token = std::make_shared<int>();
  {
    SmallVector<std::shared_ptr<int>, 1> vector(5, token);
    DenseMap<int, std::shared_ptr<int>> map;
    for (int key : seq(100))
      map[key] = token;
    map.erase(7);
    auto moved = std::move(vector);
    auto copied = map;
    CHECK(token.use_count() == 1 + 5 + 2 * 99);
  }
  CHECK(token.use_count() == 1);
}

TEST_CASE("DenseMap behaves like std::map, for every key", "[support]") {
  std::mt19937 random(2);
  DenseMap<int64_t, int> ours;
  std::map<int64_t, int> theirs;
  for (int step = 0; step < 50000; ++step) {
    int64_t key = int64_t(uint64_t(random() % 512) << 55) + step % 2;
    if (random() % 2)
      ours[key] = theirs[key] = step;
    else if (ours.erase(key) != (theirs.erase(key) != 0))
      FAIL("the maps differ at step " << step);
  }
  CHECK(std::map<int64_t, int>(ours.begin(), ours.end()) == theirs);
}

TEST_CASE("erasing from a DenseSet keeps other iterators valid", "[support]") {
  DenseSet<int> set;
  set.insert_range(seq(100));
  for (int element : make_early_inc_range(set))
    if (element >= 2)
      set.erase(element);
  CHECK((set == DenseSet<int>{0, 1}));
}

TEST_CASE("SetVector and MapVector keep the order of insertion", "[support]") {
  SetVector<int> set;
  MapVector<int, int> counts;
  for (int n : seq(60)) {
    set.insert(19 - n % 20);
    ++counts[19 - n % 20];
  }
  CHECK(minir::equal(set, reverse(seq(20))));
  CHECK(minir::equal(make_first_range(counts), set));
  CHECK(counts.lookup(4) == 3);
  CHECK(set.remove(4));
  CHECK(set.pop_back_val() == 0);
  CHECK_FALSE(set.contains(4));
  CHECK(set.insert(0));
}

TEST_CASE("BitVector works across words", "[support]") {
  BitVector bits(130);
  bits.set(0).set(64).set(129);
  CHECK((bits.set_bits() == SmallVector<unsigned>{0, 64, 129}));
  CHECK((~bits).count() == 127);
  bits.resize(65);
  bits.resize(200);
  CHECK(bits.find_next(64) == -1);
  CHECK(bits.set().all());
}

TEST_CASE("an Arena aligns, and never moves what it gave out", "[support]") {
  Arena arena;
  StringRef first = arena.copy(StringRef("first"));
  for (size_t size : {1, 3000, 7, 5000000, 9}) {
    void *memory = std::memset(arena.allocate(size, 64), 0xff, size);
    CHECK(reinterpret_cast<uintptr_t>(memory) % 64 == 0);
  }
  CHECK(std::string(first.data()) == "first");
}
