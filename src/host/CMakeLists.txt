file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(host SOURCES ${sources}
  USES reprise_script ${CMAKE_DL_LIBS})

# Game code is compiled as the engine was: by the same compiler, as optimised, as sanitised.
set(game_flags ${REPRISE_SIMULATION_FLAGS} $<IF:$<CONFIG:Debug>,-O0,-O3>)
if(REPRISE_SANITIZE)
  list(APPEND game_flags -fsanitize=${REPRISE_SANITIZE} -fno-sanitize-recover=all)
endif()
list(JOIN game_flags " " game_flags)
cmake_path(GET CMAKE_C_COMPILER FILENAME game_compiler)
target_compile_definitions(reprise_host PRIVATE
  RP_GAME_COMPILER="${game_compiler}"
  RP_GAME_FLAGS="${game_flags}"
  RP_CHECKOUT_HEADERS="${PROJECT_SOURCE_DIR}/include")
