// A dialect that needs nothing but the core. With main.cpp it makes a program of two source files.
#pragma once

#include <minir/IR/OpImplementation.h>
#include <minir/IR/PatternMatch.h>

struct LogicDialect : minir::Dialect {
  static constexpr minir::StringRef getDialectNamespace() { return "logic"; }
  explicit LogicDialect(minir::MLIRContext *context);
};

void populateLogicPatterns(minir::RewritePatternSet &patterns);
