file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(assets SOURCES ${sources} USES reprise_sim)
