// Lets an interpreted program recurse as deeply in a browser as elsewhere.
#pragma once

#include "minir/IR/DialectRegistry.h"

void allowDeepCalls(minir::DialectRegistry &registry);
