// Makes the dialect-independent passes known by their flags.
#include "minir/Transforms/Passes.h"

namespace minir {

void registerTransformsPasses() {
  registerPass([] { return createCanonicalizerPass(); });
  registerPass(createCSEPass);
  registerPass([] { return createPrintOpGraphPass(); });
  registerPass([] { return createInlinerPass(); });
  registerPass(createSymbolDCEPass);
}

} // namespace minir
