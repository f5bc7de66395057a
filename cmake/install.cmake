include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/hone)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/hone-config-version.cmake
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(DIRECTORY include/hone TYPE INCLUDE)
install(TARGETS hone EXPORT hone-targets)
install(EXPORT hone-targets NAMESPACE hone:: DESTINATION ${package_dir})
install(FILES cmake/hone-config.cmake cmake/hone-dependencies.cmake cmake/hone-optional.cmake
              ${PROJECT_BINARY_DIR}/hone-config-version.cmake DESTINATION ${package_dir})
