// The standard headers that MLIR's include, and that programs therefore use without asking for them.
#pragma once

#include "minir/Support/Format.h"
#include "minir/Support/StringMap.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
