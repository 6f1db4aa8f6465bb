file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
reprise_layer(present SOURCES ${sources} USES reprise_anim)
include(ui/font.cmake OPTIONAL)
