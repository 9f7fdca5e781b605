# Without a slip, the file compiles.
add_library(minir-slips OBJECT EXCLUDE_FROM_ALL slips.cpp)
target_link_libraries(minir-slips PRIVATE minir-core)
target_compile_options(minir-slips PRIVATE -O0)
add_dependencies(minir-test-programs minir-slips)

add_test(NAME slip-OLD_STANDARD COMMAND ${CMAKE_CXX_COMPILER} -std=c++17 -fsyntax-only -I${PROJECT_SOURCE_DIR}/include
                                        ${CMAKE_CURRENT_SOURCE_DIR}/slips.cpp)
set_tests_properties(slip-OLD_STANDARD PROPERTIES PASS_REGULAR_EXPRESSION "fatal error: .?minir needs C[+][+]20"
                                                  FAIL_REGULAR_EXPRESSION "error:.*error:")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS slips.cpp)
file(READ slips.cpp source)
string(REGEX MATCHALL "defined\\([A-Z_]+" slips "${source}")
list(TRANSFORM slips REPLACE ".*\\(" "")
foreach(slip IN LISTS slips)
  add_test(NAME slip-${slip}
           COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
                   -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/slips.cpp -DSLIP=${slip}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/CheckSlip.cmake)
endforeach()
