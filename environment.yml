# All that ./dev needs on a machine without root or Debian.
name: kerf
channels:
  - conda-forge
  - nodefaults
dependencies:
  # To build.
  - c-compiler
  - cxx-compiler
  - cmake
  - make
  - ninja
  - ccache
  - pkg-config
  - cli11
  - cpp-httplib
  - eigen
  - fmt
  - lcms2
  - libdeflate
  - libexif
  - libhwy
  - libiconv
  - libjpeg-turbo
  - libpng
  - libtiff
  - libwebp-base
  - libzip
  - nlohmann_json
  - openexr
  - openimageio
  - pugixml
  - pybind11
  - python
  - tbb-devel
  - yaml-cpp
  - zlib
  # For the demo's photograph and the tests.
  - dask-core
  - gmock
  - gtest
  - jsonschema
  - nibabel
  - numpy
  - pillow
  - pycocotools
  - pytest
  - pyyaml
  - scikit-image
  - selenium
  - tifffile
