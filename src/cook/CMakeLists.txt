pkg_check_modules(assimp REQUIRED IMPORTED_TARGET GLOBAL assimp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
reprise_layer(cook SOURCES ${sources} USES reprise_host PkgConfig::assimp)
target_include_directories(reprise_cook SYSTEM PRIVATE "${REPRISE_STB_FOLDER}")
