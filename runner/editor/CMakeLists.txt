# cpp-httplib comes as a CMake package from conda-forge, and with pkg-config's file from Debian.
find_package(httplib CONFIG QUIET)
find_package(PkgConfig QUIET)
if(httplib_FOUND)
  set(http httplib::httplib)
elseif(PkgConfig_FOUND)
  # On Debian 13 its header calls OpenSSL, which its own file does not link.
  pkg_check_modules(cpp_httplib QUIET IMPORTED_TARGET cpp-httplib libcrypto)
  set(http PkgConfig::cpp_httplib)
endif()
if(NOT httplib_FOUND AND NOT cpp_httplib_FOUND)
  message(STATUS "cpp-httplib was not found, so this build will lack `kerf edit`.")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(kerf_editor ${sources})
kerf_unite(kerf_editor)
target_compile_definitions(kerf_editor PRIVATE KERF_PAGE_DIR="${KERF_DATA_DIR}/editor")
target_compile_options(kerf_editor PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(kerf_editor PRIVATE
  kerf_runner nlohmann_json::nlohmann_json Threads::Threads ${http})
set_target_properties(kerf_editor PROPERTIES
  OUTPUT_NAME kerf-edit RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${KERF_PLUGIN_DIR})
add_dependencies(kerf kerf_editor)
install(TARGETS kerf_editor RUNTIME DESTINATION ${KERF_PLUGIN_DIR})
