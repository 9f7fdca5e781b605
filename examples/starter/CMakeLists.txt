cmake_minimum_required(VERSION 3.21)
project(ring LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 20)

option(MINIR_PRECOMPILE "With minir, precompile its headers, so that an edit rebuilds sooner" ON)
find_package(MLIR REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})

# From Ring.td come Ring.h.inc, RingTypes.h.inc, RingDialect.h.inc and a .cpp.inc for each.
add_mlir_dialect(Ring ring)
set(LLVM_TARGET_DEFINITIONS RingPatterns.td)
mlir_tablegen(RingPatterns.inc -gen-rewriters)
set(LLVM_TARGET_DEFINITIONS RingPasses.td)
mlir_tablegen(RingPasses.h.inc -gen-pass-decls -name Ring)
add_public_tablegen_target(RingIncGen)

add_executable(ring-opt ring-opt.cpp Ring.cpp RingToArith.cpp)
add_dependencies(ring-opt MLIRRingIncGen RingIncGen)
target_link_libraries(ring-opt PRIVATE MLIRArithDialect MLIRFuncDialect MLIRFuncTransforms MLIROptLib MLIRTransforms)

configure_lit_site_cfg(${PROJECT_SOURCE_DIR}/test/lit.site.cfg.py.in ${PROJECT_BINARY_DIR}/test/lit.site.cfg.py)
add_lit_testsuite(check "Running the tests" ${PROJECT_BINARY_DIR}/test DEPENDS ring-opt)
