// The methods of `cx`. One table for each topic both binds them and describes them, so that the
// annotations and the manual cannot differ from what runs.
//
// To add a method: give it an entry, call it in tests/cli/lua_api, and run test_script_api_tables
// with REPRISE_WRITE_MANUAL=1 to bring docs/lua-api.md up to date.
#pragma once

#include "reprise/grid.h"
#include "script/state.h"
#include "world/lifecycle.h"

/// Where a method may be called.
typedef enum rp_binding_use {
    RP_USE_ANYWHERE,
    RP_USE_SIMULATION, ///< It changes the simulation, so not while presenting.
    RP_USE_FRAME,
    RP_USE_LAUNCH,
    RP_USE_TOOL,
} rp_binding_use;

typedef struct rp_binding {
    const char *name;
    /// Its arguments start at 2. What the engine reports meanwhile is raised when it returns.
    int (*call)(lua_State *L, rp_context *cx);
    rp_binding_use use;
    const char *parameters; ///< As LuaLS spells them: "actor: Entity, dt?: number".
    const char *results;    ///< Likewise. `Record` is the type that an argument names.
    const char *stands_for; ///< The functions of the C API, separated by spaces.
    const char *doc;
} rp_binding;

/// One key of a table that a method takes or gives, and the member of a C struct that it is.
typedef struct rp_option {
    const char *name;
    rp_kind kind; ///< A string is a `const char *`.
    size_t offset;
    const char *doc;
    const char *const *choices;
    const char
        *type; ///< If set, the binding reads or sets the key itself, and this is its LuaLS type.
} rp_option;

typedef struct rp_options {
    const char *name; ///< Of its class in the annotations.
    const rp_option *items;
    size_t count;
    bool is_result; ///< A method gives it, with every key.
} rp_options;

typedef struct rp_topic {
    const char *name;
    const rp_binding *bindings;
    size_t count;
    const rp_options *tables[8];
} rp_topic;

// clang-format off
#define RP_OPTION(T, member, KIND, ...) \
    {.name = #member, .kind = RP_KIND_##KIND, .offset = offsetof(T, member), .doc = __VA_ARGS__}
#define RP_OWN_OPTION(key, lua_type, text) {.name = (key), .type = (lua_type), .doc = (text)}
#define RP_ALL(array) array, RP_COUNT(array)
// clang-format on

extern const rp_topic rp_animation_topic, rp_scenery_topic, rp_flats_topic, rp_sound_topic,
    rp_ui_topic, rp_settings_topic, rp_run_topic, rp_layer_topic, rp_stream_topic,
    rp_streamer_topic, rp_geometry_topic, rp_robot_topic;
extern const rp_topic rp_entity_topic, rp_spawn_topic, rp_actor_topic, rp_find_topic, rp_tag_topic,
    rp_path_topic, rp_query_topic, rp_input_topic, rp_random_topic, rp_message_topic, rp_time_topic,
    rp_force_topic, rp_cast_topic, rp_motor_topic, rp_rig_topic, rp_swarm_topic, rp_canvas_topic,
    rp_tool_topic;

// api.c

/// In the manual's order. Null past the last.
const rp_topic *rp_lua_topic_at(size_t index);

/// The LuaLS type of a kind, as a script gets it, or with `is_loose` as a script may give it.
const char *rp_lua_kind_type(rp_kind kind, bool is_loose);

// arguments.c

/// Sets the members of `value` that the table at `index`, which may be nil, has keys for. Strings
/// are left on the stack, to stay alive.
void rp_lua_read_options(lua_State *L, int index, const rp_options *options, void *value);

/// Pushes a key of such a table, and says whether it is there.
bool rp_lua_push_option(lua_State *L, int index, const char *key);

/// Pushes a table with every member of `value`.
void rp_lua_push_options(lua_State *L, const rp_options *options, const void *value);

/// Pushes an array with the strings of the value on top of the stack, which is nil, one string or
/// a sequence of them, and returns how many. `key` is for the error.
lua_Integer rp_lua_push_names(lua_State *L, const char *key);

/// The same, but pushes and returns the strings separated by commas.
const char *rp_lua_join_names(lua_State *L, const char *key);

/// Null if the entity is dead. An error if it lacks the component.
const void *rp_lua_require_component(lua_State *L, rp_entity entity, const rp_type *type);

const char *rp_lua_check_text(lua_State *L, int index);
float rp_lua_check_float(lua_State *L, int index);
bool rp_lua_check_bool(lua_State *L, int index);

/// The argument, or if there is none the hook's dt.
float rp_lua_optional_dt(lua_State *L, int index, const rp_context *cx);

/// The type that the string at `index` names, which must be of that sort.
const rp_type *rp_lua_check_component(lua_State *L, int index);
const rp_type *rp_lua_check_resource(lua_State *L, int index);
const rp_type *rp_lua_check_message(lua_State *L, int index);

/// Pushes zeroed memory that lasts as long as it is on the stack.
void *rp_lua_push_memory(lua_State *L, size_t count, size_t size);

/// Each pushes one result and returns 1.
int rp_lua_give_nil(lua_State *L);
int rp_lua_give_bool(lua_State *L, bool value);
int rp_lua_give_number(lua_State *L, double value);
int rp_lua_give_integer(lua_State *L, lua_Integer value);
int rp_lua_give_entity(lua_State *L, rp_entity entity);
int rp_lua_give_entities(lua_State *L, const rp_entity *entities, size_t count);
int rp_lua_give_status(lua_State *L, rp_status status);
int rp_lua_give_record(lua_State *L, const rp_type *type, rp_entity entity);

// paths.c

/// A string must stay on the stack while the variant is in use.
rp_variant rp_lua_check_variant(lua_State *L, int index);

// streamers.c

/// A cell is a vec3 of whole numbers.
void rp_lua_push_cell(lua_State *L, rp_cell cell);

// actors.c

extern const char *const rp_lua_domains[];
extern const rp_options rp_lua_pose;
