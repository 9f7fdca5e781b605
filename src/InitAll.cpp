// "All" dialects and passes are those of the layers that a program links. So this file belongs to no layer:
// the build compiles it once for each, with a MINIR_WITH_ macro for that layer and for those below it.
#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"
#include "minir/Transforms/Passes.h"

#ifdef MINIR_WITH_DIALECTS
#include "Conversion/Registration.h"
#endif
#ifdef MINIR_WITH_EXECUTION
#include "minir/Conversion/LowerToC.h"
#endif
#ifdef MINIR_WITH_LLVM
#include "minir/LLVM/Conversion.h"
#endif

namespace minir {

void registerAllDialects([[maybe_unused]] DialectRegistry &registry) {
#ifdef MINIR_WITH_DIALECTS
  detail::registerStandardDialects(registry);
#endif
#ifdef MINIR_WITH_LLVM
  registry.insert<LLVM::LLVMDialect>();
#endif
}

void registerAllDialects(MLIRContext &context) {
  DialectRegistry registry;
  registerAllDialects(registry);
  context.appendDialectRegistry(registry);
}

namespace detail {
void registerOwnConversionPasses() {
#ifdef MINIR_WITH_DIALECTS
  detail::registerStandardConversions();
#endif
#ifdef MINIR_WITH_EXECUTION
  registerLowerToCPasses();
#endif
#ifdef MINIR_WITH_LLVM
  LLVM::registerPasses();
#endif
}
} // namespace detail

static void registerEachPass() {
  registerTransformsPasses();
  detail::registerOwnConversionPasses();
#ifdef MINIR_WITH_DIALECTS
  detail::registerStandardPasses();
#endif
}

void registerAllPasses() {
  // Only the first call does the work, and a call from another thread waits for it.
  [[maybe_unused]] static const bool isDone = [] {
    registerEachPass();
    return true;
  }();
}

} // namespace minir
