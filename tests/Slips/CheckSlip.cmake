# Compiles SOURCE with the macro SLIP. The first error must hold the text that the source gives beside that macro,
# and few others may follow.
file(READ ${SOURCE} source)
string(REGEX MATCH "defined\\(${SLIP}\\) +// ([^\n]*)" line "${source}")
set(wanted "${CMAKE_MATCH_1}")
execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only -I${INCLUDE} -D${SLIP} ${SOURCE} ERROR_VARIABLE output)

string(REGEX MATCH "error: [^\n]*" first "${output}")
string(FIND "${first}" "${wanted}" position)
string(REGEX MATCHALL "error: " errors "${output}")
list(LENGTH errors count)
if(wanted STREQUAL "" OR position EQUAL -1 OR count GREATER 4)
  message(FATAL_ERROR "expected the first of a few errors to say '${wanted}':\n${output}")
endif()
