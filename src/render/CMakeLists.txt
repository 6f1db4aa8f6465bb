include(Embed)

pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
reprise_layer(render SOURCES ${sources} USES reprise_present PkgConfig::epoxy ${CMAKE_DL_LIBS})
target_include_directories(reprise_render SYSTEM PRIVATE "${REPRISE_STB_FOLDER}")

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.glsl)
foreach(shader IN LISTS shaders)
  cmake_path(GET shader STEM name)
  reprise_embed(reprise_render rp_shader_${name} "${shader}")
endforeach()
