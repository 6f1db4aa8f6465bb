add_library(reprise_lua_calls STATIC c_library.c)
target_link_libraries(reprise_lua_calls PRIVATE reprise_base reprise_private)
if(CMAKE_CROSSCOMPILING)
  include(compiled_lua.cmake)
else()
  include(packaged_lua.cmake)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "c_library\\.c$")
reprise_layer(script SOURCES ${sources}
  USES reprise_scene reprise_physics reprise_present reprise_robot reprise_settings reprise_lua)

include(Embed)
reprise_embed(reprise_script rp_annotations_start annotations.lua)
