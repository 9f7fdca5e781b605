// What minir::dialects adds to registerAllDialects, registerConversionPasses and registerAllPasses.
#pragma once

#include "minir/IR/DialectRegistry.h"

namespace minir::detail {

void registerStandardDialects(DialectRegistry &registry);
void registerStandardConversions();
void registerStandardPasses();

} // namespace minir::detail
