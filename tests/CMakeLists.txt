find_package(Catch2 QUIET)
if(NOT Catch2_FOUND AND MINIR_FETCH_CATCH2)
  minir_fetch(Catch2 https://github.com/catchorg/Catch2.git v3.8.1)
elseif(NOT Catch2_FOUND)
  message(STATUS "Catch2 is not installed, so the tests are off; scripts/test gets it and runs them")
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *Test.cpp *Tests.cpp)
if(NOT TARGET toy)
  list(FILTER sources EXCLUDE REGEX "^Toy/")
endif()
add_executable(minir-tests EXCLUDE_FROM_ALL ${sources})
target_include_directories(minir-tests PRIVATE .)
target_compile_definitions(minir-tests PRIVATE MINIR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests are long to optimise and quick to run.
target_compile_options(minir-tests PRIVATE -O0)
add_subdirectory(random)
find_package(fmt QUIET) # An installed one is known only in the folder that finds it.
target_link_libraries(minir-tests PRIVATE minir minir-random-programs fmt::fmt Catch2::Catch2WithMain)
target_link_libraries(minir-tests PRIVATE $<TARGET_NAME_IF_EXISTS:toy>)
minir_unity_by_directory(minir-tests)
add_test(NAME unit COMMAND minir-tests)

find_program(MINIR_PYTHON python3)
if(MINIR_PYTHON AND TARGET minir-opt)
  add_test(NAME trace-page
           COMMAND ${MINIR_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/Trace/browser_test.py $<TARGET_FILE:minir-opt>)
  set_tests_properties(trace-page PROPERTIES SKIP_RETURN_CODE 77)
endif()
if(MINIR_PYTHON AND TARGET minir-opt AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_test(NAME process COMMAND ${MINIR_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/Driver/process_test.py)
  set_tests_properties(process PROPERTIES ENVIRONMENT MINIR_TOOLS=$<TARGET_FILE_DIR:minir-opt>)
  add_test(NAME differences
           COMMAND ${MINIR_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/differences/check.py $<TARGET_FILE:minir-opt>)
endif()

# Everything that ctest runs.
add_custom_target(minir-test-programs)
add_dependencies(minir-test-programs minir-tests ${MINIR_TOOLS})
add_subdirectory(Clients)
add_subdirectory(Slips)
minir_add_programs(differences ${CMAKE_CURRENT_SOURCE_DIR}/differences minir::mlir_compat)
find_package(Threads REQUIRED)
minir_add_programs(threads ${CMAKE_CURRENT_SOURCE_DIR}/Threads "minir;Threads::Threads")
minir_add_programs(example ${PROJECT_SOURCE_DIR}/examples minir)

add_custom_target(check COMMAND ${CMAKE_CTEST_COMMAND} --output-on-failure
                  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} USES_TERMINAL)
add_dependencies(check minir-test-programs)
