add_library(minir-random-programs STATIC EXCLUDE_FROM_ALL
  FunctionWriter.cpp LinalgMakers.cpp TensorMakers.cpp Properties.cpp Compiled.cpp CornerPrograms.cpp
  ExtremePrograms.cpp FrontEndPrograms.cpp LoopNests.cpp ScheduledPrograms.cpp WholeProgram.cpp)
target_include_directories(minir-random-programs PUBLIC ..)
target_compile_options(minir-random-programs PRIVATE -O0)
find_package(fmt QUIET)
target_link_libraries(minir-random-programs PUBLIC minir PRIVATE fmt::fmt)
minir_unity_by_directory(minir-random-programs)

add_executable(minir-random EXCLUDE_FROM_ALL minir-random.cpp)
target_link_libraries(minir-random PRIVATE minir-random-programs)
