// Keeps Jolt and the world's rows the same, in both directions.
//
// A static or sleeping body is wholly described by its records: Jolt zeroes the velocity of a body
// that falls asleep, forgets its contacts, and starts its sleep test afresh when it wakes. So the
// solver's rows hold only what is awake, and cost nothing for the rest. Their bytes are:
//
//     solver_header
//     for each awake body, in slot order: its slot, and Jolt's SaveBodyState
//     for each connected joint, awake or not: its constraint's SaveState
//     Jolt's SaveState of the contact cache
//     zeros, to the end of the row
#include "physics/module.h"

#include "base/report.h"
#include "sim/engine.h"

enum {
    FORMAT = 1,
    MIN_SLOTS = 256,
    MIN_PAIRS = 512,
    MIN_BYTES_OF_A_PAIR = 8,
};

typedef struct solver_header {
    uint64_t jolt_version;
    uint32_t format;
    uint32_t pairs;
    uint32_t awake_count;
    rp_vec3 gravity;
} solver_header;

uint32_t rp_pair_limit(uint32_t last_pairs, uint32_t awake_count) {
    uint64_t wanted = MIN_PAIRS + 2 * (uint64_t)last_pairs + 4 * (uint64_t)awake_count;
    return (uint32_t)RP_MIN(wanted, RP_MAX_PAIRS);
}

static uint32_t capacity_for(size_t wanted, uint32_t capacity) {
    while (capacity < wanted) {
        capacity *= 2;
    }
    return capacity;
}

void rp_mirror_drop(rp_physics_module *physics) {
    rp_jolt_destroy(physics->jolt);
    physics->jolt = NULL;
    physics->in_jolt.count = 0;
    physics->synced = 0;
}

static bool has_room(const rp_physics_module *physics, uint32_t pairs) {
    return physics->jolt && rp_slot_count(physics) <= physics->slot_capacity &&
           pairs <= physics->pair_capacity;
}

static rp_status start_afresh(rp_physics_module *physics, uint32_t pairs) {
    rp_mirror_drop(physics);
    physics->slot_capacity = capacity_for(rp_slot_count(physics), MIN_SLOTS);
    physics->pair_capacity = capacity_for(pairs, 2 * MIN_PAIRS);
    physics->jolt = rp_jolt_create(rp_sim_jobs(physics->sim), rp_physics_shapes(physics),
                                   physics->slot_capacity, physics->pair_capacity);
    return physics->jolt ? RP_OK : RP_REFUSED;
}

static rp_status cover_all_slots(rp_physics_module *physics) {
    size_t count = rp_slot_count(physics);
    if (!RP_ARRAY_RESERVE(physics->allocator, &physics->in_jolt, count)) {
        return rp_world_fail(physics->world);
    }
    while (physics->in_jolt.count < count) {
        physics->in_jolt.items[physics->in_jolt.count++] = (rp_body_config){0};
    }
    return RP_OK;
}

// Whether Jolt has the first `size` bytes of the record.
static bool jolt_has(const rp_physics_module *physics, uint32_t slot, const rp_body_motion *motion,
                     size_t size) {
    rp_body_motion actual;
    rp_jolt_read(physics->jolt, slot, &actual);
    return rp_is_same_bits(&actual, motion, size);
}

static bool match_body(rp_physics_module *physics, uint32_t slot, const rp_body_config *config,
                       const rp_body_motion *motion) {
    rp_body_config *held = &physics->in_jolt.items[slot];
    if (!config->exists) {
        if (held->exists) {
            rp_jolt_remove(physics->jolt, slot);
        }
    } else if (!rp_is_same_bits(held, config, sizeof *config)) {
        if (!rp_body_config_is_sound(physics->world, config) || !rp_body_pose_is_sound(motion)) {
            return false;
        }
        rp_jolt_put(physics->jolt, slot, config, motion, false);
    } else if (!jolt_has(physics, slot, motion, offsetof(rp_body_motion, velocity))) {
        if (!rp_body_pose_is_sound(motion)) {
            return false;
        }
        rp_jolt_set_pose(physics->jolt, slot, motion);
    }
    *held = *config;
    return true;
}

// Gives Jolt the records' bodies, all asleep, and joints. RP_BAD_INPUT, unreported, if unsound.
static rp_status match_bodies(rp_physics_module *physics) {
    RP_TRY(cover_all_slots(physics));
    rp_jolt_sleep_all(physics->jolt);
    size_t count = rp_slot_count(physics);
    while (physics->in_jolt.count > count) {
        if (physics->in_jolt.items[--physics->in_jolt.count].exists) {
            rp_jolt_remove(physics->jolt, (uint32_t)physics->in_jolt.count);
        }
    }
    const rp_body_config *configs = rp_configs(physics);
    const rp_body_motion *motions = rp_motions(physics);
    RP_EACH_CHANGED_SLOT(slot, physics, count) {
        if (!match_body(physics, slot, &configs[slot], &motions[slot])) {
            return RP_BAD_INPUT;
        }
    }
    rp_jolt_flush(physics->jolt);
    const rp_joint_config *joints = rp_joint_configs(physics, &count);
    rp_jolt_match_joints(physics->jolt, joints, count);
    return RP_OK;
}

static bool save_solver(rp_physics_module *physics) {
    rp_buffer *buffer = &physics->solver_state;
    solver_header header = {rp_jolt_version(), FORMAT, physics->pairs,
                            rp_jolt_awake_count(physics->jolt), physics->gravity};
    rp_buffer_clear(buffer);
    rp_buffer_append(buffer, &header, sizeof header);
    rp_slot_set_clear(&physics->awake);
    rp_jolt_add_awake(physics->jolt, &physics->awake);
    RP_EACH_SLOT(slot, &physics->awake) {
        rp_buffer_append(buffer, &slot, sizeof slot);
        rp_jolt_save_body(physics->jolt, slot, buffer);
    }
    rp_jolt_save_joints(physics->jolt, buffer);
    rp_jolt_save_contacts(physics->jolt, buffer);
    const rp_solver_row zeros = {0};
    rp_buffer_append(buffer, &zeros, rp_align_up(buffer->size, sizeof zeros) - buffer->size);
    return !buffer->failed;
}

// False if the bytes are not this version's, or do not fit the records.
static bool read_header(rp_reader *reader, solver_header *header) {
    const void *bytes = rp_reader_take(reader, 1, sizeof *header);
    if (!bytes) {
        return false;
    }
    memcpy(header, bytes, sizeof *header);
    return header->jolt_version == rp_jolt_version() && header->format == FORMAT &&
           header->pairs <= reader->left / MIN_BYTES_OF_A_PAIR &&
           header->awake_count <= reader->left / sizeof(rp_transform);
}

// Wakes the bodies that were awake, into a Jolt that match_bodies has just prepared.
static bool restore_solver(rp_physics_module *physics, const solver_header *header,
                           rp_reader *reader) {
    const rp_body_motion *motions = rp_motions(physics);
    for (uint32_t i = 0; i < header->awake_count; i++) {
        uint32_t slot = rp_reader_u32(reader);
        if (!rp_slot_set_has(&physics->movable, slot)) {
            return false;
        }
        rp_jolt_restore_body(physics->jolt, slot, reader);
        if (reader->failed ||
            !jolt_has(physics, slot, &motions[slot], offsetof(rp_body_motion, actor_position))) {
            return false;
        }
    }
    rp_jolt_restore_joints(physics->jolt, reader);
    rp_jolt_restore_contacts(physics->jolt, reader);
    physics->pairs = header->pairs;
    physics->gravity = header->gravity;
    return !reader->failed && reader->left < sizeof(rp_solver_row);
}

// RP_BAD_INPUT, unreported, if the records or the bytes will not do.
static rp_status load(rp_physics_module *physics, rp_reader reader, uint32_t pairs) {
    solver_header header;
    if (!read_header(&reader, &header)) {
        return RP_BAD_INPUT;
    }
    pairs = RP_MAX(pairs, rp_pair_limit(header.pairs, header.awake_count));
    if (!has_room(physics, pairs)) {
        RP_TRY(start_afresh(physics, pairs));
    }
    RP_TRY(match_bodies(physics));
    return restore_solver(physics, &header, &reader) ? RP_OK : RP_BAD_INPUT;
}

rp_status rp_mirror_reserve(rp_physics_module *physics, uint32_t pairs) {
    if (!physics->jolt) {
        RP_TRY(start_afresh(physics, pairs));
    } else if (!has_room(physics, pairs)) {
        if (!save_solver(physics)) {
            return rp_world_fail(physics->world);
        }
        const rp_buffer *state = &physics->solver_state;
        RP_TRY(load(physics, (rp_reader){.next = state->bytes, .left = state->size}, pairs));
    }
    return cover_all_slots(physics);
}

rp_status rp_mirror_rebuild(rp_physics_module *physics, uint32_t pairs, const rp_slot_set *awake) {
    RP_TRY(start_afresh(physics, pairs));
    RP_TRY(match_bodies(physics));
    RP_EACH_SLOT(slot, awake) {
        rp_jolt_set_velocity(physics->jolt, slot, &rp_motions(physics)[slot]);
        rp_jolt_wake(physics->jolt, slot);
    }
    return RP_OK;
}

// Keeps the records, and so which bodies touch, with the velocities made safe.
static rp_status rebuild_without_solver(rp_physics_module *physics) {
    RP_EACH_SLOT(slot, &physics->movable) {
        rp_body_motion *motion = rp_motion_edit(physics, slot);
        rp_velocity_limit(&motion->velocity, RP_MAX_SPEED);
        rp_velocity_limit(&motion->angular_velocity, RP_MAX_ANGULAR_SPEED);
    }
    physics->pairs = 0;
    physics->gravity = rp_vec3_make(0, 0, 0);
    return rp_mirror_rebuild(physics, 0, &physics->movable);
}

// The actors then count as new, and get their bodies from their components.
static rp_status forget_records(rp_physics_module *physics) {
    rp_mirror_drop(physics);
    RP_TRY(rp_rows_resize(physics->world, &rp_body_config_type, 0));
    RP_TRY(rp_rows_resize(physics->world, &rp_body_motion_type, 0));
    RP_TRY(rp_rows_resize(physics->world, &rp_touch_type, 0));
    RP_TRY(rp_rows_resize(physics->world, &rp_joint_config_type, 0));
    return rp_slots_index(physics);
}

static void warn_of_rebuilding(rp_physics_module *physics, const char *cause) {
    rp_report_warning(physics->services, RP_CODE_PHYSICS_REBUILT, RP_NOWHERE,
                      "%s; bodies were rebuilt with their poses and velocities, and will not move "
                      "exactly as they would have",
                      cause);
}

// A restore can bring back a record from before a change to its actor, and leave the actor as it
// is. So the actors of changed records, as they were and as they are, count as changed too.
static void touch_actors_of_changed_slots(rp_physics_module *physics) {
    const rp_body_config *configs = rp_configs(physics);
    size_t count = rp_slot_count(physics);
    RP_EACH_CHANGED_SLOT(slot, physics, RP_MAX(count, physics->in_jolt.count)) {
        if (slot < count) {
            rp_managed_edit(physics->world, configs[slot].entity, &rp_physics_type);
        }
        if (slot < physics->in_jolt.count) {
            rp_managed_edit(physics->world, physics->in_jolt.items[slot].entity, &rp_physics_type);
        }
    }
}

static rp_status index_records(rp_physics_module *physics) {
    RP_TRY(rp_slots_index(physics));
    return rp_joints_are_sound(physics) ? RP_OK : RP_BAD_INPUT;
}

rp_status rp_mirror_load(rp_physics_module *physics) {
    if (physics->synced > 0) {
        touch_actors_of_changed_slots(physics);
    }
    if (rp_slot_count(physics) == 0) {
        rp_mirror_drop(physics);
        return index_records(physics);
    }
    RP_TRY(index_records(physics));
    size_t count;
    const char *bytes = rp_rows_get(physics->world, &rp_solver_row_type, &count);
    return load(physics, (rp_reader){.next = bytes, .left = count * sizeof(rp_solver_row)}, 0);
}

rp_status rp_mirror_catch_up(rp_physics_module *physics) {
    rp_status status = rp_mirror_load(physics);
    if (status != RP_BAD_INPUT) {
        return status;
    }
    rp_mirror_drop(physics);
    const char *cause =
        "the saved physics state is from another version of Jolt or Reprise, or damaged";
    status = index_records(physics);
    status = status == RP_OK ? rebuild_without_solver(physics) : status;
    if (status == RP_BAD_INPUT) {
        cause = "the saved physics bodies are not valid";
        status = forget_records(physics);
    }
    if (status == RP_OK) {
        warn_of_rebuilding(physics, cause);
    }
    return status;
}

rp_status rp_mirror_capture(rp_physics_module *physics) {
    const rp_buffer *state = &physics->solver_state;
    if (physics->jolt && !save_solver(physics)) {
        return rp_report_out_of_memory(physics->services);
    }
    size_t size = physics->jolt ? state->size : 0;
    size_t count = size / sizeof(rp_solver_row), old_count;
    const void *old = rp_rows_get(physics->world, &rp_solver_row_type, &old_count);
    if (count != old_count) {
        RP_TRY(rp_rows_resize(physics->world, &rp_solver_row_type, count));
    } else if (size == 0 || rp_is_same_bits(old, state->bytes, size)) {
        return RP_OK;
    }
    if (size > 0) {
        memcpy(rp_rows_edit(physics->world, &rp_solver_row_type, 0, count), state->bytes, size);
    }
    return RP_OK;
}
