include(FetchContent)

macro(minir_fetch name repository tag)
  message(STATUS "${name} is not installed: fetching ${tag}")
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON)
  FetchContent_MakeAvailable(${name})
endmacro()

# Compiles the sources of each directory as one unit, so that its headers are parsed once; a small one shares its unit
# with the next. -DMINIR_UNITY=OFF compiles file by file, which is slower in total but quicker after a small edit.
# LAYER is the other extreme, for a build that is made once.
set(MINIR_UNITY ON CACHE STRING "Compile as one unit: source folders (ON), each layer (LAYER), or each file (OFF)")
function(minir_unity_by_directory target)
  set(fewest_files 10)
  set(count ${fewest_files})
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH directory)
    string(MAKE_C_IDENTIFIER "in_${directory}" folder)
    if(NOT DEFINED group_of_${folder})
      if(count GREATER_EQUAL fewest_files)
        set(group ${folder})
        set(count 0)
      endif()
      set(group_of_${folder} ${group})
    endif()
    math(EXPR count "${count} + 1")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group_of_${folder}})
  endforeach()
  if(MINIR_UNITY STREQUAL LAYER)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  elseif(MINIR_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endif()
endfunction()

# Makes each x.cpp of `directory` a program `prefix-x`, and a test that it prints x.txt.
function(minir_add_programs prefix directory library)
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    set(program ${prefix}-${name})
    add_executable(${program} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${program} PRIVATE ${library})
    target_compile_options(${program} PRIVATE -O0)
    add_dependencies(minir-test-programs ${program})
    add_test(NAME ${program}
             COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}>
                     -DEXPECTED=${directory}/${name}.txt
                     -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CompareOutput.cmake)
  endforeach()
endfunction()
