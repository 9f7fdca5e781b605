// The verdict on a rewrite rule, for all operands and constants, at each scalar type that it can match.
#pragma once

#include "Rules/Rule.h"
#include "minir/Check/Check.h"

namespace minir::check {

/// The worst over those types. Its reason names them, or the one at which the rule fails.
Verdict checkRule(const pdll::Rule &rule, const CheckOptions &options);

} // namespace minir::check
