# Compiler flags, as two interface targets.
#
# reprise_public holds what all simulation code needs, a game's included.
# reprise_private holds what only the engine's own files need.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
if(NOT CMAKE_CROSSCOMPILING)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds once where two operations round twice, so whether the compiler
# fuses would decide the result.
set(REPRISE_SIMULATION_FLAGS -ffp-contract=off -fno-math-errno)
if(REPRISE_SIMD AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND REPRISE_SIMULATION_FLAGS -mavx2 -mbmi -mbmi2 -mpopcnt)
endif()
if(NOT EMSCRIPTEN)
  # gcc 12 drops the rounding when it packs two conversions from double to float and back. clang
  # knows the flag too, and a program that embeds the engine may use either.
  list(APPEND REPRISE_SIMULATION_FLAGS -fno-tree-slp-vectorize)
endif()

add_library(reprise_public INTERFACE)
target_include_directories(reprise_public INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
target_compile_options(reprise_public INTERFACE ${REPRISE_SIMULATION_FLAGS})
if(REPRISE_SANITIZE)
  target_compile_options(reprise_public INTERFACE
    -fsanitize=${REPRISE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(reprise_public INTERFACE -fsanitize=${REPRISE_SANITIZE})
endif()

add_library(reprise_private INTERFACE)
target_include_directories(reprise_private INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(reprise_private INTERFACE _GNU_SOURCE)
target_compile_options(reprise_private INTERFACE
  -Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla
  $<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:-fno-semantic-interposition>
  $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
  $<$<BOOL:${REPRISE_WERROR}>:-Werror>)

if(WIN32)
  target_compile_options(reprise_private INTERFACE
    -include "${PROJECT_SOURCE_DIR}/src/base/windows/posix.h")
endif()

# Intel's Skylake family decodes a jump slowly if it touches a 32-byte boundary, which otherwise
# makes the speed of short, hot functions a matter of where the linker put them.
include(CheckCCompilerFlag)
check_c_compiler_flag(-Wa,-mbranches-within-32B-boundaries REPRISE_ALIGNS_BRANCHES)
if(REPRISE_ALIGNS_BRANCHES)
  target_compile_options(reprise_private INTERFACE -Wa,-mbranches-within-32B-boundaries)
endif()
