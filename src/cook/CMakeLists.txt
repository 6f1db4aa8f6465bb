file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(cook SOURCES ${sources} USES reprise_host)
include(importer/program.cmake OPTIONAL)
