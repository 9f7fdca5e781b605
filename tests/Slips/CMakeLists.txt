# Without a slip, the file compiles.
add_library(minir-slips OBJECT EXCLUDE_FROM_ALL slips.cpp)
target_link_libraries(minir-slips PRIVATE minir-core)
target_compile_options(minir-slips PRIVATE -O0)
add_dependencies(minir-test-programs minir-slips)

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
