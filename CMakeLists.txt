cmake_minimum_required(VERSION 3.25)
project(Reprise VERSION 0.1.0 LANGUAGES C CXX)

option(REPRISE_SIMD "Use AVX2 on x86-64. Results are the same without it." ON)
option(REPRISE_DESKTOP "Build the renderer, the window and the reprise program"
  ${PROJECT_IS_TOP_LEVEL})
option(REPRISE_ROBOTS "Build the library over MuJoCo, if that is found" ON)
option(REPRISE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(REPRISE_BENCHMARKS "Define the reprise_bench target" ${PROJECT_IS_TOP_LEVEL})
option(REPRISE_INSTALL "Define what cmake --install and cpack put in place" ${PROJECT_IS_TOP_LEVEL})
option(REPRISE_WERROR "Treat warnings as errors" OFF)
set(REPRISE_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

list(PREPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Flags)
include(Dependencies)
include(Layers)

# Top to bottom, as in docs/architecture.md.
set(simulation_layers base world sim assets scene physics anim present kit settings robot script host)
foreach(layer IN LISTS simulation_layers)
  add_subdirectory(src/${layer})
endforeach()

if(REPRISE_DESKTOP)
  add_subdirectory(src/cook)
  add_subdirectory(src/net)
  add_subdirectory(src/edit)
  add_subdirectory(src/train)
  add_subdirectory(src/render)
  add_subdirectory(src/audio)
  add_subdirectory(platform/sdl)
  add_subdirectory(apps/editor)
  add_subdirectory(apps/mcp)
  add_subdirectory(apps/cli)
endif()

# No other program could load a sanitised library.
if(NOT CMAKE_CROSSCOMPILING AND NOT REPRISE_SANITIZE)
  add_subdirectory(apps/library)
  if(REPRISE_INSTALL)
    include(Install)
  endif()
endif()

if(EMSCRIPTEN)
  add_subdirectory(src/render)
  add_subdirectory(platform/web)
  add_subdirectory(apps/web)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tests/matrix)
endif()

if(REPRISE_SANITIZE MATCHES "fuzzer")
  add_subdirectory(tests/fuzz)
endif()

if(REPRISE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(REPRISE_BENCHMARKS)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
