# Read by find_package(minir). Defines minir::minir and minir::mlir_compat.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/minirTargets.cmake)
