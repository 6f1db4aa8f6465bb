// Takes what the game changed into the records and Jolt, before a step.
//
// Change tracking says which actors to look at. What happens to each follows only from comparing
// its components with its records, so looking at more of them changes nothing.
#include "physics/module.h"

#include "reprise/joint.h"

// An actor as the game left it.
typedef struct subject {
    rp_entity entity;
    uint32_t slot;
    const rp_physics *component;
    const rp_transform *transform;
} subject;

static bool needs_new_body(const rp_body_config *old, const rp_body_config *wanted) {
    return old->exists != wanted->exists || old->is_trigger != wanted->is_trigger ||
           old->body_type != wanted->body_type || old->shape != wanted->shape ||
           !rp_vec3_is_same(old->half_size, wanted->half_size) || old->mass != wanted->mass ||
           old->is_2d != wanted->is_2d || old->is_continuous != wanted->is_continuous ||
           old->locked_rotation != wanted->locked_rotation || old->parts.key != wanted->parts.key;
}

static bool was_moved(const rp_body_motion *motion, const rp_transform *transform) {
    return !rp_vec3_is_same(motion->actor_position, transform->position) ||
           !rp_quat_is_same(motion->actor_rotation, transform->rotation);
}

static void take_pose(rp_body_motion *motion, const rp_body_config *config,
                      const rp_transform *transform) {
    motion->position = rp_body_position(config, transform);
    motion->rotation = rp_quat_normalize(transform->rotation);
    rp_motion_note_actor(motion, *transform);
}

static void take_velocity(rp_physics_module *physics, const subject *actor,
                          const rp_body_config *config, rp_body_motion *motion) {
    motion->velocity = actor->component->velocity;
    motion->angular_velocity = actor->component->angular_velocity;
    rp_body_lock(config, &motion->velocity, &motion->angular_velocity);
    bool linear = rp_velocity_limit(&motion->velocity, RP_MAX_SPEED);
    bool angular = rp_velocity_limit(&motion->angular_velocity, RP_MAX_ANGULAR_SPEED);
    if (!linear || !angular) {
        rp_physics_warn(physics, actor->entity, RP_PROBLEM_VELOCITY);
    }
}

static void take_own_velocity(rp_body_motion *motion, const rp_body_config *config) {
    motion->velocity = config->own_velocity;
    motion->angular_velocity = config->own_angular_velocity;
}

void rp_body_take_out(rp_physics_module *physics, uint32_t slot) {
    if (physics->in_jolt.items[slot].exists) {
        rp_jolt_wake_near(physics->jolt, slot);
        rp_jolt_remove(physics->jolt, slot);
        physics->touches_may_change = true;
    }
    physics->in_jolt.items[slot] = (rp_body_config){0};
    rp_slot_set_put(&physics->movable, slot, false);
}

static void replace_body(rp_physics_module *physics, const subject *actor,
                         const rp_body_config *config) {
    rp_body_take_out(physics, actor->slot);
    rp_body_motion *motion = rp_motion_edit(physics, actor->slot);
    *motion = (rp_body_motion){0};
    if (!config->exists) {
        return;
    }
    take_pose(motion, config, actor->transform);
    if (config->body_type == RP_BODY_DYNAMIC) {
        take_velocity(physics, actor, config, motion);
    } else {
        take_own_velocity(motion, config);
    }
    bool movable = config->body_type != RP_BODY_STATIC;
    rp_slot_set_put(&physics->movable, actor->slot, movable);
    rp_jolt_put(physics->jolt, actor->slot, config, motion, movable);
    if (!movable) {
        rp_jolt_wake_near(physics->jolt, actor->slot);
    }
}

static void tune_body(rp_physics_module *physics, uint32_t slot, const rp_body_config *old,
                      const rp_body_config *config) {
    rp_jolt_tune(physics->jolt, slot, config);
    bool changes_layers = old->layer != config->layer || old->mask != config->mask;
    physics->touches_may_change |= changes_layers;
    if (config->body_type == RP_BODY_STATIC || changes_layers) {
        rp_jolt_wake_near(physics->jolt, slot);
    }
    if (config->body_type == RP_BODY_KINEMATIC) {
        rp_body_motion *motion = rp_motion_edit(physics, slot);
        take_own_velocity(motion, config);
        rp_jolt_set_velocity(physics->jolt, slot, motion);
    }
    rp_jolt_wake(physics->jolt, slot);
}

static void teleport(rp_physics_module *physics, const subject *actor) {
    rp_body_motion *motion = rp_motion_edit(physics, actor->slot);
    take_pose(motion, &rp_configs(physics)[actor->slot], actor->transform);
    rp_slot_set_put(&physics->teleported, actor->slot, true);
    rp_jolt_wake_near(physics->jolt, actor->slot);
    rp_jolt_set_pose(physics->jolt, actor->slot, motion);
    rp_jolt_wake_near(physics->jolt, actor->slot);
}

// The axis times the angle, the short way round.
static rp_vec3 turn_between(rp_quat from, rp_quat to) {
    rp_quat turn = rp_quat_multiply(to, rp_quat_inverse(from));
    rp_vec3 axis = {turn.x, turn.y, turn.z};
    float angle = 2 * rp_atan2(rp_vec3_length(axis), rp_abs(turn.w));
    return rp_vec3_scale(rp_vec3_normalize(axis), turn.w < 0 ? -angle : angle);
}

// Gives a kinematic body the velocity that takes it to its transform in this tick.
static void drive(rp_physics_module *physics, const subject *actor, float dt) {
    rp_body_motion *motion = rp_motion_edit(physics, actor->slot);
    rp_vec3 way = rp_vec3_subtract(
        rp_body_position(&rp_configs(physics)[actor->slot], actor->transform), motion->position);
    if (dt == 0 || rp_vec3_length(way) > RP_MAX_SPEED * dt) {
        teleport(physics, actor);
        return;
    }
    rp_vec3 turn = turn_between(motion->rotation, rp_quat_normalize(actor->transform->rotation));
    motion->velocity = rp_vec3_add(motion->velocity, rp_vec3_scale(way, 1 / dt));
    motion->angular_velocity = rp_vec3_add(motion->angular_velocity, rp_vec3_scale(turn, 1 / dt));
    rp_motion_note_actor(motion, *actor->transform);
    rp_jolt_set_velocity(physics->jolt, actor->slot, motion);
    rp_jolt_wake(physics->jolt, actor->slot);
    rp_slot_set_put(&physics->driven, actor->slot, true);
}

static void sync_motion(rp_physics_module *physics, const subject *actor,
                        const rp_body_config *config, const rp_body_motion *motion, float dt) {
    if (was_moved(motion, actor->transform)) {
        if (config->body_type == RP_BODY_KINEMATIC) {
            drive(physics, actor, dt);
        } else {
            teleport(physics, actor);
        }
    }
    if (config->body_type == RP_BODY_DYNAMIC &&
        (!rp_vec3_is_same(motion->velocity, actor->component->velocity) ||
         !rp_vec3_is_same(motion->angular_velocity, actor->component->angular_velocity))) {
        take_velocity(physics, actor, config, rp_motion_edit(physics, actor->slot));
        rp_jolt_set_velocity(physics->jolt, actor->slot, motion);
        rp_jolt_wake(physics->jolt, actor->slot);
    }
}

static bool may_have_parts(const rp_physics_module *physics, const rp_body_config *config) {
    return config->shape >= RP_COLLIDER_MESH ||
           (physics->has_colliders && config->exists &&
            (!rp_entity_is_null(rp_actor_first_child(physics->world, config->entity)) ||
             RP_HAS(physics->world, config->entity, rp_collider)));
}

static rp_status complete(rp_physics_module *physics, const subject *actor,
                          const rp_body_config *old, rp_body_config *config) {
    config->entity = actor->entity;
    bool has_parts = false;
    if (may_have_parts(physics, config)) {
        rp_body_problem problem = RP_PROBLEM_NONE;
        RP_TRY(rp_parts_resolve(physics, config, actor->transform->scale, old, &problem));
        RP_TRY(rp_parts_index(physics, actor->entity));
        has_parts = config->parts.key || physics->part_actors.count > 0 || physics->has_void_part;
        if (problem != RP_PROBLEM_NONE) {
            rp_physics_warn(physics, actor->entity, problem);
        }
    }
    config->sequence = old->sequence;
    rp_slot_set_put(&physics->with_parts, actor->slot, has_parts);
    return RP_OK;
}

// True if the body was replaced, which takes in its motion as well.
static bool sync_config(rp_physics_module *physics, const subject *actor, const rp_body_config *old,
                        rp_body_config *config) {
    if (RP_LIKELY(rp_is_same_bits(config, old, sizeof *old))) {
        if (!config->exists) {
            physics->in_jolt.items[actor->slot] =
                *config; // It may be new, and must name its actor.
        }
        return false;
    }
    if (config->problem != RP_PROBLEM_NONE && config->problem != old->problem) {
        rp_physics_warn(physics, actor->entity, config->problem);
    }
    bool replace = needs_new_body(old, config);
    if (replace) {
        config->sequence++;
        replace_body(physics, actor, config);
    } else if (config->exists) {
        tune_body(physics, actor->slot, old, config);
    }
    physics->in_jolt.items[actor->slot] = *config;
    rp_body_config *record = rp_rows_edit(physics->world, &rp_body_config_type, actor->slot, 1);
    *record = *config;
    return replace;
}

// A body whose joint waits for an actor to be loaded stands still, or it would fall from that.
static rp_body_config resolve(const rp_physics_module *physics, const subject *actor,
                              bool some_wait) {
    const rp_joint *joint = some_wait ? RP_GET(physics->world, actor->entity, rp_joint) : NULL;
    if (!joint || !rp_joint_waits(joint) || actor->component->body_type != RP_BODY_DYNAMIC) {
        return rp_body_config_resolve(actor->component, actor->transform);
    }
    rp_physics still = *actor->component;
    still.body_type = RP_BODY_STATIC;
    still.velocity = still.angular_velocity = (rp_vec3){0};
    return rp_body_config_resolve(&still, actor->transform);
}

rp_status rp_bodies_sync(rp_physics_module *physics, float dt) {
    bool some_wait = rp_joints_mark_waiting(physics);
    const rp_body_config *configs = rp_configs(physics);
    const rp_body_motion *motions = rp_motions(physics);
    rp_slot_set_clear(&physics->driven);
    rp_slot_set_clear(&physics->teleported);
    rp_iterator it = rp_query_iterate(physics->query);
    while (rp_iterator_next_changed(&it, physics->synced)) {
        const rp_physics *components = it.columns[0];
        const rp_transform *transforms = it.columns[1];
        for (uint32_t i = 0; i < it.count; i++) {
            uint32_t slot = physics->slot_of_entity.items[it.entities[i].index];
            subject actor = {it.entities[i], slot, &components[i], &transforms[i]};
            rp_body_config config = resolve(physics, &actor, some_wait);
            RP_TRY(complete(physics, &actor, &configs[slot], &config));
            if (!sync_config(physics, &actor, &configs[slot], &config) && config.exists) {
                sync_motion(physics, &actor, &config, &motions[slot], dt);
            }
        }
    }
    rp_jolt_flush(physics->jolt);
    return RP_OK;
}
