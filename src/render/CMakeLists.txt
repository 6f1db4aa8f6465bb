include(Embed)

pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)
find_file(REPRISE_FONT DejaVuSans-Bold.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF truetype
  DOC "The font of the canvas" REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
reprise_layer(render SOURCES ${sources} USES reprise_present PkgConfig::epoxy ${CMAKE_DL_LIBS})
target_include_directories(reprise_render SYSTEM PRIVATE "${REPRISE_STB_FOLDER}")

reprise_embed(reprise_render rp_font "${REPRISE_FONT}")
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.glsl)
foreach(shader IN LISTS shaders)
  cmake_path(GET shader STEM name)
  reprise_embed(reprise_render rp_shader_${name} "${shader}")
endforeach()
