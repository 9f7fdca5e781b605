// Holding an op to what its MINIR_FIELDS and its traits declare.
#pragma once

#include "minir/IR/Operation.h"

namespace minir::detail {

/// Checks the counts and constraints of operands and attributes, which is what getters and adaptors rely on.
LogicalResult checkOperandsAndAttrs(const OpInfo &info, ValueRange operands, ArrayRef<Attribute> slots,
                                    function_ref<InFlightDiagnostic()> emitOpError);
/// Checks those, and the results, regions and successors.
LogicalResult checkFields(Operation *op);
/// Whether all operands and results have the type of the first operand, if there is one.
bool hasOneType(Operation *op);
/// Checks the traits that are about the types of operands and results. The fields must be in order.
LogicalResult checkTypeTraits(Operation *op);
/// Whether two ops agree in all that those two look at.
bool haveSameSignature(Operation *a, Operation *b);
/// Checks the other traits.
LogicalResult checkTraits(Operation *op);

} // namespace minir::detail
