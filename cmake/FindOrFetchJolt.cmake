# Sets REPRISE_JOLT_HEADERS and REPRISE_JOLT_LIBRARY. An installed Jolt is used as it is. Otherwise
# conda-forge's goes into the build folder, for a build that ./dev has not prepared.
set(fetched "${PROJECT_BINARY_DIR}/jolt")

macro(reprise_find_jolt)
  find_path(REPRISE_JOLT_HEADERS Jolt/Jolt.h PATHS "${fetched}/include")
  find_library(REPRISE_JOLT_LIBRARY Jolt PATHS "${fetched}/lib")
endmacro()

reprise_find_jolt()
find_program(REPRISE_CONDA NAMES micromamba mamba conda)
if(NOT REPRISE_JOLT_LIBRARY AND REPRISE_CONDA)
  file(READ "${PROJECT_SOURCE_DIR}/tools/install.sh" packages)
  string(REGEX MATCH "jolt-physics=[0-9.]+" package "${packages}")
  message(STATUS "Installing ${package} into ${fetched}")
  execute_process(COMMAND "${REPRISE_CONDA}" create --yes --quiet --no-deps --prefix "${fetched}"
    --override-channels --channel conda-forge "${package}")
  reprise_find_jolt()
endif()
if(NOT REPRISE_JOLT_HEADERS OR NOT REPRISE_JOLT_LIBRARY)
  message(FATAL_ERROR "Jolt 5.5 was not found. Put micromamba, mamba or conda on the PATH, or "
    "install it where CMake finds it.")
endif()
