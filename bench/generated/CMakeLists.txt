# bench-generated times ops from minir-tblgen beside ops that are written by hand. See docs/tablegen.md.
foreach(generator IN ITEMS op-decls op-defs rewriters)
  add_custom_command(OUTPUT ${generator}.inc DEPENDS minir-tblgen Ops.td VERBATIM
    COMMAND minir-tblgen --gen-${generator} ${CMAKE_CURRENT_SOURCE_DIR}/Ops.td -o ${generator}.inc)
endforeach()
add_executable(bench-generated EXCLUDE_FROM_ALL generated.cpp op-decls.inc op-defs.inc rewriters.inc)
target_include_directories(bench-generated PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ../micro)
target_link_libraries(bench-generated PRIVATE minir::mlir_compat)
if(TARGET minir-test-programs)
  add_dependencies(minir-test-programs bench-generated)
endif()
