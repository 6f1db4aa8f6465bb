// Runtime geometry and voxels.
#include "reprise/geometry.h"
#include "script/api/api.h"

enum {
    COST_OF_A_LOOK = 200,
    COST_OF_AN_EDIT = 5000,
    MOST_VALUES = RP_VOXEL_BORDERED_SIDE * RP_VOXEL_BORDERED_SIDE * RP_VOXEL_BORDERED_SIDE,
};

static uint8_t check_kind(lua_State *L, int index) {
    uint8_t kind;
    rp_lua_to_item(L, index, &(rp_field){.name = "kind", .kind = RP_KIND_U8}, &kind);
    return kind;
}

// Pushes the memory that they are in.
static void *check_values(lua_State *L, int index, rp_kind kind, size_t *count) {
    luaL_checktype(L, index, LUA_TTABLE);
    lua_Integer length = luaL_len(L, index);
    luaL_argcheck(L, length >= 0 && length <= MOST_VALUES, index, "too many for a chunk");
    *count = (size_t)length;
    size_t size = rp_kind_describe(kind)->size;
    char *values = rp_lua_push_memory(L, *count, size);
    for (size_t i = 0; i < *count; i++) {
        lua_geti(L, index, (lua_Integer)i + 1);
        rp_lua_to_item(L, -1, &(rp_field){.name = "a chunk's value", .kind = kind},
                       values + i * size);
        lua_pop(L, 1);
    }
    rp_lua_charge(L, COST_OF_AN_EDIT);
    return values;
}

static int is_geometry_ready(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_geometry_is_ready(cx->world, rp_lua_check_entity(L, 2)));
}

static int generate_mesh(lua_State *L, rp_context *cx) {
    size_t size;
    const char *input = luaL_checklstring(L, 4, &size);
    return rp_lua_give_status(L, rp_geometry_generate(cx->world, rp_lua_check_entity(L, 2),
                                                      rp_lua_check_text(L, 3), input, size));
}

static int get_voxel(lua_State *L, rp_context *cx) {
    rp_lua_charge(L, COST_OF_A_LOOK);
    int32_t kind = rp_voxel_get(cx->world, rp_lua_check_vec3(L, 2));
    return kind < 0 ? rp_lua_give_nil(L) : rp_lua_give_integer(L, kind);
}

static int set_voxel(lua_State *L, rp_context *cx) {
    rp_lua_charge(L, COST_OF_AN_EDIT);
    return rp_lua_give_integer(L,
                               rp_voxel_set(cx->world, rp_lua_check_vec3(L, 2), check_kind(L, 3)));
}

static int fill_voxels(lua_State *L, rp_context *cx) {
    rp_lua_charge(L, COST_OF_AN_EDIT);
    return rp_lua_give_integer(L, rp_voxel_fill(cx->world, rp_lua_check_vec3(L, 2),
                                                rp_lua_check_vec3(L, 3), check_kind(L, 4)));
}

static int dig_voxels(lua_State *L, rp_context *cx) {
    rp_lua_charge(L, COST_OF_AN_EDIT);
    return rp_lua_give_integer(
        L, rp_voxel_dig(cx->world, rp_lua_check_vec3(L, 2), rp_lua_check_float(L, 3)));
}

static int set_chunk(lua_State *L, rp_context *cx) {
    size_t count;
    const uint8_t *kinds = check_values(L, 3, RP_KIND_U8, &count);
    return rp_lua_give_status(
        L, rp_voxel_chunk_set(cx->world, rp_lua_check_entity(L, 2), kinds, count));
}

static int pile_chunk(lua_State *L, rp_context *cx) {
    size_t count;
    uint8_t kind = check_kind(L, 4);
    const float *heights = check_values(L, 3, RP_KIND_F32, &count);
    return rp_lua_give_status(
        L, rp_voxel_chunk_pile(cx->world, rp_lua_check_entity(L, 2), heights, count, kind));
}

static const rp_binding bindings[] = {
    {"is_geometry_ready", is_geometry_ready, RP_USE_ANYWHERE, "actor: Entity?", "boolean",
     "rp_geometry_is_ready", "Whether the actor's mesh is that of its component as it is now."},
    {"generate_mesh", generate_mesh, RP_USE_SIMULATION,
     "actor: Entity?, builder: string, input: string", "boolean", "rp_geometry_generate",
     "Has one of the game's C builders make the actor's mesh from these bytes."},
    {"get_voxel", get_voxel, RP_USE_ANYWHERE, "point: vec3", "integer?", "rp_voxel_get",
     "The kind of the block at a point in the world, 0 for air, or nil if no chunk is there."},
    {"set_voxel", set_voxel, RP_USE_SIMULATION, "point: vec3, kind: integer", "integer",
     "rp_voxel_set", "Sets it. Like the next two, it returns how many blocks changed."},
    {"fill_voxels", fill_voxels, RP_USE_SIMULATION, "corner: vec3, opposite: vec3, kind: integer",
     "integer", "rp_voxel_fill", "Sets the blocks whose centres are in a box."},
    {"dig_voxels", dig_voxels, RP_USE_SIMULATION, "centre: vec3, radius: number", "integer",
     "rp_voxel_dig", "Turns the blocks whose centres are in a sphere to air."},
    {"set_chunk", set_chunk, RP_USE_SIMULATION, "actor: Entity?, kinds: integer[]", "boolean",
     "rp_voxel_chunk_set",
     "Sets all of one chunk, along X, then Z, then Y: 16 cubed blocks, or 18 cubed with its "
     "border."},
    {"pile_chunk", pile_chunk, RP_USE_SIMULATION,
     "actor: Entity?, heights: number[], kind: integer", "boolean", "rp_voxel_chunk_pile",
     "Turns air to `kind` up to a height in each column: 16 squared of them, or 18 squared."},
};
const rp_topic rp_geometry_topic = {"Runtime geometry", RP_ALL(bindings), {0}};
