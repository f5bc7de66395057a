# `cpack` packs what an install holds. That is only text, so the archive's name has no platform.
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME hone-${PROJECT_VERSION})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_SOURCE_GENERATOR TGZ)
string(REGEX REPLACE "[^A-Za-z0-9/_]" "." source_dir_pattern "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "/__pycache__/" "^${source_dir_pattern}/(build|\\.cache)/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
