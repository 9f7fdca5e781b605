add_subdirectory(toy)
add_subdirectory(imp)
