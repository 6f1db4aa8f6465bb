pkg_check_modules(openal REQUIRED IMPORTED_TARGET GLOBAL openal)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(audio SOURCES ${sources}
  USES reprise_present PkgConfig::openal PkgConfig::stb ${CMAKE_DL_LIBS})
target_include_directories(reprise_audio SYSTEM PRIVATE "${REPRISE_STB_FOLDER}")
