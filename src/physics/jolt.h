// Jolt behind a C interface. It trusts its caller: slots are in range, and numbers within limits.
//
// Jolt takes its own memory from malloc. Its hooks are process-wide, and may not fail.
#pragma once

#include "physics/records.h"
#include "physics/slot_set.h"
#include "reprise/jobs.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RP_MAX_SPEED 500.0f
#define RP_MAX_ANGULAR_SPEED 100.0f

typedef struct rp_jolt rp_jolt;

/// Names the library's version and build options, which decide the layout of what it saves.
uint64_t rp_jolt_version(void);

/// Whether the library was built with the version and options that the shim was.
bool rp_jolt_matches_headers(void);

/// A system for slots below `slots`, and steps with up to `pairs` pairs of nearby bodies. Neither
/// number can change a result.
rp_jolt *rp_jolt_create(rp_jobs *jobs, uint32_t slots, uint32_t pairs);

/// Null is ignored.
void rp_jolt_destroy(rp_jolt *jolt);

/// Makes a body in place of the slot's last. It joins the others at rp_jolt_flush, and until then
/// may only be passed to rp_jolt_wake_near. A body that sleeps has no velocity.
void rp_jolt_put(rp_jolt *jolt, uint32_t slot, const rp_body_config *body,
                 const rp_body_motion *motion, bool awake);
void rp_jolt_flush(rp_jolt *jolt);
void rp_jolt_remove(rp_jolt *jolt, uint32_t slot);

/// Sets the fields from `friction` on. The others need a new body.
void rp_jolt_tune(rp_jolt *jolt, uint32_t slot, const rp_body_config *body);

/// Neither of these wakes the body.
void rp_jolt_set_pose(rp_jolt *jolt, uint32_t slot, const rp_body_motion *motion);
void rp_jolt_set_velocity(rp_jolt *jolt, uint32_t slot, const rp_body_motion *motion);

/// Sets the pose and the velocities in `motion`.
void rp_jolt_read(const rp_jolt *jolt, uint32_t slot, rp_body_motion *motion);

/// Wakes a body, or starts its wait for sleep again. A static one ignores this.
void rp_jolt_wake(rp_jolt *jolt, uint32_t slot);

/// Wakes every body that could be touching this one.
void rp_jolt_wake_near(rp_jolt *jolt, uint32_t slot);
void rp_jolt_sleep_all(rp_jolt *jolt);

uint32_t rp_jolt_awake_count(const rp_jolt *jolt);
void rp_jolt_add_awake(const rp_jolt *jolt, rp_slot_set *set);

/// A contact that Jolt did not have in the step before.
typedef struct rp_contact {
    rp_touch slots;
    uint32_t step;
    rp_vec3 point;
    rp_vec3 normal; ///< From the first body to the second.
    float speed;
} rp_contact;

typedef struct rp_jolt_step {
    float dt;
    uint32_t number; ///< For the contacts' `step`.
    rp_vec3 gravity;
    uint32_t pair_limit;
    rp_contact *contacts;     ///< Room for `pair_limit`. They come in no defined order.
    rp_slot_set *fell_asleep; ///< Is added to.
} rp_jolt_step;

typedef struct rp_jolt_outcome {
    /// Pairs of nearby bodies. Above the limit, some were left out, by chance: the system is then
    /// good for nothing, and the true number may be greater.
    uint32_t pairs;
    uint32_t contact_count;
    bool contacts_changed; ///< One may have begun or ended, or a body woken, since the last step.
} rp_jolt_outcome;

rp_jolt_outcome rp_jolt_advance(rp_jolt *jolt, const rp_jolt_step *step);

/// Whether the last step looked at these two bodies, and found no contact.
bool rp_jolt_are_apart(const rp_jolt *jolt, rp_touch slots);

struct rp_buffer;
struct rp_reader;

/// A body that moves. Restoring it also wakes it, if it was awake.
void rp_jolt_save_body(const rp_jolt *jolt, uint32_t slot, struct rp_buffer *buffer);
void rp_jolt_restore_body(rp_jolt *jolt, uint32_t slot, struct rp_reader *reader);

/// The contact cache. After a restore has set `reader->failed`, the system is good for nothing.
void rp_jolt_save_contacts(const rp_jolt *jolt, struct rp_buffer *buffer);
void rp_jolt_restore_contacts(rp_jolt *jolt, struct rp_reader *reader);

#ifdef __cplusplus
}
#endif
