# Joins headers and sources into one header. Layers.cmake runs it, with INPUTS naming a file that sets
# `output`, `root`, `version`, `headers`, `sources` and `macros`.
cmake_minimum_required(VERSION 3.21)
include(${INPUTS})
set(draft ${output}.draft)

# Appends a file to the output, with each of minir's files that it includes in the place of the #include.
function(paste path)
  get_property(is_pasted GLOBAL PROPERTY "pasted ${path}")
  if(is_pasted)
    return()
  endif()
  file(READ ${path} text)
  if(text MATCHES "\n#pragma once\n") # Tables, the .def files, are pasted each time.
    set_property(GLOBAL PROPERTY "pasted ${path}" TRUE)
    string(REPLACE "\n#pragma once\n" "\n" text "${text}")
  endif()

  cmake_path(GET path FILENAME name)
  cmake_path(IS_PREFIX root ${path} is_in_checkout)
  if(is_in_checkout)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${root} OUTPUT_VARIABLE name)
  endif()
  file(APPEND ${draft} "\n// ==== ${name}\n")
  string(PREPEND text "\n")
  while(text MATCHES "\n#include \"([^\"]+)\"[^\n]*")
    set(directive "${CMAKE_MATCH_0}")
    set(included ${CMAKE_MATCH_1})
    string(FIND "${text}" "${directive}" start)
    string(LENGTH "${directive}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${text}" 0 ${start} before)
    string(SUBSTRING "${text}" ${end} -1 text)
    file(APPEND ${draft} "${before}")
    if(before MATCHES "\n#ifdef (MINIR_WITH_[A-Z]+)$" AND NOT CMAKE_MATCH_1 IN_LIST macros)
      continue() # A header of a layer that is left out.
    elseif(included MATCHES "^minir/")
      paste(${root}/include/${included})
    else()
      paste(${root}/src/${included})
    endif()
  endwhile()
  file(APPEND ${draft} "${text}")
endfunction()

cmake_path(GET output FILENAME name)
file(READ ${root}/LICENSE licence)
file(WRITE ${draft} "// minir ${version} in one header, generated from its sources. Include it anywhere, and in one file of the program
// compile the library too:
//
//   #define MINIR_IMPLEMENTATION
//   #include \"${name}\"
//
// Build with `g++ -std=c++20 *.cpp -lfmt`.
/*
${licence}*/
#ifndef MINIR_SINGLE_HEADER
#define MINIR_SINGLE_HEADER
")
foreach(header IN LISTS headers)
  paste(${header})
endforeach()
file(APPEND ${draft} "#endif // MINIR_SINGLE_HEADER

#if defined(MINIR_IMPLEMENTATION) && !defined(MINIR_VERSION)
#define MINIR_VERSION \"${version}\"
")
foreach(macro IN LISTS macros)
  file(APPEND ${draft} "#define ${macro}\n")
endforeach()
foreach(source IN LISTS sources)
  cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${root}/src)
  paste(${source})
endforeach()
file(APPEND ${draft} "#endif // MINIR_IMPLEMENTATION\n")
file(RENAME ${draft} ${output})
