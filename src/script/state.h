// The inside of the script layer.
//
// No Lua value outlives a call of a hook, except what the files left behind when they were loaded,
// and that is frozen. So the Lua state holds nothing that a checkpoint would need.
//
// Unless they say otherwise, functions that take `L` may raise a Lua error, and so must run inside
// rp_lua_protect. Keep nothing across them that would need freeing.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/report.h"
#include "reprise/swarm.h"
#include "script/engine.h"
#include "script/pool.h"
#include "sim/call.h"
#include "sim/engine.h"
#include "world/engine.h"
#include "world/field.h"

#include <lauxlib.h>
#include <lua.h>

#define RP_SCRIPTS_EXTENSION "scripts"

/// Ends the message of any attempt to keep state in Lua.
#define RP_DECLARE_A_FIELD \
    "state outside fields is not rewound or saved, so declare a field for it, or use a local"

enum {
    RP_HOOK_COUNT = RP_HOOK_ON_LAYER_STAGE + 1
};

/// A type as Lua sees it.
typedef struct rp_lua_type {
    const rp_type *type; ///< The world's description.
    const char **names;  ///< Of its fields, as Lua interned them, to compare by address.
    int methods;         ///< A reference to the table that its script returned, or LUA_NOREF.
} rp_lua_type;

/// Where a value of a type lies: in a row of a swarm, in a resource or on an entity.
typedef struct rp_lua_place {
    const rp_lua_type *type;
    rp_entity entity;
    rp_swarm *swarm;
    uint32_t row;
} rp_lua_place;

/// What a script holds of a component, a resource or a member of a swarm.
typedef struct rp_lua_record {
    rp_lua_place place;
    char *direct; ///< For the `self` of a hook that may write it: the value itself. Else null.
} rp_lua_record;

typedef struct rp_script_file {
    const char *path; ///< From the project's folder.
    const char *name; ///< As `require` takes it, such as "lib.grid".
    const char *text;
    size_t size;
    int value; ///< A reference to what it returned, once it has.
    bool is_loading, is_required;
    const char *declaration; ///< Where in `text` to look for the keys being read. Null is anywhere.
} rp_script_file;

typedef struct rp_scripts {
    rp_sim *sim;
    rp_world *world;
    const rp_services *services;
    rp_reporter reporter; ///< The simulation's own, in front of which this layer has put one.
    rp_arena arena;       ///< For what lasts as long as the simulation.
    const char *project;
    RP_ARRAY(rp_script_file) files;
    rp_script_file *declaring;

    lua_State *L;
    rp_script_limits limits;
    size_t bytes;
    uint64_t blocks_made, steps;
    rp_pool pool;
    bool is_running;       ///< Inside rp_lua_protect.
    bool is_out_of_memory; ///< The process is, rather than the script being over its limit.
    size_t refused_size;   ///< Of a block that went over the limit, unless a retry got it. Else 0.
    bool has_watched;      ///< The call has left something for rp_lua_check_watched.
    char engine_error[1024]; ///< What the engine has reported since Lua last looked, or empty.
    rp_fault_cause *cause;

    rp_call *call; ///< Null while loading.
    rp_lua_record *self;
    float shown_dt;              ///< What `cx.dt` holds.
    rp_random frame_random;      ///< For frame hooks, which have no stream of the simulation.
    const void *context_address; ///< Of `cx`.
    rp_status tool_status;       ///< For the tool that is running to return.
    // References into Lua's registry.
    int self_value, context, context_members, entities, types;
} rp_scripts;

/// What a unit of Lua code has as its `user`.
typedef struct rp_script_code {
    rp_scripts *scripts;
    const rp_lua_type *self_type;
    int hooks[RP_HOOK_COUNT]; ///< References to functions, by rp_hook. 0 where there is none.
    int integrate;            ///< The same, for a swarm's.
    rp_hooks c_hooks;         ///< Of a C component that names the script. They run first.
} rp_script_code;

static inline rp_scripts *rp_lua_scripts(lua_State *L) {
    return *(rp_scripts **)lua_getextraspace(L);
}

static inline rp_world *rp_lua_world(lua_State *L) {
    return rp_lua_scripts(L)->world;
}

static inline bool rp_is_lua_word_character(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

// vm.c

rp_status rp_lua_create(rp_scripts *scripts);
void rp_lua_destroy(rp_scripts *scripts);

/// Calls `function` with `data` as its one argument, within the budget. False if it raised an
/// error.
bool rp_lua_protect(rp_scripts *scripts, lua_CFunction function, void *data, rp_fault_cause *cause);

/// Raises an error at the script's line, from a printf format.
_Noreturn void rp_lua_fail(lua_State *L, const char *format, ...) RP_PRINTF(2, 3);

/// Raises an error if the running call has gone over a limit, though it caught that at the time.
void rp_lua_check_limits(lua_State *L);

/// Raises the error that the engine has just reported, if there is one.
void rp_lua_check_engine(lua_State *L);

/// Counts work that Lua does in one step against the budget.
void rp_lua_charge(lua_State *L, uint64_t steps);

/// Tables and closures in the order in which they were made.
uint64_t rp_lua_birth(const void *object);

/// Zeroed memory, and a copy of a text, that last as long as the simulation.
void *rp_lua_keep(lua_State *L, size_t count, size_t size);
const char *rp_lua_keep_text(lua_State *L, const char *text);

/// Puts a metatable with these functions, which scripts cannot reach, in the registry under `name`.
void rp_lua_define_class(lua_State *L, const char *name, const luaL_Reg *functions);

// library.c

/// Opens the parts of the standard library that repeat exactly, and their replacements.
void rp_lua_open_library(lua_State *L);

// order.c

/// Pushes an array of the keys of a table, frozen or not, in their defined order.
lua_Integer rp_lua_push_keys(lua_State *L, int table);

/// The same, but keys that have no defined order come last and are no error.
lua_Integer rp_lua_push_any_keys(lua_State *L, int table);
int rp_lua_pairs(lua_State *L);
int rp_lua_next(lua_State *L);
int rp_lua_sort(lua_State *L);

// freeze.c

/// Makes all that the globals and the files' values lead to unchangeable.
void rp_lua_freeze(lua_State *L);

/// If the value at `index` is a frozen table, puts the table that has its contents in its place.
bool rp_lua_thaw(lua_State *L, int index);

/// After each call of a hook: takes back what it was allowed to change in frozen tables. With
/// `checks`, raises an error if it made a table weak.
void rp_lua_check_watched(lua_State *L, bool checks);

/// The standard functions that must see through freezing.
extern const luaL_Reg rp_lua_raw_functions[];

// bytecode.c

/// Raises an error if the Lua function on top of the stack, or a function that it makes, assigns
/// to one of its upvalues.
void rp_lua_refuse_upvalue_writes(lua_State *L);

// entity.c

void rp_lua_open_entities(lua_State *L);

/// The null entity is nil.
void rp_lua_push_entity(lua_State *L, rp_entity entity);

/// Takes an entity or nil, and is false for anything else.
bool rp_lua_to_entity(lua_State *L, int index, rp_entity *entity);
rp_entity rp_lua_check_entity(lua_State *L, int argument);

/// An entity that is not alive, and gives its uid back when it is stored in a reference.
void rp_lua_push_absent(lua_State *L, rp_reference reference);
bool rp_lua_to_absent(lua_State *L, int index, rp_reference *reference);

/// The type with this name, or an error that suggests one. `what` is such as "component".
const rp_type *rp_lua_find_type(lua_State *L, const char *name, const char *what);

// vector.c

/// A vector of any kind. One that was read from a field passes changes of its parts on to it.
typedef struct rp_lua_vector {
    union {
        float parts[4];
        rp_vec3 vec3;
        rp_quat quat;
    };
    rp_kind kind;
    bool is_frozen;
    uint32_t item;
    const rp_field *field; ///< Null if it came from none.
    rp_lua_place place;
} rp_lua_vector;

void rp_lua_open_vectors(lua_State *L);
rp_lua_vector *rp_lua_push_vector(lua_State *L, rp_kind kind, const float *parts);

/// Null if the value is not a vector.
rp_lua_vector *rp_lua_test_vector(lua_State *L, int index);

/// Reads a vector with the parts of `kind`, or a table of them, by position or by name. A vec2 will
/// do for a vec3, with a Z of 0, and a colour's alpha is 1 if left out. False for anything else.
bool rp_lua_to_vector(lua_State *L, int index, rp_kind kind, float parts[static 4]);

void rp_lua_push_vec3(lua_State *L, rp_vec3 value);
void rp_lua_push_quat(lua_State *L, rp_quat value);
rp_vec3 rp_lua_check_vec3(lua_State *L, int index);
rp_quat rp_lua_check_quat(lua_State *L, int index);

// vector_math.c

extern const luaL_Reg rp_lua_vector_operators[], rp_lua_vector_methods[], rp_lua_quat_functions[];

// fields.c: between Lua's values and reflected ones.

void rp_lua_push_item(lua_State *L, const rp_field *field, const void *item);

/// Converts the value at `index` to one item of the field, or to the whole field.
void rp_lua_to_item(lua_State *L, int index, const rp_field *field, void *item);
void rp_lua_to_field(lua_State *L, int index, const rp_field *field, void *value);

/// Pushes a plain table with a copy of every field.
void rp_lua_push_table(lua_State *L, const rp_type *type, const void *value);

/// Sets the fields of `value` that the table at `index` has. It may be nil, or a record.
void rp_lua_fill(lua_State *L, int index, const rp_type *type, void *value);

/// Pushes memory that holds the type's defaults, filled from the table at `index`, and returns it.
void *rp_lua_push_value(lua_State *L, int index, const rp_type *type);

/// An error that suggests one of the type's fields.
_Noreturn void rp_lua_fail_no_field(lua_State *L, const rp_type *type, const char *name);

// record.c

void rp_lua_open_records(lua_State *L);
rp_lua_type *rp_lua_type_of(lua_State *L, const rp_type *type);
rp_lua_record *rp_lua_push_record(lua_State *L, rp_lua_place place);

/// Null if the value is not a record.
rp_lua_record *rp_lua_test_record(lua_State *L, int index);

/// Where a field lies now. An error if its entity, component or row is gone, or it is refused.
const void *rp_lua_read_field(lua_State *L, const rp_lua_place *place, const rp_field *field);
void *rp_lua_edit_field(lua_State *L, const rp_lua_place *place, const rp_field *field);

/// Pushes an item, which if it is a vector stays tied to the field.
void rp_lua_push_tied_item(lua_State *L, const rp_lua_place *place, const rp_field *field,
                           uint32_t index, const void *item);

// list.c: fields that are arrays or lists.

void rp_lua_open_lists(lua_State *L);
void rp_lua_push_list(lua_State *L, const rp_lua_place *place, const rp_field *field);

/// Changes `size` bytes, from `offset` on, of one item of a field of any shape.
void rp_lua_write_item(lua_State *L, const rp_lua_place *place, const rp_field *field,
                       uint32_t index, size_t offset, const void *bytes, size_t size);

// files.c

rp_status rp_script_files_read(rp_scripts *scripts);

/// Pushes what a file returns, running it if it has not run.
void rp_lua_push_file(lua_State *L, rp_script_file *file);
int rp_lua_require(lua_State *L);

// declare_fields.c

/// Defines the global `field`.
void rp_lua_open_field_makers(lua_State *L);

/// Raises an error in the file that is declaring, at the line where `key` is given a value.
_Noreturn void rp_lua_fail_at_key(lua_State *L, const char *key, const char *format, ...)
    RP_PRINTF(3, 4);
uint32_t rp_script_line_of_key(const rp_script_file *file, const char *key);

/// Makes a type from the `fields`, `doc` and `was` of the table at `index`. It is not registered.
rp_type *rp_lua_read_type(lua_State *L, int index, const char *name);

/// Options of a declaration. Each gives `otherwise`, or null, if the table lacks the key.
lua_Integer rp_lua_option_integer(lua_State *L, int table, const char *key, lua_Integer least,
                                  lua_Integer most, lua_Integer otherwise);
bool rp_lua_option_flag(lua_State *L, int table, const char *key);
const char *rp_lua_option_text(lua_State *L, int table, const char *key);
int rp_lua_option_choice(lua_State *L, int table, const char *key, const char *const *choices,
                         int otherwise);

/// An error for any key of the table that is not among `keys`, which ends in null.
void rp_lua_check_keys(lua_State *L, int table, const char *const *keys);

// declare.c

/// Whether this is the file at a path from the project's folder, or from scripts/.
bool rp_script_file_is(const rp_script_file *file, const char *path);

/// Adds what one file declares to the simulation.
void rp_lua_declare(lua_State *L, rp_script_file *file);

/// Raises an error at `key` if the engine refused a declaration.
void rp_lua_check_declared(lua_State *L, const char *key, rp_status status);

/// Raises an error at `key` if a type has this name already.
void rp_lua_check_name_is_free(lua_State *L, const char *name, const char *key);

/// A reference to the function under `key`, or 0 if there is none.
int rp_lua_option_function(lua_State *L, int table, const char *key);

// declare_swarms.c and declare_tools.c

void rp_lua_declare_swarm(lua_State *L, int table, const char *name);
void rp_lua_declare_tool(lua_State *L, int table, const char *name);

// hooks.c

/// Makes the code of a unit, and has the simulation run what is added next with it. The caller
/// ends that with rp_sim_set_runner(sim, NULL, NULL).
rp_script_code *rp_lua_begin_code(lua_State *L, const rp_type *self_type);

/// Takes the hooks in the table at `index`, and gives those that the simulation is to call.
rp_hooks rp_lua_read_hooks(lua_State *L, int index, rp_script_code *code);
rp_game rp_lua_read_game_hooks(lua_State *L, int index, rp_script_code *code);

/// The names of the hooks of a behaviour or of the game object. Null past the last.
const char *rp_lua_hook_name_at(bool of_game, size_t index);

/// Inside a hook that the runner has called: pushes the Lua function for `call->hook`, `self` at
/// `place` and `cx`, and starts the budget afresh. Push any more arguments, and rp_lua_end_hook.
lua_State *rp_lua_begin_hook(rp_call *call, rp_lua_place place, void *direct);
void rp_lua_end_hook(lua_State *L, int more_arguments, int results);

// context.c

void rp_lua_open_context(lua_State *L);

/// The stream of the hook that is running.
rp_random *rp_lua_random(lua_State *L);

// api/api.c

/// Adds the methods of `cx` to the table on top of the stack.
void rp_lua_open_api(lua_State *L);

/// By rp_layer_stage, ending in null.
extern const char *const rp_lua_layer_stages[];
