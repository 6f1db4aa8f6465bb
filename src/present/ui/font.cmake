# FreeType, and the built-in font.
include(Embed)

pkg_check_modules(freetype REQUIRED IMPORTED_TARGET GLOBAL freetype2)
target_link_libraries(reprise_present PRIVATE PkgConfig::freetype PUBLIC reprise_scene)

find_file(REPRISE_FONT DejaVuSans-Bold.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF truetype
  DOC "The font of the canvas" REQUIRED)
reprise_embed(reprise_present rp_built_in_font "${REPRISE_FONT}")
