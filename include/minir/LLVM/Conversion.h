// Converting minir's dialects to the LLVM dialect: the types, the patterns, and a pass for each set of them.
//
// The sets may be applied together or one after another, in any order. In between, values of the old and the
// new types meet in unrealized_conversion_casts, which --reconcile-unrealized-casts erases at the end.
#pragma once

#include "minir/LLVM/Dialect.h"
#include "minir/Pass/Pass.h"
#include "minir/Transforms/DialectConversion.h"

namespace minir {

struct LowerToLLVMOptions {
  explicit LowerToLLVMOptions(MLIRContext *) {}
  /// A function takes and gives a memref as a pointer to its elements. It must have a static shape and
  /// layout.
  bool useBarePtrCallConv = false;
};

/// `index` becomes `i64`, an integer loses its signedness, and a memref becomes its *descriptor*:
///
///   memref<?x4xf32>   struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
///                     what was allocated, where the elements start, the offset, the sizes and the strides
///   memref<*xf32>     struct<(i64, ptr)>
///                     the rank, and the address of a descriptor of that rank
class LLVMTypeConverter : public TypeConverter {
public:
  explicit LLVMTypeConverter(MLIRContext *context)
      : LLVMTypeConverter(context, LowerToLLVMOptions(context)) {}
  LLVMTypeConverter(MLIRContext *context, const LowerToLLVMOptions &options);
  LLVMTypeConverter(const LLVMTypeConverter &) = delete;

  MLIRContext &getContext() const { return *context; }
  Type getIndexType() const { return IntegerType::get(context, IndexType::kInternalStorageBitWidth); }
  const LowerToLLVMOptions &getOptions() const { return options; }

  /// A name for a new symbol of `table`, which starts with `prefix`.
  std::string makeSymbolName(Operation *table, StringRef prefix) const;

private:
  Type convertMemRef(MemRefType type) const;

  MLIRContext *context;
  LowerToLLVMOptions options;
  // The names in the table that was last asked about, so that each new one does not cost a search.
  mutable Operation *namedTable = nullptr;
  mutable DenseSet<Attribute> takenNames;
  mutable unsigned numNamesMade = 0;
};

/// The LLVM dialect is legal, and so are the casts.
struct LLVMConversionTarget : ConversionTarget {
  explicit LLVMConversionTarget(MLIRContext &context) : ConversionTarget(context) {
    addLegalDialect<LLVM::LLVMDialect>();
    addLegalOp<UnrealizedConversionCastOp>();
  }
};

namespace arith {
void populateArithToLLVMConversionPatterns(const LLVMTypeConverter &converter, RewritePatternSet &patterns);
}
namespace cf {
void populateControlFlowToLLVMConversionPatterns(const LLVMTypeConverter &converter,
                                                 RewritePatternSet &patterns);
void populateAssertToLLVMConversionPattern(const LLVMTypeConverter &converter, RewritePatternSet &patterns);
} // namespace cf
namespace index {
void populateIndexToLLVMConversionPatterns(const LLVMTypeConverter &converter, RewritePatternSet &patterns);
}
namespace ub {
void populateUBToLLVMConversionPatterns(const LLVMTypeConverter &converter, RewritePatternSet &patterns);
}
void populateComplexToLLVMConversionPatterns(const LLVMTypeConverter &converter, RewritePatternSet &patterns);
void populateMathToLLVMConversionPatterns(const LLVMTypeConverter &converter, RewritePatternSet &patterns);
void populateFuncToLLVMConversionPatterns(const LLVMTypeConverter &converter, RewritePatternSet &patterns);
void populateFinalizeMemRefToLLVMConversionPatterns(const LLVMTypeConverter &converter,
                                                    RewritePatternSet &patterns);
void populateVectorToLLVMConversionPatterns(const LLVMTypeConverter &converter, RewritePatternSet &patterns);

struct ConvertFuncToLLVMPassOptions {
  bool useBarePtrCallConv = false;
};

std::unique_ptr<Pass> createArithToLLVMConversionPass();
std::unique_ptr<Pass> createConvertComplexToLLVMPass();
std::unique_ptr<Pass> createConvertControlFlowToLLVMPass();
std::unique_ptr<Pass> createConvertFuncToLLVMPass(ConvertFuncToLLVMPassOptions options = {});
std::unique_ptr<Pass> createConvertIndexToLLVMPass();
std::unique_ptr<Pass> createConvertMathToLLVMPass();
std::unique_ptr<Pass> createConvertVectorToLLVMPass();
std::unique_ptr<Pass> createFinalizeMemRefToLLVMConversionPass();
std::unique_ptr<Pass> createUBToLLVMConversionPass();
/// `--convert-to-llvm`: all of the above at once.
std::unique_ptr<Pass> createConvertToLLVMPass();
/// `--convert-vector-to-scf`: a vector.print of a vector becomes a loop. It is a step before the conversions.
std::unique_ptr<Pass> createConvertVectorToSCFPass();

namespace LLVM {
/// `--llvm-request-c-wrappers`: marks each func.func with `llvm.emit_c_interface`.
std::unique_ptr<Pass> createLLVMRequestCWrappersPass();

/// `--convert-c-library-to-llvm`: a func.func that declares `printf`, `scanf` or `puts` is called as C would
/// call it.
std::unique_ptr<Pass> createConvertCLibraryToLLVMPass();

/// `--lower-to-llvm`: the whole way, from tensors or anything below them to a module with only this dialect.
void buildLowerToLLVMPipeline(OpPassManager &passes);

void registerPasses();
} // namespace LLVM

} // namespace minir
