if(CMAKE_CROSSCOMPILING)
  # No package has Jolt for another target. docs/web.md says why npm's will not do.
  file(GLOB sources CONFIGURE_DEPENDS *.c bare/*.c)
  reprise_layer(physics SOURCES ${sources} USES reprise_assets)
  return()
endif()

# Jolt's exported target adds profiler defines that its library was not built with, so its
# headers and library are found directly.
include(FindOrFetchJolt)

# Link a copy: the original's rpath would bring in the C++ library that lies next to it.
get_filename_component(jolt_name "${REPRISE_JOLT_LIBRARY}" NAME)
set(jolt_copy "${PROJECT_BINARY_DIR}/lib/${jolt_name}")
configure_file("${REPRISE_JOLT_LIBRARY}" "${jolt_copy}" COPYONLY)
set_property(GLOBAL PROPERTY REPRISE_JOLT_COPY "${jolt_copy}")

# The flags must match the library's, whatever the build type and REPRISE_SIMD are.
set(jolt_flags -fno-rtti -ffp-contract=off
  -DNDEBUG -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND jolt_flags -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)
endif()
if(REPRISE_SANITIZE)
  list(APPEND jolt_flags -fno-sanitize=vptr)
endif()

# reprise_jolt carries Jolt's headers, flags and library. A benchmark's bare Jolt baseline links
# it, after reprise_public. The comment at the top of jolt.cpp says how to get the same results.
add_library(reprise_jolt INTERFACE)
target_include_directories(reprise_jolt SYSTEM INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:${REPRISE_JOLT_HEADERS}>")
target_compile_options(reprise_jolt INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${jolt_flags}>")
target_link_libraries(reprise_jolt INTERFACE "${jolt_copy}" Threads::Threads)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
reprise_layer(physics SOURCES ${sources} USES reprise_assets)
target_link_libraries(reprise_physics PRIVATE reprise_jolt)
