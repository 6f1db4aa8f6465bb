// The character motor.
#include "reprise/motor.h"

#include "kit/missing.h"
#include "kit/numbers.h"
#include "reprise/actor.h"
#include "reprise/character.h"

rp_motor rp_motor_make(void) {
    return (rp_motor){
        .max_speed = 6,
        .acceleration = 50,
        .deceleration = 60,
        .air_acceleration = 15,
        .gravity = 22,
        .terminal_speed = 50,
        .ground_stick = 2,
        .jump_speed = 8,
        .max_jumps = 1,
        .coyote_time = 0.12f,
        .jump_buffer = 0.12f,
    };
}

static void steer(rp_motor *motor, rp_vec3 move, bool grounded, float dt) {
    rp_vec3 wish = {rp_tame(move.x), 0, rp_tame(move.z)};
    float deflection = rp_vec3_length(wish);
    wish = rp_vec3_scale(wish, rp_tame_amount(motor->max_speed) / rp_max(1, deflection));
    float rate = !grounded        ? motor->air_acceleration
                 : deflection > 0 ? motor->acceleration
                                  : motor->deceleration;
    float most = rp_tame_amount(rate) * dt;
    wish.y = motor->velocity.y;
    float gap = rp_vec3_distance(wish, motor->velocity);
    motor->velocity = gap <= most ? wish : rp_vec3_lerp(motor->velocity, wish, most / gap);
}

static bool try_jump(rp_motor *motor, bool pressed, float dt) {
    if (motor->jumps_used == 0 && motor->air_time > rp_tame_amount(motor->coyote_time)) {
        motor->jumps_used = 1; // The one from the ground is gone.
    }
    if ((pressed || motor->buffer_left > 0) && motor->jumps_used < motor->max_jumps) {
        motor->velocity.y = rp_max(motor->velocity.y, rp_tame_amount(motor->jump_speed));
        motor->jumps_used++;
        motor->buffer_left = 0;
        return true;
    }
    motor->buffer_left = rp_tame_amount((pressed ? motor->jump_buffer : motor->buffer_left) - dt);
    return false;
}

// Returns the mean speed over the step, so that a jump is as high at any rate.
static float fall(rp_motor *motor, float dt) {
    float before = motor->velocity.y;
    motor->velocity.y = rp_max(before - rp_tame_amount(motor->gravity) * dt,
                               -rp_tame_amount(motor->terminal_speed));
    motor->air_time = rp_tame_amount(motor->air_time) + dt;
    return (before + motor->velocity.y) / 2;
}

rp_motor_result rp_motor_step(rp_motor *motor, rp_motor_intent intent, bool grounded, float dt) {
    rp_motor_result result = {0};
    if (!motor) {
        return result;
    }
    dt = rp_tame_amount(dt);
    if (dt == 0) {
        if (intent.jump) {
            motor->buffer_left = rp_max(__FLT_MIN__, rp_tame(motor->jump_buffer));
        }
        return result;
    }
    motor->velocity = rp_tame_vec3(motor->velocity);
    grounded = grounded && motor->velocity.y <= 0;
    if (grounded) {
        result.landed = motor->air_time > 0;
        result.landing_speed = result.landed ? -motor->velocity.y : 0;
        motor->velocity.y = 0;
        motor->drift = rp_vec3_make(0, 0, 0);
        motor->air_time = 0;
        motor->jumps_used = 0;
    }
    steer(motor, intent.move, grounded, dt);
    result.jumped = try_jump(motor, intent.jump, dt);
    float rise =
        grounded && !result.jumped ? -rp_tame_amount(motor->ground_stick) : fall(motor, dt);
    result.velocity = rp_vec3_make(motor->velocity.x, rise, motor->velocity.z);
    result.velocity = rp_vec3_add(result.velocity, rp_tame_vec3(motor->drift));
    return result;
}

// Takes in what a move met.
static void feel(rp_motor *motor, const rp_character *character, bool was_grounded) {
    if (!rp_entity_is_null(character->wall)) {
        motor->velocity.x = character->velocity.x;
        motor->velocity.z = character->velocity.z;
        motor->drift = rp_vec3_make(0, 0, 0);
    }
    if (was_grounded && !character->grounded) {
        motor->drift = rp_vec3_make(character->ground_velocity.x, 0, character->ground_velocity.z);
        motor->velocity.y += rp_max(0, character->ground_velocity.y);
    }
    if (!rp_entity_is_null(character->ceiling)) {
        motor->velocity.y = rp_min(0, motor->velocity.y);
    }
}

// A dead actor has no components, and is no error.
static bool has_motor(const rp_motor *motor, const rp_world *world, rp_entity actor,
                      const char *function) {
    if (!motor && rp_entity_is_alive(world, actor)) {
        rp_report_missing(world, actor, function, "motor");
    }
    return motor != NULL;
}

rp_motor_result rp_motor_drive(rp_motor *motor, rp_world *world, rp_entity actor,
                               rp_motor_intent intent, float dt) {
    if (!has_motor(motor, world, actor, __func__)) {
        return (rp_motor_result){0};
    }
    const rp_character *character = RP_GET(world, actor, rp_character);
    bool was_grounded = character && character->grounded;
    // Outside a hook, the first move adds a body, and so moves a motor that is the actor's own.
    bool is_own = motor == RP_GET(world, actor, rp_motor);
    rp_motor next = *motor;
    dt = rp_tame_amount(dt);
    rp_motor_result result = rp_motor_step(&next, intent, was_grounded, dt);
    if (rp_character_move(world, actor, result.velocity, dt) != RP_OK) {
        return (rp_motor_result){0};
    }
    if (dt > 0) {
        feel(&next, RP_GET(world, actor, rp_character), was_grounded);
    }
    *(is_own ? RP_EDIT(world, actor, rp_motor) : motor) = next;
    return result;
}

rp_motor_result rp_motor_drive_transform(rp_motor *motor, rp_world *world, rp_entity actor,
                                         rp_motor_intent intent, bool grounded, float dt) {
    if (!has_motor(motor, world, actor, __func__)) {
        return (rp_motor_result){0};
    }
    rp_motor next = *motor;
    rp_motor_result result = rp_motor_step(&next, intent, grounded, dt);
    if (next.air_time == 0) {
        result.velocity.y = 0;
    }
    rp_transform pose = rp_actor_world_transform(world, actor);
    pose.position = rp_vec3_add(pose.position, rp_vec3_scale(result.velocity, rp_tame_amount(dt)));
    if (rp_actor_set_world_transform(world, actor, pose) != RP_OK) {
        return (rp_motor_result){0};
    }
    *motor = next;
    return result;
}

void rp_motor_add_impulse(rp_motor *motor, rp_vec3 impulse) {
    if (!motor) {
        return;
    }
    impulse = rp_tame_vec3(impulse);
    if (impulse.y > 0) {
        motor->velocity.y = rp_max(0, motor->velocity.y);
        motor->jumps_used = motor->jumps_used > 0 ? motor->jumps_used : 1;
    }
    motor->velocity = rp_vec3_add(motor->velocity, impulse);
}

float rp_yaw_towards(float yaw, rp_vec3 direction, float max_turn) {
    direction = rp_tame_vec3(direction);
    yaw = rp_wrap_degrees(rp_tame(yaw));
    if (direction.x == 0 && direction.z == 0) {
        return yaw;
    }
    float turn = rp_wrap_degrees(rp_degrees(rp_atan2(-direction.x, -direction.z)) - yaw);
    max_turn = rp_clamp(max_turn, 0, 180);
    return rp_wrap_degrees(yaw + rp_clamp(turn, -max_turn, max_turn));
}
