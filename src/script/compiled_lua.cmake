# The target reprise_lua, from Lua's source, with the same calls going to c_library.c.
set(lua "${REPRISE_SOURCES}/lua5.4/src")
file(GLOB lua_sources "${lua}/l*.c")
list(FILTER lua_sources EXCLUDE REGEX "/(luac?|linit|liolib|loslib|loadlib)\\.c$")
reprise_third_party(lua SOURCES ${lua_sources} HEADERS "${lua}" "${CMAKE_CURRENT_BINARY_DIR}/lua")
target_compile_options(reprise_lua PRIVATE -O2 ${REPRISE_SIMULATION_FLAGS}
  -include "${CMAKE_CURRENT_SOURCE_DIR}/lua_stand_ins.h")
target_link_libraries(reprise_lua INTERFACE reprise_lua_calls)

# Debian's luaconf.h has this for the paths of modules, which scripts cannot load.
file(CONFIGURE OUTPUT lua/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")
