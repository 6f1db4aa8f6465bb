// Jolt behind a C interface. It trusts its caller: slots are in range, and numbers within limits.
//
// Jolt takes its own memory from malloc. Its hooks are process-wide, and may not fail.
#pragma once

#include "physics/problems.h"
#include "physics/records.h"
#include "physics/slot_set.h"
#include "reprise/jobs.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RP_MAX_SPEED 500.0f
#define RP_MAX_ANGULAR_SPEED 100.0f

#define RP_MIN_HALF_SIZE 0.0005f
#define RP_MAX_HALF_SIZE 5e4f

/// Makes the shapes of bodies, and keeps meshes and hulls by their content. What it happens to have
/// kept changes no result.
typedef struct rp_shapes rp_shapes;

/// `world` is where the lists of an rp_body_config are.
rp_shapes *rp_shapes_create(const rp_world *world);

/// Null is ignored.
void rp_shapes_destroy(rp_shapes *shapes);

/// The shape of a Mesh collider, made ahead on any thread.
typedef struct rp_prepared_shape rp_prepared_shape;

/// Null if the triangles make no mesh.
rp_prepared_shape *rp_prepared_shape_create(const rp_part *part, const rp_vec3 *points,
                                            const uint32_t *indices);

/// Null is ignored.
void rp_prepared_shape_destroy(rp_prepared_shape *prepared);

/// Spares the making of a 3D part's shape, if `prepared`, which may be null, is just that.
void rp_shapes_offer(rp_shapes *shapes, const rp_part *part, const rp_prepared_shape *prepared);

typedef struct rp_shape_facts {
    rp_vec3 center;          ///< Of mass.
    rp_body_problem problem; ///< With the points or triangles.
} rp_shape_facts;

rp_shape_facts rp_shapes_inspect(rp_shapes *shapes, const rp_body_config *body);

/// How much an angular impulse adds to a dynamic body's angular velocity.
rp_vec3 rp_shapes_spin(rp_shapes *shapes, const rp_body_config *body, rp_quat rotation,
                       rp_vec3 impulse);

typedef struct rp_jolt rp_jolt;

/// Names the library's version and build options, which decide the layout of what it saves.
uint64_t rp_jolt_version(void);

/// Whether the library was built with the version and options that the shim was.
bool rp_jolt_matches_headers(void);

/// A system for slots below `slots`, and steps with up to `pairs` pairs of nearby bodies. Neither
/// number can change a result.
rp_jolt *rp_jolt_create(rp_jobs *jobs, rp_shapes *shapes, uint32_t slots, uint32_t pairs);

/// Null is ignored.
void rp_jolt_destroy(rp_jolt *jolt);

/// Makes a body in place of the slot's last. It joins the others at rp_jolt_flush, and until then
/// may only be passed to rp_jolt_wake_near. A body that sleeps has no velocity.
void rp_jolt_put(rp_jolt *jolt, uint32_t slot, const rp_body_config *body,
                 const rp_body_motion *motion, bool awake);
void rp_jolt_flush(rp_jolt *jolt);
void rp_jolt_remove(rp_jolt *jolt, uint32_t slot);

/// Sets the layer, the mask, and the fields from `friction` to `own_angular_velocity`. The others
/// need a new body.
void rp_jolt_tune(rp_jolt *jolt, uint32_t slot, const rp_body_config *body);

/// Neither of these wakes the body.
void rp_jolt_set_pose(rp_jolt *jolt, uint32_t slot, const rp_body_motion *motion);
void rp_jolt_set_velocity(rp_jolt *jolt, uint32_t slot, const rp_body_motion *motion);

/// Sets the pose and the velocities in `motion`.
void rp_jolt_read(const rp_jolt *jolt, uint32_t slot, rp_body_motion *motion);

/// The index in its `parts` of the part that has this value of a JPH::SubShapeID.
uint32_t rp_jolt_part_at(const rp_jolt *jolt, uint32_t slot, uint32_t sub_shape);

/// For the next step only. A body that sleeps ignores this.
void rp_jolt_push(rp_jolt *jolt, uint32_t slot, rp_vec3 force, rp_vec3 torque);

/// Makes the constraints those of the connected `joints`, keeping the ones that can be kept. Call
/// it after a joined body is put or removed, before anything else uses the constraints.
void rp_jolt_match_joints(rp_jolt *jolt, const rp_joint_config *joints, size_t count);

/// The angle, offset or length of the connected joint at `index` among the connected ones.
float rp_jolt_joint_position(const rp_jolt *jolt, size_t index);

/// Wakes a body, or starts its wait for sleep again. A static one ignores this.
void rp_jolt_wake(rp_jolt *jolt, uint32_t slot);

/// Wakes every body that could be touching this one.
void rp_jolt_wake_near(rp_jolt *jolt, uint32_t slot);
void rp_jolt_sleep_all(rp_jolt *jolt);

uint32_t rp_jolt_awake_count(const rp_jolt *jolt);
void rp_jolt_add_awake(const rp_jolt *jolt, rp_slot_set *set);

/// A contact that Jolt did not have in the step before, or that a sweep found.
typedef struct rp_contact {
    rp_slot_pair slots;
    uint32_t step;
    bool is_swept;       ///< By continuous collision, at the end of the step.
    bool is_over;        ///< For the caller: the two parted within the tick.
    uint64_t sub_shapes; ///< Tells the contacts of one pair apart.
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
    /// Pairs that touch without pushing each other, sorted: the lower slot above the higher.
    const uint64_t *rides;
    size_t ride_count;
} rp_jolt_step;

typedef struct rp_jolt_outcome {
    /// Pairs of nearby bodies, and contacts where a pair can have several. Above the limit, some
    /// were left out, by chance: the system is then good for nothing, and the true number may be
    /// greater.
    uint32_t pairs;
    uint32_t contact_count;
    bool contacts_changed; ///< One may have begun or ended, or a body woken, since the last step.
} rp_jolt_outcome;

rp_jolt_outcome rp_jolt_advance(rp_jolt *jolt, const rp_jolt_step *step);

/// Whether the last step looked at these two bodies, and found no contact.
bool rp_jolt_are_apart(const rp_jolt *jolt, rp_slot_pair slots);

struct rp_buffer;
struct rp_reader;

/// A body that moves. Restoring it also wakes it, if it was awake.
void rp_jolt_save_body(const rp_jolt *jolt, uint32_t slot, struct rp_buffer *buffer);
void rp_jolt_restore_body(rp_jolt *jolt, uint32_t slot, struct rp_reader *reader);

/// What every constraint carries from one step to the next.
void rp_jolt_save_joints(const rp_jolt *jolt, struct rp_buffer *buffer);
void rp_jolt_restore_joints(rp_jolt *jolt, struct rp_reader *reader);

/// The contact cache. After a restore has set `reader->failed`, the system is good for nothing.
void rp_jolt_save_contacts(const rp_jolt *jolt, struct rp_buffer *buffer);
void rp_jolt_restore_contacts(rp_jolt *jolt, struct rp_reader *reader);

#ifdef __cplusplus
}
#endif
