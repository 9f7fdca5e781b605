// The support classes that nearly every file uses. They have LLVM's names, hence the name of this file.
#pragma once

#include "minir/Support/ArrayRef.h"
#include "minir/Support/Casting.h"
#include "minir/Support/ErrorHandling.h"
#include "minir/Support/FunctionRef.h"
#include "minir/Support/Hashing.h"
#include "minir/Support/LogicalResult.h"
#include "minir/Support/Ranges.h"
#include "minir/Support/SmallVector.h"
#include "minir/Support/StringRef.h"
#include "minir/Support/Twine.h"
#include "minir/Support/TypeID.h"
#include "minir/Support/raw_ostream.h"
