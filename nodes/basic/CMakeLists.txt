find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
# Debian's CMake package for libzip names tools that it does not install.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)

kerf_add_nodes(basic Iconv::Iconv nlohmann_json::nlohmann_json EXCEPT zip)
kerf_add_module(basic zip PkgConfig::libzip)
