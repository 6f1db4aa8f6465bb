file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(mcp SOURCES ${sources} USES reprise_edit reprise_sdl)
target_include_directories(reprise_mcp PUBLIC "${PROJECT_SOURCE_DIR}/apps")
