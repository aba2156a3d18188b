# What is installed beside the plugins and pipelines, and the Debian package. Nothing in it holds an
# absolute path to itself, so an installation can be moved.

include(CMakePackageConfigHelpers)

# The build folder is a CMake package too, for plugins built against a checkout.
set(package_dir lib/cmake/kerf)
set(staged ${PROJECT_BINARY_DIR}/${package_dir})
foreach(file kerf-config.cmake kerf-plugin.cmake plugin.exports)
  configure_file(sdk/cmake/${file} ${staged}/${file} COPYONLY)
endforeach()
write_basic_package_version_file(${staged}/kerf-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
export(TARGETS kerf kerf_sdk NAMESPACE kerf:: FILE ${staged}/kerf-targets.cmake)
configure_file(sdk/cmake/kerf.pc.in kerf.pc @ONLY)

install(TARGETS kerf kerf_sdk EXPORT kerf-targets RUNTIME DESTINATION bin)
install(EXPORT kerf-targets NAMESPACE kerf:: DESTINATION ${package_dir})
install(DIRECTORY ${staged}/ DESTINATION ${package_dir} PATTERN kerf-targets.cmake EXCLUDE)
install(DIRECTORY sdk/include/ DESTINATION include)
install(FILES ${PROJECT_BINARY_DIR}/kerf.pc DESTINATION lib/pkgconfig)
install(FILES runner/cli/completion.bash DESTINATION share/bash-completion/completions RENAME kerf)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION share/doc/kerf)
install(DIRECTORY docs DESTINATION share/doc/kerf)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The kerf maintainers")
  set(CPACK_PACKAGE_DESCRIPTION
      "The kerf program, its plugins and pipelines, and the headers for writing plugins.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++")
  include(CPack)
endif()
