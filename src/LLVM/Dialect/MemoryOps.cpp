// The LLVM dialect's ops on memory and addresses.
#include "minir/IR/DialectImplementation.h"
#include "minir/IR/Matchers.h"
#include "LLVM/Dialect/Detail.h"

#include <bit>

namespace minir::LLVM {

LogicalResult verifyAlignment(Operation *op, std::optional<int64_t> alignment) {
  constexpr int64_t kMaxAlignment = int64_t(1) << 32;
  if (alignment.value_or(0) != 0 &&
      !(std::has_single_bit(uint64_t(*alignment)) && uint64_t(*alignment) <= kMaxAlignment))
    return op->emitOpError("needs an alignment that is a power of 2, up to 2^32");
  return success();
}

static Attribute makeAlignment(OpBuilder &builder, unsigned alignment) {
  return alignment ? builder.getI64IntegerAttr(alignment) : Attribute();
}

void AllocaOp::build(OpBuilder &builder, OperationState &state, Type type, Type elementType, Value arraySize,
                     unsigned alignment) {
  buildFields(builder, state, type, arraySize, TypeAttr::get(elementType), makeAlignment(builder, alignment));
}

LogicalResult AllocaOp::verify() {
  if (!isCompatibleType(getElemType()))
    return emitOpError() << "cannot allocate a " << getElemType() << ", which LLVM does not have";
  return verifyAlignment(*this, getAlignment());
}

void LoadOp::build(OpBuilder &builder, OperationState &state, Type type, Value addr, unsigned alignment,
                   bool isVolatile) {
  buildFields(builder, state, type, addr, makeAlignment(builder, alignment), isVolatile);
}

void StoreOp::build(OpBuilder &builder, OperationState &state, Value value, Value addr, unsigned alignment,
                    bool isVolatile) {
  buildFields(builder, state, value, addr, makeAlignment(builder, alignment), isVolatile);
}

/// A volatile access may do anything, so no pass drops it or moves it across another.
static void addVolatileEffects(bool isVolatile, Effects &effects) {
  if (!isVolatile)
    return;
  effects.emplace_back(MemoryEffects::Read::get());
  effects.emplace_back(MemoryEffects::Write::get());
}

void LoadOp::getEffects(Effects &effects) {
  effects.emplace_back(MemoryEffects::Read::get(), getAddr());
  addVolatileEffects(getVolatile_(), effects);
}

void StoreOp::getEffects(Effects &effects) {
  effects.emplace_back(MemoryEffects::Write::get(), getAddr());
  addVolatileEffects(getVolatile_(), effects);
}

LogicalResult LoadOp::verify() { return verifyAlignment(*this, getAlignment()); }
LogicalResult StoreOp::verify() { return verifyAlignment(*this, getAlignment()); }

// llvm.getelementptr.

/// What an index after the first leads to, within `type`. Null if it cannot be applied.
static Type getIndexedType(Type type, GEPArg index) {
  if (auto array = dyn_cast<LLVMArrayType>(type))
    return array.getElementType();
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getElementType();
  return index.value ? Type() : getPartType(type, index.number);
}

/// A field of a struct must be given as a number, so there a constant turns into one.
void GEPOp::build(OpBuilder &builder, OperationState &state, Type type, Type elementType, Value base,
                  ArrayRef<GEPArg> indices, GEPNoWrapFlags flags) {
  SmallVector<int32_t, 4> numbers;
  SmallVector<Value, 4> values;
  Type reached = elementType;
  for (GEPArg index : indices) {
    if (!numbers.empty() && reached) {
      APInt field;
      if (isa<LLVMStructType>(reached) && index.value && matchPattern(index.value, m_ConstantInt(&field)))
        index = int32_t(field.getSExtValue());
      reached = getIndexedType(reached, index);
    }
    numbers.push_back(index.value ? kDynamicIndex : index.number);
    if (index.value)
      values.push_back(index.value);
  }
  buildFields(builder, state, type, base, ValueRange(values), builder.getDenseI32ArrayAttr(numbers),
              TypeAttr::get(elementType), flags);
}

SmallVector<GEPArg, 2> GEPOp::getIndices() const {
  SmallVector<GEPArg, 2> indices;
  unsigned next = 0;
  for (int32_t number : getRawConstantIndices())
    indices.push_back(number == kDynamicIndex ? GEPArg(getDynamicIndices()[next++]) : GEPArg(number));
  return indices;
}

// getelementptr ::= (flag (`|` flag)*)? operand `[` indices `]` attr-dict `:` function-type `,` element-type
ParseResult GEPOp::parse(OpAsmParser &parser, OperationState &state) {
  uint64_t flags = 0;
  for (StringRef flag; succeeded(parser.parseOptionalKeyword(&flag, {"inbounds", "nusw", "nuw"}));) {
    flags |= *getEnumInfo(GEPNoWrapFlags()).symbolize(flag);
    if (parser.parseOptionalVerticalBar())
      break;
  }

  SmallVector<OpAsmParser::UnresolvedOperand, 4> operands(1);
  SmallVector<int32_t> numbers;
  auto parseIndex = [&]() -> ParseResult {
    OptionalParseResult number = parser.parseOptionalInteger(numbers.emplace_back(kDynamicIndex));
    return number.has_value() ? *number : parser.parseOperand(operands.emplace_back());
  };
  FunctionType type;
  Type element;
  if (parser.parseOperand(operands[0]) ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseIndex) ||
      parser.parseOptionalAttrDict(state.attributes) || parser.parseColonType(type) || parser.parseComma() ||
      parser.parseType(element))
    return failure();
  state.addAttribute("noWrapFlags", parser.getBuilder().getI32IntegerAttr(flags));
  state.addAttribute("rawConstantIndices", parser.getBuilder().getDenseI32ArrayAttr(numbers));
  state.addAttribute("elem_type", TypeAttr::get(element));
  state.addTypes(type.getResults());
  return parser.resolveOperands(operands, type.getInputs(), parser.getNameLoc(), state.operands);
}

void GEPOp::print(OpAsmPrinter &p) {
  if (getNoWrapFlags() != GEPNoWrapFlags::none)
    p << ' ' << stringifyEnum(getNoWrapFlags());
  p << ' ' << getBase() << '[';
  interleaveComma(getIndices(), p.getStream(), [&](GEPArg index) {
    if (index.value)
      p << index.value;
    else
      p << index.number;
  });
  p << ']';
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
  p << " : ";
  p.printFunctionalType(*this);
  p << ", " << getElemType();
}

LogicalResult GEPOp::verify() {
  if (size_t(count(getRawConstantIndices(), kDynamicIndex)) != getDynamicIndices().size())
    return emitOpError("needs an operand for each dynamic index");
  if (getBase().getType() != getType())
    return emitOpError("cannot change the address space");
  Type reached = getElemType();
  if (!isCompatibleType(reached))
    return emitOpError() << "cannot step over a " << reached << ", which LLVM does not have";
  SmallVector<GEPArg, 2> indices = getIndices();
  for (size_t i = 1; i < indices.size(); ++i) {
    Type next = getIndexedType(reached, indices[i]);
    if (!next)
      return emitOpError() << "cannot apply index #" << i << " to " << reached
                           << (isa<LLVMStructType>(reached) ? ": it must be the number of a field" : "");
    reached = next;
  }
  return success();
}

// assume ::= operand (`[` string `(` operands `:` types `)` `]`)? `:` `i1` attr-dict
ParseResult AssumeOp::parse(OpAsmParser &parser, OperationState &state) {
  Builder &builder = parser.getBuilder();
  SmallVector<OpAsmParser::UnresolvedOperand, 4> operands(1);
  SmallVector<Type> types(1);
  if (parser.parseOperand(operands[0]))
    return failure();
  if (std::string tag; succeeded(parser.parseOptionalLSquare())) {
    if (parser.parseString(&tag) || parser.parseLParen() || parser.parseOperandList(operands) ||
        parser.parseColonTypeList(types) || parser.parseRParen() || parser.parseRSquare())
      return failure();
    state.addAttribute("op_bundle_sizes", builder.getDenseI32ArrayAttr({int32_t(operands.size() - 1)}));
    state.addAttribute("op_bundle_tags", builder.getStrArrayAttr({tag}));
  }
  return failure(parser.parseColonType(types[0]) || parser.parseOptionalAttrDict(state.attributes) ||
                 parser.resolveOperands(operands, types, parser.getNameLoc(), state.operands));
}

void AssumeOp::print(OpAsmPrinter &p) {
  p << ' ' << getCond();
  if (OperandRange bundle = getOpBundleOperands(); !bundle.empty())
    p << " [" << getOpBundleTagsAttr()[0] << '(' << bundle << " : " << bundle.getTypes() << ")]";
  p << " : i1";
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

LogicalResult AssumeOp::verify() {
  ArrayAttr tags = getOpBundleTagsAttr();
  size_t numBundles = getOpBundleOperands().empty() ? 0 : 1;
  if ((tags ? tags.size() : 0) != numBundles || (numBundles && !isa<StringAttr>(tags[0])))
    return emitOpError("may have one bundle, with a tag and operands");
  return success();
}

} // namespace minir::LLVM
