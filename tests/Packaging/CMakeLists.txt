# A project of someone else's, which gets minir by the way that ROUTE names. scripts/check-packaging builds it.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

if(ROUTE STREQUAL subdirectory)
  add_subdirectory(${MINIR} minir)
elseif(ROUTE STREQUAL fetch)
  include(FetchContent)
  FetchContent_Declare(minir GIT_REPOSITORY file://${MINIR} GIT_TAG ${MINIR_TAG})
  FetchContent_MakeAvailable(minir)
else()
  find_package(minir 0.1 REQUIRED)
endif()

add_executable(core main.cpp dialect.cpp)
target_link_libraries(core PRIVATE minir::core)
if(NOT ROUTE STREQUAL fetch) # That route shows that only the core is built.
  add_executable(fuse fuse.cpp)
  target_link_libraries(fuse PRIVATE minir::minir)
  add_executable(tour tour.cpp)
  target_link_libraries(tour PRIVATE minir::mlir_compat)
endif()

if(TARGET minir-tests OR TARGET check OR DEFINED Catch2_DIR OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "minir has brought its tests or its build type into this project")
endif()
