# `cmake --install`, the package that find_package(minir) reads, and the archive that `cpack` makes.
include(CMakePackageConfigHelpers)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/minir)

get_property(archives GLOBAL PROPERTY MINIR_ARCHIVES)
install(TARGETS ${archives} minir_mlir_compat EXPORT minirTargets)
get_property(archives GLOBAL PROPERTY MINIR_INIT_ARCHIVES)
install(TARGETS ${archives} EXPORT minirTargets ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/minir)
install(TARGETS ${MINIR_TOOLS} EXPORT minirTargets)
install(DIRECTORY include/minir ${PROJECT_BINARY_DIR}/include/minir TYPE INCLUDE)
# Apart from the other headers, so that they hide a real MLIR only from those who ask for that.
install(DIRECTORY ${PROJECT_BINARY_DIR}/mlir_compat DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/minir)

# The manual, and each file that it links to, at its place in the checkout.
file(GLOB_RECURSE pages RELATIVE ${PROJECT_SOURCE_DIR} docs/*.md examples/*.md)
list(APPEND pages README.md CHANGELOG.md CONTRIBUTING.md)
set(manual LICENSE ${pages})
foreach(page IN LISTS pages)
  file(READ ${page} text)
  string(REPLACE "](" "\nlink:" text "${text}") # A lone bracket would upset CMake's lists.
  string(REGEX MATCHALL "\nlink:[-./A-Za-z0-9_]+" links "${text}")
  cmake_path(GET page PARENT_PATH folder)
  foreach(link IN LISTS links)
    string(REPLACE "\nlink:" "./${folder}/" link "${link}")
    cmake_path(NORMAL_PATH link)
    file(GLOB_RECURSE inside RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${link}/*)
    list(APPEND manual ${link} ${inside})
  endforeach()
endforeach()
list(REMOVE_DUPLICATES manual)
foreach(file IN LISTS manual)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${file} AND NOT IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${file})
    cmake_path(GET file PARENT_PATH folder)
    install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DOCDIR}/${folder})
  endif()
endforeach()

install(EXPORT minirTargets NAMESPACE minir:: DESTINATION ${package_directory})
write_basic_package_version_file(minirConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES scripts/cmake/minirConfig.cmake ${PROJECT_BINARY_DIR}/minirConfigVersion.cmake
              scripts/cmake/Precompile.cmake scripts/cmake/leading-includes.awk DESTINATION ${package_directory})
install(PROGRAMS scripts/cmake/precompile DESTINATION ${package_directory})

# The package that stands in for MLIR's. The .td files are built into minir-tblgen, and are there to be read.
install(DIRECTORY scripts/cmake/mlir DESTINATION ${package_directory} USE_SOURCE_PERMISSIONS)
install(DIRECTORY src/TableGen/td/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/minir/mlir_compat)
foreach(package IN ITEMS MLIR LLVM)
  write_basic_package_version_file(${package}ConfigVersion.cmake VERSION 21.1.8 COMPATIBILITY SameMinorVersion)
  install(FILES ${PROJECT_BINARY_DIR}/${package}ConfigVersion.cmake DESTINATION ${package_directory}/mlir)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
  include(CPack)
endif()
