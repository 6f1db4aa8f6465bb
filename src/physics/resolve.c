// Turns an rp_physics into a body's configuration, within the limits that keep Jolt sound.
#include "physics/resolve.h"

#include "base/memory.h"
#include "physics/jolt.h"
#include "reprise/math.h"

#define MIN_MASS 0.001f
#define MAX_MASS 1e9f
#define MAX_FRICTION 100.0f
#define MAX_DAMPING 1000.0f
#define MAX_GRAVITY_SCALE 1000.0f
#define MAX_GRAVITY 1e4f
#define MAX_COLLISION_STEPS 16u

void rp_body_note(rp_body_config *config, rp_body_problem problem) {
    if (config->problem == RP_PROBLEM_NONE) {
        config->problem = (uint8_t)problem;
    }
}

static float limit(rp_body_config *config, rp_body_problem problem, float value, float min,
                   float max) {
    if (RP_LIKELY(rp_is_within(value, min, max))) {
        return value;
    }
    rp_body_note(config, problem);
    return rp_nearest_within(value, min, max);
}

static float limit_size(rp_body_config *config, float half_size) {
    return limit(config, RP_PROBLEM_SIZE, half_size, RP_MIN_HALF_SIZE, RP_MAX_HALF_SIZE);
}

bool rp_velocity_limit(rp_vec3 *velocity, float max) {
    if (RP_LIKELY(rp_vec3_dot(*velocity, *velocity) <= max * max)) {
        return true;
    }
    if (!rp_vec3_all_finite(*velocity)) {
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
static rp_vec3 scaled_half_size(const rp_collider *collider, rp_vec3 scale, bool is_2d) {
    bool is_flat = is_2d || collider->shape == RP_COLLIDER_CIRCLE;
    float across = is_flat ? scale.x : RP_MAX(scale.x, scale.z);
    if (collider->shape == RP_COLLIDER_SPHERE || collider->shape == RP_COLLIDER_CIRCLE) {
        return rp_vec3_make(collider->radius * RP_MAX(across, scale.y), 0, 0);
    }
    if (collider->shape == RP_COLLIDER_CAPSULE) {
        return rp_vec3_make(collider->radius * across, collider->height * 0.5f * scale.y, 0);
    }
    rp_vec3 half = rp_vec3_multiply(rp_vec3_scale(collider->box_size, 0.5f), scale);
    if (is_2d) {
        // So deep that the shortest way out of an overlap is never along Z.
        half.z = rp_nearest_within(half.x + half.y, RP_MIN_HALF_SIZE, RP_MAX_HALF_SIZE);
    }
    return half;
}

bool rp_collider_resolve(rp_body_config *body, const rp_collider *collider, rp_vec3 scale,
                         rp_part *part) {
    scale = rp_vec3_make(rp_abs(scale.x), rp_abs(scale.y), rp_abs(scale.z));
    rp_vec3 half = scaled_half_size(collider, scale, body->is_2d);
    if (!rp_vec3_all_finite(half) || !rp_vec3_all_finite(scale)) {
        return false;
    }
    bool is_circle = collider->shape == RP_COLLIDER_CIRCLE;
    part->shape = is_circle ? RP_COLLIDER_SPHERE : (uint32_t)collider->shape;
    part->half_size = rp_vec3_make(0, 0, 0);
    if (part->shape == RP_COLLIDER_NONE) {
        return true;
    }
    part->half_size.x = limit_size(body, half.x);
    if (part->shape == RP_COLLIDER_CAPSULE) {
        float straight = limit_size(body, half.y) - part->half_size.x;
        part->shape = straight >= RP_MIN_HALF_SIZE ? RP_COLLIDER_CAPSULE : RP_COLLIDER_SPHERE;
        part->half_size.y = straight >= RP_MIN_HALF_SIZE ? straight : 0;
    } else if (part->shape != RP_COLLIDER_SPHERE) {
        part->half_size.y = limit_size(body, half.y);
        part->half_size.z = limit_size(body, half.z);
    }
    return true;
}

void rp_body_lock(const rp_body_config *config, rp_vec3 *velocity, rp_vec3 *angular_velocity) {
    uint32_t locked = config->locked_rotation | (config->is_2d ? RP_AXES_X | RP_AXES_Y : 0u);
    velocity->z = config->is_2d ? 0 : velocity->z;
    angular_velocity->x = locked & RP_AXES_X ? 0 : angular_velocity->x;
    angular_velocity->y = locked & RP_AXES_Y ? 0 : angular_velocity->y;
    angular_velocity->z = locked & RP_AXES_Z ? 0 : angular_velocity->z;
}

rp_vec3 rp_body_position(const rp_body_config *config, const rp_transform *transform) {
    rp_vec3 origin = transform->position, offset = {0, 0, 0};
    origin.z = config->is_2d ? 0 : origin.z;
    if (!rp_vec3_is_none(config->center)) {
        offset = rp_quat_rotate(rp_quat_normalize(transform->rotation), config->center);
    }
    // Even adding 0 matters. Jolt turns -0 into 0, and the record must match it bit for bit.
    return rp_vec3_add(origin, offset);
}

static void resolve_numbers(rp_body_config *config, const rp_physics *physics) {
    const rp_body_problem number = RP_PROBLEM_NUMBER;
    config->friction = limit(config, number, physics->friction, 0, MAX_FRICTION);
    config->restitution = limit(config, number, physics->restitution, 0, 1);
    if (config->body_type == RP_BODY_DYNAMIC) {
        config->is_continuous = physics->is_continuous;
        config->locked_rotation = (uint8_t)physics->locked_rotation;
        config->mass = limit(config, RP_PROBLEM_MASS, physics->mass, MIN_MASS, MAX_MASS);
        config->linear_damping = limit(config, number, physics->linear_damping, 0, MAX_DAMPING);
        config->angular_damping = limit(config, number, physics->angular_damping, 0, MAX_DAMPING);
        config->gravity_scale =
            limit(config, number, physics->gravity_scale, -MAX_GRAVITY_SCALE, MAX_GRAVITY_SCALE);
    } else if (config->body_type == RP_BODY_KINEMATIC) {
        config->own_velocity = physics->velocity;
        config->own_angular_velocity = physics->angular_velocity;
        rp_body_lock(config, &config->own_velocity, &config->own_angular_velocity);
        bool linear = rp_velocity_limit(&config->own_velocity, RP_MAX_SPEED);
        bool angular = rp_velocity_limit(&config->own_angular_velocity, RP_MAX_ANGULAR_SPEED);
        if (!linear || !angular) {
            rp_body_note(config, RP_PROBLEM_VELOCITY);
        }
    }
}

// It runs for every awake body in every tick.
__attribute__((flatten)) rp_body_config rp_body_config_resolve(const rp_physics *physics,
                                                               const rp_transform *transform) {
    if (!physics->is_active) {
        return (rp_body_config){0};
    }
    if ((uint32_t)physics->body_type > RP_BODY_DYNAMIC ||
        (uint32_t)physics->collider_shape > RP_COLLIDER_NONE ||
        (uint32_t)physics->locked_rotation > RP_AXES_ALL) {
        return (rp_body_config){.problem = RP_PROBLEM_CHOICE};
    }
    if (!rp_vec3_is_within(transform->position, -RP_MAX_DISTANCE, RP_MAX_DISTANCE) ||
        !rp_is_finite(rp_quat_square(transform->rotation))) {
        return (rp_body_config){.problem = RP_PROBLEM_POSE};
    }
    rp_body_config config = {
        .exists = true,
        .is_trigger = physics->is_trigger,
        .layer = physics->layer,
        .mask = physics->mask,
        .body_type = (uint32_t)physics->body_type,
        .is_2d = physics->is_2d,
    };
    rp_collider collider = {physics->collider_shape, physics->collider_box_size,
                            physics->collider_radius, physics->collider_height};
    rp_part own;
    if (!rp_collider_resolve(&config, &collider, transform->scale, &own)) {
        return (rp_body_config){.problem = RP_PROBLEM_SIZE_NOT_FINITE};
    }
    config.shape = own.shape;
    config.half_size = own.half_size;
    resolve_numbers(&config, physics);
    return config;
}

static bool is_shape_sound(uint32_t shape, rp_vec3 half) {
    if (shape == RP_COLLIDER_SPHERE) {
        half.y = half.x;
    }
    if (shape == RP_COLLIDER_SPHERE || shape == RP_COLLIDER_CAPSULE) {
        half.z = half.x;
    }
    return shape <= RP_COLLIDER_CONVEX &&
           rp_vec3_is_within(half, RP_MIN_HALF_SIZE, RP_MAX_HALF_SIZE);
}

static bool are_parts_sound(const rp_world *world, const rp_body_config *config) {
    size_t count, points_left, indices_left;
    const rp_part *parts = RP_LIST_ITEMS(world, config->parts, rp_part, &count);
    rp_list_items(world, config->points, sizeof(rp_vec3), &points_left);
    rp_list_items(world, config->triangles, sizeof(uint32_t), &indices_left);
    for (size_t i = 0; i < count; i++) {
        const rp_part *part = &parts[i];
        if (!is_shape_sound(part->shape, part->half_size) || !rp_quat_is_unit(part->rotation) ||
            !rp_vec3_is_within(part->position, -RP_MAX_HALF_SIZE, RP_MAX_HALF_SIZE) ||
            (part->shape == RP_COLLIDER_MESH && config->body_type == RP_BODY_DYNAMIC) ||
            part->point_count > points_left || part->index_count > indices_left) {
            return false;
        }
        points_left -= part->point_count;
        indices_left -= part->index_count;
    }
    return count > 0;
}

bool rp_body_config_is_sound(const rp_world *world, const rp_body_config *config) {
    bool has_shape = config->parts.key ? are_parts_sound(world, config)
                                       : config->shape <= RP_COLLIDER_CAPSULE &&
                                             is_shape_sound(config->shape, config->half_size);
    float min_mass = config->body_type == RP_BODY_DYNAMIC ? MIN_MASS : 0;
    return config->body_type <= RP_BODY_DYNAMIC && has_shape &&
           config->locked_rotation <= RP_AXES_ALL &&
           rp_vec3_is_within(config->center, -4 * RP_MAX_HALF_SIZE, 4 * RP_MAX_HALF_SIZE) &&
           rp_is_within(config->mass, min_mass, MAX_MASS) &&
           rp_is_within(config->friction, 0, MAX_FRICTION) &&
           rp_is_within(config->restitution, 0, 1) &&
           rp_is_within(config->linear_damping, 0, MAX_DAMPING) &&
           rp_is_within(config->angular_damping, 0, MAX_DAMPING) &&
           rp_is_within(config->gravity_scale, -MAX_GRAVITY_SCALE, MAX_GRAVITY_SCALE) &&
           rp_vec3_is_within(config->own_velocity, -2 * RP_MAX_SPEED, 2 * RP_MAX_SPEED) &&
           rp_vec3_is_within(config->own_angular_velocity, -2 * RP_MAX_ANGULAR_SPEED,
                             2 * RP_MAX_ANGULAR_SPEED);
}

// A body can pass the greatest distance in its last step, before it is taken out.
bool rp_body_pose_is_sound(const rp_body_motion *motion) {
    return rp_vec3_is_within(motion->position, -2 * RP_MAX_DISTANCE, 2 * RP_MAX_DISTANCE) &&
           rp_quat_is_unit(motion->rotation);
}

rp_physics_settings rp_physics_settings_limit(rp_physics_settings settings) {
    return (rp_physics_settings){
        .gravity = {rp_nearest_within(settings.gravity.x, -MAX_GRAVITY, MAX_GRAVITY),
                    rp_nearest_within(settings.gravity.y, -MAX_GRAVITY, MAX_GRAVITY),
                    rp_nearest_within(settings.gravity.z, -MAX_GRAVITY, MAX_GRAVITY)},
        .collision_steps = RP_MAX(RP_MIN(settings.collision_steps, MAX_COLLISION_STEPS), 1u),
    };
}
