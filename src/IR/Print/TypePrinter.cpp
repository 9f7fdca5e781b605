// Prints types, and holds what types and attributes share: remembered spellings and the symbols of dialects.
#include "IR/Print/Printer.h"
#include "IR/Print/Syntax.h"

#include "minir/IR/Dialect.h"

namespace minir {
using detail::Printer;

void Printer::spell(const Storage *typeOrAttr) {
  if (typeOrAttr->kind <= StorageKind::DialectType)
    spell(Type(typeOrAttr));
  else
    spell(Attribute(typeOrAttr));
}

void Printer::printRemembered(const Storage *typeOrAttr) {
  auto known = state.spellings.find(typeOrAttr);
  if (known != state.spellings.end())
    os << known->second;
  else
    printAndRemember(typeOrAttr);
}

[[gnu::noinline]] void Printer::printAndRemember(const Storage *typeOrAttr) {
  std::string text;
  raw_string_ostream textStream(text);
  Printer inner(textStream, state);
  if (!state.aliases.print(typeOrAttr, textStream, [&] { inner.spell(typeOrAttr); }))
    inner.spell(typeOrAttr);
  // Collecting has to see every use of an alias, and its text is thrown away.
  if (state.aliases.mode == Aliases::Mode::Collect)
    return;
  constexpr size_t kLongestRemembered = 4096;
  if (text.size() <= kLongestRemembered)
    state.spellings[typeOrAttr] = state.arena.copy(StringRef(text));
  os << text;
}

/// `!dialect.name<...>` if the body has that shape, otherwise `!dialect<body>`.
void Printer::printDialectSymbol(char prefix, StringRef dialect, StringRef body) {
  StringRef rest = body;
  while (!rest.empty() && isWordCharacter(rest[0]) && rest[0] != '$')
    rest = rest.drop_front();
  os << prefix << dialect;
  if (!body.empty() && isLetter(body[0]) && (rest.empty() || (rest[0] == '<' && rest.back() == '>')))
    os << '.' << body;
  else
    os << '<' << body << '>';
}

void Printer::printOfDialect(const Storage *typeOrAttr) {
  std::string body;
  raw_string_ostream bodyStream(body);
  Printer inner(bodyStream, state);
  bool isType = typeOrAttr->kind == StorageKind::DialectType;
  Dialect &dialect = isType ? Type(typeOrAttr).getDialect() : Attribute(typeOrAttr).getDialect();
  const ClassSyntax *syntax = findClassSyntax(typeOrAttr->context, getClassInfo(typeOrAttr)->id);
  if (syntax && syntax->syntax)
    printNameAndParams(typeOrAttr, inner);
  else if (isType)
    dialect.printType(Type(typeOrAttr), inner);
  else
    dialect.printAttribute(Attribute(typeOrAttr), inner);
  printDialectSymbol(isType ? '!' : '#', dialect.getNamespace(), body);
}

bool Printer::printShortForm(const Storage *typeOrAttr) {
  const ClassInfo *info = getClassInfo(typeOrAttr);
  const ClassSyntax *syntax = info ? findClassSyntax(typeOrAttr->context, info->id) : nullptr;
  if (!syntax || !syntax->hasShortForm || (syntax->compiledSyntax && syntax->compiledSyntax->hasSelfType))
    return false;
  std::string body;
  raw_string_ostream bodyStream(body);
  Printer inner(bodyStream, state);
  syntax->print(*syntax, typeOrAttr, inner);
  os << body;
  return !body.empty();
}

void AsmPrinter::printStrippedAttrOrType(Type type) {
  if (!type || !Printer::of(*this).printShortForm(type.getImpl()))
    printType(type);
}

void Printer::printSize(int64_t size) {
  if (ShapedType::isDynamic(size))
    os << '?';
  else
    os << size;
}

static void spellShapedType(Printer &p, ShapedType type) {
  auto vector = dyn_cast<VectorType>(type);
  p << (vector ? "vector<" : isa<TensorType>(type) ? "tensor<" : "memref<") << (type.hasRank() ? "" : "*x");
  for (int64_t dim = 0; dim < type.getRank(); ++dim) {
    bool scalable = vector && vector.isScalable() && vector.getScalableDims()[dim];
    p << (scalable ? "[" : "");
    p.printSize(type.getDimSize(dim));
    p << (scalable ? "]x" : "x");
  }
  p << type.getElementType();

  if (auto tensor = dyn_cast<RankedTensorType>(type); tensor && tensor.getEncoding())
    p << ", " << tensor.getEncoding();
  if (auto memref = dyn_cast<MemRefType>(type); memref && !memref.getLayout().isIdentity())
    p << ", " << memref.getLayout();
  if (auto memref = dyn_cast<BaseMemRefType>(type); memref && memref.getMemorySpace()) {
    p << ", ";
    p.print(memref.getMemorySpace(), Printer::TypeSuffix::PrintUnlessDefault);
  }
  p << '>';
}

void Printer::spell(Type type) {
  if (type.getStorageKind() == StorageKind::DialectType)
    printOfDialect(type.getImpl());
  else if (auto shaped = dyn_cast<ShapedType>(type))
    spellShapedType(*this, shaped);
  else if (auto integer = dyn_cast<IntegerType>(type))
    os << (integer.isSigned() ? "si" : integer.isUnsigned() ? "ui" : "i") << integer.getWidth();
  else if (auto real = dyn_cast<FloatType>(type))
    os << real.getFloatSemantics().name;
  else if (type.isIndex())
    os << "index";
  else if (isa<NoneType>(type))
    os << "none";
  else if (auto complex = dyn_cast<ComplexType>(type))
    *this << "complex<" << complex.getElementType() << '>';
  else if (auto tuple = dyn_cast<TupleType>(type))
    *this << "tuple<" << tuple.getTypes() << '>';
  else if (auto function = dyn_cast<FunctionType>(type))
    printFunctionalType(function.getInputs(), function.getResults());
  else if (auto opaque = dyn_cast<OpaqueType>(type))
    printDialectSymbol('!', opaque.getDialectNamespace(), opaque.getTypeData());
}

void AsmPrinter::printType(Type type) {
  if (type)
    Printer::of(*this).printRemembered(type.getImpl());
  else
    os << "<<NULL TYPE>>";
}

void detail::printTypes(AsmPrinter &p, TypeRange types) {
  Printer::of(p).printList(types, [&](Type type) { p.printType(type); });
}

void AsmPrinter::printDimensionList(ArrayRef<int64_t> shape) {
  for (size_t i = 0; i < shape.size(); ++i) {
    os << (i ? "x" : "");
    Printer::of(*this).printSize(shape[i]);
  }
}

void AsmPrinter::printArrowTypeList(TypeRange types) {
  if (types.size() == 1 && !(types[0] && isa<FunctionType>(types[0])))
    *this << " -> " << types[0];
  else
    *this << " -> (" << types << ')';
}

void AsmPrinter::printOptionalArrowTypeList(TypeRange types) {
  if (!types.empty())
    printArrowTypeList(types);
}

void AsmPrinter::printFunctionalType(TypeRange inputs, TypeRange results) {
  *this << '(' << inputs << ')';
  printArrowTypeList(results);
}

} // namespace minir
