# One libFuzzer program for each parser. See docs/running.md.
foreach(format IN ITEMS mlir npy pdll tablegen toy)
  add_executable(fuzz-${format} fuzz-${format}.cpp)
  target_link_libraries(fuzz-${format} PRIVATE minir)
  target_link_options(fuzz-${format} PRIVATE -fsanitize=fuzzer)
endforeach()
target_link_libraries(fuzz-toy PRIVATE toy)
target_link_libraries(fuzz-tablegen PRIVATE minir-tablegen)
