// The common slips in defining a dialect. Each is compiled by itself, with its name defined as a macro, and
// the first error must hold the text after it. With no macro the file is right.
#include "minir/IR/Builders.h"
#include "minir/IR/OpDefinition.h"

using namespace minir;

struct Cost : OpInterface<Cost> {
  using OpInterface::OpInterface;
  MINIR_METHODS((int, getCost, int), (bool, isFree));
  int getCostByDefault(int) { return 1; }
};

struct OtherOp : Op<OtherOp, "own.other"> {
  using Op::Op;
};

#if defined(WRONG_SELF) // must be the op's own class
struct ScaleOp : Op<OtherOp, "own.scale", Cost> {
#elif defined(NAME_WITHOUT_DIALECT) // starts with its dialect
struct ScaleOp : Op<ScaleOp, "scale", Cost> {
#else
struct ScaleOp : Op<ScaleOp, "own.scale", Cost> {
#endif

#if !defined(NO_CONSTRUCTORS) // using Op::Op;
  using Op::Op;
#endif

#if defined(ATTRIBUTE_CLASS_FOR_OPERAND) // Input must be a class of types
  MINIR_FIELDS((Operand, Input, IntegerAttr), (Attr, Factor, I64Attr), (Result, Result, Type));
#elif defined(NUMBER_FOR_ATTRIBUTE) // Factor must be a class of attributes
  MINIR_FIELDS((Operand, Input, Type), (Attr, Factor, int64_t), (Result, Result, Type));
#elif defined(NO_CONSTRAINT)        // give Input a constraint
  MINIR_FIELDS((Operand, Input), (Attr, Factor, I64Attr), (Result, Result, Type));
#elif defined(TWO_SOLE_RESULTS)     // each is an NthResult
MINIR_FIELDS((Operand, Input, Type), (Attr, Factor, I64Attr), (Result, High, Type), (NthResult, Low, Type));
#else
MINIR_FIELDS((Operand, Input, Type), (Attr, Factor, I64Attr), (Result, Result, Type));
#endif

#if !defined(MISSING_METHOD) // needs the method `bool isFree()`
  bool isFree() { return false; }
#endif
#if defined(METHOD_PARAMETERS) // be `int getCost(int)`
  int getCost() { return 2; }
#elif defined(VERIFY_RETURNS_BOOL)     // `LogicalResult verify()`
  bool verify() { return true; }
#elif defined(FOLD_WITHOUT_ADAPTOR)    // `OpFoldResult fold(FoldAdaptor)`
  OpFoldResult fold() { return {}; }
#elif defined(CANONICALIZE_NOT_STATIC) // `static LogicalResult canonicalize(
LogicalResult canonicalize(PatternRewriter &);
#elif defined(ASSEMBLY_FORMAT)         // calls the assemblyFormat `syntax`
static constexpr auto assemblyFormat = "$input attr-dict";
#elif defined(PRIVATE_VERIFY)          // public `LogicalResult verify()`
private:
LogicalResult verify();
#elif defined(PRIVATE_PRINT)           // public `void print(OpAsmPrinter &)`
private:
void print(OpAsmPrinter &);
#endif
};

struct ModType : TypeBase<ModType, int64_t> {
  using Base::Base;
#if !defined(TYPE_WITHOUT_NAME) // static constexpr StringRef name
  static constexpr StringRef name = "own.mod";
#endif
#if defined(TYPE_VERIFY_PARAMETERS) // static LogicalResult verify(function_ref
  static LogicalResult verify(int64_t modulus);
#endif
};

struct OwnDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "own"; }
  explicit OwnDialect(MLIRContext *context) : Dialect("own", context, TypeID::get<OwnDialect>()) {
    addOperations<ScaleOp, OtherOp>();
    addTypes<ModType>();
  }
};

Value scale(OpBuilder &builder, Value input) {
  Type type = ModType::get(builder.getContext(), 7);
#if defined(TOO_MANY_ARGUMENTS) // nor is there an attribute field left
  return builder.create<ScaleOp>(input.getLoc(), type, input, 3, 4)->getResult(0);
#else
  return builder.create<ScaleOp>(input.getLoc(), type, input, 3)->getResult(0);
#endif
}
