# The target reprise_lua, from the system's static library.
find_path(REPRISE_LUA_HEADERS lua.h PATH_SUFFIXES lua5.4 lua54 lua-5.4)
find_library(REPRISE_LUA_LIBRARY NAMES liblua5.4.a liblua54.a liblua.a)
if(NOT REPRISE_LUA_HEADERS OR NOT REPRISE_LUA_LIBRARY)
  message(FATAL_ERROR "Lua 5.4's static library was not found. Run ./dev build, which installs it.")
endif()

# Lua asks the C library for things that differ between machines, such as `^`. A copy of it is
# linked instead, in which those calls go to c_library.c.
foreach(symbol sin cos tan asin acos atan2 exp log log2 log10 pow snprintf strcoll
    __snprintf_chk stdin stdout stderr)
  list(APPEND renamings --redefine-sym ${symbol}=rp_lua_${symbol})
endforeach()
set(lua_copy "${PROJECT_BINARY_DIR}/lib/libreprise_lua.a")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
execute_process(COMMAND "${CMAKE_OBJCOPY}" ${renamings} "${REPRISE_LUA_LIBRARY}" "${lua_copy}.new"
  COMMAND_ERROR_IS_FATAL ANY)
file(COPY_FILE "${lua_copy}.new" "${lua_copy}" ONLY_IF_DIFFERENT)

add_library(reprise_lua INTERFACE)
target_include_directories(reprise_lua SYSTEM INTERFACE "${REPRISE_LUA_HEADERS}")
add_library(reprise_lua_archive STATIC IMPORTED GLOBAL)
set_target_properties(reprise_lua_archive PROPERTIES IMPORTED_LOCATION "${lua_copy}"
  INTERFACE_LINK_LIBRARIES "reprise_lua_calls;m;${CMAKE_DL_LIBS}")
target_link_libraries(reprise_lua INTERFACE reprise_lua_archive)
target_link_options(reprise_lua INTERFACE -Wl,--wrap=luaS_hash)
