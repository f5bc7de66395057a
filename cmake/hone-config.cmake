include(${CMAKE_CURRENT_LIST_DIR}/hone-dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/hone-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/hone-optional.cmake)
