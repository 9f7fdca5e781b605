# Read by find_package(minir). Defines the layers, from minir::core to minir::minir, and minir::mlir_compat.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/minirTargets.cmake)
