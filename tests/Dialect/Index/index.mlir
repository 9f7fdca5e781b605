// RUN: minir-opt
// RUN: minir-opt --canonicalize
// EXPECTED: as MLIR
func.func @syntax(%a: index, %b: i32) -> (index, i1, index, si8) {
  %c = index.constant -3
  %bits = index.sizeof
  %less = index.cmp slt(%a, %c)
  %wide = index.casts %b : i32 to index
  %narrow = index.castu %a : index to si8
  %sum = index.add %a, %wide
  %quotient = index.floordivs %sum, %c
  return %quotient, %less, %bits, %narrow : index, i1, index, si8
}

func.func @folds(%a: index) -> (index, index, index, index, index, i1, i1) {
  %zero = index.constant 0
  %two = index.constant 2
  %minus = index.constant -7
  %0 = index.floordivs %minus, %two
  %1 = index.ceildivs %minus, %two
  %2 = index.add %zero, %a
  %3 = index.mul %a, %zero
  %4 = index.shl %two, %two
  %5 = index.cmp slt(%minus, %two)
  %6 = index.cmp ult(%a, %a)
  return %0, %1, %2, %3, %4, %5, %6 : index, index, index, index, index, i1, i1
}

// Only the product is the same for 32 bits.
func.func @depends_on_the_width() -> (index, index, i1, index, i64) {
  %big = index.constant 4294967302
  %zero = index.constant 0
  %seven = index.constant 7
  %0 = index.mul %big, %seven
  %1 = index.divu %big, %seven
  %2 = index.cmp ult(%big, %seven)
  %3 = index.divs %seven, %zero
  %4 = index.casts %big : index to i64
  return %0, %1, %2, %3, %4 : index, index, i1, index, i64
}
