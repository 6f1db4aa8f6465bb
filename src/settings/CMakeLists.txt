file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(settings SOURCES ${sources} USES reprise_present)
