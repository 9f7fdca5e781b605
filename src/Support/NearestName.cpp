// Edit distances between names.
#include "Support/NearestName.h"

#include <algorithm>

namespace minir {

static size_t countEdits(StringRef from, StringRef to) {
  // `row[j]` is the cost of turning the letters of `from` that are read so far into the first j of `to`.
  SmallVector<size_t, 32> row(to.size() + 1, 0);
  for (size_t j = 0; j <= to.size(); ++j)
    row[j] = j;
  for (char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= to.size(); ++j) {
      size_t cost = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != to[j - 1])});
      diagonal = row[j];
      row[j] = cost;
    }
  }
  return row.back();
}

StringRef findNearestName(StringRef name, ArrayRef<StringRef> candidates) {
  StringRef nearest;
  size_t fewest = name.size() / 2 + 1;
  for (StringRef candidate : candidates) {
    size_t edits = name.size() < candidate.size() + fewest ? countEdits(name, candidate) : fewest;
    if (edits < fewest) {
      fewest = edits;
      nearest = candidate;
    }
  }
  return nearest;
}

} // namespace minir
