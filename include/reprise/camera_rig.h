// The camera rig: from a target and how the player turned to where the camera is.
// It reads no input and knows no motor. Use it as a component, or as a plain value.
//
// A null rig looks along -Z, from the target or else the origin. rp_camera_rig_apply reports it,
// and returns RP_BAD_INPUT.
#pragma once

#include "reprise/world.h"

typedef enum rp_rig_mode {
    RP_RIG_FIRST_PERSON, ///< At the pivot, with no boom and no lag.
    RP_RIG_ORBIT,        ///< On a boom behind the pivot, at the angles that the player chooses.
    RP_RIG_FOLLOW,       ///< The same, but it swings round to look where the target does.
} rp_rig_mode;

// clang-format off
/// Each lag is the time in which a gap shrinks to 1/e of itself. 0 is at once.
#define rp_camera_rig_FIELDS(F) \
    F(enum, mode, RP_RIG_ORBIT, RP_CHOICES("FirstPerson", "Orbit", "Follow")) \
    F(f32, yaw, 0, .unit = "degrees", .doc = "0 looks along -Z, and more turns left") \
    F(f32, pitch, -15, .unit = "degrees", .range = {-90, 90}, .doc = "More looks up") \
    F(f32, min_pitch, -80, .unit = "degrees", .range = {-90, 90}) \
    F(f32, max_pitch, 80, .unit = "degrees", .range = {-90, 90}) \
    F(vec3, offset, {0, 0.7f, 0}, .unit = "m", \
      .doc = "From the target to the pivot: to the view's right, up, and back") \
    F(f32, distance, 5, .unit = "m", .range = {0, 1e4}, .doc = "The boom's full length") \
    F(f32, follow_lag, 0.08f, .unit = "s", .range = {0, 1000}, .doc = "Behind the target") \
    F(f32, turn_lag, 0.4f, .unit = "s", .range = {0, 1000}, \
      .doc = "Behind the target's heading, in Follow") \
    F(f32, boom_lag, 0.25f, .unit = "s", .range = {0, 1000}, .doc = "As the boom grows") \
    F(f32, probe_radius, 0.25f, .unit = "m", .range = {0, 1000}, \
      .doc = "About how far the camera stays from bodies. 0 lets it through them.") \
    F(u32, probe_mask, 0xffffffff, .doc = "The layers that shorten the boom") \
    F(bool, is_tracking, false, .transient = true, .doc = "False until the first update") \
    F(vec3, target_position, {0, 0, 0}, .unit = "m", .transient = true) \
    F(f32, target_yaw, 0, .unit = "degrees", .transient = true) \
    F(vec3, trail, {0, 0, 0}, .unit = "m", .transient = true, .doc = "What lag adds to the pivot") \
    F(vec3, pivot, {0, 0, 0}, .unit = "m", .transient = true, .doc = "In the world") \
    F(f32, boom, 0, .unit = "m", .transient = true, .doc = "Its length")
// clang-format on
RP_COMPONENT_DECLARE(rp_camera_rig);

/// How far the player turned in one step, in degrees: to the left, and up.
typedef struct rp_look {
    float yaw, pitch;
} rp_look;

/// The view's directions along the ground, each of length 1.
typedef struct rp_basis {
    rp_vec3 forward, right;
} rp_basis;

typedef struct rp_ray {
    rp_vec3 origin, direction;
} rp_ray;

/// A value in this mode, with every other default.
RP_API rp_camera_rig rp_camera_rig_make(rp_rig_mode mode);

/// Advances the rig by `dt` seconds and returns the camera's pose. It touches nothing else, and so
/// meets no bodies. Numbers that are not finite count as 0.
RP_API rp_transform rp_camera_rig_update(rp_camera_rig *rig, rp_look look, rp_transform target,
                                         float dt);

/// Updates the rig to follow the actor `target`, shortens the boom where a body other than the
/// target's is in the way, and puts the actor `camera` there. Call it once the target has moved:
/// after the move in the same `update`, or in `late_update` if another behaviour moves the target.
/// RP_DEAD_HANDLE, with nothing changed, if either is dead.
RP_API rp_status rp_camera_rig_apply(rp_camera_rig *rig, rp_world *world, rp_entity camera,
                                     rp_entity target, rp_look look, float dt);

/// Makes the next update a cut, with no lag. Call it after a teleport.
RP_API void rp_camera_rig_snap(rp_camera_rig *rig);

/// For moving relative to the view.
RP_API rp_basis rp_camera_rig_basis(const rp_camera_rig *rig);

/// Through the middle of the picture. It starts at the pivot, so that it passes over whatever lies
/// between the camera and the target.
RP_API rp_ray rp_camera_rig_aim(const rp_camera_rig *rig);
