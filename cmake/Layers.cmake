# reprise_layer(NAME SOURCES file... [USES target...])
#
# Defines the static library reprise_NAME.
function(reprise_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;USES")
  add_library(reprise_${name} STATIC ${layer_SOURCES})
  target_link_libraries(reprise_${name} PUBLIC reprise_public ${layer_USES} PRIVATE reprise_private)
endfunction()
