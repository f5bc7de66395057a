# Each test follows docs/installing.md in a temporary folder, with this build's compiler, flags and libraries.
set(fmt_library_dir "")
get_target_property(fmt_type fmt::fmt TYPE)
if(NOT fmt_type STREQUAL "INTERFACE_LIBRARY")
  set(fmt_library_dir $<TARGET_FILE_DIR:fmt::fmt>)
endif()
file(READ toolchain.sh.in toolchain)
string(CONFIGURE "${toolchain}" toolchain @ONLY)
file(GENERATE OUTPUT toolchain.sh CONTENT "${toolchain}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS toolchain.sh.in ${PROJECT_SOURCE_DIR}/vcpkg.json)

set(checks installed fetched archive compiler_line missing_package missing_header compiled_installed compiled_fetched
           compiled_archive compiled_by_hand)
if(TARGET hone::xgboost)
  list(APPEND checks components)
endif()
foreach(check IN LISTS checks)
  add_test(NAME packaging_${check}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${CMAKE_CURRENT_BINARY_DIR}/toolchain.sh ${check})
  set_tests_properties(packaging_${check} PROPERTIES LABELS build SKIP_REGULAR_EXPRESSION "SKIPPED: ")
endforeach()

file(READ ${PROJECT_SOURCE_DIR}/vcpkg.json manifest)
string(JSON manifest_version GET "${manifest}" version)
if(NOT manifest_version STREQUAL PROJECT_VERSION)
  message(SEND_ERROR "vcpkg.json has the version ${manifest_version}, and the project has ${PROJECT_VERSION}.")
endif()
