// Pushing rigid bodies.
#include "reprise/physics.h"
#include "script/api/api.h"

typedef rp_status push(rp_world *world, rp_entity actor, rp_vec3 amount);
typedef rp_status push_at(rp_world *world, rp_entity actor, rp_vec3 amount, rp_vec3 point);

static int apply(lua_State *L, rp_world *world, push *at_centre, push_at *at_point) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    rp_vec3 amount = rp_lua_check_vec3(L, 3);
    return rp_lua_give_status(L, at_point && !lua_isnoneornil(L, 4)
                                     ? at_point(world, actor, amount, rp_lua_check_vec3(L, 4))
                                     : at_centre(world, actor, amount));
}

static int add_force(lua_State *L, rp_context *cx) {
    return apply(L, cx->world, rp_body_add_force, rp_body_add_force_at);
}

static int add_torque(lua_State *L, rp_context *cx) {
    return apply(L, cx->world, rp_body_add_torque, NULL);
}

static int add_impulse(lua_State *L, rp_context *cx) {
    return apply(L, cx->world, rp_body_add_impulse, rp_body_add_impulse_at);
}

static int add_angular_impulse(lua_State *L, rp_context *cx) {
    return apply(L, cx->world, rp_body_add_angular_impulse, NULL);
}

static const rp_binding bindings[] = {
    {"add_force", add_force, RP_USE_SIMULATION, "actor: Entity?, force: Vec3Like, point?: Vec3Like",
     "boolean", "rp_body_add_force rp_body_add_force_at",
     "Pushes a dynamic body throughout the next step, at its centre of mass or at `point`."},
    {"add_torque", add_torque, RP_USE_SIMULATION, "actor: Entity?, torque: Vec3Like", "boolean",
     "rp_body_add_torque", "Turns a dynamic body throughout the next step."},
    {"add_impulse", add_impulse, RP_USE_SIMULATION,
     "actor: Entity?, impulse: Vec3Like, point?: Vec3Like", "boolean",
     "rp_body_add_impulse rp_body_add_impulse_at", "Changes a dynamic body's velocity at once."},
    {"add_angular_impulse", add_angular_impulse, RP_USE_SIMULATION,
     "actor: Entity?, impulse: Vec3Like", "boolean", "rp_body_add_angular_impulse",
     "Changes a dynamic body's spin at once."},
};
const rp_topic rp_force_topic = {"Forces and impulses", RP_ALL(bindings), {0}};
