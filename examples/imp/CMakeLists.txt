add_library(imp STATIC Frontend.cpp Lexer.cpp ValueNumbering.cpp)
target_include_directories(imp PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(imp PUBLIC minir::minir)
set_target_properties(imp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(impc impc.cpp)
target_link_libraries(impc PRIVATE imp)
