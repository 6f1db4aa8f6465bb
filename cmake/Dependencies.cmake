# Finds the libraries that several layers share. A library that one layer uses is found there.

set(REPRISE_CONDA_PREFIX "${PROJECT_SOURCE_DIR}/.deps/conda" CACHE PATH
  "Where ./dev puts the packages that Debian lacks")
set(REPRISE_PYTHON "${PROJECT_SOURCE_DIR}/.deps/python/bin/python" CACHE FILEPATH
  "A Python with Gymnasium and MuJoCo, for tests and benchmarks")

find_path(REPRISE_STB_FOLDER stb_truetype.h PATHS /usr/include PATH_SUFFIXES stb
  NO_CMAKE_FIND_ROOT_PATH REQUIRED)
if(CMAKE_CROSSCOMPILING)
  include(FromSources)
  return()
endif()

list(APPEND CMAKE_PREFIX_PATH "${REPRISE_CONDA_PREFIX}")
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET GLOBAL freetype2)
add_library(reprise_zstd ALIAS PkgConfig::zstd)
add_library(reprise_freetype ALIAS PkgConfig::freetype)
