# The functions that src/CMakeLists.txt builds the library with.

# Sets `result` to the files that match `pattern` in the given folders of `root`, less those that an earlier
# layer took.
function(minir_take_files result root pattern)
  list(TRANSFORM ARGN REPLACE ".+" "${root}/\\0/${pattern}" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  get_property(taken GLOBAL PROPERTY MINIR_TAKEN_FILES)
  list(REMOVE_ITEM files ${taken})
  set_property(GLOBAL APPEND PROPERTY MINIR_TAKEN_FILES ${files})
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Defines minir::`name` from folders of src/ and include/minir/.
function(minir_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" FOLDERS)
  string(REPLACE "minir-minir" "minir" target minir-${name})
  minir_take_files(sources ${PROJECT_SOURCE_DIR}/src *.cpp ${layer_FOLDERS})
  minir_take_files(headers ${PROJECT_SOURCE_DIR}/include/minir *.h ${layer_FOLDERS})
  string(REPLACE "${PROJECT_SOURCE_DIR}/src/" "" sources "${sources}")

  add_library(${target} STATIC ${sources})
  add_library(minir::${name} ALIAS ${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE . PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PUBLIC fmt::fmt)
  if(MINGW)
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj) # A unit has more sections than plain COFF allows.
  endif()
  minir_unity_by_directory(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OPTIMIZE_DEPENDENCIES ON MINIR_HEADERS "${headers}")
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT MINIR_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON) # A project builds only what it links.
  endif()
  set_property(GLOBAL APPEND PROPERTY MINIR_LAYERS ${target})
endfunction()

# Generates include/minir/single/`name`.hpp in the build folder, from the given layers.
function(minir_add_single_header name)
  foreach(layer IN LISTS ARGN)
    get_target_property(own_headers ${layer} MINIR_HEADERS)
    get_target_property(own_sources ${layer} SOURCES)
    list(APPEND headers ${own_headers})
    list(APPEND sources ${own_sources})
  endforeach()
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  if(minir IN_LIST ARGN)
    foreach(header IN ITEMS minir.h Testing.h Benchmark.h)
      list(APPEND headers ${PROJECT_SOURCE_DIR}/include/minir/${header})
    endforeach()
  endif()

  set(output ${PROJECT_BINARY_DIR}/include/minir/single/${name}.hpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SingleHeader.cmake)
  set(inputs ${CMAKE_CURRENT_BINARY_DIR}/single-${name}.cmake)
  file(CONFIGURE OUTPUT ${inputs} CONTENT [[
set(output "@output@")
set(root "@PROJECT_SOURCE_DIR@")
set(version "@PROJECT_VERSION@")
set(headers "@headers@")
set(sources "@sources@")
]] @ONLY)
  file(GLOB_RECURSE included ${PROJECT_SOURCE_DIR}/src/*.h ${PROJECT_SOURCE_DIR}/include/*)
  add_custom_command(OUTPUT ${output} COMMAND ${CMAKE_COMMAND} -DINPUTS=${inputs} -P ${script}
                     DEPENDS ${script} ${inputs} ${sources} ${included} VERBATIM)
  if(PROJECT_IS_TOP_LEVEL OR MINIR_INSTALL)
    add_custom_target(minir-single-${name} ALL DEPENDS ${output})
  endif()
endfunction()
