# `cmake --install`, the package that find_package(minir) reads, and the archive that `cpack` makes.
include(CMakePackageConfigHelpers)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/minir)

get_property(layers GLOBAL PROPERTY MINIR_LAYERS)
install(TARGETS ${layers} minir_mlir_compat EXPORT minirTargets)
install(TARGETS ${MINIR_TOOLS})
install(DIRECTORY include/minir ${PROJECT_BINARY_DIR}/include/minir TYPE INCLUDE)
# Apart from the other headers, so that they hide a real MLIR only from those who ask for that.
install(DIRECTORY ${PROJECT_BINARY_DIR}/mlir_compat DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/minir)
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

install(EXPORT minirTargets NAMESPACE minir:: DESTINATION ${package_directory})
write_basic_package_version_file(minirConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES scripts/cmake/minirConfig.cmake ${PROJECT_BINARY_DIR}/minirConfigVersion.cmake
        DESTINATION ${package_directory})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
  include(CPack)
endif()
