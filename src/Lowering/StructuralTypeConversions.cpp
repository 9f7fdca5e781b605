// The ops of scf only pass values on, so each is converted by writing it down again with other types.
#include "minir/Dialect/SCF/Transforms/Patterns.h"

#include "Lowering/Retype.h"
#include "minir/Dialect/SCF/IR/SCF.h"

namespace minir::scf {

template <class... Ops>
static void addRetypePatterns(const TypeConverter &converter, RewritePatternSet &patterns,
                              PatternBenefit benefit) {
  (patterns.add<lowering::RetypePattern>(converter, Ops::getOperationName(), benefit, patterns.getContext()),
   ...);
}

void populateSCFStructuralTypeConversions(const TypeConverter &converter, RewritePatternSet &patterns,
                                          PatternBenefit benefit) {
  addRetypePatterns<ConditionOp, ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp, YieldOp>(
      converter, patterns, benefit);
}

void populateSCFStructuralTypeConversionTarget(const TypeConverter &converter, ConversionTarget &target) {
  target.addDynamicallyLegalOp<ConditionOp, ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp, YieldOp>(
      [&converter](Operation *op) { return lowering::hasLegalTypes(op, converter); });
}

void populateSCFStructuralTypeConversionsAndLegality(const TypeConverter &converter,
                                                     RewritePatternSet &patterns, ConversionTarget &target,
                                                     PatternBenefit benefit) {
  populateSCFStructuralTypeConversions(converter, patterns, benefit);
  populateSCFStructuralTypeConversionTarget(converter, target);
}

} // namespace minir::scf
