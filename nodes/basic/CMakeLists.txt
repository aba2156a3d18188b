find_package(nlohmann_json REQUIRED)
# Debian's CMake package for libzip names tools that it does not install.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)

kerf_add_nodes(basic nlohmann_json::nlohmann_json)
kerf_add_module(basic zip PkgConfig::libzip)

file(GLOB jobs CONFIGURE_DEPENDS csv/*.cpp json/*.cpp)
target_sources(kerf_basic PRIVATE ${jobs})
kerf_unite(kerf_basic)
