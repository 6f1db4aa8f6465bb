pkg_check_modules(enet REQUIRED IMPORTED_TARGET GLOBAL libenet)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

file(GLOB sources CONFIGURE_DEPENDS *.c)
reprise_layer(net SOURCES ${sources} USES reprise_host PkgConfig::enet PkgConfig::sodium)
