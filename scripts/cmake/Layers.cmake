# The functions that src/CMakeLists.txt builds the library with.

function(minir_add_archive target)
  add_library(${target} STATIC ${ARGN})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_definitions(${target} PRIVATE MINIR_VERSION="${PROJECT_VERSION}")
  target_include_directories(${target} PRIVATE . PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PUBLIC fmt::fmt)
  # Fit for a shared library, and as fast as if it were not.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON
                                             OPTIMIZE_DEPENDENCIES ON)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  # A unit of many files uses up GCC's usual budget for inlining, 40, and then even getters stay calls.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=80>)
  if(MINGW)
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj) # A unit has more sections than plain COFF allows.
  endif()
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT MINIR_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON) # A project builds only what it links.
  endif()
endfunction()

# Defines minir::`name` from one row of Layers.txt. Its property MINIR_LAYERS lists it and all that it stands on.
function(minir_add_layer name below parts)
  foreach(part IN LISTS parts)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/${part}/*.cpp)
    list(APPEND sources ${found})
  endforeach()
  string(REPLACE "minir-minir" "minir" target minir-${name})
  string(REPLACE "minir-check" "minir-checker" target ${target}) # A program has that name.
  minir_add_archive(${target} ${sources})
  minir_unity_by_directory(${target})
  add_library(minir::${name} ALIAS ${target})
  foreach(lower IN LISTS below)
    get_target_property(lower minir::${lower} ALIASED_TARGET)
    target_link_libraries(${target} PUBLIC ${lower})
    get_target_property(lower_layers ${lower} MINIR_LAYERS)
    list(APPEND layers ${lower_layers})
  endforeach()
  list(APPEND layers ${target})
  list(REMOVE_DUPLICATES layers)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} MINIR_LAYERS "${layers}" MINIR_PARTS "${parts}")
  set_property(GLOBAL APPEND PROPERTY MINIR_ARCHIVES ${target})
endfunction()

function(minir_add_layers table)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
  file(STRINGS ${table} rows REGEX "^[a-z]")
  foreach(row IN LISTS rows)
    string(REGEX MATCH "^([a-z]+) *[|](.*)[|](.*)$" row "${row}")
    set(name ${CMAKE_MATCH_1})
    separate_arguments(below UNIX_COMMAND "${CMAKE_MATCH_2}")
    separate_arguments(parts UNIX_COMMAND "${CMAKE_MATCH_3}")
    minir_add_layer(${name} "${below}" "${parts}")
  endforeach()
endfunction()

# Sets `result` to the macros by which src/InitAll.cpp knows `layer` and those below it: MINIR_WITH_DIALECTS...
function(minir_get_layer_macros result layer)
  get_target_property(macros ${layer} MINIR_LAYERS)
  list(TRANSFORM macros REPLACE "^minir-?" "MINIR_WITH_")
  list(TRANSFORM macros TOUPPER)
  list(REMOVE_ITEM macros MINIR_WITH_)
  set(${result} ${macros} PARENT_SCOPE)
endfunction()

# registerAllDialects and registerAllPasses mean "all that is linked". Each of the given layers, from the bottom up,
# gets a small archive that defines them. Each archive stands before the one below it on a link line, so the linker
# takes the highest.
function(minir_add_init_archives)
  foreach(layer IN LISTS ARGN)
    minir_add_archive(${layer}-init InitAll.cpp)
    minir_get_layer_macros(macros ${layer})
    target_compile_definitions(${layer}-init PRIVATE ${macros})
    target_link_libraries(${layer}-init PUBLIC ${layer})
    target_link_libraries(${layer} INTERFACE ${layer}-init)
    set_property(GLOBAL APPEND PROPERTY MINIR_INIT_ARCHIVES ${layer}-init)
  endforeach()
endfunction()

# Generates include/minir/single/`name`.hpp in the build folder, from `top` and the layers below it.
function(minir_add_single_header name top)
  get_target_property(layers ${top} MINIR_LAYERS)
  foreach(layer IN LISTS layers)
    get_target_property(parts ${layer} MINIR_PARTS)
    foreach(part IN LISTS parts)
      set(found ${PROJECT_SOURCE_DIR}/include/minir/${part})
      if(NOT part MATCHES "[.]h$")
        file(GLOB_RECURSE found CONFIGURE_DEPENDS ${found}/*.h)
        file(GLOB beside ${PROJECT_SOURCE_DIR}/include/minir/${part}.h)
        list(APPEND found ${beside})
      endif()
      list(APPEND headers ${found})
    endforeach()
    get_target_property(own_sources ${layer} SOURCES)
    list(APPEND sources ${own_sources})
  endforeach()
  list(FILTER headers EXCLUDE REGEX "FmtFormatters") # Only those who ask for it pay for parsing fmt.
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  list(APPEND sources InitAll.cpp)
  minir_get_layer_macros(macros ${top})

  set(output ${PROJECT_BINARY_DIR}/include/minir/single/${name}.hpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SingleHeader.cmake)
  set(inputs ${CMAKE_CURRENT_BINARY_DIR}/single-${name}.cmake)
  file(CONFIGURE OUTPUT ${inputs} CONTENT [[
set(output "@output@")
set(root "@PROJECT_SOURCE_DIR@")
set(version "@PROJECT_VERSION@")
set(headers "@headers@")
set(sources "@sources@")
set(macros "@macros@")
]] @ONLY)
  file(GLOB_RECURSE included ${PROJECT_SOURCE_DIR}/src/*.h ${PROJECT_SOURCE_DIR}/include/*)
  add_custom_command(OUTPUT ${output} COMMAND ${CMAKE_COMMAND} -DINPUTS=${inputs} -P ${script}
                     DEPENDS ${script} ${inputs} ${sources} ${included} VERBATIM)
  if(PROJECT_IS_TOP_LEVEL OR MINIR_INSTALL)
    add_custom_target(minir-single-${name} ALL DEPENDS ${output})
  endif()
endfunction()
