// The dialect that every context has. Its ops are in BuiltinOps.h.
#pragma once

#include "minir/IR/Dialect.h"

namespace minir {

struct BuiltinDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "builtin"; }
  explicit BuiltinDialect(MLIRContext *context);
};

} // namespace minir
