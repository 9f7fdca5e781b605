find_package(Catch2 QUIET)
if(NOT Catch2_FOUND AND MINIR_FETCH_CATCH2)
  minir_fetch(Catch2 https://github.com/catchorg/Catch2.git v3.8.1)
elseif(NOT Catch2_FOUND)
  message(STATUS "Catch2 is not installed, so the tests are off; scripts/test gets it and runs them")
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *Test.cpp *Tests.cpp)
if(NOT TARGET toy)
  list(FILTER sources EXCLUDE REGEX "^Toy/|/ImpTest")
endif()
if(NOT TARGET minir-tablegen)
  list(FILTER sources EXCLUDE REGEX "^TableGen/")
endif()
find_package(fmt QUIET) # An installed one is known only in the folder that finds it.
function(minir_add_tests program)
  add_executable(${program} EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${program} PRIVATE .)
  target_compile_definitions(${program} PRIVATE MINIR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(${program} PRIVATE -O0) # Tests are long to optimise and quick to run.
  target_link_libraries(${program} PRIVATE minir fmt::fmt Catch2::Catch2WithMain)
  if(MINIR_UNITY) # Catch2 takes longer to parse than most folders' tests.
    set_target_properties(${program} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
  endif()
endfunction()

add_subdirectory(random)
minir_add_tests(minir-tests ${sources})
target_link_libraries(minir-tests PRIVATE minir-random-programs $<TARGET_NAME_IF_EXISTS:toy> $<TARGET_NAME_IF_EXISTS:imp>)
target_link_libraries(minir-tests PRIVATE $<TARGET_NAME_IF_EXISTS:minir-tablegen>)
add_test(NAME unit COMMAND minir-tests "~[compile]") # In two halves, which can run at once.
add_test(NAME unit-compile COMMAND minir-tests "[compile]")

# A part of the above, for trying another platform quickly.
list(FILTER sources INCLUDE REGEX "^(Support|IR|Interfaces|Analysis|Parser|Pass|Rewrite|Transforms|Testing)/")
minir_add_tests(minir-core-tests ${sources})
set_target_properties(minir-core-tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

find_program(MINIR_PYTHON python3)
if(MINIR_PYTHON AND TARGET minir-opt AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_test(NAME process COMMAND ${MINIR_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/Driver/process_test.py)
  set_tests_properties(process PROPERTIES ENVIRONMENT MINIR_TOOLS=$<TARGET_FILE_DIR:minir-opt>)
  add_test(NAME precompile COMMAND ${MINIR_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/Packaging/precompile_test.py)
  set_tests_properties(precompile PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXX_ID=${CMAKE_CXX_COMPILER_ID}")
  add_test(NAME differences
           COMMAND ${MINIR_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/differences/check.py $<TARGET_FILE:minir-opt>)
endif()

# Everything that ctest runs.
add_custom_target(minir-test-programs)
add_dependencies(minir-test-programs minir-tests ${MINIR_TOOLS})
add_subdirectory(Clients)
if(TARGET minir-tblgen)
  add_subdirectory(TableGen/Shop)
  add_subdirectory(TableGen/Random)
endif()
add_subdirectory(Slips)
minir_add_programs(differences ${CMAKE_CURRENT_SOURCE_DIR}/differences minir::mlir_compat)
find_package(Threads REQUIRED)
minir_add_programs(threads ${CMAKE_CURRENT_SOURCE_DIR}/Threads "minir;Threads::Threads")
minir_add_programs(example ${PROJECT_SOURCE_DIR}/examples minir)

if(MINIR_PYTHON AND MINIR_INSTALL AND TARGET minir-opt AND TARGET minir-single-all)
  add_dependencies(minir-test-programs minir-single-core minir-single-all) # The tutorial installs this build.
  add_test(NAME tutorial COMMAND ${MINIR_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/Docs/follow_tutorial.py ${PROJECT_BINARY_DIR})
  add_test(NAME mlir-package COMMAND ${MINIR_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/TableGen/package_test.py ${PROJECT_BINARY_DIR})
  set_property(TEST tutorial mlir-package PROPERTY ENVIRONMENT CXX=${CMAKE_CXX_COMPILER} "CXXFLAGS=${CMAKE_CXX_FLAGS}"
                                                  "CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}")
endif()

add_custom_target(check COMMAND ${CMAKE_CTEST_COMMAND} --output-on-failure
                  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} USES_TERMINAL)
add_dependencies(check minir-test-programs)
