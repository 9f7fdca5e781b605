// Builds the function that calls a random program and prints its results.
#include "WholeProgram.h"

#include "Properties.h"
#include "minir/Dialect/Bufferization/IR/Bufferization.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Dialect/Vector/IR/VectorOps.h"
#include "minir/IR/ImplicitLocOpBuilder.h"
#include "minir/InitAllDialects.h"
#include "minir/Parser/Parser.h"
#include "minir/Support/STLExtras.h"

namespace whole_program {
namespace {

using namespace minir;

Value makeArgument(Attribute input, Type type, ImplicitLocOpBuilder &b) {
  Value value = b.create<arith::ConstantOp>(cast<TypedAttr>(input));
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref)
    return value.getType() == type ? value : b.create<tensor::CastOp>(type, value);
  auto given = cast<ShapedType>(value.getType());
  Value buffer = b.create<memref::AllocOp>(MemRefType::get(given.getShape(), given.getElementType()));
  b.create<bufferization::MaterializeInDestinationOp>(value, buffer).setWritable(true);
  return buffer.getType() == type ? buffer : b.create<memref::CastOp>(type, buffer);
}

void printNumber(Value number, ImplicitLocOpBuilder &b) {
  if (number.getType().isFloat()) {
    if (!number.getType().isF64())
      number = b.create<arith::ExtFOp>(b.getF64Type(), number);
    Value isNaN = b.create<arith::CmpFOp>(arith::CmpFPredicate::UNO, number, number);
    Value bits = b.create<arith::BitcastOp>(b.getI64Type(), number),
          mark = b.create<arith::ConstantIntOp>(-1, 64);
    number = b.create<arith::SelectOp>(isNaN, mark, bits);
  }
  b.create<vector::PrintOp>(number);
}

void printResult(Value value, ImplicitLocOpBuilder &b) {
  auto shaped = dyn_cast<ShapedType>(value.getType());
  if (!shaped)
    return printNumber(value, b);
  bool isTensor = isa<TensorType>(shaped);
  Value zero = b.create<arith::ConstantIndexOp>(0), one = b.create<arith::ConstantIndexOp>(1);
  SmallVector<Value> sizes, subscripts;
  for (int64_t dim = 0; dim < shaped.getRank(); ++dim) {
    sizes.push_back(isTensor ? Value(b.create<tensor::DimOp>(value, dim))
                             : b.create<memref::DimOp>(value, dim));
    printNumber(sizes.back(), b);
  }
  OpBuilder::InsertionGuard guard(b);
  for (Value size : sizes) {
    auto loop = b.create<scf::ForOp>(zero, size, one);
    b.setInsertionPointToStart(loop.getBody());
    subscripts.push_back(loop.getInductionVar());
  }
  printNumber(isTensor ? Value(b.create<tensor::ExtractOp>(value, subscripts))
                       : b.create<memref::LoadOp>(value, subscripts),
              b);
}

} // namespace
} // namespace whole_program

std::string makeWholeProgram(const std::string &program) {
  using namespace minir;
  MLIRContext context;
  registerAllDialects(context);
  context.loadAllAvailableDialects();
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(program, &context);
  auto entry = cast<func::FuncOp>(module->getBody()->back());
  entry.setPrivate();

  ImplicitLocOpBuilder b(entry.getLoc(), &context);
  b.setInsertionPointAfter(entry);
  b.setInsertionPointToStart(
      b.create<func::FuncOp>("run", b.getFunctionType({}, b.getI32Type())).addEntryBlock());
  SmallVector<Value> arguments;
  SmallVector<Attribute> inputs = readAttributes(program, "// INPUT: ", &context);
  for (auto [input, type] : zip(inputs, entry.getArgumentTypes()))
    arguments.push_back(whole_program::makeArgument(input, type, b));
  for (Value result : b.create<func::CallOp>(entry, arguments)->getResults())
    whole_program::printResult(result, b);
  b.create<func::ReturnOp>(Value(b.create<arith::ConstantIntOp>(0, 32)));

  std::string text;
  raw_string_ostream(text) << *module << '\n';
  return text;
}
