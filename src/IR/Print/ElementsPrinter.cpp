// Prints the attributes that hold many numbers: dense<...>, sparse<...>, dense_resource<...> and array<...>.
#include "IR/Print/Printer.h"

namespace minir::detail {

void printHex(ArrayRef<char> bytes, raw_ostream &os) {
  char buffer[4096];
  for (; !bytes.empty(); bytes = bytes.drop_front(std::min(bytes.size(), sizeof(buffer) / 2))) {
    char *out = buffer;
    for (unsigned char byte : bytes.take_front(std::min(bytes.size(), sizeof(buffer) / 2))) {
      *out++ = "0123456789ABCDEF"[byte >> 4];
      *out++ = "0123456789ABCDEF"[byte & 15];
    }
    os.write(buffer, out - buffer);
  }
}

static void printScalar(Printer &p, Type type, uint64_t bits) {
  if (type.isFloat()) {
    auto real = cast<FloatType>(type);
    p.printFloat(APFloat(real.getFloatSemantics(), APInt(real.getWidth(), bits)));
  } else if (type.isInteger(1)) {
    p << bool(bits);
  } else if (type.isUnsignedInteger() || bits == 0) {
    p << bits;
  } else {
    unsigned unusedBits = type.isIndex() ? 0 : 64 - type.getIntOrFloatBitWidth();
    p << (int64_t(bits << unusedBits) >> unusedBits);
  }
}

static void printDenseElement(Printer &p, DenseElementsAttr attr, size_t index) {
  auto complex = dyn_cast<ComplexType>(attr.getElementType());
  if (!complex)
    return printScalar(p, attr.getElementType(), attr.getElementBits(index));
  printScalar(p << '(', complex.getElementType(), attr.getElementBits(index, 0));
  printScalar(p << ',', complex.getElementType(), attr.getElementBits(index, 1));
  p << ')';
}

static void printDenseAsHex(DenseElementsAttr attr, raw_ostream &os) {
  ArrayRef<char> bytes = attr.getRawData();
  SmallVector<char> packed;
  if (attr.getElementType().isInteger(1)) { // The text has eight to a byte.
    packed.resize((bytes.size() + 7) / 8);
    for (size_t i = 0; i < bytes.size(); ++i)
      packed[i / 8] |= bytes[i] << i % 8;
    bytes = packed;
  }
  printHex(bytes, os << "\"0x");
  os << '"';
}

static void printDenseAsList(Printer &p, DenseElementsAttr attr) {
  // `position` counts like an odometer; each wheel that wraps closes a bracket, which the next element opens
  // again.
  ArrayRef<int64_t> shape = attr.getType().getShape();
  SmallVector<int64_t> position(shape.size(), 0);
  size_t numClosed = shape.size();
  for (int64_t index = 0, count = attr.size(); index < count; ++index) {
    for (p << (index ? ", " : ""); numClosed; --numClosed)
      p << '[';
    printDenseElement(p, attr, index);
    for (size_t dim = shape.size(); dim-- > 0 && ++position[dim] == shape[dim]; ++numClosed) {
      position[dim] = 0;
      p << ']';
    }
  }
}

static void printDenseBody(Printer &p, DenseElementsAttr attr) {
  int64_t hexLimit = p.state.flags.getLargeElementsAttrHexLimit();
  if (attr.isSplat())
    printDenseElement(p, attr, 0);
  else if (hexLimit >= 0 && attr.size() > hexLimit)
    printDenseAsHex(attr, p.getStream());
  else
    printDenseAsList(p, attr);
}

static bool isHuge(ElementsAttr attr) {
  auto dense = dyn_cast<DenseElementsAttr>(attr);
  return dense && dense.getRawData().size() > (1 << 20);
}

void Printer::spellElements(ElementsAttr attr) {
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attr)) {
    state.resourceIds.try_emplace(resource.getRawHandle().getImpl(), state.resourceIds.size());
    os << "dense_resource<";
    printKeywordOrString(resource.getRawHandle().getKey());
  } else if (!isa<SplatElementsAttr>(attr) && attr.size() > state.flags.getLargeElementsAttrLimit()) {
    os << "dense_resource<__elided__";
  } else if (state.aliases.mode == Aliases::Mode::Collect) {
    // Numbers hold no aliases.
  } else if (state.aliases.mode == Aliases::Mode::Guess && isHuge(attr)) {
    state.aliases
        .abandonGuess(); // Its text would have to be held in memory; printing the ops again costs less.
  } else if (auto sparse = dyn_cast<SparseElementsAttr>(attr)) {
    os << "sparse<";
    if (!sparse.getIndices().empty()) {
      // One number is read as one entry, so it cannot go with several values.
      if (sparse.getIndices().isSplat() && sparse.getValues().isSplat())
        printDenseElement(*this, sparse.getIndices(), 0);
      else
        printDenseAsList(*this, sparse.getIndices());
      printDenseBody(*this << ", ", sparse.getValues());
    }
  } else {
    printDenseBody(*this << "dense<", cast<DenseElementsAttr>(attr));
  }
  os << '>';
}

void Printer::spellArrayElements(DenseArrayAttr attr) {
  size_t width = attr.empty() ? 0 : attr.getRawData().size() / attr.size();
  for (int64_t i = 0; i < attr.size(); ++i) {
    uint64_t bits = 0;
    std::memcpy(&bits, attr.getRawData().data() + i * width, width);
    printScalar(*this << (i ? ", " : ""), attr.getElementType(), bits);
  }
}

} // namespace minir::detail
