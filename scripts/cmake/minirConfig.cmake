# Read by find_package(minir). Defines the layers, from minir::core to minir::minir, minir::mlir_compat, and
# minir_precompile.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/minirTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Precompile.cmake)
