# One program that uses every part. .ci/matrix builds it header-only, with each toolchain.
option(HONE_PORTABLE_HEADER_ONLY "Build tests/portable without hone::compiled" OFF)
if(HONE_PORTABLE_HEADER_ONLY)
  set(mode HEADER_ONLY)
endif()
hone_program(test_portable ${mode} everything.cpp)
target_compile_options(test_portable PRIVATE -O0)
add_test(NAME portable COMMAND test_portable ${PROJECT_SOURCE_DIR}/examples/data/iris.csv ${CMAKE_CURRENT_BINARY_DIR})
