file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(scene SOURCES ${sources} USES reprise_assets)
