# minir-tblgen. Nothing else in src/ depends on it, and the single headers leave it out.

# The files under td/ are compiled in, so the program needs nothing beside it.
file(GLOB_RECURSE td_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/td *.td)
foreach(name IN LISTS td_files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS td/${name})
  file(READ td/${name} text)
  string(APPEND rows "    {\"${name}\", R\"td(${text})td\"},\n")
endforeach()
file(CONFIGURE OUTPUT BuiltInFiles.cpp @ONLY CONTENT [[
#include "TableGen/Language/Source.h"
minir::ArrayRef<std::pair<const char *, const char *>> minir::tblgen::getBuiltInFiles() {
  static constexpr std::pair<const char *, const char *> files[] = {
@rows@  };
  return files;
}
]])

# A run spends its time in the language, reading the built-in files. The generators only take long to optimise.
file(GLOB language CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} Language/*.cpp)
file(GLOB generators CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} Generators/*.cpp *.cpp)
add_library(minir-tablegen-language STATIC EXCLUDE_FROM_ALL ${language} ${CMAKE_CURRENT_BINARY_DIR}/BuiltInFiles.cpp)
target_include_directories(minir-tablegen-language PUBLIC ..)
target_link_libraries(minir-tablegen-language PUBLIC minir fmt::fmt)
minir_unity_by_directory(minir-tablegen-language)

add_library(minir-tablegen STATIC EXCLUDE_FROM_ALL ${generators})
target_compile_definitions(minir-tablegen PRIVATE MINIR_VERSION="${PROJECT_VERSION}")
target_compile_options(minir-tablegen PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
target_link_libraries(minir-tablegen PUBLIC minir-tablegen-language)
minir_unity_by_directory(minir-tablegen)
