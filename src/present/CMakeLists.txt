file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(present SOURCES ${sources} USES reprise_sim)
