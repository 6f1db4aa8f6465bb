// Turns an rp_joint into its record, within the limits that keep Jolt sound.
#include "physics/module.h"

#include "reprise/joint.h"
#include "world/references.h"

#define MAX_POSITION 1e5f
#define MAX_VELOCITY 5000.0f
#define MIN_FREQUENCY 0.01f
#define MAX_FREQUENCY 1000.0f
#define MAX_DAMPING 1000.0f
#define NO_LIMIT __FLT_MAX__

static float limit(rp_joint_config *config, float value, float min, float max) {
    if (!rp_is_within(value, min, max) && !config->problem) {
        config->problem = RP_PROBLEM_JOINT_NUMBER;
    }
    return rp_nearest_within(value, min, max);
}

static float in_radians_or_metres(const rp_joint_config *config, float value) {
    return config->joint_type == RP_JOINT_HINGE ? rp_radians(value) : value;
}

static void resolve_limits(rp_joint_config *config, const rp_joint *joint) {
    bool is_distance = config->joint_type == RP_JOINT_DISTANCE;
    if (!joint->has_limits) {
        bool is_rod = is_distance && joint->motor == RP_JOINT_MOTOR_OFF;
        config->min = is_rod ? config->length : is_distance ? 0 : -NO_LIMIT;
        config->max = is_rod ? config->length : NO_LIMIT;
        return;
    }
    float most = config->joint_type == RP_JOINT_HINGE ? 180 : MAX_POSITION;
    float min = limit(config, joint->min_limit, is_distance ? 0 : -most, most);
    float max = limit(config, joint->max_limit, is_distance ? 0 : -most, most);
    config->problem = min > max ? RP_PROBLEM_JOINT_LIMITS : config->problem;
    config->min = in_radians_or_metres(config, min);
    config->max = in_radians_or_metres(config, RP_MAX(min, max));
}

// Friction is a motor that tries to stand still.
static void resolve_motor(rp_joint_config *config, const rp_joint *joint) {
    config->motor = (uint32_t)joint->motor;
    config->frequency = limit(config, joint->motor_frequency, MIN_FREQUENCY, MAX_FREQUENCY);
    config->damping = limit(config, joint->motor_damping, 0, MAX_DAMPING);
    if (joint->motor == RP_JOINT_MOTOR_OFF) {
        config->max_force = limit(config, joint->friction, 0, RP_MAX_FORCE);
        config->motor = config->max_force > 0 ? RP_JOINT_MOTOR_VELOCITY : RP_JOINT_MOTOR_OFF;
        return;
    }
    config->max_force = limit(config, joint->max_force, 0, RP_MAX_FORCE);
    float target = joint->motor == RP_JOINT_MOTOR_VELOCITY
                       ? limit(config, joint->target_velocity, -MAX_VELOCITY, MAX_VELOCITY)
                       : limit(config, joint->target_position, -MAX_POSITION, MAX_POSITION);
    config->target = in_radians_or_metres(config, target);
}

// Where the body's actor is for Jolt, without its scale.
static rp_transform pose_of(const rp_physics_module *physics, uint32_t slot) {
    if (slot == RP_NO_SLOT) {
        return rp_transform_at(rp_vec3_make(0, 0, 0));
    }
    const rp_body_config *body = &rp_configs(physics)[slot];
    rp_transform pose = *RP_GET(physics->world, body->entity, rp_world_transform);
    pose.position.z = body->is_2d ? 0 : pose.position.z;
    pose.rotation = rp_quat_normalize(pose.rotation);
    return pose;
}

static rp_vec3 point_on(rp_transform pose, rp_vec3 point) {
    return rp_quat_rotate(rp_quat_inverse(pose.rotation), rp_vec3_subtract(point, pose.position));
}

static rp_quat frame_on(rp_transform pose, rp_quat frame) {
    return rp_quat_normalize(rp_quat_multiply(rp_quat_inverse(pose.rotation), frame));
}

// The shortest turn that takes X to `axis`, whose length is 1.
static rp_quat frame_along(rp_vec3 axis) {
    // Near -X that is badly conditioned, so go there first, by half a turn about Y.
    if (axis.x < 0) {
        return rp_quat_multiply((rp_quat){0, axis.z, -axis.y, 1 - axis.x}, (rp_quat){0, 1, 0, 0});
    }
    return (rp_quat){0, -axis.z, axis.y, 1 + axis.x};
}

static bool is_binding_sound(const rp_joint_config *config) {
    const float far = 4 * RP_MAX_DISTANCE;
    return rp_vec3_is_within(config->point, -far, far) &&
           rp_vec3_is_within(config->other_point, -far, far) && rp_quat_is_unit(config->frame) &&
           rp_quat_is_unit(config->other_frame) && rp_is_within(config->length, 0, far);
}

// Fixes the joint's place on both bodies, as they stand. False if it has none that makes sense.
static bool bind(const rp_physics_module *physics, const rp_joint *joint, rp_joint_config *config) {
    const rp_world *world = physics->world;
    rp_transform actor = rp_actor_world_transform(world, config->entity);
    bool has_axis = config->joint_type == RP_JOINT_HINGE || config->joint_type == RP_JOINT_SLIDER;
    rp_vec3 axis = rp_vec3_normalize(has_axis ? joint->axis : rp_vec3_make(1, 0, 0));
    rp_vec3 point = rp_transform_point(actor, joint->anchor), other_point = point;
    if (config->joint_type == RP_JOINT_DISTANCE) {
        other_point =
            rp_transform_point(rp_actor_world_transform(world, joint->other), joint->other_anchor);
    }
    if (rp_configs(physics)[config->slot].is_2d) {
        point.z = other_point.z = 0;
    }
    rp_quat frame = rp_quat_multiply(rp_quat_normalize(actor.rotation), frame_along(axis));
    rp_transform pose = pose_of(physics, config->slot);
    rp_transform other_pose = pose_of(physics, config->other_slot);
    rp_joint_config bound = *config;
    bound.is_bound = true;
    bound.point = point_on(pose, point);
    bound.frame = frame_on(pose, frame);
    bound.other_point = point_on(other_pose, other_point);
    bound.other_frame = frame_on(other_pose, frame);
    bound.length = rp_vec3_distance(point, other_point);
    if (!(rp_vec3_length(axis) > 0.5f) || !is_binding_sound(&bound)) {
        return false;
    }
    *config = bound;
    return true;
}

// RP_NO_SLOT unless the actor has a body now.
static uint32_t slot_with_body(const rp_physics_module *physics, rp_entity actor) {
    const rp_body_config *configs = rp_configs(physics);
    uint32_t slot = rp_slot_find(physics, configs, actor);
    return slot != RP_NO_SLOT && configs[slot].exists ? slot : RP_NO_SLOT;
}

// A joint whose other actor was despawned has no problem: it has let go. Nor has one that waits for
// it to be loaded.
static rp_body_problem find_bodies(const rp_world *world, const rp_joint *joint,
                                   rp_joint_config *config) {
    bool has_other = rp_entity_is_alive(world, joint->other);
    config->body = rp_body_owner(world, config->entity);
    config->other = has_other ? rp_body_owner(world, joint->other) : joint->other;
    if ((uint32_t)joint->joint_type > RP_JOINT_DISTANCE ||
        (uint32_t)joint->motor > RP_JOINT_MOTOR_POSITION) {
        return RP_PROBLEM_JOINT_CHOICE;
    }
    config->joint_type = (uint32_t)joint->joint_type;
    if (rp_entity_is_null(config->body)) {
        return RP_PROBLEM_JOINT_BODY;
    }
    bool has_no_other_body =
        rp_entity_is_null(config->other) || rp_entity_equals(config->other, config->body);
    return has_other && has_no_other_body ? RP_PROBLEM_JOINT_OTHER : RP_PROBLEM_NONE;
}

rp_joint_config rp_joint_resolve(const rp_physics_module *physics, rp_entity actor,
                                 const rp_joint_config *old) {
    const rp_joint *joint = RP_GET(physics->world, actor, rp_joint);
    rp_joint_config config = {.entity = actor,
                              .anchor = joint->anchor,
                              .axis = joint->axis,
                              .other_anchor = joint->other_anchor};
    config.problem = find_bodies(physics->world, joint, &config);
    // The other body has another handle after it has been away, and the zero outlasts that.
    rp_joint_config before = *old;
    if (rp_entity_is_stand_in(old->other) || rp_entity_is_stand_in(config.other)) {
        before.other = config.other;
    }
    if (rp_is_same_bits(&config, &before, offsetof(rp_joint_config, is_bound))) {
        memcpy(&config, &before, offsetof(rp_joint_config, is_connected));
    }
    rp_joint_config loose = config;
    config.slot = slot_with_body(physics, config.body);
    config.other_slot = slot_with_body(physics, config.other);
    if (config.problem || !joint->is_active || !rp_actor_is_active(physics->world, actor) ||
        config.slot == RP_NO_SLOT ||
        (config.other_slot == RP_NO_SLOT && !rp_entity_is_null(config.other))) {
        return loose;
    }
    if (!config.is_bound && !bind(physics, joint, &config)) {
        loose.problem = RP_PROBLEM_JOINT_PLACE;
        return loose;
    }
    const rp_body_config *bodies = rp_configs(physics);
    config.is_connected = true;
    config.sequences = 256u * bodies[config.slot].sequence +
                       (config.other_slot == RP_NO_SLOT ? 0u : bodies[config.other_slot].sequence);
    config.bodies_collide = joint->bodies_collide;
    if (config.joint_type != RP_JOINT_FIXED) {
        resolve_limits(&config, joint);
        resolve_motor(&config, joint);
    }
    return config;
}

static bool has_body(const rp_physics_module *physics, uint32_t slot) {
    return slot < rp_slot_count(physics) && rp_configs(physics)[slot].exists;
}

static bool is_connection_sound(const rp_physics_module *physics, const rp_joint_config *config) {
    return config->is_bound && has_body(physics, config->slot) &&
           (config->other_slot == RP_NO_SLOT || has_body(physics, config->other_slot)) &&
           config->slot != config->other_slot && config->joint_type <= RP_JOINT_DISTANCE &&
           config->motor <= RP_JOINT_MOTOR_POSITION &&
           rp_is_within(config->min, -NO_LIMIT, RP_MIN(config->max, 4 * RP_MAX_DISTANCE)) &&
           rp_is_within(config->max, -MAX_POSITION, NO_LIMIT) &&
           rp_is_within(config->target, -MAX_POSITION, MAX_POSITION) &&
           rp_is_within(config->max_force, 0, RP_MAX_FORCE) &&
           rp_is_within(config->frequency, 0, MAX_FREQUENCY) &&
           rp_is_within(config->damping, 0, MAX_DAMPING);
}

bool rp_joints_are_sound(const rp_physics_module *physics) {
    size_t count;
    const rp_joint_config *configs = rp_joint_configs(physics, &count);
    for (size_t i = 0; i < count; i++) {
        if ((i > 0 && configs[i - 1].entity.index >= configs[i].entity.index) ||
            (configs[i].is_bound && !is_binding_sound(&configs[i])) ||
            (configs[i].is_connected && !is_connection_sound(physics, &configs[i]))) {
            return false;
        }
    }
    return true;
}
