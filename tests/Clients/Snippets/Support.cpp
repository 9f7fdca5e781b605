// Everyday uses of LLVM's support library. They are only compiled, against both libraries.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/ScopedHashTable.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/raw_os_ostream.h"

#include <iostream>
#include <numeric>

using namespace mlir;

template <class... Ts> static void use(Ts &&...) {}

void vectors(SmallVector<int64_t> v, ArrayRef<int64_t> a, Operation *op) {
  SmallVector<int64_t, 4> other(v.begin(), v.end());
  other = SmallVector<int64_t>(a);
  other.assign(a.begin(), a.end());
  std::vector<int64_t> standard = a.vec();
  standard = a;
  use(a == v, v == a, v != other, a.equals(v), ArrayRef(v).drop_front(), ArrayRef<int64_t>{1, 2});
  use(a.drop_while([](int64_t x) { return x == 1; }), a.take_while([](int64_t x) { return x == 1; }));
  use(a.consume_front(), std::accumulate(a.begin(), a.end(), 1, std::multiplies<int64_t>()));
  SmallVector<Value> operands = op->getOperands(), results(op->getResults());
  SmallVector<Type> types(op->getResultTypes());
  SmallVector<Operation *> users(op->getUsers());
  SmallVector<Operation *> more(op->getUsers().begin(), op->getUsers().end());
  SmallVector<Value> arguments(op->getBlock()->getArguments());
  SmallVector<int64_t> indices = llvm::to_vector(llvm::seq<int64_t>(0, 4));
  SmallVector<Type> mapped(llvm::map_range(operands, [](Value value) { return value.getType(); }));
  SmallVector<OpFoldResult> mixed = {operands[0], Attribute()};
  operands = op->getOperands();
  operands.insert(operands.begin(), results.begin(), results.end());
  std::vector<Value> copies(op->operand_begin(), op->operand_end());
  std::sort(v.begin(), v.end());
  std::reverse(operands.begin(), operands.end());
  std::swap(v, indices);
  std::copy(op->result_begin(), op->result_end(), std::back_inserter(operands));
}

void ranges(SmallVector<int64_t> v, Operation *op, Block &block) {
  auto isOne = [](int64_t x) { return x == 1; };
  llvm::sort(v, std::greater<>());
  llvm::sort(v.begin(), v.end());
  v.erase(llvm::unique(v), v.end());
  v.erase(llvm::remove_if(v, isOne), v.end());
  llvm::replace(v, 1, 2);
  llvm::append_values(v, 1, 2);
  llvm::erase_if(v, isOne);
  use(llvm::lower_bound(v, 1), llvm::upper_bound(v, 1), llvm::binary_search(v, 1));
  use(llvm::size(v), llvm::size(op->getOperands()), *llvm::max_element(v), llvm::is_contained({1, 2}, 3));
  use(llvm::getSingleElement(op->getResults()), llvm::hasSingleElement(op->getUsers()), llvm::all_equal(v));
  use(llvm::to_vector<4>(llvm::reverse(v)), llvm::to_vector_of<Value>(op->getResults()));
  use(llvm::count_if(block, [](Operation &each) { return each.use_empty(); }));
  use(llvm::all_of(op->getOperandTypes(), llvm::IsaPred<FloatType>),
      llvm::to_vector(llvm::concat<int64_t>(v, v)));
  use(llvm::map_to_vector(llvm::zip(v, v), [](auto pair) { return std::get<0>(pair); }));
  use(llvm::to_vector(llvm::make_pointer_range(block)), llvm::to_vector(block.getOps<arith::AddIOp>()));
  use(llvm::equal(v, v));
  use(llvm::to_vector(llvm::drop_begin(op->getOperands())),
      llvm::to_vector(llvm::make_range(v.begin(), v.end())));
  for (auto [index, operand, size] : llvm::enumerate(op->getOpOperands(), v))
    operand.set(op->getOperand(index + size));
  for (const auto &it : llvm::enumerate(op->getResults()))
    use(it.index(), it.value().getType());
  for (auto [a, b] : llvm::zip_first(v, op->getOperands()))
    use(a, b);
  for (Operation &each : llvm::make_early_inc_range(llvm::reverse(block)))
    each.erase();
  for (OpOperand &each : llvm::make_early_inc_range(op->getUses()))
    each.set(op->getOperand(0));
  for (auto i : llvm::reverse(llvm::seq<unsigned>(4)))
    use(i);
  for (auto [i, x] : llvm::enumerate(llvm::reverse(v)))
    use(i, x);
  for (Operation &each : llvm::reverse(block.without_terminator()))
    use(each);
  llvm::interleave(
      v.begin(), v.end(), [](int64_t) {}, [] {});
  llvm::interleave(v, llvm::outs(), "x");
}

void tables(Operation *op, Value value) {
  DenseMap<std::pair<Value, Type>, SmallVector<Operation *>> byPair;
  byPair[{value, value.getType()}].push_back(op);
  DenseMap<arith::AddIOp, int> byOp = {{arith::AddIOp(), 1}};
  DenseMap<OperationName, int> byName;
  DenseMap<APInt, Value> byNumber;
  DenseMap<Location, int> byLocation;
  use(byName[op->getName()], byNumber[APInt()], byLocation[op->getLoc()], byOp == decltype(byOp)());
  for (auto &entry : byName)
    use(entry.getFirst(), entry.getSecond(), entry.first);
  for (auto &[name, count] : byName)
    use(name, count);
  use(byName.keys(), byName.values(), byName.insert(std::make_pair(op->getName(), 1)).second);
  use(llvm::to_vector(llvm::make_first_range(byName)));
  SmallVector<std::pair<OperationName, int>> entries(byName.begin(), byName.end());
  llvm::sort(entries, llvm::less_second());

  llvm::MapVector<Value, int> ordered;
  ordered.insert({value, 1});
  ordered.insert_or_assign(value, 2);
  ordered.erase(value);
  ordered.remove_if([](auto &entry) { return entry.second == 0; });
  use(llvm::reverse(ordered), ordered.takeVector(), llvm::SmallMapVector<Value, int, 4>());

  DenseSet<Value> a(op->operand_begin(), op->operand_end()), b;
  use(llvm::set_union(a, b), llvm::set_is_subset(a, b), llvm::set_difference(a, b),
      llvm::set_intersection(a, b));
  llvm::set_subtract(a, b);
  llvm::set_intersect(a, b);
  SetVector<Value> inOrder;
  use(inOrder.set_union(a), llvm::SmallSetVector<Value, 4>().getArrayRef());
  inOrder.set_subtract(b);
  inOrder.erase(inOrder.begin());
  llvm::SmallSet<int, 4> small;
  llvm::SmallSet<std::string, 4> words;
  use(small.insert(1).second, words.insert("word"));
  SmallPtrSet<Operation *, 4> exceptions = {op};
  exceptions.remove_if([](Operation *each) { return each->use_empty(); });
  value.replaceAllUsesExcept(value, exceptions);

  llvm::StringSet<> names = {"a", "b"};
  llvm::StringMap<int> counts = {{"a", 1}};
  use(names.insert("c").second, names.contains("a"), names.count("a"), names.begin()->getKey(), names.keys());
  use(counts.try_emplace("a", 1), counts.lookup("a"), counts.find("a")->second, counts.begin()->first());
  use(counts.insert({"b", 2}), counts.erase("b"), counts.keys());
  for (auto &[name, count] : counts)
    use(name.size(), ++count);

  llvm::ScopedHashTable<StringRef, Value> symbols;
  llvm::ScopedHashTableScope<StringRef, Value> scope(symbols);
  symbols.insert("x", value);
  use(symbols.lookup("x"), symbols.count("x"));
  use(llvm::hash_combine(value, op->getName(), 1), hash_value(value.getType()));
  auto cleanUp = llvm::make_scope_exit([&] { op->erase(); });

  llvm::BitVector bits(8);
  use(bits.find_last(), bits.find_first_unset(), bits ^= llvm::BitVector(8), bits != llvm::BitVector(8));
}

void text(StringRef s, Operation *op, int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  llvm::SmallString<16> buffer(s);
  buffer += "x";
  buffer += 'y';
  buffer.append(s);
  buffer = "z";
  s = buffer;
  use(buffer.str(), buffer.c_str(), buffer == "z", std::string(buffer),
      (s + "." + Twine(1)).toStringRef(buffer));
  std::string string = (Twine(s) + llvm::utostr(1) + llvm::itostr(-1) + llvm::utohexstr(255)).str();
  string += s;
  string = std::string(s);
  double number;
  use(s.getAsDouble(number), s.count("ab"), s.take_while(llvm::isDigit), s.drop_while(llvm::isSpace));
  use(s.rsplit("::"), llvm::isAlpha('a'), llvm::isAlnum('a'), llvm::toUpper('a'),
      s.take_until(llvm::isDigit));
  for (StringRef part : llvm::split(s, ','))
    use(part);
  llvm::ListSeparator separator;
  llvm::outs() << separator << llvm::format_hex(1, 4) << llvm::right_justify(s, 4)
               << llvm::format_decimal(1, 3);
  llvm::errs() << llvm::formatv("{0:F2} {1:x} {2,4} {{", 1.5, 255, s) << llvm::indent(2) << buffer << op;
  string = llvm::formatv("{0}", *op).str();
  op->emitError(llvm::formatv("{0}", s));
  op->emitError() << llvm::formatv("{0}", s) << buffer;
  llvm::raw_os_ostream wrapped(std::cout);
  std::error_code error;
  llvm::raw_fd_ostream file("out.mlir", error);
  op->print(file);
  llvm::outs() << true << 1.5f;
  std::map<StringRef, int> sorted = {{s, 1}};
#define DEBUG_TYPE "snippets"
  LLVM_DEBUG({
    llvm::dbgs() << "a, b";
    op->dump();
  });
  assert(op && "an op");
  if (!op)
    llvm::report_fatal_error("no op");
  llvm_unreachable("the end");
}

void numbers(APInt i, APFloat f) {
  use(i.isNegatedPowerOf2(), i.ceilLogBase2(), i.countr_one(), i.countl_one(), i.isMask(), i.isSignBitSet());
  use(i.trySExtValue(), i.tryZExtValue(), i.isSignMask(), APInt::getSignMask(8), APInt::getHighBitsSet(8, 2));
  use(i.getLoBits(2), APInt::isSameValue(i, i), i++, i--, i.signedRoundToDouble(), i.roundToDouble());
  use(llvm::APIntOps::smax(i, i), llvm::APIntOps::smin(i, i), llvm::APIntOps::umax(i, i),
      llvm::APIntOps::umin(i, i));
  use(llvm::toString(i, 10, true), i != 2, 2 == i, i - 1);
  i.setBit(1);
  i.clearBit(1);
  i.flipAllBits();
  i.lshrInPlace(1);
  i.ashrInPlace(1);
  f.add(f, APFloat::rmNearestTiesToEven);
  f.subtract(f, APFloat::rmNearestTiesToEven);
  f.multiply(f, APFloat::rmNearestTiesToEven);
  f.divide(f, APFloat::rmNearestTiesToEven);
  use(llvm::abs(f), llvm::neg(f), llvm::maximum(f, f), llvm::minimum(f, f), llvm::maxnum(f, f),
      llvm::minnum(f, f));
  use(f.isNonZero(), f.isFiniteNonZero(), f < f, APFloat(f.getSemantics(), 1));
  use(llvm::countr_zero(8u), llvm::countl_zero(8u), llvm::popcount(8u), llvm::has_single_bit(8u),
      llvm::bit_width(8u));
  use(llvm::Log2_64_Ceil(5), llvm::PowerOf2Ceil(5), llvm::NextPowerOf2(5), llvm::isInt<8>(5),
      llvm::isUInt<8>(5));
  use(llvm::isIntN(8, 5), llvm::isUIntN(8, 5), llvm::alignDown(5, 4), llvm::divideCeil(5, 4),
      llvm::bit_cast<int>(1.f));
}

int switches(Operation *op, Type type, Attribute attr) {
  llvm::TypeSwitch<Operation &>(*op).Case<arith::AddIOp>([](auto) {}).Default([](Operation &) {});
  TypeSwitch<Attribute>(attr).Case<IntegerAttr, FloatAttr>([](auto number) { use(number.getValue()); });
  use(TypeSwitch<Operation *, LogicalResult>(op)
          .Case([](arith::AddIOp add) { return add.emitError("no"); })
          .Default([](auto) { return success(); }));
  use(TypeSwitch<Type, std::optional<int>>(type)
          .Case([](IndexType) { return 1; })
          .Default(std::optional<int>()));
  use(TypeSwitch<Type, Value>(type).Case([](IndexType) { return Value(); }).Default(Value()));
  return TypeSwitch<Type, int>(type).Case<IntegerType>([](IntegerType t) { return t.getWidth(); }).Default(0);
}
