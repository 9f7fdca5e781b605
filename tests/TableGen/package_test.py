#!/usr/bin/env python3
"""Try small projects on the CMake package that stands in for MLIR's.

package_test.py BUILD
"""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOP = "cmake_minimum_required(VERSION 3.20)\nproject(course CXX)\n"
FIND = "find_package(MLIR REQUIRED CONFIG)\ninclude(AddMLIR)\n"

# A function of minir has this name too.
OWN_PASS_GROUP = """
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
namespace mlir {
#define GEN_PASS_DECL
#define GEN_PASS_DEF_GREET
#include "Passes.h.inc"
struct Greet : impl::GreetBase<Greet> { void runOnOperation() override {} };
#define GEN_PASS_REGISTRATION
#include "Passes.h.inc"
}
int main() {
  mlir::registerAllPasses();
  mlir::registerLoweringPasses();
  mlir::MLIRContext context;
  mlir::PassManager passes(&context);
  return failed(mlir::parsePassPipeline("greet", passes));
}
"""


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)


class PackageTest(unittest.TestCase):
    package: Path

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.build = self.folder / "build"

    def configure(self, files: dict[str, str]) -> subprocess.CompletedProcess[str]:
        for name, text in files.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text)
        return run("cmake", "-S", self.folder, "-B", self.build, f"-DMLIR_DIR={self.package}")

    def check(self, result: subprocess.CompletedProcess[str]) -> None:
        self.assertEqual(result.returncode, 0, result.stdout)

    def test_a_folder_finds_the_package_and_builds_beside_a_bad_td_file(self) -> None:
        self.check(
            self.configure(
                {
                    "CMakeLists.txt": TOP + "add_subdirectory(tool)\nadd_subdirectory(bad)\n",
                    "tool/CMakeLists.txt": FIND
                    + """
                get_target_property(type MLIRArithDialect TYPE)
                set(LLVM_TARGET_DEFINITIONS Passes.td)
                mlir_tablegen(Passes.h.inc -gen-pass-decls -name Lowering)
                add_public_tablegen_target(PassesIncGen)
                add_llvm_executable(tool main.cpp)
                target_include_directories(tool PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
                target_link_libraries(tool PRIVATE MLIRLinalgTransforms)""",
                    "tool/Passes.td": 'include "mlir/Pass/PassBase.td"\ndef Greet : Pass<"greet">;',
                    "tool/main.cpp": OWN_PASS_GROUP,
                    "bad/CMakeLists.txt": FIND
                    + """
                set(LLVM_TARGET_DEFINITIONS Bad.td)
                mlir_tablegen(Bad.h.inc -gen-op-decls)
                add_public_tablegen_target(BadIncGen)""",
                    "bad/Bad.td": 'include "absent.td"',
                }
            )
        )
        self.check(run("cmake", "--build", self.build, "--target", "tool"))
        self.check(run(self.build / "tool/tool"))
        self.assertNotEqual(run("cmake", "--build", self.build, "--target", "BadIncGen").returncode, 0)

    def test_another_llvm_is_refused_with_the_flag_that_mends_it(self) -> None:
        result = self.configure({"CMakeLists.txt": TOP + "add_library(LLVMSupport STATIC IMPORTED)\n" + FIND})
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("-DLLVM_DIR=", result.stdout)

    def test_another_version_is_refused(self) -> None:
        result = self.configure({"CMakeLists.txt": TOP + "find_package(MLIR 18.1 REQUIRED CONFIG)"})
        self.assertIn("21.1.8", result.stdout)
        self.assertNotEqual(result.returncode, 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as prefix:
        subprocess.check_output(["cmake", "--install", sys.argv.pop(1), "--prefix", prefix])
        PackageTest.package = next(Path(prefix).rglob("MLIRConfig.cmake")).parent
        unittest.main()
