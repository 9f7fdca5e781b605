// Makes every dialect that minir ships known to a context, which loads each when it first meets its name.
#pragma once

#include "minir/IR/DialectRegistry.h"

namespace minir {

void registerAllDialects(DialectRegistry &registry);
void registerAllDialects(MLIRContext &context);

} // namespace minir
