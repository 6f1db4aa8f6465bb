// Robots, by the names in their models.
#include "reprise/robot.h"
#include "script/api/api.h"

static int set_control(lua_State *L, rp_context *cx) {
    rp_entity robot = rp_lua_check_entity(L, 2);
    const char *actuator = rp_lua_check_text(L, 3);
    return rp_lua_give_status(
        L, rp_robot_set_control(cx->world, robot, actuator, luaL_checknumber(L, 4)));
}

static int read_number(lua_State *L, rp_context *cx,
                       double (*read)(const rp_world *, rp_entity, const char *, uint32_t)) {
    rp_entity robot = rp_lua_check_entity(L, 2);
    const char *name = rp_lua_check_text(L, 3);
    lua_Integer part = luaL_optinteger(L, 4, 1);
    uint32_t index = part >= 1 && part <= UINT32_MAX ? (uint32_t)(part - 1) : UINT32_MAX;
    return rp_lua_give_number(L, read(cx->world, robot, name, index));
}

static int sensor(lua_State *L, rp_context *cx) {
    return read_number(L, cx, rp_robot_sensor);
}

static int joint_position(lua_State *L, rp_context *cx) {
    return read_number(L, cx, rp_robot_joint_position);
}

static int joint_velocity(lua_State *L, rp_context *cx) {
    return read_number(L, cx, rp_robot_joint_velocity);
}

static int find_link(lua_State *L, rp_context *cx) {
    rp_entity robot = rp_lua_check_entity(L, 2);
    return rp_lua_give_entity(L, rp_robot_link(cx->world, robot, rp_lua_check_text(L, 3)));
}

static const rp_binding bindings[] = {
    {"set_robot_control", set_control, RP_USE_SIMULATION,
     "robot: Entity?, actuator: string, value: number", "boolean", "rp_robot_set_control",
     "Sets an item of the controller's `controls`, or with no controller the control itself."},
    {"robot_sensor", sensor, RP_USE_ANYWHERE, "robot: Entity?, sensor: string, part?: integer",
     "number", "rp_robot_sensor", "One of a sensor's numbers, counted from 1."},
    {"robot_joint_position", joint_position, RP_USE_ANYWHERE,
     "robot: Entity?, joint: string, part?: integer", "number", "rp_robot_joint_position",
     "In radians or metres. A ball joint has four parts, and a free one seven."},
    {"robot_joint_velocity", joint_velocity, RP_USE_ANYWHERE,
     "robot: Entity?, joint: string, part?: integer", "number", "rp_robot_joint_velocity",
     "A ball joint has three parts, and a free one six."},
    {"robot_link", find_link, RP_USE_ANYWHERE, "robot: Entity?, body: string", "Entity?",
     "rp_robot_link", "The actor of one of the model's bodies."},
};
const rp_topic rp_robot_topic = {"Robots", RP_ALL(bindings), {0}};
