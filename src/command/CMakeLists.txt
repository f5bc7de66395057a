find_package(CLI11 QUIET)
if(NOT CLI11_FOUND)
  message(STATUS "Leaving out the command hone: it needs CLI11, which on Debian and Ubuntu is libcli11-dev")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
hone_program(hone_command ${sources})
target_link_libraries(hone_command PRIVATE CLI11::CLI11)
target_compile_definitions(hone_command PRIVATE HONE_VERSION="${PROJECT_VERSION}")
# One unit, so that CLI11 and hone's headers are parsed once.
set_target_properties(hone_command PROPERTIES OUTPUT_NAME hone RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                              UNITY_BUILD ON INSTALL_RPATH_USE_LINK_PATH ON)
if(TARGET hone::lightgbm)  # the setting above passes over a library that lies within the checkout
  cmake_path(GET HONE_LIGHTGBM_LIBRARY PARENT_PATH folder)
  set_target_properties(hone_command PROPERTIES INSTALL_RPATH ${folder})
endif()

# Optional, so that the headers can be installed without a build.
if(HONE_INSTALL)
  install(TARGETS hone_command OPTIONAL COMPONENT command)
endif()
