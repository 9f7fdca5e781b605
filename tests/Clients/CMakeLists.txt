# Programs in MLIR's C++ API. Each x.txt is what x.cpp prints when it is built against MLIR itself: see
# scripts/record-clients.
minir_add_programs(client ${CMAKE_CURRENT_SOURCE_DIR} minir::mlir_compat)

file(GLOB snippets CONFIGURE_DEPENDS Snippets/*.cpp)
add_library(client-snippets OBJECT EXCLUDE_FROM_ALL ${snippets})
target_link_libraries(client-snippets PRIVATE minir::mlir_compat)
target_compile_options(client-snippets PRIVATE -O0)
add_dependencies(minir-test-programs client-snippets)
