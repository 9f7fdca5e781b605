// From arith to emitc.
#pragma once

#include "minir/Pass/Pass.h"
#include "minir/Transforms/DialectConversion.h"

namespace minir {

/// Also teaches `converter` that `index` is `!emitc.size_t`.
void populateArithToEmitCPatterns(TypeConverter &converter, RewritePatternSet &patterns);

/// `--convert-arith-to-emitc`: fails if an arith op is left.
std::unique_ptr<Pass> createConvertArithToEmitC();

} // namespace minir
