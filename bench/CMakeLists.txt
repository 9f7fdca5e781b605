# The programs that bench/run.py builds. Each micro/x.cpp becomes bench-x.
add_executable(bench-measure EXCLUDE_FROM_ALL measure.cpp)

file(GLOB sources CONFIGURE_DEPENDS micro/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench-${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(bench-${name} PRIVATE minir::mlir_compat)
endforeach()

add_subdirectory(kernels)
add_subdirectory(generated)

if(TARGET minir-test-programs)
  add_dependencies(minir-test-programs bench-negations) # The manual quotes it.
endif()
