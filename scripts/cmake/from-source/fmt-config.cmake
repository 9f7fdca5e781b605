# fmt for another standard library, word size or system than the installed binary is for: its headers alone.
set(FMT_HEADERS /usr/include/fmt CACHE PATH "The folder that holds fmt's format.h")
if(NOT TARGET fmt::fmt)
  file(COPY ${FMT_HEADERS} DESTINATION ${CMAKE_BINARY_DIR}/from-source) # Without the host's other headers.
  add_library(fmt::fmt INTERFACE IMPORTED GLOBAL)
  target_include_directories(fmt::fmt INTERFACE ${CMAKE_BINARY_DIR}/from-source)
  target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
endif()
