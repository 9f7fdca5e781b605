// The passes that tutorials run on the way to LLVM, each of which rewrites a few ops in terms of simpler
// ones. They work on any op. docs/llvm.md says which of them minir's own conversions can do without.
#pragma once

#include "minir/IR/PatternMatch.h"
#include "minir/Pass/Pass.h"

namespace minir {

namespace arith {
/// `--arith-expand`: divisions that round up or down, minima and maxima become plainer ops of arith.
std::unique_ptr<Pass> createArithExpandOpsPass();
void populateArithExpandOpsPatterns(RewritePatternSet &patterns);
} // namespace arith

namespace memref {
/// `--expand-strided-metadata`: a subview, expand_shape or collapse_shape becomes arithmetic on the offset
/// and the strides of its source, and a memref.reinterpret_cast.
std::unique_ptr<Pass> createExpandStridedMetadataPass();
void populateExpandStridedMetadataPatterns(RewritePatternSet &patterns);

/// `--memref-expand`: so does a memref.reshape to a known rank.
std::unique_ptr<Pass> createExpandOpsPass();
void populateExpandOpsPatterns(RewritePatternSet &patterns);
} // namespace memref

/// `--convert-math-to-libm`: math ops on numbers become calls of the C library, such as `@tanhf`.
std::unique_ptr<Pass> createConvertMathToLibmPass();
void populateMathToLibmConversionPatterns(RewritePatternSet &patterns);

/// `--convert-tensor-to-linalg`: a tensor.pad becomes a filled tensor, into which its source is inserted.
std::unique_ptr<Pass> createConvertTensorToLinalgPass();
void populateTensorToLinalgPatterns(RewritePatternSet &patterns);

/// `--convert-bufferization-to-memref`: a bufferization.clone becomes an allocation and a copy.
std::unique_ptr<Pass> createConvertBufferizationToMemRefPass();

namespace bufferization {
/// `--empty-tensor-to-alloc-tensor`.
std::unique_ptr<Pass> createEmptyTensorToAllocTensorPass();

/// `--ownership-based-buffer-deallocation`: frees each buffer that nothing frees yet, at the end of the last
/// block that can reach it. A function borrows its arguments, and its caller frees its results.
std::unique_ptr<Pass> createOwnershipBasedBufferDeallocationPass();

struct BufferDeallocationPipelineOptions {};
/// `--buffer-deallocation-pipeline`: that pass, and tidying after it.
void buildBufferDeallocationPipeline(OpPassManager &passes, const BufferDeallocationPipelineOptions & = {});
} // namespace bufferization

namespace lowering {
void registerExpansionPasses();
} // namespace lowering

} // namespace minir
