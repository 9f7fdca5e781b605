// Carrying a change of types through loops and conditionals. A value may become any number of values.
#pragma once

#include "minir/Transforms/DialectConversion.h"

namespace minir::scf {

void populateSCFStructuralTypeConversions(const TypeConverter &converter, RewritePatternSet &patterns,
                                          PatternBenefit benefit = 1);
/// Makes the ops of those patterns legal once their types are. `converter` must outlive `target`.
void populateSCFStructuralTypeConversionTarget(const TypeConverter &converter, ConversionTarget &target);
/// Both of the above.
void populateSCFStructuralTypeConversionsAndLegality(const TypeConverter &converter,
                                                     RewritePatternSet &patterns, ConversionTarget &target,
                                                     PatternBenefit benefit = 1);

} // namespace minir::scf
