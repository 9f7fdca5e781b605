# Makes one page of `page`, in which @name@ stands for the file of that name beside it, and compiles that into
# `target` as the C string minir::detail::`variable`. A build redoes this when any of the files has changed.
function(minir_embed_page target variable page)
  cmake_path(ABSOLUTE_PATH page)
  cmake_path(GET page PARENT_PATH directory)
  file(GLOB files ${directory}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  file(READ ${page} text)
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    file(READ ${file} content)
    string(REPLACE "@${name}@" "${content}" text "${text}")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${variable}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY
       CONTENT "namespace minir::detail {\nextern const char @variable@[] = R\"page(@text@)page\";\n}\n")
  target_sources(${target} PRIVATE ${source})
endfunction()
