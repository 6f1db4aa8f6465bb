# Finds the libraries that several layers share. A library that one layer uses is found there.

set(REPRISE_CONDA_PREFIX "${PROJECT_SOURCE_DIR}/.deps/conda" CACHE PATH
  "Where ./dev puts the packages that Debian lacks")
set(REPRISE_PYTHON "${PROJECT_SOURCE_DIR}/.deps/python/bin/python" CACHE FILEPATH
  "A Python with Gymnasium and MuJoCo, for tests and benchmarks")
list(APPEND CMAKE_PREFIX_PATH "${REPRISE_CONDA_PREFIX}")

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_path(REPRISE_STB_FOLDER stb_truetype.h PATH_SUFFIXES stb REQUIRED)
