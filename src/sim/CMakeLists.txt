file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(sim SOURCES ${sources} USES reprise_world)
