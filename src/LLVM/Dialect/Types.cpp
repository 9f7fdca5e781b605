// The text of the LLVM dialect's types. Inside one of them, the others go without their `!llvm.`.
#include "minir/IR/DialectImplementation.h"
#include "minir/LLVM/Dialect.h"
#include "minir/Support/STLExtras.h"

namespace minir::LLVM {

bool isCompatibleType(Type type) {
  constexpr unsigned kMaxIntegerWidth = 1 << 23;
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.isSignless() && integer.getWidth() > 0 && integer.getWidth() <= kMaxIntegerWidth;
  if (isa<LLVMPointerType>(type) || (type.isFloat() && type.getIntOrFloatBitWidth() >= 16))
    return true;
  if (auto structure = dyn_cast<LLVMStructType>(type))
    return all_of(structure.getBody(), isCompatibleType);
  if (auto array = dyn_cast<LLVMArrayType>(type))
    return isCompatibleType(array.getElementType());
  auto vector = dyn_cast<VectorType>(type);
  return vector && vector.getRank() == 1 && !vector.isScalable() && vector.getElementType().isIntOrFloat() &&
         isCompatibleType(vector.getElementType());
}

Type getPartType(Type aggregate, int64_t position) {
  if (auto structure = dyn_cast<LLVMStructType>(aggregate))
    return uint64_t(position) < structure.getBody().size() ? structure.getBody()[position] : Type();
  auto array = dyn_cast<LLVMArrayType>(aggregate);
  return array && uint64_t(position) < array.getNumElements() ? array.getElementType() : Type();
}

namespace {

/// Reads what follows the name of a type. Each method gives null after an error.
struct TypeReader {
  static constexpr unsigned kMaxDepth = 32;

  Type readNamed(StringRef name);
  Type readPart(bool mayBeVoid = false);
  Type readPointer();
  Type readArray();
  Type readStruct();
  Type readFunction();

  AsmParser &parser;
  unsigned depth = 0;
};

unsigned getNestingDepth(Type type) {
  unsigned deepest = 0;
  if (auto array = dyn_cast<LLVMArrayType>(type))
    deepest = getNestingDepth(array.getElementType());
  else if (auto structure = dyn_cast<LLVMStructType>(type))
    for (Type field : structure.getBody())
      deepest = std::max(deepest, getNestingDepth(field));
  return deepest + 1;
}

// pointer ::= `ptr` (`<` integer `>`)?
Type TypeReader::readPointer() {
  unsigned space = 0;
  if (succeeded(parser.parseOptionalLess())) {
    SMLoc loc = parser.getCurrentLocation();
    OptionalParseResult number = parser.parseOptionalInteger(space);
    if (!number.has_value())
      parser.emitError(loc, "expected an address space: a pointer has no element type, so write '!llvm.ptr'");
    if (!number.has_value() || *number || parser.parseGreater())
      return {};
  }
  return LLVMPointerType::get(parser.getContext(), space);
}

// array ::= `array` `<` integer `x` type `>`
Type TypeReader::readArray() {
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<int64_t, 1> count;
  if (parser.parseLess() || parser.parseDimensionList(count, /*allowDynamic=*/false))
    return {};
  if (count.size() != 1) {
    parser.emitError(loc, "an array has one size, as in 'array<4 x i8>'");
    return {};
  }
  Type element = readPart();
  return !element || parser.parseGreater() ? Type() : LLVMArrayType::get(element, count[0]);
}

// struct ::= `struct` `<` (string `,`)? `packed`? `(` types `)` `>`
Type TypeReader::readStruct() {
  std::string name;
  if (parser.parseLess() || (succeeded(parser.parseOptionalString(&name)) && parser.parseComma()))
    return {};
  bool isPacked = succeeded(parser.parseOptionalKeyword("packed"));
  SmallVector<Type> body;
  auto readField = [&]() -> ParseResult { return success(bool(body.emplace_back(readPart()))); };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, readField) || parser.parseGreater())
    return {};
  return LLVMStructType::get(parser.getContext(), body, isPacked, name);
}

// function ::= `func` `<` type `(` types (`,` `...`)? `)` `>`
Type TypeReader::readFunction() {
  SmallVector<Type> params;
  bool isVarArg = false;
  auto readParam = [&]() -> ParseResult {
    if (isVarArg)
      return parser.emitError(parser.getCurrentLocation(), "'...' must be the last parameter");
    isVarArg = succeeded(parser.parseOptionalEllipsis());
    return success(isVarArg || params.emplace_back(readPart()));
  };
  Type result = parser.parseLess() ? Type() : readPart(/*mayBeVoid=*/true);
  if (!result || parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, readParam) ||
      parser.parseGreater())
    return {};
  return LLVMFunctionType::get(result, params, isVarArg);
}

Type TypeReader::readNamed(StringRef name) {
  if (name == "void")
    return LLVMVoidType::get(parser.getContext());
  if (name == "ptr")
    return readPointer();
  if (name == "array")
    return readArray();
  return name == "struct" ? readStruct() : readFunction();
}

constexpr StringRef kTypeNames[] = {"void", "ptr", "array", "struct", "func"};

/// A part that is spelled in full, or is an alias, comes with levels that this reader has not counted.
Type TypeReader::readPart(bool mayBeVoid) {
  SMLoc loc = parser.getCurrentLocation();
  Type part;
  if (StringRef name; depth < kMaxDepth && succeeded(parser.parseOptionalKeyword(&name, kTypeNames)))
    part = TypeReader{parser, depth + 1}.readNamed(name);
  else if (depth < kMaxDepth && parser.parseType(part))
    return {};

  if (depth == kMaxDepth || (part && depth + getNestingDepth(part) > kMaxDepth))
    parser.emitError(loc) << "LLVM types may nest " << kMaxDepth << " deep";
  else if (part && !isCompatibleType(part) && !(mayBeVoid && isa<LLVMVoidType>(part)))
    parser.emitError(loc) << "LLVM has no values of type " << part;
  else
    return part;
  return {};
}

void printBareType(Type type, AsmPrinter &p) {
  auto printList = [&](ArrayRef<Type> types) {
    interleaveComma(types, p.getStream(), [&](Type each) { printBareType(each, p); });
  };
  if (isa<LLVMVoidType>(type)) {
    p << "void";
  } else if (auto pointer = dyn_cast<LLVMPointerType>(type)) {
    p << "ptr";
    if (pointer.getAddressSpace())
      p << '<' << pointer.getAddressSpace() << '>';
  } else if (auto array = dyn_cast<LLVMArrayType>(type)) {
    p << "array<" << array.getNumElements() << " x ";
    printBareType(array.getElementType(), p);
    p << '>';
  } else if (auto structure = dyn_cast<LLVMStructType>(type)) {
    p << "struct<";
    if (structure.isIdentified()) {
      p.printString(structure.getName());
      p << ", ";
    }
    p << (structure.isPacked() ? "packed (" : "(");
    printList(structure.getBody());
    p << ")>";
  } else if (auto function = dyn_cast<LLVMFunctionType>(type)) {
    p << "func<";
    printBareType(function.getReturnType(), p);
    p << " (";
    printList(function.getParams());
    if (function.isVarArg())
      p << (function.getNumParams() ? ", ..." : "...");
    p << ")>";
  } else {
    p << type;
  }
}

} // namespace

Type LLVMDialect::parseType(AsmParser &parser) const {
  StringRef name;
  return parser.parseOptionalKeyword(&name, kTypeNames) ? Type() : TypeReader{parser}.readNamed(name);
}

void LLVMDialect::printType(Type type, AsmPrinter &printer) const { printBareType(type, printer); }

} // namespace minir::LLVM
