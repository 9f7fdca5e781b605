# The library, as layers: each is a static library made of whole folders, and links those below it.
find_package(fmt QUIET)
if(NOT fmt_FOUND)
  minir_fetch(fmt https://github.com/fmtlib/fmt.git 11.2.0)
endif()

minir_add_layer(core FOLDERS Support IR Interfaces Analysis Parser Pass Rewrite Transforms)
minir_add_layer(execution FOLDERS Interpreter Target Conversion/ToC) # Before the dialects, to take its part.
minir_add_layer(dialects FOLDERS Dialect Conversion)
target_link_libraries(minir-dialects PUBLIC minir-core)
target_link_libraries(minir-execution PUBLIC minir-dialects)

# minir::minir adds the command lines, the trace, and the headers for tests and benchmarks. Its archive holds
# the other layers too, so that `-lminir` is enough.
minir_add_layer(minir FOLDERS Benchmark Driver Testing Trace)
foreach(layer IN ITEMS minir-core minir-dialects minir-execution)
  target_sources(minir PRIVATE $<TARGET_OBJECTS:${layer}>)
  add_dependencies(minir ${layer})
endforeach()
target_compile_definitions(minir PRIVATE MINIR_VERSION="${PROJECT_VERSION}")
include(${PROJECT_SOURCE_DIR}/scripts/cmake/EmbedPage.cmake)
minir_embed_page(minir kTracePage ${PROJECT_SOURCE_DIR}/web/trace/trace.html)

minir_add_single_header(core minir-core)
minir_add_single_header(all minir-core minir-dialects minir-execution minir)

minir_generate_mlir_headers(${PROJECT_BINARY_DIR}/mlir_compat)
add_library(minir_mlir_compat INTERFACE)
add_library(minir::mlir_compat ALIAS minir_mlir_compat)
set_target_properties(minir_mlir_compat PROPERTIES EXPORT_NAME mlir_compat)
target_include_directories(minir_mlir_compat INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/mlir_compat>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/minir/mlir_compat>)
target_link_libraries(minir_mlir_compat INTERFACE minir)

if(MINIR_BUILD_TOOLS)
  foreach(tool IN ITEMS minir-opt minir-run)
    add_executable(${tool} tools/${tool}.cpp)
    target_link_libraries(${tool} PRIVATE minir)
    list(APPEND MINIR_TOOLS ${tool})
  endforeach()
  add_subdirectory(TableGen)
  set(MINIR_TOOLS ${MINIR_TOOLS} minir-tblgen PARENT_SCOPE)
endif()
