file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
reprise_layer(kit SOURCES ${sources} USES reprise_physics reprise_scene)
