// Makes the dialect-independent passes known by their flags.
#include "minir/Transforms/Passes.h"

namespace minir {

void registerTransformsPasses() {
  registerCanonicalizerPass();
  registerCSEPass();
  registerPass(createLoopInvariantCodeMotionPass);
  registerPass([] { return createPrintOpGraphPass(); });
  registerPass([] { return createInlinerPass(); });
  registerPass(createSCCPPass);
  registerPass(createSymbolDCEPass);
}

} // namespace minir
