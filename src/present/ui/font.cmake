# FreeType, and the built-in font.
include(Embed)

target_link_libraries(reprise_present PRIVATE reprise_freetype PUBLIC reprise_scene)

find_file(REPRISE_FONT DejaVuSans-Bold.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF truetype
  DOC "The font of the canvas" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
reprise_embed(reprise_present rp_built_in_font "${REPRISE_FONT}")
