// What the files of --convert-to-emitc share.
#pragma once

#include "Target/C/Formulas/Spelling.h"
#include "minir/Pass/PassManager.h"
#include "minir/Support/DenseSet.h"
#include "minir/Support/SetVector.h"
#include "minir/Transforms/DialectConversion.h"

namespace minir::lowering {

/// What the pass knows about the module as a whole.
struct FileScope {
  /// The memref types that need a typedef.
  SetVector<Type> structs;
  /// The definitions of the globals, and for each memref.get_global the pointer to its elements.
  std::string globals;
  DenseMap<Operation *, std::string> addresses;
  /// The memref.allocas that are local arrays of C's.
  DenseSet<Operation *> onStack;
  /// For each function with a memref.alloca on the heap, the list of the buffers to free when it returns.
  DenseMap<Operation *, Value> scratchLists;
  /// Whether memory may be read as another type than it was written as, or at any address.
  bool hasByteViews = false;
};

/// Gives emitc::FormulaOpInterface to the ops on numbers.
void attachFormulaModels(MLIRContext *context);

/// Moves the globals into `file`, and notes there what else the memref patterns need to know.
LogicalResult prepareMemRefs(ModuleOp module, FileScope &file);
void populateMemRefFormulaPatterns(RewritePatternSet &patterns, const TypeConverter &converter,
                                   const FileScope &file);

LogicalResult convertToEmitC(ModuleOp module);
/// All of --lower-to-emitc but its last pass.
void buildLowerToLoopsPipeline(OpPassManager &passes, unsigned vectorBytes = 64);

} // namespace minir::lowering
