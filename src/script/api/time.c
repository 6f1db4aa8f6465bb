// The time scale, and how often distant behaviours update.
#include "reprise/lod.h"
#include "script/api/api.h"

static int set_time_scale(lua_State *L, rp_context *cx) {
    rp_time_set_scale(cx->world, rp_lua_check_float(L, 2));
    return 0;
}

static int set_lod_distance(lua_State *L, rp_context *cx) {
    rp_entity entity = rp_lua_check_entity(L, 2);
    return rp_lua_give_status(L, rp_lod_set_distance(cx->world, entity, rp_lua_check_float(L, 3)));
}

static int release_lod(lua_State *L, rp_context *cx) {
    return rp_lua_give_status(L, rp_lod_release(cx->world, rp_lua_check_entity(L, 2)));
}

static int lod_band(lua_State *L, rp_context *cx) {
    return rp_lua_give_integer(L, rp_lod_band(cx->world, rp_lua_check_entity(L, 2)));
}

static const rp_binding bindings[] = {
    {"set_time_scale", set_time_scale, RP_USE_SIMULATION, "scale: number", "", "rp_time_set_scale",
     "Multiplies dt from the next tick on, by 0 to 100. Read it as `cx:resource(\"time\").scale`."},
    {"set_lod_distance", set_lod_distance, RP_USE_SIMULATION, "entity: Entity?, distance: number",
     "boolean", "rp_lod_set_distance",
     "Fixes the distance that decides how often the entity's `by_distance` scripts update."},
    {"release_lod", release_lod, RP_USE_SIMULATION, "entity: Entity?", "boolean", "rp_lod_release",
     "Has the engine measure that distance again."},
    {"lod_band", lod_band, RP_USE_ANYWHERE, "entity: Entity?", "integer", "rp_lod_band",
     "From 0, the nearest, to 3."},
};
const rp_topic rp_time_topic = {"Time and level of detail", RP_ALL(bindings), {0}};
