file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
reprise_layer(edit SOURCES ${sources} USES reprise_cook reprise_host)
