# Writes the C++ blocks of PAGES to the file UNIT. A block with `main` goes into a namespace, and any other into a
# function. ABSENT lists the optional libraries whose headers this machine lacks.
cmake_minimum_required(VERSION 3.21)

# Moves the text up to the next match of `fence` from `rest` into `taken`, and counts its lines.
# Code has semicolons and brackets, so it must never be treated as a list.
macro(take_until fence)
  string(FIND "${rest}" "${fence}" length)
  string(SUBSTRING "${rest}" 0 ${length} taken)
  string(REGEX REPLACE "[^\n]" "" newlines "${taken}")
  string(LENGTH "${newlines}" lines_taken)
  math(EXPR line "${line} + ${lines_taken}")
  math(EXPR length "${length} + 3")
  string(SUBSTRING "${rest}" ${length} -1 rest)
endmacro()

set(count 0)
foreach(page IN LISTS PAGES)
  file(READ ${page} rest)
  set(line 1)
  while(rest MATCHES "```")
    take_until("```")
    set(place "#line ${line} \"${page}\"\n")
    if(NOT rest MATCHES "^(cpp|cmake|sh|python|json|text)\n.*```")
      message(FATAL_ERROR "${page}:${line}: mark this block as cpp, cmake, sh, python, json or text, and close it")
    endif()
    take_until("```")
    if(NOT taken MATCHES "^cpp(.*)")
      continue()
    endif()
    set(code "${CMAKE_MATCH_1}")

    if(code MATCHES "#include <hone/[^>]*(xgboost|lightgbm|mpi)" AND CMAKE_MATCH_1 IN_LIST ABSENT)
      message(STATUS "Leaving out the block that ends at ${page}:${line}: it needs hone::${CMAKE_MATCH_1}")
      continue()
    endif()

    # Includes go before the block, on their own line numbers.
    string(REGEX REPLACE "\n *[^#\n ][^\n]*" "\n" includes "${code}")
    string(REGEX REPLACE "#include [^\n]*" "" code "${code}")
    math(EXPR count "${count} + 1")
    if(code MATCHES "int main\\(")
      string(REPLACE "int main(" "auto program(" code "${code}")
      set(opening "namespace block_${count}")
    else()
      set(opening "void block_${count}()")
    endif()

    # Blocks that include something come last, so that the others cannot lean on it.
    if(includes MATCHES "#include")
      string(APPEND last "${place}${includes}\n${opening} {\n${place}${code}}\n")
    else()
      string(APPEND first "${opening} {\n${place}${code}}\n")
    endif()
  endwhile()
endforeach()

if(count EQUAL 0)
  message(FATAL_ERROR "There is no C++ block in ${PAGES}")
endif()
message(STATUS "Extracted ${count} C++ blocks")
file(WRITE ${UNIT} "#include <hone/hone.hpp>\n${first}${last}")
