// --reconcile-unrealized-casts.
#include "minir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"

#include "minir/Transforms/DialectConversion.h"

namespace minir {
namespace {

struct ReconcileUnrealizedCasts : PassWrapper<ReconcileUnrealizedCasts, OperationPass<>> {
  StringRef getName() const override { return "ReconcileUnrealizedCasts"; }
  StringRef getArgument() const override { return "reconcile-unrealized-casts"; }
  StringRef getDescription() const override { return "Erase the conversion casts that cancel out"; }

  void runOnOperation() override {
    SmallVector<UnrealizedConversionCastOp> casts;
    getOperation()->walk([&](UnrealizedConversionCastOp cast) { casts.push_back(cast); });
    if (casts.empty())
      markAllAnalysesPreserved();
    reconcileUnrealizedCasts(casts);
  }
};

} // namespace

std::unique_ptr<Pass> createReconcileUnrealizedCastsPass() {
  return std::make_unique<ReconcileUnrealizedCasts>();
}

} // namespace minir
