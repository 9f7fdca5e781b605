// How large types are. minir has one layout, which is MLIR's default: a pointer and an index have 64 bits.
#pragma once

#include "minir/IR/Operation.h"

namespace minir {

class DataLayout {
public:
  explicit DataLayout(Operation * = nullptr) {}
  static DataLayout closest(Operation *op) { return DataLayout(op); }

  /// Of an integer, an index or a float. Any other type stops the program.
  uint64_t getTypeSizeInBits(Type type) const;
  uint64_t getTypeSize(Type type) const { return (getTypeSizeInBits(type) + 7) / 8; }
};

} // namespace minir
