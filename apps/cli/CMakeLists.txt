include(Embed)

# An archive, so that the player takes only the commands that it has.
file(GLOB sources CONFIGURE_DEPENDS *.c batch/*.c)
list(FILTER sources EXCLUDE REGEX "/(main|processor)\\.c$")
reprise_layer(cli SOURCES ${sources} USES reprise_editor reprise_mcp reprise_sdl reprise_cook reprise_net reprise_host)
target_include_directories(reprise_cli PUBLIC "${PROJECT_SOURCE_DIR}/apps")

add_executable(reprise main.c)
add_executable(reprise_player player/main.c "${PROJECT_SOURCE_DIR}/src/host/bare/no_compiler.c")
set_target_properties(reprise reprise_player PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
  BUILD_RPATH_USE_ORIGIN ON
  ENABLE_EXPORTS ON)
foreach(program reprise reprise_player)
  target_sources(${program} PRIVATE processor.c)
  target_link_libraries(${program} PRIVATE reprise_cli reprise_private)
  # Game modules link against the program, so it holds the whole public API, used here or not.
  # What builds them is left to the archive, from which the player takes none of it.
  foreach(layer IN LISTS simulation_layers)
    target_sources(${program} PRIVATE
      "$<FILTER:$<TARGET_OBJECTS:reprise_${layer}>,EXCLUDE,host\\.dir[./]+(game_build|purity|object_)>")
  endforeach()
endforeach()
include(player/template.cmake)

# This file must run on a processor that the rest cannot.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(processor.c PROPERTIES COMPILE_OPTIONS "-mno-avx;-mno-bmi;-mno-bmi2;-mno-popcnt")
endif()

# The files that `reprise new` writes, and a table of them.
file(GLOB_RECURSE template_files CONFIGURE_DEPENDS
  RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/template" template/*)
list(FILTER template_files EXCLUDE REGEX "/\\.reprise/")
foreach(file IN LISTS template_files)
  string(MAKE_C_IDENTIFIER "template_${file}" symbol)
  reprise_embed(reprise_cli ${symbol} "template/${file}")
  string(APPEND declarations "extern const unsigned char ${symbol}[];\n")
  string(REGEX MATCH "^([^/]+)/(.+)$" _ "${file}")
  string(APPEND rows "    {\"${CMAKE_MATCH_1}\", \"${CMAKE_MATCH_2}\", ${symbol}},\n")
endforeach()
file(CONFIGURE OUTPUT template_files.c CONTENT [[
#include "cli/template.h"
@declarations@
const cli_template_file cli_template_files[] = {
@rows@    {0, 0, 0},
};
]] @ONLY)
target_sources(reprise_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/template_files.c")
