hone_program_per_file(benchmark)

find_package(dlib QUIET)
if(TARGET dlib::dlib)
  target_link_libraries(benchmark_dlib_peer PRIVATE dlib::dlib)
endif()
