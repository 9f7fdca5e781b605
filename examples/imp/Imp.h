// Imp: a small imperative language with one type, the 64-bit integer. docs/course.md builds on it.
#pragma once

#include "minir/IR/BuiltinOps.h"
#include "minir/IR/OwningOpRef.h"
#include "minir/Pass/Pass.h"

namespace imp {
using namespace minir;

/// Gives func, cf and arith ops, with each variable in a memref.alloca. Null after an error.
OwningOpRef<ModuleOp> compile(StringRef text, StringRef filename, MLIRContext &context);

/// `value-numbering`: replaces an op by an equal one that dominates it.
std::unique_ptr<Pass> createValueNumberingPass();

} // namespace imp
