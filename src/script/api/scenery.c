// The sun and the moon, and bursts of particles.
#include "reprise/scenery.h"
#include "script/api/api.h"

static int sky_bodies(lua_State *L, rp_context *cx) {
    rp_sky_bodies bodies = rp_atmosphere_bodies(cx->world);
    rp_lua_push_vec3(L, bodies.sun);
    rp_lua_push_vec3(L, bodies.moon);
    return 2;
}

static int burst(lua_State *L, rp_context *cx) {
    rp_entity emitter = rp_lua_check_entity(L, 2);
    rp_vec3 position = rp_lua_check_vec3(L, 3);
    lua_Integer count = luaL_checkinteger(L, 4);
    luaL_argcheck(L, count >= 0 && count <= UINT32_MAX, 4, "not a count");
    if (!rp_lua_require_component(L, emitter, &rp_particles_type)) {
        return rp_lua_give_nil(L);
    }
    return rp_lua_give_entity(L, rp_particles_burst(cx->world, emitter, position, (uint32_t)count));
}

static const rp_binding bindings[] = {
    {"sky_bodies", sky_bodies, RP_USE_ANYWHERE, "", "vec3, vec3", "rp_atmosphere_bodies",
     "The directions towards the sun and the moon, by the resource `atmosphere`."},
    {"burst", burst, RP_USE_SIMULATION, "emitter: Entity?, position: vec3, count: integer",
     "Entity?", "rp_particles_burst",
     "Makes `count` particles like the emitter's at `position`, from an actor that goes when they "
     "have died."},
};
const rp_topic rp_scenery_topic = {"Scenery", RP_ALL(bindings), {0}};
