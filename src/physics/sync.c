// Takes what the game changed into the records and Jolt, before a step.
//
// Change tracking says which actors to look at. What happens to each follows only from comparing
// its components with its records, so looking at more of them changes nothing.
#include "physics/module.h"

#include "base/report.h"
#include "reprise/math.h"

enum {
    MAX_WARNINGS_IN_A_TICK = 20
};

// An actor as the game left it.
typedef struct subject {
    rp_entity entity;
    uint32_t slot;
    const rp_physics *component;
    const rp_transform *transform;
} subject;

static void warn(rp_physics_module *physics, rp_entity entity, rp_body_problem problem) {
    if (physics->warnings++ < MAX_WARNINGS_IN_A_TICK) {
        char label[160];
        rp_report_warning(physics->services, RP_CODE_BAD_COLLIDER, RP_NOWHERE, "%s %s",
                          rp_entity_label(physics->world, entity, label),
                          rp_body_problem_text(problem));
    }
}

static bool needs_new_body(const rp_body_config *old, const rp_body_config *wanted) {
    return old->exists != wanted->exists || old->is_trigger != wanted->is_trigger ||
           old->body_type != wanted->body_type || old->shape != wanted->shape ||
           !rp_vec3_is_same(old->half_size, wanted->half_size) || old->mass != wanted->mass;
}

static bool is_same_config(const rp_body_config *a, const rp_body_config *b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what gets hashed.
    return memcmp(a, b, sizeof *a) == 0;
}

static bool was_moved(const rp_body_motion *motion, const rp_transform *transform) {
    return !rp_vec3_is_same(motion->actor_position, transform->position) ||
           !rp_quat_is_same(motion->actor_rotation, transform->rotation);
}

static void take_pose(rp_body_motion *motion, const rp_transform *transform) {
    // Jolt turns -0 into 0 when it is given a position, and the record must match it bit for bit.
    motion->position = rp_vec3_add(transform->position, rp_vec3_make(0, 0, 0));
    motion->rotation = rp_quat_normalize(transform->rotation);
    rp_motion_note_actor(motion, *transform);
}

static void take_velocity(rp_physics_module *physics, const subject *actor,
                          rp_body_motion *motion) {
    motion->velocity = actor->component->velocity;
    motion->angular_velocity = actor->component->angular_velocity;
    bool linear = rp_velocity_limit(&motion->velocity, RP_MAX_SPEED);
    bool angular = rp_velocity_limit(&motion->angular_velocity, RP_MAX_ANGULAR_SPEED);
    if (!linear || !angular) {
        warn(physics, actor->entity, RP_PROBLEM_VELOCITY);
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
    take_pose(motion, actor->transform);
    if (config->body_type == RP_BODY_DYNAMIC) {
        take_velocity(physics, actor, motion);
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

static void tune_body(rp_physics_module *physics, uint32_t slot, const rp_body_config *config) {
    rp_jolt_tune(physics->jolt, slot, config);
    if (config->body_type == RP_BODY_STATIC) {
        rp_jolt_wake_near(physics->jolt, slot);
        return;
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
    take_pose(motion, actor->transform);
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
    rp_vec3 way = rp_vec3_subtract(actor->transform->position, motion->position);
    if (rp_vec3_length(way) > RP_MAX_SPEED * dt) {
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

static void sync_motion(rp_physics_module *physics, const subject *actor, uint32_t body_type,
                        const rp_body_motion *motion, float dt) {
    if (was_moved(motion, actor->transform)) {
        if (body_type == RP_BODY_KINEMATIC) {
            drive(physics, actor, dt);
        } else {
            teleport(physics, actor);
        }
    }
    if (body_type == RP_BODY_DYNAMIC &&
        (!rp_vec3_is_same(motion->velocity, actor->component->velocity) ||
         !rp_vec3_is_same(motion->angular_velocity, actor->component->angular_velocity))) {
        take_velocity(physics, actor, rp_motion_edit(physics, actor->slot));
        rp_jolt_set_velocity(physics->jolt, actor->slot, motion);
        rp_jolt_wake(physics->jolt, actor->slot);
    }
}

// True if the body was replaced, which takes in its motion as well.
static bool sync_config(rp_physics_module *physics, const subject *actor,
                        const rp_body_config *old) {
    rp_body_config config = rp_body_config_resolve(actor->component, actor->transform);
    config.entity = actor->entity;
    config.sequence = old->sequence;
    if (RP_LIKELY(is_same_config(&config, old))) {
        if (!config.exists) {
            physics->in_jolt.items[actor->slot] = config; // It may be new, and must name its actor.
        }
        return false;
    }
    if (config.problem != RP_PROBLEM_NONE && config.problem != old->problem) {
        warn(physics, actor->entity, config.problem);
    }
    bool replace = needs_new_body(old, &config);
    if (replace) {
        config.sequence++;
        replace_body(physics, actor, &config);
    } else if (config.exists) {
        tune_body(physics, actor->slot, &config);
    }
    physics->in_jolt.items[actor->slot] = config;
    rp_body_config *record = rp_rows_edit(physics->world, &rp_body_config_type, actor->slot, 1);
    *record = config;
    return replace;
}

void rp_bodies_sync(rp_physics_module *physics, float dt) {
    const rp_body_config *configs = rp_configs(physics);
    const rp_body_motion *motions = rp_motions(physics);
    physics->warnings = 0;
    rp_slot_set_clear(&physics->driven);
    rp_iterator it = rp_query_iterate(physics->query);
    while (rp_iterator_next_changed(&it, physics->synced)) {
        const rp_physics *components = it.columns[0];
        const rp_transform *transforms = it.columns[1];
        for (uint32_t i = 0; i < it.count; i++) {
            uint32_t slot = physics->slot_of_entity.items[it.entities[i].index];
            subject actor = {it.entities[i], slot, &components[i], &transforms[i]};
            if (!sync_config(physics, &actor, &configs[slot]) && configs[slot].exists) {
                sync_motion(physics, &actor, configs[slot].body_type, &motions[slot], dt);
            }
        }
    }
    rp_jolt_flush(physics->jolt);
    if (physics->warnings > MAX_WARNINGS_IN_A_TICK) {
        rp_report_warning(physics->services, RP_CODE_BAD_COLLIDER, RP_NOWHERE,
                          "and %u more warnings about bodies in this tick",
                          physics->warnings - MAX_WARNINGS_IN_A_TICK);
    }
}
