# Catch2 for another word size than Debian's binary is for: its header, compiled here.
set(catch_main ${CMAKE_BINARY_DIR}/from-source/catch-main.cpp)
file(CONFIGURE OUTPUT ${catch_main} CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
add_library(catch-main STATIC EXCLUDE_FROM_ALL ${catch_main})
add_library(Catch2::Catch2WithMain ALIAS catch-main)
