# cmake -DCOMPILE=<command> -DMESSAGE=<text> -P check.cmake
# The command must fail, and its first error must be hone's message, within a screen of output.
set(most_lines 12)

execute_process(COMMAND ${COMPILE} RESULT_VARIABLE status ERROR_VARIABLE output)
if(status EQUAL 0)
  message(FATAL_ERROR "The mistake compiled.")
endif()

string(FIND "${output}" " error: " start)
string(SUBSTRING "${output}" 0 ${start} before)
string(SUBSTRING "${output}" ${start} -1 from_error)
string(REGEX MATCH "^[^\n]*" first_error "${from_error}")
string(REGEX REPLACE "\n +[0-9]* \\|[^\n]*" "" before "${before}")  # newer compilers quote the source at each step
string(REGEX REPLACE "[^\n]" "" line_ends "${before}")
string(LENGTH "${line_ends}" lines_before)

if(NOT first_error MATCHES "hone.*${MESSAGE}" OR lines_before GREATER_EQUAL most_lines)
  message(FATAL_ERROR "Expected '${MESSAGE}' as the first error, in the first ${most_lines} lines:\n${output}")
endif()
