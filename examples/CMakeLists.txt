add_subdirectory(toy)
add_subdirectory(imp)

# A front end is long to optimise and quick to run, and these two are there to be edited.
foreach(target IN ITEMS toy toyc imp impc)
  target_compile_options(${target} PRIVATE -O0)
endforeach()
