// Reordering the loops of a function whose arguments may overlap, behind a test that they do not.
#pragma once

#include "minir/Dialect/Affine/Analysis/Dependence.h"
#include "minir/Interfaces/FunctionInterfaces.h"

namespace minir::affine {

/// Runs `transform` on the blocks of `function`, with `aliases` told what a test shows, or could show. If it
/// relies on a test that is not there yet, that is added, with the function as it was behind it.
void transformBehindOverlapTest(FunctionOpInterface function, BufferAliases &aliases, bool mayAddTest,
                                function_ref<void(Block &)> transform);

} // namespace minir::affine
