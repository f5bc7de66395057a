hone_program(test_portable HEADER_ONLY everything.cpp)
target_compile_options(test_portable PRIVATE -O0)
add_test(NAME portable COMMAND test_portable ${PROJECT_SOURCE_DIR}/examples/data/iris.csv ${CMAKE_CURRENT_BINARY_DIR})
