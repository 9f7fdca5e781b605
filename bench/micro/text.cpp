// Printing to a string and parsing one, with the verification that each does by default.
#include "Harness.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace bench;

namespace {

const char *const kScalars = R"(
  func.func @f(%a: i32, %b: f32) -> (i32, f32) {
    %c = arith.constant 7 : i32
    %0 = arith.muli %a, %c : i32
    %1 = arith.cmpi slt, %0, %a : i32
    %2 = arith.sitofp %0 : i32 to f32
    %3 = arith.addf %2, %b : f32
    %4 = arith.select %1, %3, %b : f32
    return %0, %4 : i32, f32
  })";

const char *const kTensors = R"(
  #id = affine_map<(i, j) -> (i, j)>
  !t = tensor<64x64xf32>
  func.func @f(%a: !t, %w: !t) -> !t {
    %zero = arith.constant 0.0 : f32
    %0 = tensor.empty() : !t
    %1 = linalg.fill ins(%zero : f32) outs(%0 : !t) -> !t
    %2 = linalg.matmul ins(%a, %w : !t, !t) outs(%1 : !t) -> !t
    %3 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
        ins(%2 : !t) outs(%0 : !t) {
    ^bb0(%x: f32, %out: f32):
      %4 = arith.maximumf %x, %zero : f32
      linalg.yield %4 : f32
    } -> !t
    return %3 : !t
  })";

std::string toText(ModuleOp module, const OpPrintingFlags &flags) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module->print(os, flags);
  return text;
}

void measureText(Suite &suite, const std::string &kind, StringRef step, const OpPrintingFlags &flags) {
  Context context;
  context.loadDialect<linalg::LinalgDialect, tensor::TensorDialect>();
  Chain chain(context, step);
  size_t numOps = countOps(*chain.module);
  auto isWhole = [&](OwningOpRef<ModuleOp> &parsed) { return parsed && countOps(*parsed) == numOps; };

  suite.measure("print-" + kind, [&](Round &round) {
    std::string text;
    round.ops = numOps;
    round.time([&] { text = toText(*chain.module, flags); });
    OwningOpRef<ModuleOp> parsed = parseSourceString<ModuleOp>(text, &context);
    round.require(isWhole(parsed), "the text does not read back");
  });
  suite.measure("parse-" + kind, [&](Round &round) {
    std::string text = toText(*chain.module, flags);
    OwningOpRef<ModuleOp> parsed;
    round.ops = numOps;
    round.time([&] { parsed = parseSourceString<ModuleOp>(text, &context); });
    round.require(isWhole(parsed) && toText(*parsed, flags) == text, "the module is not the one printed");
  });
}

} // namespace

MINIR_BENCHMARKS(suite) {
  measureText(suite, "scalars", kScalars, OpPrintingFlags());
  measureText(suite, "tensors", kTensors, OpPrintingFlags());
  measureText(suite, "generic", kScalars, OpPrintingFlags().printGenericOpForm());
}
