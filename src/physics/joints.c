// Keeps the joints' records and Jolt's constraints in step with the components.
#include "physics/module.h"

#include "reprise/joint.h"
#include "world/references.h"

#include <stdlib.h>

static int compare_joints(const void *left, const void *right) {
    const rp_joint_config *a = left, *b = right;
    return RP_COMPARE(a->entity.index, b->entity.index);
}

static void wake_bodies(rp_physics_module *physics, const rp_joint_config *joint) {
    if (!joint->is_connected) {
        return;
    }
    uint32_t slots[] = {joint->slot, joint->other_slot};
    for (size_t i = 0; i < RP_COUNT(slots); i++) {
        if (rp_slot_set_has(&physics->movable, slots[i])) {
            rp_jolt_wake(physics->jolt, slots[i]);
        }
    }
}

// Jolt would let a slow motor fall asleep, and would not notice a static body's move.
static bool keeps_awake(const rp_physics_module *physics, const rp_joint_config *joint) {
    return (joint->motor == RP_JOINT_MOTOR_VELOCITY && joint->target != 0) ||
           rp_slot_set_has(&physics->teleported, joint->slot) ||
           rp_slot_set_has(&physics->teleported, joint->other_slot);
}

// Adds the actor's joint to the working list, which has room.
static void sync_joint(rp_physics_module *physics, rp_entity actor, const rp_joint_config *old) {
    rp_joint_config config = rp_joint_resolve(physics, actor, old);
    if (config.problem != RP_PROBLEM_NONE && config.problem != old->problem) {
        rp_physics_warn(physics, actor, (rp_body_problem)config.problem);
    }
    if (!rp_is_same_bits(&config, old, sizeof config) || keeps_awake(physics, &config)) {
        wake_bodies(physics, old);
        wake_bodies(physics, &config);
    }
    physics->joints.items[physics->joints.count++] = config;
}

static void admit_new_joints(rp_physics_module *physics) {
    size_t known = physics->joints.count;
    for (rp_iterator it = rp_query_iterate(physics->joint_query); rp_iterator_next(&it);) {
        for (uint32_t i = 0; i < it.count; i++) {
            rp_joint_config none = {.entity = it.entities[i]};
            if (!bsearch(&none, physics->joints.items, known, sizeof none, compare_joints)) {
                sync_joint(physics, it.entities[i], &none);
            }
        }
    }
    RP_ARRAY_SORT(&physics->joints, compare_joints);
}

// Writes only the rows that differ, so that checkpoints can share the rest.
static rp_status store_joints(rp_physics_module *physics) {
    size_t old_count, count = physics->joints.count;
    rp_joint_configs(physics, &old_count);
    bool changed = count != old_count;
    if (changed) {
        RP_TRY(rp_rows_resize(physics->world, &rp_joint_config_type, count));
    }
    const rp_joint_config *rows = rp_joint_configs(physics, &count);
    for (size_t i = 0; i < count; i++) {
        if (!rp_is_same_bits(&rows[i], &physics->joints.items[i], sizeof *rows)) {
            rp_joint_config *row = rp_rows_edit(physics->world, &rp_joint_config_type, i, 1);
            *row = physics->joints.items[i];
            changed = true;
        }
    }
    if (changed && physics->jolt) {
        rp_jolt_match_joints(physics->jolt, rows, count);
    }
    return RP_OK;
}

bool rp_joint_waits(const rp_joint *joint) {
    return joint->is_active && rp_entity_is_stand_in(joint->other);
}

bool rp_joints_mark_waiting(rp_physics_module *physics) {
    size_t count;
    const rp_joint_config *old = rp_joint_configs(physics, &count);
    for (size_t i = 0; i < count; i++) {
        if (rp_entity_is_stand_in(old[i].other)) {
            (void)RP_EDIT(physics->world, old[i].entity, rp_physics);
        }
    }
    bool some_wait = false;
    for (rp_iterator it = rp_query_iterate(physics->joint_query); rp_iterator_next(&it);) {
        for (uint32_t i = 0; i < it.count; i++) {
            if (rp_joint_waits(RP_GET(physics->world, it.entities[i], rp_joint))) {
                some_wait |= RP_EDIT(physics->world, it.entities[i], rp_physics) != NULL;
            }
        }
    }
    return some_wait;
}

rp_status rp_joints_sync(rp_physics_module *physics) {
    size_t old_count, count = rp_query_count(physics->joint_query);
    const rp_joint_config *old = rp_joint_configs(physics, &old_count);
    if (!RP_ARRAY_RESERVE(physics->allocator, &physics->joints, count + old_count)) {
        return rp_world_fail(physics->world);
    }
    physics->joints.count = 0;
    for (size_t i = 0; i < old_count; i++) {
        if (rp_entity_is_alive(physics->world, old[i].entity) &&
            RP_HAS(physics->world, old[i].entity, rp_joint)) {
            sync_joint(physics, old[i].entity, &old[i]);
        } else {
            wake_bodies(physics, &old[i]);
        }
    }
    if (physics->joints.count < count) {
        admit_new_joints(physics);
    }
    return store_joints(physics);
}

static bool is_lost(const rp_physics_module *physics, uint32_t slot) {
    if (!rp_slot_set_has(&physics->movable, slot)) {
        return false;
    }
    rp_body_motion motion;
    rp_jolt_read(physics->jolt, slot, &motion);
    return !rp_body_pose_is_sound(&motion) || !rp_vec3_all_finite(motion.velocity) ||
           !rp_vec3_all_finite(motion.angular_velocity);
}

bool rp_joints_tear(rp_physics_module *physics) {
    bool any = false;
    size_t count;
    const rp_joint_config *configs = rp_joint_configs(physics, &count);
    for (const rp_joint_config *joint = configs; count > 0; joint++, count--) {
        if (joint->is_connected &&
            (is_lost(physics, joint->slot) || is_lost(physics, joint->other_slot))) {
            RP_EDIT(physics->world, joint->entity, rp_joint)->is_active = false;
            rp_physics_warn(physics, joint->entity, RP_PROBLEM_JOINT_TORN);
            any = true;
        }
    }
    return any;
}

void rp_joints_write_back(rp_physics_module *physics) {
    size_t count, connected = 0;
    const rp_joint_config *configs = rp_joint_configs(physics, &count);
    for (size_t i = 0; i < count; i++) {
        const rp_joint *joint = RP_GET(physics->world, configs[i].entity, rp_joint);
        bool is_connected = configs[i].is_connected;
        float position = is_connected ? rp_jolt_joint_position(physics->jolt, connected++) : 0;
        position = configs[i].joint_type == RP_JOINT_HINGE ? rp_degrees(position) : position;
        position = rp_entity_is_stand_in(joint->other) ? joint->position : position;
        if (joint->is_connected != is_connected || joint->position != position) {
            rp_joint *changed = RP_EDIT(physics->world, configs[i].entity, rp_joint);
            changed->is_connected = is_connected;
            changed->position = position;
        }
    }
}
