// What the interpreter computes where the random programs do not reach, and each of its errors and limits.
#include "Interpreter/Running.h"

namespace {

/// Runs `body`, which defines %r of type `type`, and may use the index constants %c0 to %c3.
std::string evaluate(const std::string &type, const std::string &body,
                     const std::vector<std::string> &flags = {}) {
  return runProgram("func.func @main() -> " + type +
                        " { %c0 = arith.constant 0 : index %c1 = arith.constant 1 : index"
                        " %c2 = arith.constant 2 : index %c3 = arith.constant 3 : index\n" +
                        body + "\nreturn %r : " + type + " }",
                    flags);
}

std::string applyTo(const std::string &op, const std::string &a, const std::string &b,
                    const std::string &type, const std::string &flags = "") {
  return evaluate(type, "%a = arith.constant " + a + " : " + type + " %b = arith.constant " + b + " : " +
                            type + "\n%r = " + op + " %a, %b " + flags + " : " + type);
}

} // namespace

TEST_CASE("numbers wrap and round as their type says", "[interpreter]") {
  CHECK(applyTo("arith.addi", "100", "100", "i8") == "-56 : i8\n");
  CHECK(applyTo("arith.muli", "3", "3", "i3") == "1 : i3\n");
  CHECK(applyTo("arith.addf", "256.0", "1.0", "bf16") == "2.560000e+02 : bf16\n");
  CHECK(applyTo("math.powf", "2.0", "10.0", "f64") == "1.024000e+03 : f64\n");
  CHECK(applyTo("arith.subi", "dense<[5, 7]>", "dense<1>", "vector<2xi16>") ==
        "dense<[4, 6]> : vector<2xi16>\n");
  CHECK(evaluate("tensor<2xi8>", "%a = arith.constant dense<[16, -1]> : tensor<2xi8>\n"
                                 "%low, %r = arith.mului_extended %a, %a : tensor<2xi8>") ==
        "dense<[1, -2]> : tensor<2xi8>\n");
  CHECK(evaluate("index", "%r = affine.min affine_map<(d)[s] -> (d * 4 + s, -d floordiv 2)>(%c3)[%c1]") ==
        "-2 : index\n");
}

TEST_CASE("a bad integer division is an error at the op", "[interpreter]") {
  CHECK_HAS(applyTo("arith.divsi", "1", "0", "i32"),
            "f.mlir:3:6: error: 'arith.divsi' op has an integer division by zero");
  CHECK_HAS(applyTo("arith.remui", "dense<1>", "dense<[1, 0]>", "tensor<2xi32>"), "division by zero");
  CHECK_HAS(applyTo("arith.divsi", "-128", "-1", "i8"), "quotient that overflows");
  CHECK_HAS(evaluate("index", "%r = affine.apply affine_map<(d)[s] -> (d floordiv s)>(%c1)[%c0]"),
            "division by zero");
}

TEST_CASE("poison is an error only where it is observed", "[interpreter]") {
  CHECK_HAS(applyTo("arith.shli", "1", "8", "i8"), "result #0: it is poison");
  CHECK_HAS(applyTo("arith.addi", "100", "100", "i8", "overflow<nsw>"), "poison");
  CHECK_HAS(applyTo("arith.subi", "1", "2", "i64", "overflow<nuw>"), "poison");
  CHECK_HAS(applyTo("arith.divf", "0.0", "0.0", "f32", "fastmath<nnan>"), "poison");
  CHECK(applyTo("arith.addi", "100", "100", "i8", "overflow<nuw>") == "-56 : i8\n");
  CHECK(applyTo("arith.muli", "-64", "2", "i8", "overflow<nsw>") == "-128 : i8\n");
  std::string poison = "%big = arith.constant 99 : index %p = arith.shli %c1, %big : index\n"
                       "%q = arith.addi %p, %c1 : index\n";
  CHECK(evaluate("index", poison + "%no = arith.constant false %r = arith.select %no, %q, %c2 : index") ==
        "2 : index\n");
  CHECK_HAS(evaluate("index", poison + "%r = arith.divui %c1, %q : index"), "cannot use the divisor");
  CHECK_HAS(evaluate("tensor<?xi8>", poison + "%r = tensor.empty(%q) : tensor<?xi8>"),
            "'tensor.empty' op cannot use");
}

TEST_CASE("an uninitialised element may be moved, gives poison if computed with, and cannot be printed",
          "[interpreter]") {
  std::string half =
      "%e = tensor.empty() : tensor<2xindex> %t = tensor.insert %c3 into %e[%c0] : tensor<2xindex>\n"
      "%u = linalg.copy ins(%t : tensor<2xindex>) outs(%e : tensor<2xindex>) -> tensor<2xindex>\n"
      "%set = tensor.extract %u[%c0] : tensor<2xindex> %unset = tensor.extract %u[%c1] : tensor<2xindex>\n";
  CHECK(evaluate("index", half + "%yes = arith.constant true %r = arith.select %yes, %set, %unset : index") ==
        "3 : index\n");
  CHECK_HAS(evaluate("index", half + "%r = arith.addi %set, %unset : index"),
            "f.mlir:5:6: note: this 'arith.addi' computes with it");
  CHECK(evaluate("index",
                 half + "%unused = arith.addi %set, %unset : index %r = arith.addi %set, %set : index") ==
        "6 : index\n");
  CHECK_HAS(evaluate("tensor<?xindex>", half + "%r = tensor.cast %u : tensor<2xindex> to tensor<?xindex>"),
            "element [1] of result #0: it is uninitialised");
  CHECK_HAS(evaluate("f32", "%m = memref.alloc() : memref<f32> %x = memref.load %m[] : memref<f32>\n"
                            "%r = arith.negf %x : f32"),
            "uninitialised");
}

TEST_CASE("an access out of bounds is an error", "[interpreter]") {
  std::string t = "%s = arith.constant dense<[1, 2, 3]> : tensor<3xi8> %t = tensor.cast %s : tensor<3xi8> to "
                  "tensor<?xi8>\n";
  CHECK_HAS(evaluate("i8", t + "%r = tensor.extract %t[%c3] : tensor<?xi8>"),
            "no element [3] in the shape [3]");
  CHECK_HAS(evaluate("index", t + "%r = tensor.dim %t, %c1 : tensor<?xi8>"), "no dimension 1");
  CHECK_HAS(evaluate("tensor<2xi8>",
                     t + "%r = tensor.extract_slice %t[%c1] [2] [2] : tensor<?xi8> to tensor<2xi8>"),
            "out of bounds");
  CHECK_HAS(evaluate("tensor<?xi8>", t + "%r = linalg.conv_1d ins(%t, %t : tensor<?xi8>, tensor<?xi8>) "
                                         "outs(%t : tensor<?xi8>) -> tensor<?xi8>"),
            "operand #0 has no element [3]");
  CHECK_HAS(evaluate("i8", "%m = memref.alloc(%c0) : memref<?xi8> %r = memref.load %m[%c0] : memref<?xi8>"),
            "out of bounds");
}

TEST_CASE("shapes must agree", "[interpreter]") {
  std::string ab =
      "%a = tensor.splat %c1[%c2] : tensor<?xindex> %b = tensor.splat %c1[%c3] : tensor<?xindex>\n";
  CHECK_HAS(evaluate("tensor<?xindex>", ab + "%r = arith.addi %a, %b : tensor<?xindex>"), "shape mismatch");
  CHECK_HAS(evaluate("tensor<3xindex>", ab + "%r = tensor.cast %a : tensor<?xindex> to tensor<3xindex>"),
            "dimension 0 of the result is 2, but must be 3");
  CHECK_HAS(
      evaluate(
          "tensor<?xindex>",
          ab + "%r = linalg.copy ins(%a : tensor<?xindex>) outs(%b : tensor<?xindex>) -> tensor<?xindex>"),
      "dimension 0 of operand #1 is 3, but must be 2");
  CHECK_HAS(evaluate("tensor<?x2xindex>", ab + "%r = tensor.expand_shape %b [[0, 1]] output_shape [%c1, 2] : "
                                               "tensor<?xindex> into tensor<?x2xindex>"),
            "shape mismatch");
  CHECK_HAS(evaluate("tensor<?xi8>", "%n = arith.subi %c0, %c1 : index %r = tensor.empty(%n) : tensor<?xi8>"),
            "negative size");
}

TEST_CASE("tensors are values, even though their last user updates them in place", "[interpreter]") {
  CHECK(evaluate("tensor<6xindex>", R"(
    %t = tensor.from_elements %c0, %c0, %c0 : tensor<3xindex>
    %sums = scf.for %i = %c1 to %c3 step %c1 iter_args(%acc = %t) -> tensor<3xindex> {
      %again = tensor.insert %c3 into %t[%i] : tensor<3xindex>
      %next = tensor.insert %i into %acc[%i] : tensor<3xindex>
      %old = tensor.extract %acc[%i] : tensor<3xindex>
      %both = tensor.insert %old into %next[%c0] : tensor<3xindex>
      scf.yield %both : tensor<3xindex>
    }
    %r = tensor.concat dim(0) %t, %sums : (tensor<3xindex>, tensor<3xindex>) -> tensor<6xindex>)") ==
        "dense<[0, 0, 0, 0, 1, 2]> : tensor<6xindex>\n");
  // A copy in each iteration would take a hundred million steps.
  CHECK(evaluate("index", R"(
    %n = arith.constant 10000 : index
    %e = tensor.empty() : tensor<10000xindex>
    %t = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %e) -> tensor<10000xindex> {
      %next = tensor.insert %i into %acc[%i] : tensor<10000xindex>
      scf.yield %next : tensor<10000xindex>
    }
    %r = tensor.extract %t[%c3] : tensor<10000xindex>)",
                 {"--max-steps=50000"}) == "3 : index\n");
}

TEST_CASE("the other tensor ops and constants run", "[interpreter]") {
  CHECK(evaluate("tensor<*xindex>", R"(
    %g = tensor.generate %c2 { ^bb0(%i: index, %j: index):
      %x = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
      tensor.yield %x : index
    } : tensor<?x3xindex>
    %rank = tensor.rank %g : tensor<?x3xindex>
    %shape = tensor.from_elements %c3, %rank : tensor<2xindex>
    %r = tensor.reshape %g(%shape) : (tensor<?x3xindex>, tensor<2xindex>) -> tensor<*xindex>)") ==
        "dense<[[0, 1], [2, 10], [11, 12]]> : tensor<3x2xindex>\n");
  CHECK(evaluate("tensor<3xi32>", "%s = arith.constant sparse<[[1]], [1.0]> : tensor<3xf32>\n"
                                  "%r = tensor.bitcast %s : tensor<3xf32> to tensor<3xi32>") ==
        "dense<[0, 1065353216, 0]> : tensor<3xi32>\n");
  CHECK(evaluate("tensor<2x2xf32>",
                 "%a = arith.constant dense<[[1.0, 0.0], [1.0, -200.0]]> : tensor<2x2xf32>\n"
                 "%r = linalg.softmax dimension(0) ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> "
                 "tensor<2x2xf32>") ==
        "dense<[[5.000000e-01, 1.000000e+00], [5.000000e-01, 0.000000e+00]]> : tensor<2x2xf32>\n");
  std::string blob = "func.func @f() -> tensor<2xi8> { %r = arith.constant dense_resource<w> : tensor<2xi8> "
                     "return %r : tensor<2xi8> }";
  CHECK(runProgram(blob + R"({-# dialect_resources: {builtin: {w: "0x010000000708"}} #-})") ==
        "dense<[7, 8]> : tensor<2xi8>\n");
  CHECK_HAS(runProgram(blob), "data is missing");
}

TEST_CASE("memrefs are shared, and cannot be used once freed", "[interpreter]") {
  std::string filled =
      "%m = memref.alloc() : memref<2xindex> %alias = memref.cast %m : memref<2xindex> to memref<?xindex>\n"
      "linalg.fill ins(%c1 : index) outs(%alias : memref<?xindex>) memref.store %c3, %m[%c1] : "
      "memref<2xindex>\n"
      "%n = memref.dim %alias, %c0 : memref<?xindex> %r = memref.alloc(%n) : memref<?xindex>\n";
  std::string copy = "memref.copy %alias, %r : memref<?xindex> to memref<?xindex>\n",
              free = "memref.dealloc %m : memref<2xindex>\n";
  CHECK(evaluate("memref<?xindex>", filled + copy + free) == "dense<[1, 3]> : tensor<2xindex>\n");
  CHECK_HAS(evaluate("memref<?xindex>", filled + free + copy),
            "'memref.copy' op uses a memref that has been deallocated");
  CHECK_HAS(evaluate("memref<?xindex>", filled + free + free),
            "'memref.dealloc' op uses a memref that has been deallocated");
}

TEST_CASE("loops, branches and calls run", "[interpreter]") {
  std::string program = R"(
    func.func @fibonacci(%n: i32) -> i32 {
      %one = arith.constant 1 : i32
      cf.switch %n : i32, [default: ^recurse, 0: ^done(%n : i32), 1: ^done(%one : i32)]
    ^recurse:
      %a = arith.subi %n, %one : i32
      %b = arith.subi %a, %one : i32
      %x = call @fibonacci(%a) : (i32) -> i32
      %self = func.constant @fibonacci : (i32) -> i32
      %y = func.call_indirect %self(%b) : (i32) -> i32
      %sum = arith.addi %x, %y : i32
      cf.br ^done(%sum : i32)
    ^done(%r: i32):
      return %r : i32
    }
    func.func @gcd(%x: index, %y: index) -> index {
      %zero = arith.constant 0 : index
      %r:2 = scf.while (%a = %x, %b = %y) : (index, index) -> (index, index) {
        %more = arith.cmpi ne, %b, %zero : index
        scf.condition(%more) %a, %b : index, index
      } do {
      ^bb0(%a: index, %b: index):
        %rest = arith.remui %a, %b : index
        scf.yield %b, %rest : index, index
      }
      %s = scf.index_switch %r#0 -> index case 1 {
        %no = arith.constant false
        cf.assert %no, "coprime"
        scf.yield %zero : index
      } default {
        %same = scf.execute_region -> index { cf.br ^next ^next: scf.yield %r#0 : index }
        scf.yield %same : index
      }
      return %s : index
    })";
  CHECK(runProgram(program, {"--entry=fibonacci", "--input=12"}) == "144 : i32\n");
  CHECK(runProgram(program, {"--entry=gcd", "--input=84", "--input=36"}) == "12 : index\n");
  CHECK_HAS(runProgram(program, {"--entry=gcd", "--input=3", "--input=4"}), "'cf.assert' op failed: coprime");
  CHECK_HAS(runProgram(program, {"--entry=fibonacci", "--input=-1", "--max-call-depth=100"}),
            "limit of 100 nested calls");
  CHECK_HAS(runProgram(program, {"--entry=fibonacci", "--input=-1", "--max-call-depth=999999999"}),
            "nested too deeply");
}

TEST_CASE("runaway programs stop at a limit", "[interpreter]") {
  CHECK_HAS(runProgram("func.func @f() { cf.br ^a ^a: cf.br ^a }", {"--max-jumps=1000"}),
            "limit of 1000 loop iterations");
  CHECK_HAS(evaluate("index", "scf.for %i = %c0 to %c3 step %c0 {} %r = arith.addi %c0, %c0 : index"),
            "not positive");
  std::string huge = "tensor<1000000x1000000xf32>", splat = "%a = arith.constant dense<1.0> : " + huge + "\n";
  CHECK(evaluate(huge, splat + "%r = arith.addf %a, %a : " + huge) == "dense<2.000000e+00> : " + huge + "\n");
  CHECK_HAS(
      evaluate(huge, splat + "%r = linalg.exp ins(%a : " + huge + ") outs(%a : " + huge + ") -> " + huge),
      "limit of 2147483648 bytes");
  CHECK_HAS(evaluate("tensor<f32>", splat +
                                        "%z = arith.constant dense<0.0> : tensor<f32>\n"
                                        "%r = linalg.reduce { arith.addf } ins(%a : " +
                                        huge + ") outs(%z : tensor<f32>) dimensions = [0, 1]"),
            "limit of 20000000000 steps");
  CHECK_HAS(
      evaluate("tensor<?x?xi8>",
               "%n = arith.constant 0x7000000000000000 : index %r = tensor.empty(%n, %n) : tensor<?x?xi8>"),
      "more elements than can be counted");
}

TEST_CASE("what cannot be run is named", "[interpreter]") {
  CHECK_HAS(evaluate("i8", R"(%r = "my.op"() : () -> i8)", {"--allow-unregistered-dialect"}),
            "'my.op' op cannot be interpreted");
  CHECK_HAS(runProgram("func.func private @g() func.func @f() { call @g() : () -> () return }"),
            "@g, which has no body");
  CHECK_HAS(evaluate("i128", "%r = arith.index_cast %c1 : index to i128"), "type that cannot be interpreted");
}

TEST_CASE("the printing functions of MLIR's runner print", "[interpreter]") {
  CHECK(runProgram(R"(
    func.func private @printMemrefI32(tensor<*xi32>)
    func.func @main() {
      %t = arith.constant dense<[1, 2]> : tensor<2xi32>
      %u = tensor.cast %t : tensor<2xi32> to tensor<*xi32>
      call @printMemrefI32(%u) : (tensor<*xi32>) -> ()
      return
    })") == "dense<[1, 2]> : tensor<2xi32>\n");
}
