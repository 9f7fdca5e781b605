add_executable(minir-bench-kernels EXCLUDE_FROM_ALL KernelBench.cpp)
target_compile_definitions(minir-bench-kernels PRIVATE MINIR_KERNEL_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(minir-bench-kernels PRIVATE minir)
