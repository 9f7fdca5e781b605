// The names that ops had in earlier versions of MLIR, which old tutorials still use.
#include "Dialect/Utils/RenamedOps.h"

#include "IR/ContextImpl.h"

namespace minir::detail {

/// Ops that have changed more than their dialect: the old name without a dialect, and the name of today.
static constexpr std::pair<StringRef, StringRef> kRenamedOps[] = {
    {"maxf", "arith.maximumf"},
    {"minf", "arith.minimumf"},
    {"and", "arith.andi"},
    {"or", "arith.ori"},
    {"xor", "arith.xori"},
    {"divi_signed", "arith.divsi"},
    {"divis", "arith.divsi"},
    {"divi_unsigned", "arith.divui"},
    {"diviu", "arith.divui"},
    {"remi_signed", "arith.remsi"},
    {"remis", "arith.remsi"},
    {"remi_unsigned", "arith.remui"},
    {"remiu", "arith.remui"},
    {"ceildivi_signed", "arith.ceildivsi"},
    {"floordivi_signed", "arith.floordivsi"},
    {"shift_left", "arith.shli"},
    {"shift_right_signed", "arith.shrsi"},
    {"shift_right_unsigned", "arith.shrui"},
    {"sexti", "arith.extsi"},
    {"zexti", "arith.extui"},
    {"fpext", "arith.extf"},
    {"fptrunc", "arith.truncf"},
    {"addui_carry", "arith.addui_extended"},
    {"abs", "math.absf"},
    {"ceilf", "math.ceil"},
    {"floorf", "math.floor"},
    {"fmaf", "math.fma"},
    {"extract_element", "tensor.extract"},
    {"tensor_cast", "tensor.cast"},
    {"tensor_from_elements", "tensor.from_elements"},
    {"dynamic_tensor_from_elements", "tensor.generate"},
    {"subtensor", "tensor.extract_slice"},
    {"subtensor_insert", "tensor.insert_slice"},
    {"init_tensor", "tensor.empty"},
    {"pad_tensor", "tensor.pad"},
    {"tensor_expand_shape", "tensor.expand_shape"},
    {"tensor_collapse_shape", "tensor.collapse_shape"},
    {"tensor_reshape", "tensor.expand_shape"},
    {"indexed_generic", "linalg.generic"},
    {"memref_cast", "memref.cast"},
    {"global_memref", "memref.global"},
    {"get_global_memref", "memref.get_global"},
    {"tensor_load", "bufferization.to_tensor"},
    {"tensor_to_memref", "bufferization.to_buffer"},
    {"buffer_cast", "bufferization.to_buffer"},
    {"to_memref", "bufferization.to_buffer"},
    {"foreach_thread", "scf.forall"},
    {"terminator", "affine.yield"}};

void addHintsAtRenamedOps(MLIRContext *context, Dialect *) { context->getImpl().renamedOps = kRenamedOps; }

} // namespace minir::detail
