hone_require(CLI11 libcli11-dev)
link_libraries(CLI11::CLI11)

# A dlib that is found may not work: version 19.24 does not compile with libc++ 19, and Debian's links libraries that
# its package does not install.
if(TARGET dlib::dlib)
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_LIBRARIES dlib::dlib)
  check_cxx_source_compiles("#include <dlib/unicode.h>\nint main() { return dlib::ustring().empty(); }" HONE_DLIB_WORKS)
  if(NOT HONE_DLIB_WORKS)
    set(unusable_libraries dlib::dlib)
    unset(HONE_DLIB_WORKS CACHE) # look again next time
  endif()
endif()

# One is header-only, as in a project that has not opted in to hone::compiled.
hone_program_per_file(example acquisitions)

hone_precompiled_headers(example_headers)
foreach(name IN LISTS example_names)
  if(NOT name STREQUAL dlib_model)  # dlib adds flags of its own
    target_precompile_headers(example_${name} REUSE_FROM example_headers)
  endif()
endforeach()

# Each example is a test: what it prints must match the pattern of its name in tests/examples.
if(HONE_BUILD_TESTS)
  foreach(name IN LISTS example_names)
    add_test(NAME example_${name}
             COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:example_${name}>
                     -DPATTERNS=${PROJECT_SOURCE_DIR}/tests/examples/${name}.regex
                     -P ${PROJECT_SOURCE_DIR}/tests/examples/check.cmake)
  endforeach()
  set_tests_properties(example_train_and_save PROPERTIES FIXTURES_SETUP saved_model)
  set_tests_properties(example_serve_row PROPERTIES FIXTURES_REQUIRED saved_model)
endif()
