// The text of LLVM IR for types, names and constants.
#include "LLVM/Target/IRSpelling.h"

#include <bit>
#include <cctype>
#include <cmath>
#include <fmt/format.h>

namespace minir::LLVM {

static void printHexDigits(uint64_t bits, int count, raw_ostream &os) {
  char digits[16];
  for (int i = count - 1; i >= 0; --i, bits >>= 4)
    digits[i] = "0123456789ABCDEF"[bits % 16];
  os << StringRef(digits, count);
}

static void printQuotedBytes(StringRef bytes, raw_ostream &os) {
  os << '"';
  for (unsigned char byte : bytes) {
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\')
      os << char(byte);
    else
      printHexDigits(byte, 2, os << '\\');
  }
  os << '"';
}

void IRSpelling::printSymbol(StringRef name, raw_ostream &os) {
  auto isPlain = [](unsigned char c) { return c < 128 && (std::isalnum(c) || c == '_' || c == '.'); };
  if (all_of(name, isPlain) && (name[0] < '0' || name[0] > '9'))
    os << '@' << name;
  else
    printQuotedBytes(name, os << '@');
}

/// The name of a struct means nothing to a program, and is left out.
StringRef IRSpelling::getText(Type type) {
  if (StringRef known = texts.lookup(type); !known.empty())
    return known;
  std::string text;
  raw_string_ostream os(text);
  auto printList = [&](ArrayRef<Type> types) {
    interleaveComma(types, os, [&](Type each) { os << getText(each); });
  };
  if (auto pointer = dyn_cast<LLVMPointerType>(type)) {
    os << "ptr";
    if (pointer.getAddressSpace())
      os << " addrspace(" << pointer.getAddressSpace() << ')';
  } else if (auto array = dyn_cast<LLVMArrayType>(type)) {
    os << '[' << array.getNumElements() << " x " << getText(array.getElementType()) << ']';
  } else if (auto vector = dyn_cast<VectorType>(type)) {
    os << '<' << vector.getNumElements() << " x " << getText(vector.getElementType()) << '>';
  } else if (auto structure = dyn_cast<LLVMStructType>(type)) {
    os << (structure.isPacked() ? "<{ " : "{ ");
    printList(structure.getBody());
    os << (structure.isPacked() ? " }>" : " }");
  } else if (auto function = dyn_cast<LLVMFunctionType>(type)) {
    os << getText(function.getReturnType()) << " (";
    printList(function.getParams());
    if (function.isVarArg())
      os << (function.getNumParams() ? ", ..." : "...");
    os << ')';
  } else if (type.isF16() || type.isBF16()) {
    os << (type.isF16() ? "half" : "bfloat");
  } else if (type.isFloat()) {
    os << (type.isF32() ? "float" : "double");
  } else if (type.isInteger()) {
    os << type;
  } else {
    os << "void";
  }
  StringRef kept = StringAttr::get(type.getContext(), text).getValue();
  texts[type] = kept;
  return kept;
}

/// A float is written as the double of the same value, in decimal only where a few digits are exact.
static void printNumber(uint64_t bits, Type type, raw_ostream &os) {
  if (type.isInteger(1)) {
    os << (bits % 2 ? "true" : "false");
    return;
  }
  if (type.isInteger()) {
    os << SignExtend64(bits, std::min(type.getIntOrFloatBitWidth(), 64u));
    return;
  }
  if (type.isF16() || type.isBF16())
    return printHexDigits(bits, 4, os << (type.isF16() ? "0xH" : "0xR"));

  double value = type.isF32() ? std::bit_cast<float>(uint32_t(bits)) : std::bit_cast<double>(bits);
  if (std::fabs(value) < 1000 && std::trunc(value * 8) == value * 8) {
    os << fmt::format("{:e}", value);
    return;
  }
  if (type.isF32() && std::isnan(value)) // A conversion would make it quiet.
    bits = (bits >> 31 & 1) << 63 | uint64_t(0x7ff) << 52 | (bits & 0x7fffff) << 29;
  else if (type.isF32())
    bits = std::bit_cast<uint64_t>(value);
  printHexDigits(bits, 16, os << "0x");
}

void IRSpelling::printParts(Type type, raw_ostream &os, function_ref<void(int64_t, Type)> printPart) {
  auto vector = dyn_cast<VectorType>(type);
  auto structure = dyn_cast<LLVMStructType>(type);
  StringRef brackets = vector ? "<>" : "[]";
  if (structure)
    brackets = structure.isPacked() ? "<{  }>" : "{  }";
  os << brackets.take_front(brackets.size() / 2);
  for (int64_t i = 0; vector ? i < vector.getNumElements() : bool(getPartType(type, i)); ++i) {
    Type part = vector ? vector.getElementType() : getPartType(type, i);
    os << (i ? ", " : "") << getText(part) << ' ';
    printPart(i, part);
  }
  os << brackets.drop_front(brackets.size() / 2);
}

void IRSpelling::printNumbers(Numbers &numbers, Type type, raw_ostream &os) {
  if (type.isIntOrFloat())
    return printNumber(numbers.take(), type, os);
  printParts(type, os, [&](int64_t, Type part) { printNumbers(numbers, part, os); });
}

/// A splat may have millions of elements. All parts of an array have one text, which is made once.
void IRSpelling::printSplat(uint64_t bits, Type type, raw_ostream &os) {
  if (type.isIntOrFloat())
    return printNumber(bits, type, os);
  std::string repeated;
  printParts(type, os, [&](int64_t index, Type part) {
    if (index == 0) {
      raw_string_ostream first(repeated);
      printSplat(bits, part, first);
    }
    os << repeated;
  });
}

LogicalResult IRSpelling::printContents(Attribute value, Type type, Location loc, raw_ostream &os) {
  if (auto integer = dyn_cast<IntegerAttr>(value); integer && integer.getType() == type) {
    printNumber(integer.getValue().getZExtValue(), type, os);
  } else if (auto text = dyn_cast<StringAttr>(value)) {
    printQuotedBytes(text.getValue(), os << 'c');
  } else if (Numbers::areAllZero(value)) {
    os << "zeroinitializer";
  } else {
    FailureOr<Numbers> numbers = Numbers::of(value, loc);
    if (failed(numbers))
      return failure();
    auto splat = dyn_cast<SplatElementsAttr>(value);
    if (splat && splat.getNumElements() > 0 && !isa<ComplexType>(splat.getElementType()))
      printSplat(numbers->take(), type, os);
    else
      printNumbers(*numbers, type, os);
  }
  return success();
}

LogicalResult IRSpelling::printExpression(Operation *op, raw_ostream &os) {
  Type type = op->getResult(0).getType();
  if (auto constant = dyn_cast<ConstantOp>(op))
    return printContents(constant.getValue(), type, op->getLoc(), os);
  if (auto address = dyn_cast<AddressOfOp>(op)) {
    printSymbol(address.getGlobalName(), os);
    return success();
  }
  auto printTyped = [&](Value value) {
    return printConstant(value, value.getType(), {}, os << getText(value.getType()) << ' ');
  };
  if (isa<PtrToIntOp, IntToPtrOp>(op)) {
    os << op->getName().stripDialect() << " (";
    LogicalResult status = printTyped(op->getOperand(0));
    os << " to " << getText(type) << ')';
    return status;
  }
  auto gep = dyn_cast<GEPOp>(op);
  if (!gep)
    return op->emitOpError("cannot be part of a constant of LLVM IR");
  os << "getelementptr (" << getText(gep.getElemType()) << ", ";
  bool hasFailed = failed(printTyped(gep.getBase()));
  for (GEPArg index : gep.getIndices()) {
    os << ", ";
    if (index.value)
      hasFailed = hasFailed || failed(printTyped(index.value));
    else
      os << "i32 " << index.number;
  }
  os << ')';
  return failure(hasFailed);
}

/// Goes back through the llvm.insertvalue ops to the last that wrote the part. If one wrote only some of it,
/// the part is printed piece by piece.
LogicalResult IRSpelling::printConstant(Value value, Type type, ArrayRef<int64_t> position, raw_ostream &os) {
  while (auto insert = value.getDefiningOp<InsertValueOp>()) {
    ArrayRef<int64_t> written = insert.getPosition();
    size_t common = std::min(written.size(), position.size());
    if (written.take_front(common) != position.take_front(common)) {
      value = insert.getContainer();
    } else if (written.size() <= position.size()) {
      value = insert.getValue();
      position = position.drop_front(common);
    } else {
      bool hasFailed = false;
      printParts(type, os, [&](int64_t index, Type part) {
        SmallVector<int64_t> inner(position.begin(), position.end());
        inner.push_back(index);
        hasFailed = hasFailed || failed(printConstant(value, part, inner, os));
      });
      return failure(hasFailed);
    }
  }

  Operation *op = value.getDefiningOp();
  if (isa<ZeroOp>(op))
    os << (isa<LLVMPointerType>(type) ? "null" : "zeroinitializer");
  else if (isa<BlankOp>(op))
    os << (isa<UndefOp>(op) ? "undef" : "poison");
  else
    return position.empty() ? printExpression(op, os)
                            : op->emitOpError("cannot be changed in part by a global");
  return success();
}

} // namespace minir::LLVM
