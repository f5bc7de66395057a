# hone inherits the user's flags and locale, so these run under awkward ones.
hone_program(guest HEADER_ONLY awkward_host.cpp)
target_link_libraries(guest PRIVATE test_main)
target_compile_options(guest PRIVATE -ffast-math $<$<CXX_COMPILER_ID:Clang>:-Wno-nan-infinity-disabled>)
add_custom_command(TARGET guest POST_BUILD COMMAND localedef -i de_DE -f UTF-8 ${CMAKE_CURRENT_BINARY_DIR}/de_DE.UTF-8)
add_test(NAME guest COMMAND guest)
# glibc leaks its copy of LOCPATH.
set_tests_properties(guest PROPERTIES ENVIRONMENT "LOCPATH=${CMAKE_CURRENT_BINARY_DIR};ASAN_OPTIONS=detect_leaks=0")
