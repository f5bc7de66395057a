# Runs PROGRAM, which must succeed and print a match for every line of the file PATTERNS.
# If it needs arguments, they are the lines of NAME.arguments, with paths relative to this folder.
cmake_path(REPLACE_EXTENSION PATTERNS arguments OUTPUT_VARIABLE arguments_file)
set(folder .)
if(EXISTS ${arguments_file})
  set(folder ${CMAKE_CURRENT_LIST_DIR})
  file(STRINGS ${arguments_file} arguments)
endif()
execute_process(COMMAND ${PROGRAM} ${arguments} WORKING_DIRECTORY ${folder}
                OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
file(STRINGS ${PATTERNS} patterns)
if(NOT patterns)
  message(FATAL_ERROR "${PATTERNS} is empty")
endif()
foreach(pattern IN LISTS patterns)
  if(NOT output MATCHES "${pattern}")
    message(FATAL_ERROR "No match for '${pattern}' in:\n${output}")
  endif()
endforeach()
