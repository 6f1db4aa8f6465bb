// The project's script files: reading them, running each once, and `require`.
#include "base/files.h"
#include "base/text.h"
#include "script/budget.h"

#define FOLDER "scripts"
#define ENDING ".lua"

enum {
    LARGEST_FILE = 64 << 20
};

// "scripts/lib/grid.lua" gives "lib.grid".
static const char *module_name(rp_arena *arena, const char *path) {
    path += sizeof FOLDER;
    char *name = rp_arena_text(arena, path, strlen(path) - strlen(ENDING));
    for (char *slash = name; slash && (slash = strchr(slash, '/'));) {
        *slash = '.';
    }
    return name;
}

static rp_status add_file(rp_scripts *scripts, const char *path, const char *inside,
                          rp_buffer *contents) {
    rp_buffer_clear(contents);
    RP_TRY(rp_file_read(scripts->services, path, LARGEST_FILE, contents));
    const char *text = rp_buffer_text(contents);
    if (rp_text_starts_with(text, "\xff\xfe") || rp_text_starts_with(text, "\xfe\xff")) {
        rp_report_error(scripts->services, RP_CODE_BAD_ENCODING, rp_place_of_file(path),
                        "this file is in UTF-16; save it as UTF-8");
        return RP_BAD_INPUT;
    }
    size_t skipped = rp_text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    skipped += text[skipped] == '#' ? strcspn(text + skipped, "\r\n") : 0;
    rp_script_file file = {
        .path = rp_path_join(&scripts->arena, FOLDER, inside),
        .text = rp_arena_text(&scripts->arena, text + skipped, contents->size - skipped),
        .size = contents->size - skipped,
        .value = LUA_NOREF,
    };
    file.name = file.path ? module_name(&scripts->arena, file.path) : NULL;
    return file.name && file.text &&
                   RP_ARRAY_PUSH(&scripts->services->allocator, &scripts->files, file)
               ? RP_OK
               : rp_report_out_of_memory(scripts->services);
}

rp_status rp_script_files_read(rp_scripts *scripts) {
    const char *folder = rp_path_join(&scripts->arena, scripts->project, FOLDER);
    if (!folder) {
        return rp_report_out_of_memory(scripts->services);
    }
    rp_paths paths;
    RP_TRY(rp_folder_find(scripts->services, &scripts->arena, folder, ENDING, &paths));
    rp_buffer contents = {.allocator = &scripts->services->allocator};
    rp_status status = RP_OK;
    for (size_t i = 0; i < paths.count; i++) {
        rp_status added =
            add_file(scripts, paths.items[i], paths.items[i] + strlen(folder) + 1, &contents);
        status = rp_first_failure(status, added);
    }
    rp_buffer_free(&contents);
    return status;
}

// Its argument is the file.
static int finish_loading(lua_State *L) {
    rp_script_file *file = *(rp_script_file **)lua_touserdata(L, 1);
    file->is_loading = false;
    return 0;
}

// Pushes a value that marks the file as done when the running function ends, by error or not.
static void watch_loading(lua_State *L, rp_script_file *file) {
    *(rp_script_file **)lua_newuserdatauv(L, sizeof(rp_script_file *), 0) = file;
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, finish_loading);
    lua_setfield(L, -2, "__close");
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);
    file->is_loading = true;
}

static int run_file(lua_State *L) {
    rp_script_file *file = lua_touserdata(L, 1);
    watch_loading(L, file);
    rp_lua_load_counted(L, file);
    lua_pushstring(L, file->name);
    lua_call(L, 1, 1);
    if (lua_isnil(L, -1)) {
        lua_pushboolean(L, true);
    }
    file->value = luaL_ref(L, LUA_REGISTRYINDEX);
    return 0;
}

void rp_lua_push_file(lua_State *L, rp_script_file *file) {
    if (file->is_loading) {
        rp_lua_fail(L, "cannot require %s, which is still loading: the files require each other",
                    file->name);
    }
    if (file->value == LUA_NOREF) {
        lua_pushcfunction(L, run_file);
        lua_pushlightuserdata(L, file);
        lua_call(L, 1, 0);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, file->value);
}

// Only files that were found are looked at, so no name leads out of the project.
int rp_lua_require(lua_State *L) {
    rp_scripts *scripts = rp_lua_scripts(L);
    const char *name = luaL_gsub(L, luaL_checkstring(L, 1), "/", ".");
    rp_suggestion suggestion = {.word = name};
    name += rp_text_starts_with(name, FOLDER ".") ? sizeof FOLDER : 0;
    for (size_t i = 0; i < scripts->files.count; i++) {
        rp_script_file *file = &scripts->files.items[i];
        if (strcmp(file->name, name) == 0) {
            file->is_required = true;
            rp_lua_push_file(L, file);
            return 1;
        }
    }
    for (size_t i = 0; i < scripts->files.count; i++) {
        rp_suggestion_offer(&suggestion, scripts->files.items[i].name);
    }
    rp_lua_fail(L, "cannot require \"%.200s\": only files in the project's scripts/ can be%s",
                lua_tostring(L, 1), rp_suggestion_hint(&suggestion));
}
