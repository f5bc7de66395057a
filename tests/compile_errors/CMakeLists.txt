file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})

separate_arguments(compile NATIVE_COMMAND "${CMAKE_CXX_COMPILER} ${CMAKE_CXX_FLAGS}")
list(APPEND compile -std=c++20 -DHONE_COMPILED -I${PROJECT_SOURCE_DIR}/include)
foreach(library Eigen3::Eigen fmt::fmt)
  list(APPEND compile "-I$<JOIN:$<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")
endforeach()

# g++ and clang take libraries.hpp.gch in place of the header beside it.
set(libraries ${CMAKE_CURRENT_BINARY_DIR}/libraries.hpp)
configure_file(${HONE_LIBRARIES_HEADER} ${libraries} COPYONLY)
add_test(NAME mistakes_headers COMMAND ${compile} -w -x c++-header ${libraries} -o ${libraries}.gch COMMAND_EXPAND_LISTS)
set_tests_properties(mistakes_headers PROPERTIES LABELS build FIXTURES_SETUP precompiled)
# The precompiled header loses the pragma by which Eigen silences a warning.
list(APPEND compile -fsyntax-only -Wno-ignored-attributes -include ${libraries})

foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  file(STRINGS ${source} blocks REGEX "if MISTAKE == ")
  foreach(block IN LISTS blocks)
    string(REGEX MATCH "== ([0-9]+) +// (.*)" found ${block})
    add_test(NAME ${name}_${CMAKE_MATCH_1}
             COMMAND ${CMAKE_COMMAND} "-DCOMPILE=${compile};-DMISTAKE=${CMAKE_MATCH_1};${source}"
                     "-DMESSAGE=${CMAKE_MATCH_2}" -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
    set_tests_properties(${name}_${CMAKE_MATCH_1} PROPERTIES LABELS build FIXTURES_REQUIRED precompiled)
  endforeach()
endforeach()
