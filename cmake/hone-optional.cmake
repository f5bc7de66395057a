# Targets that exist only where their library does. Read by the build and by the installed package.

# Debian's own XGBoost package file aborts unless the command-line program is installed too.
find_path(HONE_XGBOOST_INCLUDE_DIR xgboost/c_api.h)
find_library(HONE_XGBOOST_LIBRARY xgboost)
if(HONE_XGBOOST_INCLUDE_DIR AND HONE_XGBOOST_LIBRARY AND NOT TARGET hone::xgboost)
  add_library(hone::xgboost INTERFACE IMPORTED GLOBAL)
  target_include_directories(hone::xgboost INTERFACE ${HONE_XGBOOST_INCLUDE_DIR})
  target_link_libraries(hone::xgboost INTERFACE hone::hone ${HONE_XGBOOST_LIBRARY})
endif()

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(TARGET MPI::MPI_CXX AND NOT TARGET hone::mpi)
  add_library(hone::mpi INTERFACE IMPORTED GLOBAL)
  target_link_libraries(hone::mpi INTERFACE hone::hone MPI::MPI_CXX)
endif()
