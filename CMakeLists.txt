cmake_minimum_required(VERSION 3.21)
project(hone VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Header-only C++20 hyperparameter search")

option(HONE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HONE_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(HONE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(HONE_FUZZ "Build the fuzzers, which needs clang" OFF)

include(GNUInstallDirs)
include(cmake/hone-dependencies.cmake)

add_library(hone INTERFACE)
add_library(hone::hone ALIAS hone)
target_compile_features(hone INTERFACE cxx_std_20)
target_include_directories(hone INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(hone INTERFACE Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

include(cmake/hone-optional.cmake)
include(cmake/install.cmake)
include(cmake/programs.cmake)

if(HONE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(HONE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(HONE_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
