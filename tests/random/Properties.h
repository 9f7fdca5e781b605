// What must hold of every valid program: printing and parsing gives it back, and each pipeline ends, obeys
// checked mode, leaves valid IR and keeps the results.
//
// A program is the text of a module with a `// INPUT: <attribute>` line for each argument of its last
// function. If it has `// RESULT: <attribute>` lines, those are what it must give.
#pragma once

#include "minir/IR/Attributes.h"
#include "minir/Support/LLVM.h"

#include <map>
#include <string>
#include <vector>

/// How often each pattern has fired.
using PatternCounts = std::map<std::string, unsigned>;

/// Every pass, alone and in the combinations that matter, as `--pass-pipeline` has them inside a module.
extern const std::vector<std::string> kCheckedPipelines;

/// Says which property fails, or nothing if all hold.
std::string findBrokenProperty(const std::string &program, const std::vector<std::string> &pipelines,
                               PatternCounts &counts);

/// Equal to the bit, but for the payloads of NaNs.
bool isSameResult(minir::Attribute expected, minir::Attribute actual);
/// Those on the lines that start with `prefix`.
minir::SmallVector<minir::Attribute> readAttributes(minir::StringRef program, minir::StringRef prefix,
                                                    minir::MLIRContext *context);
