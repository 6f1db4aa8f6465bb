# The folder player/ beside the reprise program: all of an export that is the same for every game.

# Unlike RUNPATH, RPATH also holds for what the libraries need in their turn.
target_link_options(reprise_player PRIVATE LINKER:--as-needed LINKER:--disable-new-dtags)

find_path(REPRISE_RAPIDJSON_FOLDER rapidjson/reader.h REQUIRED)
find_path(REPRISE_XXHASH_FOLDER xxhash.h REQUIRED)
set(compiled_in
  "${REPRISE_LUA_LIBRARY}" "${REPRISE_FONT}" "${REPRISE_STB_FOLDER}/stb_truetype.h"
  "${REPRISE_RAPIDJSON_FOLDER}/rapidjson/reader.h" "${REPRISE_XXHASH_FOLDER}/xxhash.h")

add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/player/game"
  COMMAND "${CMAKE_COMMAND}"
    "-DPLAYER=$<TARGET_FILE:reprise_player>" "-DFOLDER=${PROJECT_BINARY_DIR}/player"
    "-DCOMPILED_IN=${compiled_in}" "-DJOLT_HEADER=${REPRISE_JOLT_HEADERS}/Jolt/Jolt.h"
    "-DOWN_LICENSE=${PROJECT_SOURCE_DIR}/LICENSE" "-DCMAKE_STRIP=${CMAKE_STRIP}"
    "-DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}" -P "${CMAKE_CURRENT_LIST_DIR}/gather.cmake"
  DEPENDS reprise_player "${CMAKE_CURRENT_LIST_DIR}/gather.cmake"
  COMMENT "Gathering the player's libraries and licences"
  VERBATIM)
add_custom_target(reprise_template DEPENDS "${PROJECT_BINARY_DIR}/player/game")
add_dependencies(reprise reprise_template)
