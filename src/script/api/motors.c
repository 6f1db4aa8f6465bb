// The character controller and the motor.
#include "reprise/character.h"
#include "reprise/motor.h"
#include "script/api/api.h"

enum {
    COST_OF_A_MOVE = 1000
};

static const rp_option intent_keys[] = {
    RP_OPTION(rp_motor_intent, move, VEC3,
              "A direction whose Y is ignored. Its length, up to 1, is the share of max_speed"),
    RP_OPTION(rp_motor_intent, jump, BOOL, "Was pressed in this step"),
};
static const rp_options intent_options = {"Intent", RP_ALL(intent_keys), false};

static const rp_option result_keys[] = {
    RP_OPTION(rp_motor_result, velocity, VEC3, "During this step"),
    RP_OPTION(rp_motor_result, jumped, BOOL, ""),
    RP_OPTION(rp_motor_result, landed, BOOL, "This is the first step back on the ground"),
    RP_OPTION(rp_motor_result, landing_speed, F32, "At which it was falling, if so"),
};
static const rp_options result_table = {"MotorResult", RP_ALL(result_keys), true};

static int move_character(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    rp_vec3 velocity = rp_lua_check_vec3(L, 3);
    float dt = rp_lua_optional_dt(L, 4, cx);
    rp_lua_charge(L, COST_OF_A_MOVE);
    return rp_lua_give_status(L, rp_character_move(cx->world, actor, velocity, dt));
}

typedef enum driving {
    ALONE,
    THE_CHARACTER,
    THE_TRANSFORM,
} driving;

// It works on a copy, since a move in launch may add a body and so move the actor's components.
static int run_motor(lua_State *L, rp_context *cx, driving how) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    bool grounded = how != THE_CHARACTER && rp_lua_check_bool(L, 4);
    float dt = rp_lua_optional_dt(L, how == THE_CHARACTER ? 4 : 5, cx);
    rp_motor_intent intent = {0};
    rp_lua_read_options(L, 3, &intent_options, &intent);
    const rp_motor *found = rp_lua_require_component(L, actor, &rp_motor_type);
    if (!found) {
        return rp_lua_give_nil(L);
    }
    rp_lua_charge(L, how == THE_CHARACTER ? COST_OF_A_MOVE : 0);
    rp_motor motor = *found;
    rp_motor_result result =
        how == ALONE ? rp_motor_step(&motor, intent, grounded, dt)
        : how == THE_CHARACTER
            ? rp_motor_drive(&motor, cx->world, actor, intent, dt)
            : rp_motor_drive_transform(&motor, cx->world, actor, intent, grounded, dt);
    *RP_EDIT(cx->world, actor, rp_motor) = motor;
    rp_lua_push_options(L, &result_table, &result);
    return 1;
}

static int drive(lua_State *L, rp_context *cx) {
    return run_motor(L, cx, THE_CHARACTER);
}

static int drive_transform(lua_State *L, rp_context *cx) {
    return run_motor(L, cx, THE_TRANSFORM);
}

static int step_motor(lua_State *L, rp_context *cx) {
    return run_motor(L, cx, ALONE);
}

static int add_motor_impulse(lua_State *L, rp_context *cx) {
    rp_entity actor = rp_lua_check_entity(L, 2);
    rp_vec3 impulse = rp_lua_check_vec3(L, 3);
    bool is_alive = rp_lua_require_component(L, actor, &rp_motor_type) != NULL;
    if (is_alive) {
        rp_motor_add_impulse(RP_EDIT(cx->world, actor, rp_motor), impulse);
    }
    return rp_lua_give_bool(L, is_alive);
}

static int yaw_towards(lua_State *L, rp_context *cx) {
    (void)cx;
    float yaw = rp_lua_check_float(L, 2);
    rp_vec3 direction = rp_lua_check_vec3(L, 3);
    return rp_lua_give_number(L, rp_yaw_towards(yaw, direction, rp_lua_check_float(L, 4)));
}

static const rp_binding bindings[] = {
    {"move_character", move_character, RP_USE_SIMULATION,
     "actor: Entity?, velocity: Vec3Like, dt?: number", "boolean", "rp_character_move",
     "Moves an actor that has a `character`, at once, sliding along what is in the way. Read the "
     "outcome from `actor.character`."},
    {"drive", drive, RP_USE_SIMULATION, "actor: Entity?, intent: Intent, dt?: number",
     "MotorResult", "rp_motor_drive", "Steps the actor's `motor`, and moves its `character`."},
    {"drive_transform", drive_transform, RP_USE_SIMULATION,
     "actor: Entity?, intent: Intent, grounded: boolean, dt?: number", "MotorResult",
     "rp_motor_drive_transform",
     "Steps the actor's `motor`, and moves its transform through whatever is there."},
    {"step_motor", step_motor, RP_USE_SIMULATION,
     "entity: Entity?, intent: Intent, grounded: boolean, dt?: number", "MotorResult",
     "rp_motor_step", "Steps the entity's `motor`, and moves nothing."},
    {"add_motor_impulse", add_motor_impulse, RP_USE_SIMULATION,
     "entity: Entity?, impulse: Vec3Like", "boolean", "rp_motor_add_impulse",
     "Adds to the motor's velocity, in m/s. An upward impulse ends any fall first."},
    {"yaw_towards", yaw_towards, RP_USE_ANYWHERE,
     "yaw: number, direction: Vec3Like, max_turn: number", "number", "rp_yaw_towards",
     "Turns `yaw` the short way, by at most `max_turn` degrees, to face along `direction`."},
};
const rp_topic rp_motor_topic = {
    "Characters and motors", RP_ALL(bindings), {&intent_options, &result_table}};
