// Turns an rp_physics into a body's configuration, within the limits that keep Jolt sound.
#include "physics/resolve.h"

#include "base/memory.h"
#include "physics/jolt.h"
#include "reprise/math.h"

#define MIN_HALF_SIZE 0.0005f
#define MAX_HALF_SIZE 5e4f
#define MIN_MASS 0.001f
#define MAX_MASS 1e9f
#define MAX_DISTANCE 1e7f
#define MAX_FRICTION 100.0f
#define MAX_DAMPING 1000.0f
#define MAX_GRAVITY_SCALE 1000.0f
#define MAX_GRAVITY 1e4f
#define MAX_COLLISION_STEPS 16u

const char *rp_body_problem_text(rp_body_problem problem) {
    switch (problem) {
    case RP_PROBLEM_CHOICE:
        return "has no body: its body_type or collider_shape is none of the choices";
    case RP_PROBLEM_POSE:
        return "has no body: its transform is not finite, or is over 10,000 km from the origin";
    case RP_PROBLEM_SIZE_NOT_FINITE:
        return "has no body: the size of its collider, times its scale, is not finite";
    case RP_PROBLEM_MESH:
        return "gets a box of collider_box_size, since mesh colliders are not supported; "
               "use Box, Sphere or Capsule";
    case RP_PROBLEM_SIZE:
        return "has a collider that is not between 1 mm and 100 km across, once scaled; "
               "the nearest such size is used";
    case RP_PROBLEM_MASS:
        return "is dynamic, so its mass must be between 0.001 and 1e9 kg; the nearest is used";
    case RP_PROBLEM_NUMBER:
        return "has a friction, restitution, damping or gravity_scale out of range; "
               "the nearest value is used, or 0 for NaN";
    case RP_PROBLEM_VELOCITY:
        return "was given a velocity over 500 m/s or 100 rad/s, which is capped, "
               "or one that is not finite, which counts as 0";
    case RP_PROBLEM_NONE:
        break;
    }
    return "";
}

static bool is_within(float value, float min, float max) {
    return value >= min && value <= max;
}

static bool is_vec3_within(rp_vec3 v, float min, float max) {
    return is_within(v.x, min, max) && is_within(v.y, min, max) && is_within(v.z, min, max);
}

static bool is_vec3_finite(rp_vec3 v) {
    return rp_is_finite(v.x) && rp_is_finite(v.y) && rp_is_finite(v.z);
}

// NaN counts as 0.
static float nearest_within(float value, float min, float max) {
    return rp_clamp(__builtin_isnan(value) ? 0 : value, min, max);
}

static void note(rp_body_config *config, rp_body_problem problem) {
    if (config->problem == RP_PROBLEM_NONE) {
        config->problem = (uint8_t)problem;
    }
}

static float limit(rp_body_config *config, rp_body_problem problem, float value, float min,
                   float max) {
    if (RP_LIKELY(is_within(value, min, max))) {
        return value;
    }
    note(config, problem);
    return nearest_within(value, min, max);
}

static float limit_size(rp_body_config *config, float half_size) {
    return limit(config, RP_PROBLEM_SIZE, half_size, MIN_HALF_SIZE, MAX_HALF_SIZE);
}

bool rp_velocity_limit(rp_vec3 *velocity, float max) {
    if (RP_LIKELY(rp_vec3_dot(*velocity, *velocity) <= max * max)) {
        return true;
    }
    if (!is_vec3_finite(*velocity)) {
        *velocity = rp_vec3_make(0, 0, 0);
        return false;
    }
    // In doubles, where the square of the largest float still fits.
    double x = velocity->x, y = velocity->y, z = velocity->z;
    double factor = max / __builtin_sqrt(x * x + y * y + z * z);
    *velocity = rp_vec3_make((float)(x * factor), (float)(y * factor), (float)(z * factor));
    return factor > 0.999; // Jolt's own cap may leave a speed a rounding error over.
}

// Round shapes stay round, so they take the greatest of the scales across them.
static bool resolve_shape(rp_body_config *config, const rp_physics *physics, rp_vec3 signed_scale) {
    rp_vec3 scale = {rp_abs(signed_scale.x), rp_abs(signed_scale.y), rp_abs(signed_scale.z)};
    float across = RP_MAX(scale.x, scale.z);
    rp_vec3 half = {0, 0, 0};
    config->shape = (uint32_t)physics->collider_shape;
    if (config->shape == RP_COLLIDER_SPHERE) {
        half.x = physics->collider_radius * RP_MAX(across, scale.y);
    } else if (config->shape == RP_COLLIDER_CAPSULE) {
        half.x = physics->collider_radius * across;
        half.y = physics->collider_height * 0.5f * scale.y;
    } else {
        half = rp_vec3_multiply(rp_vec3_scale(physics->collider_box_size, 0.5f), scale);
    }
    if (!is_vec3_finite(half) || !is_vec3_finite(scale)) {
        return false;
    }
    if (config->shape == RP_COLLIDER_MESH) {
        note(config, RP_PROBLEM_MESH);
        config->shape = RP_COLLIDER_BOX;
    }
    config->half_size.x = limit_size(config, half.x);
    if (config->shape == RP_COLLIDER_BOX) {
        config->half_size.y = limit_size(config, half.y);
        config->half_size.z = limit_size(config, half.z);
    } else if (config->shape == RP_COLLIDER_CAPSULE) {
        float straight = limit_size(config, half.y) - config->half_size.x;
        config->shape = straight >= MIN_HALF_SIZE ? RP_COLLIDER_CAPSULE : RP_COLLIDER_SPHERE;
        config->half_size.y = straight >= MIN_HALF_SIZE ? straight : 0;
    }
    return true;
}

static void resolve_numbers(rp_body_config *config, const rp_physics *physics) {
    const rp_body_problem number = RP_PROBLEM_NUMBER;
    config->friction = limit(config, number, physics->friction, 0, MAX_FRICTION);
    config->restitution = limit(config, number, physics->restitution, 0, 1);
    if (config->body_type == RP_BODY_DYNAMIC) {
        config->mass = limit(config, RP_PROBLEM_MASS, physics->mass, MIN_MASS, MAX_MASS);
        config->linear_damping = limit(config, number, physics->linear_damping, 0, MAX_DAMPING);
        config->angular_damping = limit(config, number, physics->angular_damping, 0, MAX_DAMPING);
        config->gravity_scale =
            limit(config, number, physics->gravity_scale, -MAX_GRAVITY_SCALE, MAX_GRAVITY_SCALE);
    } else if (config->body_type == RP_BODY_KINEMATIC) {
        config->own_velocity = physics->velocity;
        config->own_angular_velocity = physics->angular_velocity;
        bool linear = rp_velocity_limit(&config->own_velocity, RP_MAX_SPEED);
        bool angular = rp_velocity_limit(&config->own_angular_velocity, RP_MAX_ANGULAR_SPEED);
        if (!linear || !angular) {
            note(config, RP_PROBLEM_VELOCITY);
        }
    }
}

static float squared_length(rp_quat q) {
    return (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
}

rp_body_config rp_body_config_resolve(const rp_physics *physics, const rp_transform *transform) {
    if (!physics->is_active) {
        return (rp_body_config){0};
    }
    if ((uint32_t)physics->body_type > RP_BODY_DYNAMIC ||
        (uint32_t)physics->collider_shape > RP_COLLIDER_MESH) {
        return (rp_body_config){.problem = RP_PROBLEM_CHOICE};
    }
    if (!is_vec3_within(transform->position, -MAX_DISTANCE, MAX_DISTANCE) ||
        !rp_is_finite(squared_length(transform->rotation))) {
        return (rp_body_config){.problem = RP_PROBLEM_POSE};
    }
    rp_body_config config = {
        .exists = true,
        .is_trigger = physics->is_trigger,
        .layer = physics->layer,
        .mask = physics->mask,
        .body_type = (uint32_t)physics->body_type,
    };
    if (!resolve_shape(&config, physics, transform->scale)) {
        return (rp_body_config){.problem = RP_PROBLEM_SIZE_NOT_FINITE};
    }
    resolve_numbers(&config, physics);
    return config;
}

static bool is_shape_sound(uint32_t shape, rp_vec3 half) {
    if (shape == RP_COLLIDER_SPHERE) {
        half.y = half.x;
    }
    if (shape != RP_COLLIDER_BOX) {
        half.z = half.x;
    }
    return shape <= RP_COLLIDER_CAPSULE && is_vec3_within(half, MIN_HALF_SIZE, MAX_HALF_SIZE);
}

bool rp_body_config_is_sound(const rp_body_config *config) {
    float min_mass = config->body_type == RP_BODY_DYNAMIC ? MIN_MASS : 0;
    return config->body_type <= RP_BODY_DYNAMIC &&
           is_shape_sound(config->shape, config->half_size) &&
           is_within(config->mass, min_mass, MAX_MASS) &&
           is_within(config->friction, 0, MAX_FRICTION) && is_within(config->restitution, 0, 1) &&
           is_within(config->linear_damping, 0, MAX_DAMPING) &&
           is_within(config->angular_damping, 0, MAX_DAMPING) &&
           is_within(config->gravity_scale, -MAX_GRAVITY_SCALE, MAX_GRAVITY_SCALE) &&
           is_vec3_within(config->own_velocity, -2 * RP_MAX_SPEED, 2 * RP_MAX_SPEED) &&
           is_vec3_within(config->own_angular_velocity, -2 * RP_MAX_ANGULAR_SPEED,
                          2 * RP_MAX_ANGULAR_SPEED);
}

// A body can pass the greatest distance in its last step, before it is taken out.
bool rp_body_pose_is_sound(const rp_body_motion *motion) {
    return is_vec3_within(motion->position, -2 * MAX_DISTANCE, 2 * MAX_DISTANCE) &&
           is_within(squared_length(motion->rotation), 0.99f, 1.01f);
}

rp_physics_settings rp_physics_settings_limit(rp_physics_settings settings) {
    return (rp_physics_settings){
        .gravity = {nearest_within(settings.gravity.x, -MAX_GRAVITY, MAX_GRAVITY),
                    nearest_within(settings.gravity.y, -MAX_GRAVITY, MAX_GRAVITY),
                    nearest_within(settings.gravity.z, -MAX_GRAVITY, MAX_GRAVITY)},
        .collision_steps = RP_MAX(RP_MIN(settings.collision_steps, MAX_COLLISION_STEPS), 1u),
    };
}
