# Writes one header, also under the path that it has in LLVM's source tree: mlir/include/mlir/IR/Value.h.
function(minir_write_mlir_header directory header text)
  string(REGEX MATCH "^[a-z]+" project ${header})
  file(CONFIGURE OUTPUT ${directory}/${header} CONTENT "${text}")
  file(CONFIGURE OUTPUT ${directory}/${project}/include/${header} CONTENT "#include <${header}>\n")
endfunction()

# After `#error` a compiler would go on and report hundreds more. After a missing file it stops.
function(minir_generate_uncovered_headers directory)
  set(list_file ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/MlirUncovered.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_file})
  file(STRINGS ${list_file} lines REGEX "^[^#]")
  foreach(line IN LISTS lines)
    if(line MATCHES "^.(.*)]$")
      set(text "#include \"minir does not cover ${CMAKE_MATCH_1}\"\n")
      continue()
    endif()
    separate_arguments(names UNIX_COMMAND "${line}")
    list(POP_FRONT names parent)
    foreach(name IN LISTS names)
      minir_write_mlir_header(${directory} ${parent}/${name}.h "${text}")
    endforeach()
  endforeach()
endfunction()

# Writes the forwarding headers of minir::mlir_compat into `directory`. MlirHeaders.txt says which.
function(minir_generate_mlir_headers directory)
  set(list_file ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/MlirHeaders.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_file})

  set(own_directory ${PROJECT_SOURCE_DIR}/include/minir)
  file(GLOB_RECURSE own_headers CONFIGURE_DEPENDS RELATIVE ${own_directory} ${own_directory}/*.h)
  list(FILTER own_headers EXCLUDE REGEX "detail/|^Compat/|^minir.h")
  foreach(own IN LISTS own_headers)
    list(APPEND headers mlir/${own})
    set(includes_of_mlir/${own} ${own})
  endforeach()

  file(STRINGS ${list_file} lines REGEX "^(mlir|llvm)/")
  foreach(line IN LISTS lines)
    separate_arguments(words UNIX_COMMAND "${line}")
    list(POP_FRONT words header)
    list(APPEND headers ${header})
    list(APPEND includes_of_${header} ${words})
  endforeach()

  list(REMOVE_DUPLICATES headers)
  foreach(header IN LISTS headers)
    set(includes ${includes_of_${header}})
    if(header MATCHES "^mlir/")
      list(PREPEND includes Compat/MLIR.h)
    else()
      list(PREPEND includes Compat/LLVM.h)
    endif()
    set(text "// Generated: forwards to minir.\n")
    foreach(included IN LISTS includes)
      if(included MATCHES "^<")
        string(APPEND text "#include ${included}\n")
      elseif(included MATCHES "^(mlir|llvm)/")
        string(APPEND text "#include <${included}>\n")
      else()
        string(APPEND text "#include <minir/${included}>\n")
      endif()
    endforeach()
    minir_write_mlir_header(${directory} ${header} "${text}")
  endforeach()
  minir_generate_uncovered_headers(${directory})

  # See minir/Compat/Namespaces.h.
  file(CONFIGURE OUTPUT ${directory}/stdc-predef.h CONTENT [[
#pragma GCC system_header
#if defined(__cplusplus) && !defined(mlir)
#define mlir minir
#define llvm minir
#endif
#if __has_include_next(<stdc-predef.h>)
#include_next <stdc-predef.h>
#endif
]])
endfunction()
