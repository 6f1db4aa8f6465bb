// What the engine asks of MuJoCo. The other side is in mujoco/, a library of its own, so that a
// game with no robots loads neither. Poses here are in the robot actor's space, with +Y up.
#pragma once

#include "reprise/physics.h"

#define RP_SOLVER_FOLDER "lib/mujoco"
#define RP_SOLVER_LIBRARY RP_SOLVER_FOLDER "/libreprise_mujoco.so"
#define RP_SOLVER_SYMBOL "rp_mujoco_solver_1"

enum {
    RP_SOLVER_MESSAGE_SIZE = 1024
};

typedef struct rp_pose {
    rp_vec3 position;
    rp_quat rotation;
} rp_pose;

/// The runs of numbers that are a robot's state, in the order of rp_robot_state.
typedef enum rp_robot_array {
    RP_ROBOT_POSITIONS,
    RP_ROBOT_VELOCITIES,
    RP_ROBOT_ACTIVATIONS,
    RP_ROBOT_CONTROLS,
    RP_ROBOT_SENSORS,
    RP_ROBOT_SOLVER,
    RP_ROBOT_ARRAY_COUNT,
} rp_robot_array;

/// A joint, an actuator or a sensor, and its place in one of those.
typedef struct rp_robot_entry {
    const char *name;
    uint32_t first, count;
} rp_robot_entry;

typedef struct rp_robot_key {
    const char *name;
    double time;
    const double *controls;
} rp_robot_key;

typedef enum rp_look_shape {
    RP_LOOK_PLANE,
    RP_LOOK_BOX,
    RP_LOOK_BALL,
    RP_LOOK_CYLINDER,
    RP_LOOK_CAPSULE, ///< Its size is that of the part between the caps.
    RP_LOOK_MESH,
} rp_look_shape;

/// A geom that is to be drawn.
typedef struct rp_robot_look {
    uint32_t link; ///< From 1, or 0 for the model's world.
    rp_look_shape shape;
    rp_pose pose;
    rp_vec3 size; ///< The full extents.
    rp_color color;
    const rp_vec3 *points;
    const uint32_t *indices;
    uint32_t point_count, index_count;
} rp_robot_look;

/// A compiled model. All of it lasts until it is destroyed.
typedef struct rp_robot_model {
    double timestep;
    uint32_t sizes[RP_ROBOT_ARRAY_COUNT];
    const rp_robot_entry *entries[RP_ROBOT_ARRAY_COUNT];
    uint32_t entry_counts[RP_ROBOT_ARRAY_COUNT];
    const char *const *links;
    const rp_robot_key *keys;
    const rp_robot_look *looks;
    uint32_t link_count, key_count, look_count;
} rp_robot_model;

/// A convex piece of a body of the scene.
typedef struct rp_mirror_shape {
    rp_collider_shape shape; ///< A box, a sphere, a capsule or Convex.
    rp_vec3 half_size;       ///< If round, x is the radius and y half the straight part.
    rp_pose pose;
    uint32_t first_point, point_count;
} rp_mirror_shape;

typedef struct rp_mirror_body {
    float mass; ///< 0 unless it is dynamic.
    float friction;
    rp_vec3 center, half_size; ///< Of its mass, and of a box that has about its inertia.
    uint32_t first_shape, shape_count;
} rp_mirror_body;

typedef struct rp_mirrors {
    const rp_mirror_body *bodies;
    const rp_mirror_shape *shapes;
    const rp_vec3 *points;
    uint32_t count;
} rp_mirrors;

/// Where a mirrored body is, and what the robot has done to it.
typedef struct rp_mirror_motion {
    rp_pose pose;
    rp_vec3 velocity, angular_velocity;
    rp_vec3 impulse, angular_impulse; ///< About its centre of mass. Steps add to these.
} rp_mirror_motion;

/// A model together with some mirrors, and room to step it. It keeps nothing between two uses, so
/// any number of worlds can share it, on any threads.
typedef struct rp_robot_stage rp_robot_stage;

typedef struct rp_solver_files {
    /// The bytes last until the call that asked for them returns. Null if there is no such file.
    const void *(*read)(void *user, const char *path, size_t *size);
    void *user;
} rp_solver_files;

/// A function that fails gives null or false, and MuJoCo's words in `message`.
typedef struct rp_solver {
    rp_robot_model *(*load)(rp_solver_files files, const char *path, char *message);
    void (*destroy_model)(rp_robot_model *model);
    rp_robot_stage *(*make_stage)(const rp_robot_model *model, rp_solver_files files,
                                  rp_mirrors mirrors, char *message);
    void (*destroy_stage)(rp_robot_stage *stage);

    /// Fills `state` from a key, or with -1 from the model's own pose. `noise` has a number for
    /// each velocity, by which to move, and then one more for each, to add.
    bool (*start)(rp_robot_stage *stage, int32_t key, const double *noise, double *const *state,
                  char *message);

    /// Takes `count` steps from `state` and `mirrors`, and puts the result in both. If MuJoCo has a
    /// warning, that is in `message`, which is otherwise left alone.
    bool (*step)(rp_robot_stage *stage, uint64_t count, double *const *state,
                 rp_mirror_motion *mirrors, char *message);

    /// Where the links are in this state.
    bool (*pose)(rp_robot_stage *stage, double *const *state, rp_pose *links);
} rp_solver;
