include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(DIRECTORY include/hone TYPE INCLUDE)
install(DIRECTORY src DESTINATION ${CMAKE_INSTALL_DATADIR}/hone PATTERN command EXCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hone)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/hone)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/hone-config-version.cmake
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(TARGETS hone EXPORT hone-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT hone-targets NAMESPACE hone:: DESTINATION ${package_dir})
install(FILES cmake/hone-config.cmake cmake/hone-dependencies.cmake cmake/hone-compiled.cmake
              ${PROJECT_BINARY_DIR}/hone-config-version.cmake DESTINATION ${package_dir})

# hone.pc finds the headers from its own place, so that the installed tree can move.
file(RELATIVE_PATH headers_from_pc_file ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/hone.pc.in hone.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/hone.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
