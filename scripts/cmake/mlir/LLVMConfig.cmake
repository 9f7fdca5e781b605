# Projects look for LLVM beside MLIR. One package stands in for both.
include(${CMAKE_CURRENT_LIST_DIR}/MLIRConfig.cmake)
