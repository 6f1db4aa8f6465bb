file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(present SOURCES ${sources} USES reprise_base $<TARGET_NAME_IF_EXISTS:reprise_sim>)
