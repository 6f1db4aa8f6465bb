// A game's own streamers, and overlay stores.
#include "reprise/overlay.h"
#include "reprise/streamer.h"
#include "script/api/api.h"

// Beyond this, a float cannot tell one cell from the next.
#define LAST_CELL 16777216.0f

static const char *const cell_states[] = {"absent", "loading",   "loaded",
                                          "failed", "unloading", NULL};

void rp_lua_push_cell(lua_State *L, rp_cell cell) {
    rp_lua_push_vec3(L, (rp_vec3){(float)cell.x, (float)cell.y, (float)cell.z});
}

static bool is_index(float number) {
    return number >= -LAST_CELL && number <= LAST_CELL && number == (float)(int32_t)number;
}

static rp_cell check_cell(lua_State *L, int index) {
    rp_vec3 given = rp_lua_check_vec3(L, index);
    luaL_argcheck(L, is_index(given.x) && is_index(given.y) && is_index(given.z), index,
                  "a cell is three whole numbers");
    return (rp_cell){(int32_t)given.x, (int32_t)given.y, (int32_t)given.z};
}

static void push_cells(lua_State *L, const rp_cell *cells, size_t count) {
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        rp_lua_push_cell(L, cells[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

// clang-format off
#define GRID(member, KIND, text) \
    {#member, RP_KIND_##KIND, offsetof(rp_streamer_desc, grid.member), .doc = (text)}
// clang-format on

static const rp_option streamer_keys[] = {
    GRID(cell_size, VEC3, "0 on an axis that is not divided"),
    GRID(load_radius, I32, "In rings of cells: 2 by default"),
    GRID(unload_padding, I32, "So many more rings stay loaded: 1 by default"),
    RP_OPTION(rp_streamer_desc, budget, U32,
              "Loads in a plan, and unloads: 64 by default and at most"),
    RP_OPTION(rp_streamer_desc, first_retry, U32,
              "Ticks from a failure to the next try: 30 by default. It doubles"),
    RP_OPTION(rp_streamer_desc, longest_retry, U32, "32 times as many by default"),
};
static const rp_options streamer_options = {"StreamerOptions", RP_ALL(streamer_keys), false};

static const rp_option status_keys[] = {
    RP_OPTION(rp_streamer_info, is_defined, BOOL, ""),
    RP_OPTION(rp_streamer_info, is_ready, BOOL,
              "Each cell within the load radius is loaded or has failed"),
    RP_OWN_OPTION("focus_cell", "vec3", ""),
    RP_OPTION(rp_streamer_info, resident, U32, ""),
    RP_OPTION(rp_streamer_info, pending, U32, "Still to come"),
    RP_OPTION(rp_streamer_info, failed, U32, "Their last try failed"),
};
static const rp_options status_table = {"StreamerStatus", RP_ALL(status_keys), true};

static int define_streamer(lua_State *L, rp_context *cx) {
    rp_streamer_desc desc = {.grid = {.load_radius = 2, .unload_padding = 1}};
    rp_lua_read_options(L, 3, &streamer_options, &desc);
    rp_streamer_define(cx->world, rp_lua_check_text(L, 2), &desc);
    return 0;
}

static int remove_streamer(lua_State *L, rp_context *cx) {
    rp_streamer_remove(cx->world, rp_lua_check_text(L, 2));
    return 0;
}

static int update_streamer(lua_State *L, rp_context *cx) {
    rp_streamer_plan plan;
    rp_streamer_update(cx->world, rp_lua_check_text(L, 2), rp_lua_check_vec3(L, 3), &plan);
    push_cells(L, plan.loads, plan.load_count);
    push_cells(L, plan.unloads, plan.unload_count);
    return 2;
}

static int note_cell(lua_State *L, rp_context *cx) {
    rp_streamer_note(cx->world, rp_lua_check_text(L, 2), check_cell(L, 3),
                     (rp_cell_state)luaL_checkoption(L, 4, NULL, cell_states));
    return 0;
}

static int cell_state(lua_State *L, rp_context *cx) {
    lua_pushstring(
        L,
        cell_states[rp_streamer_cell_state(cx->world, rp_lua_check_text(L, 2), check_cell(L, 3))]);
    return 1;
}

static int streamer_status(lua_State *L, rp_context *cx) {
    rp_streamer_info info = rp_streamer_status(cx->world, rp_lua_check_text(L, 2));
    rp_lua_charge(L, (uint64_t)info.resident + info.pending);
    rp_lua_push_options(L, &status_table, &info);
    rp_lua_push_cell(L, info.focus_cell);
    lua_setfield(L, -2, "focus_cell");
    return 1;
}

static int cell_of(lua_State *L, rp_context *cx) {
    (void)cx;
    rp_vec3 position = rp_lua_check_vec3(L, 2);
    rp_lua_push_cell(L,
                     rp_grid_cell_of(&(rp_grid){.cell_size = rp_lua_check_vec3(L, 3)}, position));
    return 1;
}

static int cell_distance(lua_State *L, rp_context *cx) {
    (void)cx;
    return rp_lua_give_integer(L, rp_cell_distance(check_cell(L, 2), check_cell(L, 3)));
}

static int overlay_put(lua_State *L, rp_context *cx) {
    size_t size = 0;
    const char *bytes = luaL_optlstring(L, 4, NULL, &size);
    rp_lua_charge(L, size / 16);
    rp_overlay_put(cx->world, rp_lua_check_text(L, 2), check_cell(L, 3), bytes, size);
    return 0;
}

static int give_bytes(lua_State *L, const char *bytes, size_t size) {
    if (!bytes) {
        return rp_lua_give_nil(L);
    }
    lua_pushlstring(L, bytes, size);
    return 1;
}

static int overlay_get(lua_State *L, rp_context *cx) {
    size_t size;
    const char *bytes = rp_overlay_get(cx->world, rp_lua_check_text(L, 2), check_cell(L, 3), &size);
    return give_bytes(L, bytes, size);
}

static int overlay_take(lua_State *L, rp_context *cx) {
    size_t size;
    const char *bytes =
        rp_overlay_take(cx->world, rp_lua_check_text(L, 2), check_cell(L, 3), &size);
    return give_bytes(L, bytes, size);
}

static int overlay_cells(lua_State *L, rp_context *cx) {
    const char *name = rp_lua_check_text(L, 2);
    size_t count = rp_overlay_cells(cx->world, name, NULL, 0);
    rp_lua_charge(L, count);
    rp_cell *cells = rp_lua_push_memory(L, count, sizeof *cells);
    push_cells(L, cells, rp_overlay_cells(cx->world, name, cells, count));
    return 1;
}

static int overlay_clear(lua_State *L, rp_context *cx) {
    rp_overlay_clear(cx->world, rp_lua_check_text(L, 2));
    return 0;
}

static const rp_binding bindings[] = {
    {"define_streamer", define_streamer, RP_USE_SIMULATION,
     "name: string, options: StreamerOptions", "", "rp_streamer_define",
     "Makes a streamer, or changes one."},
    {"remove_streamer", remove_streamer, RP_USE_SIMULATION, "name: string", "",
     "rp_streamer_remove", "Forgets a streamer and its cells."},
    {"update_streamer", update_streamer, RP_USE_SIMULATION, "name: string, focus: vec3",
     "vec3[], vec3[]", "rp_streamer_update",
     "The cells to load now, nearest first, and those to unload."},
    {"note_cell", note_cell, RP_USE_SIMULATION, "name: string, cell: vec3, state: string", "",
     "rp_streamer_note",
     "Says what became of a cell: \"loaded\", \"failed\", or \"absent\" once it is gone."},
    {"cell_state", cell_state, RP_USE_ANYWHERE, "name: string, cell: vec3", "string",
     "rp_streamer_cell_state", "One of those, or \"loading\" or \"unloading\"."},
    {"streamer_status", streamer_status, RP_USE_ANYWHERE, "name: string", "StreamerStatus",
     "rp_streamer_status", "Counts of its cells."},
    {"cell_of", cell_of, RP_USE_ANYWHERE, "position: vec3, cell_size: vec3", "vec3",
     "rp_grid_cell_of", "The cell that a position is in."},
    {"cell_distance", cell_distance, RP_USE_ANYWHERE, "a: vec3, b: vec3", "integer",
     "rp_cell_distance", "How many rings lie between two cells."},
    {"overlay_put", overlay_put, RP_USE_SIMULATION, "name: string, cell: vec3, bytes?: string", "",
     "rp_overlay_put",
     "Keeps bytes for a cell, in place of those that it had. With none, it removes the cell."},
    {"overlay_get", overlay_get, RP_USE_ANYWHERE, "name: string, cell: vec3", "string?",
     "rp_overlay_get", "Those bytes."},
    {"overlay_take", overlay_take, RP_USE_SIMULATION, "name: string, cell: vec3", "string?",
     "rp_overlay_take", "The same, and removes the cell."},
    {"overlay_cells", overlay_cells, RP_USE_ANYWHERE, "name: string", "vec3[]", "rp_overlay_cells",
     "The cells that have bytes."},
    {"overlay_clear", overlay_clear, RP_USE_SIMULATION, "name: string", "", "rp_overlay_clear",
     "Removes them all."},
};
const rp_topic rp_streamer_topic = {
    "Streamers and overlay stores", RP_ALL(bindings), {&streamer_options, &status_table}};
