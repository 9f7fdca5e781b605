// What every "llvm/..." header of minir::mlir_compat brings: the namespace, and the everyday support classes.
#pragma once

#include "minir/Support/APFloat.h"
#include "minir/Support/BitVector.h"
#include "minir/Support/LLVM.h"
#include "minir/Support/MapVector.h"
#include "minir/Support/SetVector.h"

#include <cassert>

namespace llvm {
using namespace minir;
}
