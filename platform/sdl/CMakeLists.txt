pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.18)

file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(sdl SOURCES ${sources}
  USES reprise_render reprise_audio PkgConfig::sdl2 reprise_host)
target_include_directories(reprise_sdl PUBLIC "${PROJECT_SOURCE_DIR}/platform")
