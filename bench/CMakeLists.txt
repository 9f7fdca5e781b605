# The programs that bench/run.py builds. Each micro/x.cpp becomes bench-x. If it is written in MLIR's API, on
# Harness.h, it also becomes bench-x-mlir.
set(MINIR_BENCH_MLIR "" CACHE PATH "The prefix of an MLIR with shared libraries, for the twins of the benchmarks")
add_executable(bench-measure EXCLUDE_FROM_ALL measure.cpp)

function(minir_add_benchmark program source tblgen)
  add_executable(${program} EXCLUDE_FROM_ALL ${source})
  if(NOT source MATCHES "/dialects.cpp$")
    return()
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${program}-includes)
  file(MAKE_DIRECTORY ${folder})
  target_include_directories(${program} SYSTEM PRIVATE ${folder})
  foreach(generator IN ITEMS op-decls op-defs rewriters)
    add_custom_command(OUTPUT ${folder}/${generator}.inc DEPENDS ${tblgen} micro/Ops.td VERBATIM
      COMMAND ${tblgen} ${ARGN} --gen-${generator} ${CMAKE_CURRENT_SOURCE_DIR}/micro/Ops.td -o ${folder}/${generator}.inc)
    target_sources(${program} PRIVATE ${folder}/${generator}.inc)
  endforeach()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS micro/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  minir_add_benchmark(bench-${name} ${source} minir-tblgen)
  target_link_libraries(bench-${name} PRIVATE minir::mlir_compat)

  file(STRINGS ${source} has_twin REGEX "^#include \"Harness.h\"")
  if(MINIR_BENCH_MLIR AND has_twin)
    set(mlir ${MINIR_BENCH_MLIR})
    minir_add_benchmark(bench-${name}-mlir ${source} ${mlir}/bin/mlir-tblgen -I${mlir}/include)
    target_include_directories(bench-${name}-mlir SYSTEM PRIVATE ${mlir}/include)
    file(GLOB libraries ${mlir}/lib/libMLIR.* ${mlir}/lib/libLLVM.*)
    target_link_libraries(bench-${name}-mlir PRIVATE minir ${libraries}) # Of minir it uses the Suite alone.
  endif()
endforeach()

add_subdirectory(kernels)

if(TARGET minir-test-programs)
  add_dependencies(minir-test-programs bench-negations) # The manual quotes it.
  add_test(NAME benchmark COMMAND bench-negations --rounds=1)
endif()
