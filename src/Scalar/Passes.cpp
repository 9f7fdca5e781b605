// The list of the passes of this folder.
#include "minir/Scalar/Passes.h"

#include "Scalar/BlockFacts.h"

namespace minir::scalar {

void registerPasses() {
  registerPass([] { return createMem2Reg(); });
  registerPass(createControlFlowSinkPass);
  registerPass(arith::createIntRangeOptimizationsPass);
  registerPass([] { return createViewCFGPass(); });
  registerBuiltInFacts();
}

} // namespace minir::scalar
