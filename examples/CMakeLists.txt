add_subdirectory(toy)
