// The physics of one simulation, shared between the files of this layer.
//
// The world is the truth: components, and the rows of records.h. Everything here can be thrown away
// and made again from it, and nothing here may make a difference to a result.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "physics/geometry.h"
#include "physics/jolt.h"
#include "physics/resolve.h"
#include "world/engine.h"

enum {
    RP_MAX_BODIES = 1 << 21, ///< A quarter of Jolt's limit, as rp_jolt_create explains.
    RP_MAX_PAIRS = 1 << 20,
};

/// An actor whose descendants are still to be visited, with its transform in the world.
typedef struct rp_placed_actor {
    rp_entity entity;
    rp_transform transform;
} rp_placed_actor;

/// What acts on a body in each of this tick's steps.
typedef struct rp_push {
    uint32_t slot;
    rp_vec3 force, torque;
} rp_push;

typedef struct rp_physics_module {
    rp_sim *sim;
    rp_world *world;
    const rp_services *services;
    const rp_allocator *allocator;
    rp_query *query; ///< Of rp_physics and rp_world_transform.
    rp_query *colliders, *forces, *joint_query;
    /// The moment since which components, the records, their index and Jolt may have come apart.
    uint64_t synced;

    rp_shapes *shapes; ///< Null until it is needed.
    rp_geometry_source geometry;
    rp_jolt *jolt; ///< Null while there are no slots.
    uint32_t slot_capacity, pair_capacity;
    RP_ARRAY(rp_body_config) in_jolt; ///< What each slot's body was made from.
    bool jolt_is_behind;              ///< The world was restored since the last step.
    bool rows_are_behind;             ///< Jolt has stepped since the last capture.

    // State, which the solver's rows hold together with Jolt's.
    rp_vec3 gravity;
    uint32_t pairs; ///< Of nearby bodies, in the last step.

    // An index of the records.
    RP_ARRAY(uint32_t) slot_of_entity; ///< By entity index. Right only if the record agrees.
    rp_slot_set taken;
    size_t taken_count;
    rp_slot_set movable;               ///< Kinematic and dynamic bodies.
    rp_slot_set with_parts;            ///< Bodies with a mesh, a hull or an rp_collider.
    RP_ARRAY(rp_entity) owner_of_part; ///< By entity index, the body that it was last a part of.

    // Working space, kept so that a steady tick does not allocate.
    rp_slot_set awake;      ///< For a capture, or from before a step.
    rp_slot_set moved;      ///< Awake at some time in this tick.
    rp_slot_set driven;     ///< Kinematic bodies that are following their transform in this tick.
    rp_slot_set teleported; ///< In this tick.
    bool has_colliders;     ///< In this tick.
    bool touches_may_change;
    uint32_t warnings; ///< In this tick.
    RP_ARRAY(rp_contact) contacts;
    RP_ARRAY(rp_touch) touches, exits;
    RP_ARRAY(rp_part) parts;
    RP_ARRAY(rp_geometry) part_geometry; ///< For each of `parts`.
    bool has_void_part;                  ///< One was left out for having no triangles.
    RP_ARRAY(rp_entity) part_actors;     ///< Those of `parts`, and those whose parts were left out.
    RP_ARRAY(rp_push) pushes;
    RP_ARRAY(uint64_t) rides; ///< As in rp_jolt_step.
    RP_ARRAY(rp_joint_config) joints;
    RP_ARRAY(rp_placed_actor) placed;
    rp_buffer solver_state;
} rp_physics_module;

static inline size_t rp_slot_count(const rp_physics_module *physics) {
    size_t count;
    rp_rows_get(physics->world, &rp_body_config_type, &count);
    return count;
}

static inline const rp_body_config *rp_configs(const rp_physics_module *physics) {
    size_t count;
    return rp_rows_get(physics->world, &rp_body_config_type, &count);
}

static inline const rp_body_motion *rp_motions(const rp_physics_module *physics) {
    size_t count;
    return rp_rows_get(physics->world, &rp_body_motion_type, &count);
}

static inline rp_body_motion *rp_motion_edit(rp_physics_module *physics, uint32_t slot) {
    return rp_rows_edit(physics->world, &rp_body_motion_type, slot, 1);
}

static inline const rp_joint_config *rp_joint_configs(const rp_physics_module *physics,
                                                      size_t *count) {
    return rp_rows_get(physics->world, &rp_joint_config_type, count);
}

/// Remembers the actor's world transform, now that it and its body agree.
static inline void rp_motion_note_actor(rp_body_motion *motion, rp_transform transform) {
    motion->actor_position = transform.position;
    motion->actor_rotation = transform.rotation;
}

/// The first slot from `slot` on whose records may have changed since `synced`, or else `end`.
uint32_t rp_slot_next_changed(const rp_physics_module *physics, uint32_t slot, uint32_t end);

#define RP_EACH_CHANGED_SLOT(slot, physics, end) \
    for (uint32_t slot = rp_slot_next_changed(physics, 0, (uint32_t)(end)); slot < (end); \
         slot = rp_slot_next_changed(physics, slot + 1, (uint32_t)(end)))

// components.c

rp_status rp_physics_register_types(rp_world *world);

// physics.c

/// The world's physics, with Jolt as the last step left it, even if the world was restored since.
/// Null if there are no bodies, or if a damaged save has left them for the next step to rebuild.
/// It changes no hash and no later result. Call it from any hook, but not from a system.
///
/// A body's position in Jolt is its centre of mass.
rp_physics_module *rp_physics_to_ask(rp_world *world);

/// Warns of a body or a joint, unless there were too many warnings in this tick.
void rp_physics_warn(rp_physics_module *physics, rp_entity actor, rp_body_problem problem);

rp_shapes *rp_physics_shapes(rp_physics_module *physics);

// slots.c: which actor has which slot.

/// RP_NO_SLOT if it has none. `configs` is rp_configs.
static inline uint32_t rp_slot_find(const rp_physics_module *physics, const rp_body_config *configs,
                                    rp_entity entity) {
    if (entity.index >= physics->slot_of_entity.count) {
        return RP_NO_SLOT;
    }
    uint32_t slot = physics->slot_of_entity.items[entity.index];
    bool found =
        rp_slot_set_has(&physics->taken, slot) && rp_entity_equals(configs[slot].entity, entity);
    return found ? slot : RP_NO_SLOT;
}

/// Makes the index again for changed records. RP_BAD_INPUT, unreported, if they contradict
/// themselves.
rp_status rp_slots_index(rp_physics_module *physics);

/// Gives each new actor the lowest free slot, with no body yet, and counts those that will move.
rp_status rp_slots_admit(rp_physics_module *physics, uint32_t *movable_count);

/// Takes out the bodies of actors that have left the query, and frees their slots. While time
/// stands still they keep them, since touches and Jolt's contacts name those slots until the next
/// step.
void rp_slots_sweep(rp_physics_module *physics, bool is_time_still);

/// Drops free slots from the end.
rp_status rp_slots_trim(rp_physics_module *physics);

// sync.c: from components to the records and Jolt.

/// With a `dt` of 0, kinematic bodies teleport.
rp_status rp_bodies_sync(rp_physics_module *physics, float dt);

/// Takes a slot's body out of Jolt, if it has one, and wakes what rested on it.
void rp_body_take_out(rp_physics_module *physics, uint32_t slot);

// parts.c: meshes, hulls, and the colliders of descendants.

/// The actor itself or its nearest ancestor that has an rp_physics. Null if there is none.
rp_entity rp_body_owner(const rp_world *world, rp_entity actor);

/// Makes the next sync look at the body that `actor` is or belongs to.
void rp_body_look_again(rp_physics_module *physics, rp_entity actor);

/// Does that for each body whose parts may have changed.
rp_status rp_parts_find_changes(rp_physics_module *physics);

/// Completes a config that exists and has its entity, or makes it one that does not exist. `old`
/// spares it work if its parts are the same. Sets `problem` if new geometry has one.
rp_status rp_parts_resolve(rp_physics_module *physics, rp_body_config *config, rp_vec3 scale,
                           const rp_body_config *old, rp_body_problem *problem);

/// Remembers that the colliders which were just resolved belong to `body`.
rp_status rp_parts_index(rp_physics_module *physics, rp_entity body);

// forces.c

/// Moves what is pending into `pushes`, and wakes those bodies. With a `dt` of 0 it is dropped.
rp_status rp_forces_take(rp_physics_module *physics, float dt);

// character.c

/// Fills `rides` with each character and the dynamic body that it stands on. Its kinematic capsule
/// would otherwise hold that body down with any force, and it follows the body by itself.
rp_status rp_rides_find(rp_physics_module *physics);

// joints.c

/// From components to the records and Jolt, after the bodies.
rp_status rp_joints_sync(rp_physics_module *physics);

/// Whether its other actor is away with a cell.
struct rp_joint;
bool rp_joint_waits(const struct rp_joint *joint);

/// Has the bodies of the joints that wait, or did, count as changed. Returns whether any waits now.
bool rp_joints_mark_waiting(rp_physics_module *physics);

/// Switches off the joints of bodies to which the last step gave no sound pose, as joints that
/// contradict each other can. True if there were any: Jolt is then good for nothing.
bool rp_joints_tear(rp_physics_module *physics);

void rp_joints_write_back(rp_physics_module *physics);

// joint_resolve.c

/// What an actor's joint should be now. `old` is its record, or all zero.
rp_joint_config rp_joint_resolve(const rp_physics_module *physics, rp_entity actor,
                                 const rp_joint_config *old);

/// Whether records that came from a file could have been resolved, and fit the bodies' records.
bool rp_joints_are_sound(const rp_physics_module *physics);

// write_back.c: from Jolt to the records and components.

rp_status rp_bodies_write_back(rp_physics_module *physics);

// collisions.c

/// Updates which bodies touch from this tick's contacts, and queues the hooks for those that
/// change.
rp_status rp_collisions_report(rp_physics_module *physics, uint32_t step_count);

// mirror.c: keeping Jolt and the world's rows the same.

/// How many pairs of nearby bodies a step makes room for. It follows from state alone.
uint32_t rp_pair_limit(uint32_t last_pairs, uint32_t awake_count);

/// Makes Jolt exist, with room for the slots and for `pairs`. Its state stays exactly as it is.
rp_status rp_mirror_reserve(rp_physics_module *physics, uint32_t pairs);

/// Makes Jolt anew from the records, with no cached contacts, and the bodies in `awake` awake.
rp_status rp_mirror_rebuild(rp_physics_module *physics, uint32_t pairs, const rp_slot_set *awake);

/// Makes Jolt what the rows say, after a restore. RP_BAD_INPUT, unreported, if they will not do.
rp_status rp_mirror_load(rp_physics_module *physics);

/// The same, but rows that will not do are mended, with a warning.
rp_status rp_mirror_catch_up(rp_physics_module *physics);

/// Makes the solver's rows what Jolt says.
rp_status rp_mirror_capture(rp_physics_module *physics);

/// Destroys Jolt's system.
void rp_mirror_drop(rp_physics_module *physics);
