hone_program(mpi_search search.cpp)
hone_program(mpi_leave leave.cpp)
if(TARGET mpi_search)
  target_include_directories(mpi_search PRIVATE ..)
  add_test(NAME mpi COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:mpi_search>
                            $<TARGET_FILE:mpi_leave>)
  set_tests_properties(mpi PROPERTIES TIMEOUT 300)
endif()
