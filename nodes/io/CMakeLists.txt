find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET GLOBAL libexif)
pkg_check_modules(lcms2 REQUIRED IMPORTED_TARGET GLOBAL lcms2)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp libwebpmux)

# The plugin and its modules each link this.
add_library(kerf_deflate STATIC deflate/huffman.cpp deflate/runs.cpp)
kerf_unite(kerf_deflate)
target_include_directories(kerf_deflate PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(kerf_deflate PUBLIC kerf::sdk PkgConfig::deflate)

kerf_add_nodes(io kerf_deflate JPEG::JPEG PNG::PNG PkgConfig::exif PkgConfig::lcms2 PkgConfig::webp
               EXCEPT deflate nifti oiio tiff)

find_package(OpenImageIO REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(TIFF REQUIRED)
# Debian's package names OpenCV's headers, which it does not install and kerf does not use.
get_target_property(folders OpenImageIO::OpenImageIO INTERFACE_INCLUDE_DIRECTORIES)
list(FILTER folders EXCLUDE REGEX opencv)
set_target_properties(OpenImageIO::OpenImageIO PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${folders}")
add_library(kerf_oiio_libraries INTERFACE)
target_link_libraries(kerf_oiio_libraries INTERFACE OpenImageIO::OpenImageIO OpenEXR::OpenEXR TIFF::TIFF)

kerf_add_module(io oiio kerf_oiio_libraries)

find_package(pugixml REQUIRED)
kerf_add_module(io tiff kerf_deflate TIFF::TIFF pugixml::pugixml)

# Debian's CMake package for it names tools that it does not install.
find_path(KERF_NIFTI_DIR nifti2_io.h PATH_SUFFIXES nifti DOC "The folder of libnifti2's headers")
find_library(KERF_NIFTI_LIBRARY nifti2)
if(KERF_NIFTI_DIR AND KERF_NIFTI_LIBRARY)
  # A compiler with a root of its own, as conda's, may be unable to link the system's libraries.
  include(CheckCXXSymbolExists)
  set(CMAKE_REQUIRED_INCLUDES ${KERF_NIFTI_DIR})
  set(CMAKE_REQUIRED_LIBRARIES ${KERF_NIFTI_LIBRARY})
  check_cxx_symbol_exists(nifti_image_read nifti2_io.h KERF_NIFTI_IS_USABLE)
endif()
if(KERF_NIFTI_IS_USABLE)
  find_package(ZLIB REQUIRED)
  kerf_add_module(io nifti kerf_deflate ${KERF_NIFTI_LIBRARY} ZLIB::ZLIB)
  target_include_directories(kerf_nifti SYSTEM PRIVATE ${KERF_NIFTI_DIR})
  target_compile_definitions(kerf_nifti PRIVATE ZLIB_CONST)
else()
  message(STATUS "libnifti2 was not found, so NIfTI files will be refused.")
endif()
