// Patterns that make calls, returns and branches follow a function whose types are converted.
#pragma once

#include "minir/Transforms/DialectConversion.h"

namespace minir {

void populateCallOpTypeConversionPattern(RewritePatternSet &patterns, const TypeConverter &converter);
void populateReturnOpTypeConversionPattern(RewritePatternSet &patterns, const TypeConverter &converter);
/// Converts the operands that a branch passes to its successors, and no others.
void populateBranchOpInterfaceTypeConversionPattern(RewritePatternSet &patterns,
                                                    const TypeConverter &converter);

// For ConversionTarget::markUnknownOpDynamicallyLegal: an op is legal if one of these holds.

bool isLegalForBranchOpInterfaceTypeConversionPattern(Operation *op, const TypeConverter &converter);
bool isLegalForReturnOpTypeConversionPattern(Operation *op, const TypeConverter &converter,
                                             bool returnOpAlwaysLegal = false);
/// Whether `op` neither ends a block of a func.func, nor might.
bool isNotBranchOpInterfaceOrReturnLikeOp(Operation *op);

} // namespace minir
