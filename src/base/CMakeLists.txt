file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
reprise_layer(base SOURCES ${sources} USES Threads::Threads PkgConfig::zstd m)
