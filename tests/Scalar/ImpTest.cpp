// The example compiler of docs/course.md.
#include "imp/Imp.h"

#include "Catch.h"
#include "SourceFiles.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/InitAllPasses.h"
#include "minir/Interpreter/Interpreter.h"
#include "minir/Pass/PassManager.h"

#include <random>

namespace imp_test {
using namespace minir;

const char *const kAllPasses = "mem2reg,sccp,int-range-optimizations,value-numbering,canonicalize";

/// What the program prints, or else its errors.
std::string runImp(const std::string &source, StringRef pipeline = "", std::string *text = nullptr) {
  registerAllPasses();
  registerPass(imp::createValueNumberingPass);
  MLIRContext context;
  context.setChecks(MLIRContext::Checks::All);
  std::string output;
  raw_string_ostream os(output);
  SourceDiagnosticHandler diagnostics(&context, os);
  OwningOpRef<ModuleOp> module = imp::compile(source, "f.imp", context);
  auto passes = PassManager::on<ModuleOp>(&context, PassManager::Nesting::Implicit);
  if (!module || (!pipeline.empty() && failed(parsePassPipeline(pipeline, passes, os))) ||
      failed(passes.run(*module)))
    return output;
  if (text)
    raw_string_ostream(*text) << **module;
  if (auto main = module->lookupSymbol<func::FuncOp>("main"))
    (void)interpretFunction(main, {}, os);
  return output;
}

TEST_CASE("Imp's programs print the same before and after the passes", "[imp]") {
  std::string jumps = "\xEF\xBB\xBF"
                      "fn main() { var i = 0;\r\n while 1 { i = i + 1; if i == 2 { continue; } "
                      "else if i > 3 { break; } var i = -i; print i; } return; print 9; }";
  for (const char *pipeline : {"", kAllPasses}) {
    CHECK(runImp(readSourceFile("examples/imp/programs/collatz.imp"), pipeline) == "8\n111\n");
    CHECK(runImp(readSourceFile("examples/imp/programs/waste.imp"), pipeline) == "115\n30\n");
    CHECK(runImp(readSourceFile("examples/imp/programs/sum.imp"), pipeline) == "5050\n");
    CHECK(runImp(jumps, pipeline) == "-1\n-3\n");
    CHECK(runImp("fn p(x) { print x; } fn main() { print 0 && p(1); print 1 || p(2); print p(3) || 4; }",
                 pipeline) == "0\n1\n3\n1\n");
  }
}

TEST_CASE("each pass of the course removes its line of waste.imp", "[imp]") {
  auto count = [](StringRef pipeline, StringRef op) {
    std::string text;
    runImp(readSourceFile("examples/imp/programs/waste.imp"), pipeline, &text);
    return StringRef(text).count(op);
  };
  CHECK(count("mem2reg", "memref.") == 0);
  CHECK(count("mem2reg,canonicalize", "vector.print") == 3);
  CHECK(count("mem2reg,sccp,canonicalize", "vector.print") == 2);
  CHECK(count("mem2reg,int-range-optimizations", "arith.remsi") == 0);
  CHECK(count("mem2reg,value-numbering", "arith.addi") == count("mem2reg", "arith.addi") - 1);
}

TEST_CASE("Imp's expressions have C++'s values", "[imp][random]") {
  std::mt19937 random(1);
  std::string source = "fn main() {", expected;
  for (int i = 0; i < 50; ++i) {
    int64_t a = random() % 9, b = random() % 9, c = 1 + random() % 9, d = random() % 9;
    auto n = [](int64_t number) { return std::to_string(number); };
    source +=
        "print " + n(a) + " - " + n(b) + " * " + n(d) + " / " + n(c) + " - -" + n(d) + " % " + n(c) + ";";
    source += "print " + n(a) + " <= " + n(b) + " || !" + n(d) + " && " + n(a) + " != " + n(c) + ";";
    expected += n(a - b * d / c - -d % c) + "\n" + n(a <= b || (!d && a != c)) + "\n";
  }
  CHECK(runImp(source + "}") == expected);
  CHECK(runImp(source + "}", kAllPasses) == expected);
}

TEST_CASE("a mistake in Imp gets an error at its place", "[imp]") {
  CHECK(contains(runImp("fn main() {\n  x = 1; }"), "f.imp:2:3: error: there is no variable 'x'"));
  CHECK(contains(runImp("fn main() { break; }"), "1:13: error: this is in no loop"));
  CHECK(contains(runImp("fn main() { print g(); }"), "1:19: error"));
  CHECK(contains(runImp("fn main() { print 99999999999999999999; }"), "no 64-bit integer"));
  CHECK(contains(runImp("fn main() { print " + std::string(100000, '(')), "nested more than 200 deep"));
  std::string whole = readSourceFile("examples/imp/programs/collatz.imp");
  for (size_t length = whole.find("fn") + 1; length < whole.find("return"); length += 3)
    CHECK(contains(runImp(whole.substr(0, length)), "error: "));
}

} // namespace imp_test
