hone_require(CLI11 libcli11-dev)
link_libraries(CLI11::CLI11)
hone_program_per_file(example)

# Each example is a test: what it prints must match the pattern of its name in tests/examples.
if(HONE_BUILD_TESTS)
  foreach(name IN LISTS example_names)
    add_test(NAME example_${name}
             COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_${name}>
                     -DPATTERNS=${PROJECT_SOURCE_DIR}/tests/examples/${name}.regex
                     -P ${PROJECT_SOURCE_DIR}/tests/examples/check.cmake)
  endforeach()
endif()
