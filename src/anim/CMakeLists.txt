file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(anim SOURCES ${sources} USES reprise_assets)
