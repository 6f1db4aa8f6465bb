// In place of the shim over Jolt, on a target that has none. A world with no bodies calls for no
// system, and so has the same hashes. Making one fails, so the functions that take one are not
// reached.
#include "base/report.h"
#include "physics/search.h"
#include "world/engine.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

rp_shapes *rp_shapes_create(const rp_world *world) {
    return (rp_shapes *)world;
}

void rp_shapes_destroy(rp_shapes *shapes) {
}

rp_prepared_shape *rp_prepared_shape_create(const rp_part *part, const rp_vec3 *points,
                                            const uint32_t *indices) {
    return NULL;
}

void rp_prepared_shape_destroy(rp_prepared_shape *prepared) {
}

void rp_shapes_offer(rp_shapes *shapes, const rp_part *part, const rp_prepared_shape *prepared) {
}

rp_shape_facts rp_shapes_inspect(rp_shapes *shapes, const rp_body_config *body) {
    return (rp_shape_facts){0};
}

rp_vec3 rp_shapes_spin(rp_shapes *shapes, const rp_body_config *body, rp_quat rotation,
                       rp_vec3 impulse) {
    return (rp_vec3){0};
}

uint64_t rp_jolt_version(void) {
    return 0;
}

bool rp_jolt_matches_headers(void) {
    return true;
}

rp_jolt *rp_jolt_create(rp_jobs *jobs, rp_shapes *shapes, uint32_t slots, uint32_t pairs) {
    rp_report_error(
        rp_world_services((const rp_world *)shapes), RP_CODE_NO_PHYSICS, RP_NOWHERE,
        "this game has made a rigid body, and the engine has no physics on this target");
    return NULL;
}

void rp_jolt_destroy(rp_jolt *jolt) {
}

void rp_jolt_put(rp_jolt *jolt, uint32_t slot, const rp_body_config *body,
                 const rp_body_motion *motion, bool awake) {
}

void rp_jolt_flush(rp_jolt *jolt) {
}

void rp_jolt_remove(rp_jolt *jolt, uint32_t slot) {
}

void rp_jolt_tune(rp_jolt *jolt, uint32_t slot, const rp_body_config *body) {
}

void rp_jolt_set_pose(rp_jolt *jolt, uint32_t slot, const rp_body_motion *motion) {
}

void rp_jolt_set_velocity(rp_jolt *jolt, uint32_t slot, const rp_body_motion *motion) {
}

void rp_jolt_read(const rp_jolt *jolt, uint32_t slot, rp_body_motion *motion) {
}

uint32_t rp_jolt_part_at(const rp_jolt *jolt, uint32_t slot, uint32_t sub_shape) {
    return 0;
}

void rp_jolt_push(rp_jolt *jolt, uint32_t slot, rp_vec3 force, rp_vec3 torque) {
}

void rp_jolt_match_joints(rp_jolt *jolt, const rp_joint_config *joints, size_t count) {
}

float rp_jolt_joint_position(const rp_jolt *jolt, size_t index) {
    return 0;
}

void rp_jolt_wake(rp_jolt *jolt, uint32_t slot) {
}

void rp_jolt_wake_near(rp_jolt *jolt, uint32_t slot) {
}

void rp_jolt_sleep_all(rp_jolt *jolt) {
}

uint32_t rp_jolt_awake_count(const rp_jolt *jolt) {
    return 0;
}

void rp_jolt_add_awake(const rp_jolt *jolt, rp_slot_set *set) {
}

rp_jolt_outcome rp_jolt_advance(rp_jolt *jolt, const rp_jolt_step *step) {
    return (rp_jolt_outcome){0};
}

bool rp_jolt_are_apart(const rp_jolt *jolt, rp_slot_pair slots) {
    return false;
}

void rp_jolt_save_body(const rp_jolt *jolt, uint32_t slot, struct rp_buffer *buffer) {
}

void rp_jolt_restore_body(rp_jolt *jolt, uint32_t slot, struct rp_reader *reader) {
}

void rp_jolt_save_joints(const rp_jolt *jolt, struct rp_buffer *buffer) {
}

void rp_jolt_restore_joints(rp_jolt *jolt, struct rp_reader *reader) {
}

void rp_jolt_save_contacts(const rp_jolt *jolt, struct rp_buffer *buffer) {
}

void rp_jolt_restore_contacts(rp_jolt *jolt, struct rp_reader *reader) {
}

size_t rp_search_all(const rp_search *search, rp_hit *hits, size_t capacity) {
    return 0;
}

bool rp_search_nearest(const rp_search *search, rp_hit *hit) {
    return false;
}

bool rp_search_deepest(const rp_search *search, rp_hit *hit) {
    return false;
}
