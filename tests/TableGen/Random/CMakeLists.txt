# Two random dialects. docs/tablegen.md says how to try more, and how to compare them with MLIR.
get_target_property(fmt_type fmt::fmt TYPE)
if(NOT MINIR_PYTHON OR MSVC OR fmt_type STREQUAL INTERFACE_LIBRARY)
  return()
endif()
separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}")
set(includes "$<TARGET_PROPERTY:minir::mlir_compat,INTERFACE_INCLUDE_DIRECTORIES>")
add_test(NAME tablegen-random COMMAND_EXPAND_LISTS
         COMMAND ${MINIR_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/check.py --tblgen $<TARGET_FILE:minir-tblgen> --size 80
                 --seeds 1 2 -- ${CMAKE_CXX_COMPILER} ${flags} -O0 -Dmlir=minir -Dllvm=minir "-I$<JOIN:${includes},;-I>"
                 $<TARGET_FILE:minir> $<TARGET_FILE:fmt::fmt> -Wl,-rpath,$<TARGET_FILE_DIR:fmt::fmt>)
