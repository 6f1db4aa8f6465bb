file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(train SOURCES ${sources} USES reprise_cook)
