# The targets that a project expects of MLIR and LLVM: their libraries and their tools.

# Each library is all of minir. The linker takes only what a program uses.
function(minir_define_libraries)
  foreach(name IN LISTS ARGN)
    if(NOT TARGET ${name})
      add_library(${name} INTERFACE IMPORTED GLOBAL)
      target_link_libraries(${name} INTERFACE minir::mlir_compat)
    endif()
  endforeach()
endfunction()

# A project may ask `if(TARGET ...)` for these before it links them.
function(minir_define_dialect_libraries)
  foreach(dialect IN ITEMS Affine Arith Bufferization ControlFlow Func Index Linalg LLVM Math MemRef MLProgram SCF Tensor UB)
    minir_define_libraries(MLIR${dialect}Dialect)
  endforeach()
  minir_define_libraries(MLIRAnalysis MLIRRewrite MLIRTransforms MLIRTransformUtils)
endfunction()

# The libraries here are known in every directory, so what they link must be too.
function(minir_make_new_targets_global earlier_targets)
  get_directory_property(targets IMPORTED_TARGETS)
  list(REMOVE_ITEM targets ${earlier_targets} "")
  set_property(TARGET ${targets} PROPERTY IMPORTED_GLOBAL ON)
endfunction()

# MLIR has hundreds of libraries. Once the project is read, this defines those that it links and has not made.
function(minir_define_linked_libraries directory)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    foreach(property IN ITEMS LINK_LIBRARIES INTERFACE_LINK_LIBRARIES MANUALLY_ADDED_DEPENDENCIES)
      get_target_property(linked ${target} ${property})
      string(REGEX MATCHALL "(^|[;:,])(MLIR|LLVM)[A-Za-z0-9_]+" names "${linked}")
      string(REGEX REPLACE "[:,]" "" names "${names}")
      minir_define_libraries(${names})
    endforeach()
  endforeach()
  get_directory_property(subdirectories DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(subdirectory IN LISTS subdirectories)
    minir_define_linked_libraries(${subdirectory})
  endforeach()
endfunction()

# Fills LLVM_TOOLS_BINARY_DIR with minir's programs from `directory`, and the test tools that the user has.
function(minir_define_tools directory)
  file(GLOB llvm_directories /usr/lib/llvm-*/bin /opt/homebrew/opt/llvm/bin /usr/local/opt/llvm/bin)
  list(REVERSE llvm_directories)
  find_program(MINIR_FILECHECK NAMES FileCheck filecheck PATHS ${llvm_directories})
  file(MAKE_DIRECTORY ${LLVM_TOOLS_BINARY_DIR})
  foreach(tool IN ITEMS FileCheck count not mlir-opt mlir-tblgen mlir-runner mlir-translate)
    set(path ${LLVM_TOOLS_BINARY_DIR}/${tool}${CMAKE_EXECUTABLE_SUFFIX})
    add_executable(${tool} IMPORTED GLOBAL)
    set_target_properties(${tool} PROPERTIES IMPORTED_LOCATION ${path})
    if(tool MATCHES "^mlir-(opt|tblgen|run|translate)")
      file(CREATE_LINK ${directory}/minir-${CMAKE_MATCH_1}${CMAKE_EXECUTABLE_SUFFIX} ${path} SYMBOLIC COPY_ON_ERROR)
    elseif(NOT tool STREQUAL "FileCheck")
      file(COPY ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${tool} DESTINATION ${LLVM_TOOLS_BINARY_DIR}
           FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    elseif(MINIR_FILECHECK)
      file(CREATE_LINK ${MINIR_FILECHECK} ${path} SYMBOLIC COPY_ON_ERROR)
    endif()
  endforeach()
endfunction()
