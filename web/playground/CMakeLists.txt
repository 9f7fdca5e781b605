# minir's tools and toyc as one WebAssembly module. scripts/playground builds it, and the site around it.
set(toyc ${PROJECT_SOURCE_DIR}/examples/toy/toyc.cpp)
add_executable(minir-playground tools.cpp deep-calls.cpp ${toyc})
set_source_files_properties(${toyc} PROPERTIES COMPILE_DEFINITIONS main=runToyc)
target_link_libraries(minir-playground PRIVATE toy)
set_target_properties(minir-playground PROPERTIES OUTPUT_NAME minir SUFFIX .mjs)
target_link_options(minir-playground PRIVATE -sENVIRONMENT=worker -sINVOKE_RUN=0 -sEXIT_RUNTIME -sSTACK_SIZE=8MB
                    -sALLOW_MEMORY_GROWTH -sEXPORTED_RUNTIME_METHODS=FS,callMain --strip-all)
