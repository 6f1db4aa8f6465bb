# One cell of the determinism matrix: a headless player with game/ linked into it. run.py drives them.
file(GLOB game_sources CONFIGURE_DEPENDS game/src/*.c)
add_executable(matrix_player EXCLUDE_FROM_ALL player.c ${game_sources})
target_link_libraries(matrix_player PRIVATE reprise_host reprise_private)
set_source_files_properties(${game_sources} PROPERTIES
  COMPILE_OPTIONS "-fwrapv;-Wno-unused-parameter;-Wno-missing-field-initializers")
set_target_properties(matrix_player PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(EMSCRIPTEN)
  target_link_options(matrix_player PRIVATE -O1 -sNODERAWFS=1 -sEXIT_RUNTIME=1 -sALLOW_MEMORY_GROWTH=1)
  # The checkout's package.json makes every .js file a module.
  add_custom_command(TARGET matrix_player POST_BUILD WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
    COMMAND "${CMAKE_COMMAND}" -E copy matrix_player.js matrix_player.cjs)
endif()
