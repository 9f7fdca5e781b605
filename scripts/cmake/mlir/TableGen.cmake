# Running minir-tblgen, under the names of LLVM's functions.
cmake_policy(VERSION 3.21...3.25)

# Makes `output` from the file that LLVM_TARGET_DEFINITIONS names, and appends it to TABLEGEN_OUTPUT.
function(tablegen project output)
  cmake_parse_arguments(ARG "" "" "DEPENDS;EXTRA_INCLUDES" ${ARGN})
  if(NOT LLVM_TARGET_DEFINITIONS)
    message(FATAL_ERROR "Set LLVM_TARGET_DEFINITIONS to the .td file that ${output} comes from")
  endif()
  cmake_path(ABSOLUTE_PATH LLVM_TARGET_DEFINITIONS OUTPUT_VARIABLE input)
  cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  cmake_path(GET output PARENT_PATH directory)
  file(MAKE_DIRECTORY ${directory})
  get_directory_property(includes INCLUDE_DIRECTORIES)
  list(PREPEND includes ${CMAKE_CURRENT_SOURCE_DIR} ${ARG_EXTRA_INCLUDES})
  list(TRANSFORM includes PREPEND -I)
  # Make would run the command at every build if its output could stay older than its input.
  if(CMAKE_GENERATOR MATCHES Ninja)
    list(APPEND includes --write-if-changed)
  endif()
  # Every library waits for all generated files. So that a bad .td file stops only what uses it, this command
  # succeeds and leaves no output. The target that the project names then fails.
  add_custom_command(OUTPUT ${output}
    COMMAND minir::minir-tblgen ${ARG_UNPARSED_ARGUMENTS} ${LLVM_TABLEGEN_FLAGS} ${includes} ${input}
            -o ${output} -d ${output}.d || ${CMAKE_COMMAND} -E rm -f ${output}
    DEPENDS minir::minir-tblgen ${input} ${ARG_DEPENDS} ${LLVM_TARGET_DEPENDS}
    DEPFILE ${output}.d VERBATIM)
  set(TABLEGEN_OUTPUT ${TABLEGEN_OUTPUT} ${output} PARENT_SCOPE)
endfunction()

# A target that fails unless all of these files have been generated.
function(minir_add_generated_target target)
  if(ARGN) # It runs at every build, so it is one process for all.
    set(checks COMMAND ${CMAKE_COMMAND} -E md5sum ${ARGN} > ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.md5)
  endif()
  add_custom_target(${target}-attempt DEPENDS ${ARGN})
  add_custom_target(${target} ${checks} COMMENT "Checking the output of ${target}" VERBATIM)
  add_dependencies(${target} ${target}-attempt)
endfunction()

# A target for what has been generated in this directory since the last such target.
function(add_public_tablegen_target target)
  get_directory_property(taken MINIR_TAKEN_OUTPUTS)
  set(outputs ${TABLEGEN_OUTPUT})
  list(REMOVE_ITEM outputs ${taken} "")
  minir_add_generated_target(${target} ${outputs})
  get_directory_property(earlier MINIR_TABLEGEN_TARGETS)
  if(earlier)
    add_dependencies(${target} ${earlier})
  endif()
  add_dependencies(mlir-headers ${target}-attempt)
  add_dependencies(mlir-generic-headers ${target}-attempt)
  set_property(DIRECTORY APPEND PROPERTY MINIR_TAKEN_OUTPUTS ${outputs})
  set_property(DIRECTORY APPEND PROPERTY MINIR_TABLEGEN_TARGETS ${target}-attempt)
endfunction()
