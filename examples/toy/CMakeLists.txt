add_library(toy STATIC Ast.cpp Compiler.cpp Dialect.cpp IRGen.cpp Lexer.cpp LowerToAffine.cpp
                       LowerToLinalg.cpp LowerToLLVM.cpp Parser.cpp ShapeInference.cpp)
target_include_directories(toy PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(toy PUBLIC minir::minir)
set_target_properties(toy PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(toyc toyc.cpp)
target_link_libraries(toyc PRIVATE toy)
