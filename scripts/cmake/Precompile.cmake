# Precompiled headers for a user's targets. The script `precompile` says how they leave each file's meaning alone.

# Puts that script at the start of `launcher`, a list that stands before the compiler's command.
function(minir_add_precompiler launcher)
  if(NOT CMAKE_HOST_UNIX OR NOT CMAKE_CXX_COMPILER_ID MATCHES "^(GNU|Clang|AppleClang)$"
     OR NOT CMAKE_GENERATOR MATCHES "Makefiles|Ninja")
    message(STATUS "minir's headers are not precompiled: that takes GCC or Clang, bash, and Make or Ninja")
  elseif(NOT "${${launcher}}" MATCHES "/minir-precompiled;")
    set(${launcher} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/precompile ${CMAKE_BINARY_DIR}/minir-precompiled
                    ${CMAKE_CXX_COMPILER_ID} ${${launcher}} PARENT_SCOPE)
  endif()
endfunction()

function(minir_precompile)
  foreach(target IN LISTS ARGN)
    get_property(command TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER)
    minir_add_precompiler(command)
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER ${command})
  endforeach()
endfunction()
