// Makes the conversion passes known by their flags.
#include "minir/Conversion/Passes.h"

namespace minir {

void registerConversionPasses() {
  registerLowerToCPasses();
  registerPass(createConvertArithToEmitC);
  registerPass(createReconcileUnrealizedCastsPass);
}

} // namespace minir
