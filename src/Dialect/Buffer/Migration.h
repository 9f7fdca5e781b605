// Text that the first release's --bufferize printed is brought up to date as it is read:
//
//   buffer.view                            memref.reinterpret_cast, with row-major strides
//   buffer.rank                            memref.rank
//   buffer.unchanging, on an argument      llvm.noalias
#pragma once

#include "minir/Dialect/Buffer/IR/Buffer.h"

namespace minir::buffer {

// The parser needs these two to read the old text. No pass ever sees one.

struct StoredViewOp : Op<StoredViewOp, "buffer.view", Pure> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, BaseMemRefType), (Operands, DynamicSizes, IndexType),
               (Result, Result, MemRefType));
  static constexpr auto syntax =
      "$source `(` $dynamic_sizes `)` attr-dict `:` type($source) `to` type($result)";
  LogicalResult verify();
};

struct StoredRankOp : Op<StoredRankOp, "buffer.rank", Pure> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, UnrankedMemRefType), (Result, Result, IndexType));
  static constexpr auto syntax = "$source attr-dict `:` type($source)";
  static Type inferResultType(Adaptor adaptor) { return IndexType::get(adaptor.getContext()); }
};

/// Has the parser of `context` replace the two ops.
void addMigrationOfOps(MLIRContext *context);
/// And the attribute, which does not load this dialect. So this is an extension of the func dialect.
void addMigrationOfArguments(MLIRContext *context, Dialect *);

} // namespace minir::buffer
