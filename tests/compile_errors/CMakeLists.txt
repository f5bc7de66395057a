file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})

foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  file(STRINGS ${source} blocks REGEX "if MISTAKE == ")
  foreach(block IN LISTS blocks)
    string(REGEX MATCH "== ([0-9]+) +// (.*)" found ${block})
    add_test(NAME ${name}_${CMAKE_MATCH_1}
             COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -DMISTAKE=${CMAKE_MATCH_1} ${source}
                     -I${PROJECT_SOURCE_DIR}/include
                     "-I$<JOIN:$<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
                     "-I$<JOIN:$<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>,;-I>"
             COMMAND_EXPAND_LISTS)
    # The message must be in the first error.
    set_tests_properties(${name}_${CMAKE_MATCH_1} PROPERTIES LABELS build
                         PASS_REGULAR_EXPRESSION "error: [^\n]*hone[^\n]*${CMAKE_MATCH_2}"
                         FAIL_REGULAR_EXPRESSION " error: .* error: [^\n]*${CMAKE_MATCH_2}")
  endforeach()
endforeach()
