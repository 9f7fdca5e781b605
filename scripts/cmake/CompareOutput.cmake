# cmake -DPROGRAM=... -DEXPECTED=file -P CompareOutput.cmake: the program succeeds, and prints just that file.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE actual COMMAND_ERROR_IS_FATAL ANY)
file(READ ${EXPECTED} expected)
if(NOT actual STREQUAL expected)
  file(WRITE ${PROGRAM}.out "${actual}")
  execute_process(COMMAND diff -u ${EXPECTED} ${PROGRAM}.out)
  message(FATAL_ERROR "the output, ${PROGRAM}.out, differs from ${EXPECTED}")
endif()
