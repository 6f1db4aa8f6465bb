// The annotations of a project's own: a class for each reflected type, and for each script.
#include "base/text.h"
#include "reprise/tag.h"
#include "script/annotate.h"

typedef enum sort {
    COMPONENT,
    RESOURCE,
    MESSAGE,
    SWARM,
    OTHER,
} sort;

// The engine's own types have a dot in their names.
static bool is_word(const char *name) {
    const char *at = name;
    while (*at == '_' || (*at >= '0' && *at <= '9' && at > name) ||
           ((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z')) {
        at++;
    }
    return at > name && !*at;
}

static sort sort_of(const rp_world *world, const rp_type *type) {
    return !is_word(type->name)                     ? OTHER
           : type->message                          ? MESSAGE
           : type->storage <= RP_STORAGE_ATTACHABLE ? COMPONENT
           : type->storage == RP_STORAGE_RESOURCE   ? RESOURCE
           : rp_swarm_find(world, type->name)       ? SWARM
                                                    : OTHER;
}

static void put_field(rp_buffer *out, const rp_field *field, bool is_optional) {
    bool is_single = field->shape == RP_SHAPE_SINGLE;
    rp_buffer_format(out, "---@field public %s%s %s", field->name, is_optional ? "?" : "",
                     is_single ? "" : "(");
    if (field->kind == RP_KIND_ENUM) {
        rp_annotate_choices(out, field->choices);
    } else {
        rp_buffer_append_text(out, rp_lua_kind_type(field->kind, is_optional));
    }
    rp_buffer_append_text(out, !is_single ? ")[]" : rp_kind_names_entity(field->kind) ? "?" : "");
    rp_buffer_append_text(out, field->doc || field->unit ? " # " : "");
    rp_annotate_words(out, field->doc);
    if (field->unit) {
        rp_buffer_append_text(out, field->doc ? " (" : "(");
        rp_annotate_words(out, field->unit);
        rp_buffer_append_text(out, ")");
    }
    rp_buffer_append_text(out, "\n");
}

// `NAME.fields` is the table from which a value is made, where any field may be left out.
static void put_class(rp_buffer *out, const rp_type *type, bool is_optional) {
    rp_buffer_append_text(out, type->doc ? "\n--- " : "");
    rp_annotate_words(out, type->doc);
    rp_buffer_format(out, "\n---@class %s%s\n", type->name, is_optional ? ".fields" : "");
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (is_word(type->fields[i].name)) {
            put_field(out, &type->fields[i], is_optional);
        }
    }
}

// Formats once for each type of a sort, whose name is `name`.
#define PUT_EACH(out, world, wanted, ...) \
    for (size_t i = 0; rp_world_type_at(world, i); i++) { \
        const char *name = rp_world_type_at(world, i)->name; \
        if (sort_of(world, rp_world_type_at(world, i)) == (wanted)) { \
            rp_buffer_format(out, __VA_ARGS__); \
        } \
    }

static void put_names(rp_buffer *out, const rp_world *world, const char *alias, sort wanted) {
    rp_buffer_format(out, "\n---@alias %s", alias);
    size_t before = out->size;
    PUT_EACH(out, world, wanted, "\n---| \"%s\"", name)
    rp_buffer_append_text(out, out->size == before ? " string\n" : "\n");
}

static void put_lists(rp_buffer *out, const rp_world *world) {
    put_names(out, world, "ComponentName", COMPONENT);
    put_names(out, world, "ResourceName", RESOURCE);
    put_names(out, world, "MessageName", MESSAGE);
    put_names(out, world, "SwarmName", SWARM);
    rp_buffer_format(out, "\n---@alias TagName%s\n", rp_tag_at(world, 0) ? "" : " string");
    for (size_t i = 0; rp_tag_at(world, i); i++) {
        rp_buffer_format(out, "---| \"%s\"\n", rp_tag_at(world, i)->id);
    }
    rp_buffer_append_text(out, "\n---@alias Payload\n");
    PUT_EACH(out, world, MESSAGE, "---| %s\n", name)
    rp_buffer_append_text(out, "\n---A component is nil if the entity is dead or lacks it.\n"
                               "---@class Entity\n");
    PUT_EACH(out, world, COMPONENT, "---@field public %s %s\n", name, name)
    rp_buffer_append_text(out, "\n---@class Components\n");
    PUT_EACH(out, world, COMPONENT, "---@field public %s? %s.fields|%s\n", name, name, name)
}

static void put_hooks(rp_buffer *out, const rp_type *type) {
    static const char *const events[][2] = {
        {"on_collision", "collision: Collision"},
        {"on_collision_exit", "collision: Collision"},
        {"on_animation_event", "event: animation_event"},
        {"on_message", "message: Message"},
        {"on_scene_will_unload", "key: string"},
        {"on_scene_loaded", "key: string"},
        {"on_layer_loaded", "key: string"},
        {"on_layer_ready", "key: string"},
        {"on_layer_will_unload", "key: string"},
        {"on_layer_failed", "key: string"},
        {"on_layer_stage", "key: string, stage: string"},
    };
    const char *hook;
    for (size_t i = 0; (hook = rp_lua_hook_name_at(type->storage == RP_STORAGE_RESOURCE, i)); i++) {
        rp_buffer_format(out, "---@field %s? fun(self: %s, cx: Context", hook, type->name);
        for (size_t k = 0; k < RP_COUNT(events); k++) {
            if (strcmp(hook, events[k][0]) == 0) {
                rp_buffer_format(out, ", %s", events[k][1]);
            }
        }
        if (strcmp(hook, "on_changed") == 0) {
            rp_buffer_format(out, ", before: %s", type->name);
        }
        rp_buffer_append_text(out, "): any\n");
    }
}

// Of the function on top of the stack. The names of its parameters tell which are `self` and `cx`.
static void put_signature(lua_State *L, rp_buffer *out, const rp_type *type) {
    rp_buffer_append_text(out, "fun(");
    const char *name;
    for (int i = 1; (name = lua_getlocal(L, NULL, i)); i++) {
        if (strcmp(name, "self") == 0 || strcmp(name, "cx") == 0) {
            rp_buffer_format(out, "%s: %s, ", name, name[0] == 's' ? type->name : "Context");
        } else {
            rp_buffer_format(out, "%s?: any, ", name);
        }
    }
    rp_buffer_append_text(out, "...: any): ...");
}

static bool is_for_engine(const char *key, const rp_type *type) {
    const char *hook;
    for (size_t i = 0; (hook = rp_lua_hook_name_at(type->storage == RP_STORAGE_RESOURCE, i)); i++) {
        if (strcmp(hook, key) == 0) {
            return true;
        }
    }
    return rp_type_find_field(type, key) ||
           rp_names_contain("fields doc was presentation runtime_only game storage group priority "
                            "every "
                            "by_distance clock resources messages clocks swarms tools",
                            key);
}

// The other members of a script's table, which `self` has too.
static void put_members(lua_State *L, rp_buffer *out, const rp_lua_type *known, const char *mark) {
    int top = lua_gettop(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, known->methods);
    lua_Integer count = rp_lua_push_keys(L, top + 1);
    for (lua_Integer i = 1; i <= count; i++) {
        const char *key = lua_rawgeti(L, top + 2, i) == LUA_TSTRING ? lua_tostring(L, -1) : "";
        if (is_word(key) && !is_for_engine(key, known->type)) {
            rp_buffer_format(out, "---@field public %s%s ", key, mark);
            if (lua_getfield(L, top + 1, key) == LUA_TFUNCTION) {
                put_signature(L, out, known->type);
            } else {
                rp_buffer_append_text(out, lua_isuserdata(L, -1) ? "any" : luaL_typename(L, -1));
            }
            rp_buffer_append_text(out, "\n");
        }
        lua_settop(L, top + 2);
    }
    lua_settop(L, top);
}

static int put_scripts(lua_State *L) {
    rp_buffer *out = lua_touserdata(L, 1);
    const rp_type *type;
    for (size_t i = 0; (type = rp_world_type_at(rp_lua_world(L), i)); i++) {
        const rp_lua_type *known = is_word(type->name) ? rp_lua_type_of(L, type) : NULL;
        if (known && known->methods != LUA_NOREF) {
            rp_buffer_format(out, "\n---@class %s\n", type->name);
            put_members(L, out, known, "");
            rp_buffer_format(out, "\n---@class %s.script: Script\n", type->name);
            put_hooks(out, type);
            put_members(L, out, known, "?");
        }
    }
    return 0;
}

rp_status rp_scripts_annotate(rp_sim *sim, rp_buffer *out) {
    const rp_world *world = rp_sim_world(sim);
    rp_annotate_api(out);
    const rp_type *type;
    for (size_t i = 0; (type = rp_world_type_at(world, i)); i++) {
        sort found = sort_of(world, type);
        if (found != OTHER) {
            put_class(out, type, false);
        }
        if (found == COMPONENT) {
            put_class(out, type, true);
        }
    }
    put_lists(out, world);
    rp_scripts *scripts = rp_sim_find_extension(world, RP_SCRIPTS_EXTENSION);
    rp_fault_cause cause;
    if (scripts && scripts->L && !rp_lua_protect(scripts, put_scripts, out, &cause)) {
        rp_report_error(scripts->services, RP_CODE_BAD_SCRIPT, RP_NOWHERE,
                        "cannot describe the scripts: %s", cause.message);
        return RP_BAD_INPUT;
    }
    return out->failed ? rp_report_out_of_memory(rp_world_services(world)) : RP_OK;
}
