// What a script's table declares: its component or the game object, and whatever it names
// under `resources`, `messages`, `clocks`, `swarms` and `tools`.
#include "base/files.h"
#include "base/text.h"
#include "script/state.h"

void rp_lua_check_declared(lua_State *L, const char *key, rp_status status) {
    const rp_scripts *scripts = rp_lua_scripts(L);
    if (status != RP_OK) {
        rp_lua_fail_at_key(L, key, "%s",
                           scripts->engine_error[0] ? scripts->engine_error : "out of memory");
    }
}

bool rp_script_file_is(const rp_script_file *file, const char *path) {
    return strcmp(file->path, path) == 0 || strcmp(strchr(file->path, '/') + 1, path) == 0;
}

void rp_lua_check_name_is_free(lua_State *L, const char *name, const char *key) {
    const rp_type *other = rp_world_find_type(rp_lua_world(L), name);
    if (other && strcmp(other->name, name) == 0) {
        rp_lua_fail_at_key(L, key,
                           "there is already a component, resource, message or swarm named \"%s\"; "
                           "choose another name",
                           name);
    }
}

int rp_lua_option_function(lua_State *L, int table, const char *key) {
    int type = lua_getfield(L, table, key);
    if (type == LUA_TFUNCTION) {
        return luaL_ref(L, LUA_REGISTRYINDEX);
    }
    if (type != LUA_TNIL) {
        rp_lua_fail_at_key(L, key, "%s must be a function", key);
    }
    lua_pop(L, 1);
    return 0;
}

static const rp_type *register_type(lua_State *L, const rp_type *type, const char *key) {
    rp_world *world = rp_lua_world(L);
    rp_lua_check_name_is_free(L, type->name, key);
    rp_lua_check_declared(L, key, rp_world_register(world, type));
    return rp_world_describe(world, type);
}

static void declare_resource(lua_State *L, int table, const char *name) {
    rp_lua_check_keys(L, table, (const char *[]){"fields", "doc", "was", "presentation", NULL});
    rp_type *type = rp_lua_read_type(L, table, name);
    type->storage = RP_STORAGE_RESOURCE;
    type->presentation = rp_lua_option_flag(L, table, "presentation");
    register_type(L, type, name);
}

static void declare_message(lua_State *L, int table, const char *name) {
    rp_lua_check_keys(L, table, (const char *[]){"fields", "doc", "was", NULL});
    rp_type *type = rp_lua_read_type(L, table, name);
    type->storage = RP_STORAGE_ATTACHABLE;
    type->managed = type->message = true;
    register_type(L, type, name);
}

static void declare_clock(lua_State *L, int table, const char *name) {
    static const char *const phases[] = {"acquisition", "control", "physics",
                                         "validation",  "export",  NULL};
    rp_lua_check_keys(L, table, (const char *[]){"rate", "phase", "priority", NULL});
    rp_extra_clock clock = {.name = rp_lua_keep_text(L, name)};
    clock.rate = (uint32_t)rp_lua_option_integer(L, table, "rate", 1, RP_MAX_CLOCK_RATE, 0);
    clock.phase = RP_CLOCK_ACQUISITION + rp_lua_option_choice(L, table, "phase", phases, 1);
    clock.priority = (int32_t)rp_lua_option_integer(L, table, "priority", INT32_MIN, INT32_MAX, 0);
    rp_lua_check_declared(L, name, rp_sim_add_clock(rp_lua_scripts(L)->sim, &clock));
}

// The keys under which any script may declare things by name.
static const struct {
    const char *key;
    void (*declare)(lua_State *L, int table, const char *name);
} sections[] = {
    {"resources", declare_resource},  {"messages", declare_message},  {"clocks", declare_clock},
    {"swarms", rp_lua_declare_swarm}, {"tools", rp_lua_declare_tool},
};

static void declare_section(lua_State *L, int script, size_t section) {
    const char *key = sections[section].key;
    int top = lua_gettop(L);
    int type = lua_getfield(L, script, key);
    lua_Integer count = type == LUA_TTABLE ? rp_lua_push_keys(L, top + 1) : 0;
    bool is_valid = type == LUA_TTABLE || type == LUA_TNIL;
    for (lua_Integer i = 1; is_valid && i <= count; i++) {
        is_valid = lua_rawgeti(L, top + 2, i) == LUA_TSTRING &&
                   lua_getfield(L, top + 1, lua_tostring(L, top + 3)) == LUA_TTABLE;
        if (is_valid) {
            sections[section].declare(L, top + 4, lua_tostring(L, top + 3));
        }
        lua_settop(L, top + 2);
    }
    if (!is_valid) {
        rp_lua_fail_at_key(L, key, "write this as %s = { name = { ... } }", key);
    }
    lua_settop(L, top);
}

static bool has(lua_State *L, int table, const char *key) {
    bool found = lua_getfield(L, table, key) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

static void give_methods(lua_State *L, const rp_type *type, const rp_script_file *file) {
    rp_lua_type_of(L, type)->methods = file->value;
}

// Where C has said nothing, the script says how its hooks are scheduled.
static void read_schedule(lua_State *L, int script, rp_hooks *hooks) {
    static const char *const groups[] = {"update", "pre_physics", "post_physics", "post_update",
                                         NULL};
    hooks->group = (rp_group)rp_lua_option_choice(L, script, "group", groups, (int)hooks->group);
    hooks->priority = (int32_t)rp_lua_option_integer(L, script, "priority", INT32_MIN, INT32_MAX,
                                                     hooks->priority);
    hooks->every = (uint32_t)rp_lua_option_integer(L, script, "every", 1, UINT32_MAX, hooks->every);
    hooks->by_distance |= rp_lua_option_flag(L, script, "by_distance");
    hooks->clock = has(L, script, "clock") ? rp_lua_option_text(L, script, "clock") : hooks->clock;
}

static bool has_hooks(lua_State *L, int script) {
    const char *name;
    for (size_t i = 0; (name = rp_lua_hook_name_at(false, i)); i++) {
        if (has(L, script, name)) {
            return true;
        }
    }
    return false;
}

static void declare_behaviour(lua_State *L, int script, const rp_type *type,
                              const rp_script_file *file) {
    rp_sim *sim = rp_lua_scripts(L)->sim;
    give_methods(L, type, file);
    if (!has_hooks(L, script)) {
        return;
    }
    rp_script_code *code = rp_lua_begin_code(L, type);
    const rp_hooks *c_hooks = rp_sim_find_hooks(sim, type);
    code->c_hooks = c_hooks ? *c_hooks : (rp_hooks){0};
    rp_hooks hooks = rp_lua_read_hooks(L, script, code);
    read_schedule(L, script, &hooks);
    rp_lua_check_declared(L, "fields", rp_sim_set_hooks(sim, type, hooks, RP_SCRIPTS_MODULE));
}

// "scripts/enemies/bat.lua" gives "bat".
static const char *push_component_name(lua_State *L, const rp_script_file *file) {
    const char *name = rp_path_name(file->path);
    size_t length = strlen(name) - strlen(".lua");
    if (memchr(name, '.', length)) {
        rp_lua_fail_at_key(L, "", "a component is named after its file, and cannot have a dot");
    }
    return lua_pushlstring(L, name, length);
}

static void declare_component(lua_State *L, int script, const rp_script_file *file) {
    static const char *const storages[] = {"embedded", "attachable", NULL};
    rp_type *type = rp_lua_read_type(L, script, push_component_name(L, file));
    type->storage = (rp_storage)rp_lua_option_choice(L, script, "storage", storages, 0);
    type->presentation = rp_lua_option_flag(L, script, "presentation");
    type->runtime_only = rp_lua_option_flag(L, script, "runtime_only");
    declare_behaviour(L, script, register_type(L, type, "fields"), file);
}

// Its fields are a resource that is named after the file, and are its `self`.
static void declare_game(lua_State *L, int script, const rp_script_file *file) {
    if (has(L, script, "update")) {
        rp_lua_fail_at_key(L, "update", "the game object has no update; call this hook tick");
    }
    rp_type *declared = rp_lua_read_type(L, script, push_component_name(L, file));
    declared->storage = RP_STORAGE_RESOURCE;
    const rp_type *type = register_type(L, declared, "fields");
    give_methods(L, type, file);
    rp_game game = rp_lua_read_game_hooks(L, script, rp_lua_begin_code(L, type));
    rp_lua_check_declared(L, "game", rp_sim_add_game(rp_lua_scripts(L)->sim, &game));
}

// Gives the script to each C component that names it, and says whether there is any.
static bool serve_c_components(lua_State *L, int script, const rp_script_file *file) {
    const rp_world *world = rp_lua_world(L);
    bool any = false;
    const rp_type *type;
    // Declaring adds types after this one in the list, whose names start with its own.
    for (size_t i = 0; (type = rp_world_type_at(world, i)); i++) {
        if (!type->script || !rp_script_file_is(file, type->script)) {
            continue;
        }
        if (has(L, script, "fields")) {
            rp_lua_fail_at_key(L, "fields", "this is the script of %s, whose fields C declares",
                               type->name);
        }
        declare_behaviour(L, script, type, file);
        any = true;
    }
    return any;
}

// Offers every key that means something to the engine, in a script of this kind.
static void offer_keys(rp_suggestion *suggestion, bool is_function, bool of_game) {
    static const char *const options[] = {"group", "priority", "every",        "by_distance",
                                          "clock", "storage",  "presentation", "runtime_only"};
    const char *name;
    for (size_t i = 0; is_function && (name = rp_lua_hook_name_at(of_game, i)); i++) {
        rp_suggestion_offer(suggestion, name);
    }
    for (size_t i = 0; !is_function && !of_game && i < RP_COUNT(options); i++) {
        rp_suggestion_offer(suggestion, options[i]);
    }
    for (size_t i = 0; !is_function && i <= RP_COUNT(sections); i++) {
        rp_suggestion_offer(suggestion, i ? sections[i - 1].key : "fields");
    }
}

static void warn_if_unused(lua_State *L, const char *key, bool is_function, bool of_game) {
    rp_scripts *scripts = rp_lua_scripts(L);
    rp_suggestion own = {.word = key};
    rp_suggestion other = {.word = key};
    offer_keys(&own, is_function, of_game);
    offer_keys(&other, is_function, !of_game);
    bool is_of_other_kind = other.best && strcmp(other.best, key) == 0;
    if (own.best ? strcmp(own.best, key) == 0 : !is_of_other_kind) {
        return;
    }
    rp_place place = {rp_path_join(&scripts->arena, scripts->project, scripts->declaring->path),
                      rp_script_line_of_key(scripts->declaring, key), 1};
    rp_report_warning(scripts->services, RP_CODE_UNKNOWN_KEY, place,
                      "the engine does not use \"%s\"%s", key,
                      !is_of_other_kind ? rp_suggestion_hint(&own)
                      : of_game         ? " in the game object, only in a component"
                                        : " in a component, only in a script with game = true");
}

// Any other key is a method or a constant, so only near misses can be pointed out. Those of
// constants in capitals are none.
static void check_spelling(lua_State *L, int script, bool of_game) {
    lua_Integer count = rp_lua_push_any_keys(L, script);
    int keys = lua_gettop(L);
    for (lua_Integer i = 1; i <= count; i++) {
        const char *key = lua_rawgeti(L, keys, i) == LUA_TSTRING ? lua_tostring(L, -1) : "";
        if (key[0] >= 'a' && key[0] <= 'z') {
            warn_if_unused(L, key, lua_getfield(L, script, key) == LUA_TFUNCTION, of_game);
        }
        lua_settop(L, keys);
    }
}

void rp_lua_declare(lua_State *L, rp_script_file *file) {
    rp_lua_push_file(L, file);
    int script = lua_gettop(L);
    bool is_library = rp_text_starts_with(file->path, "scripts/lib/");
    if (!lua_istable(L, script) && !is_library && !file->is_required) {
        rp_lua_fail_at_key(L, "",
                           "a script must return a table, as in return { fields = {} }; a "
                           "file that declares nothing belongs in scripts/lib/");
    }
    if (!lua_istable(L, script) || is_library) {
        return;
    }
    for (size_t i = 0; i < RP_COUNT(sections); i++) {
        declare_section(L, script, i);
    }
    bool is_game = rp_lua_option_flag(L, script, "game");
    bool is_empty = rp_lua_push_any_keys(L, script) == 0;
    if (is_game || !file->is_required || has(L, script, "fields") || has_hooks(L, script)) {
        check_spelling(L, script, is_game);
    }
    if (is_game) {
        declare_game(L, script, file);
    } else if (!serve_c_components(L, script, file) &&
               (has(L, script, "fields") || has_hooks(L, script) ||
                (is_empty && !file->is_required))) {
        declare_component(L, script, file);
    }
}
