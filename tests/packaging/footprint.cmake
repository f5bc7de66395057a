# Include this before fetching hone, and call check_footprint() after.
get_cmake_property(cache_before CACHE_VARIABLES)
set(settings "${CMAKE_CXX_FLAGS}|${CMAKE_CXX_STANDARD}|${CMAKE_BUILD_TYPE}|${CMAKE_MODULE_PATH}")

function(check_footprint)
  get_directory_property(targets DIRECTORY ${hone_SOURCE_DIR} BUILDSYSTEM_TARGETS)
  get_directory_property(folders DIRECTORY ${hone_SOURCE_DIR} SUBDIRECTORIES)
  if(NOT targets STREQUAL "hone;hone_compiled" OR folders)
    message(SEND_ERROR "hone brings the targets '${targets}' and the folders '${folders}'")
  endif()

  get_target_property(options hone::hone INTERFACE_COMPILE_OPTIONS)
  if(options OR NOT settings STREQUAL "${CMAKE_CXX_FLAGS}|${CMAKE_CXX_STANDARD}|${CMAKE_BUILD_TYPE}|${CMAKE_MODULE_PATH}")
    message(SEND_ERROR "hone changes the user's flags or settings")
  endif()

  # Beside hone's own names, there are those that fetching, project() and finding the libraries leave.
  get_cmake_property(added CACHE_VARIABLES)
  list(REMOVE_ITEM added ${cache_before})
  list(FILTER added EXCLUDE REGEX "^(HONE_|hone_|FETCHCONTENT_|GIT_|CMAKE_PROJECT_VERSION|FIND_PACKAGE_MESSAGE_)")
  list(FILTER added EXCLUDE REGEX "^(Eigen3|fmt|nlohmann_json)_DIR$|PTHREAD")
  if(added)
    message(SEND_ERROR "hone leaves these in the user's cache: ${added}")
  endif()
endfunction()
