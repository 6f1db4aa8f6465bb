file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(world SOURCES ${sources} USES reprise_base)
