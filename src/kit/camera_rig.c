// The camera rig.
#include "reprise/camera_rig.h"

#include "kit/missing.h"
#include "kit/numbers.h"
#include "reprise/actor.h"
#include "reprise/cast.h"

#define MIN_PROBE 0.001f
#define MAX_PROBE 1000.0f

rp_camera_rig rp_camera_rig_make(rp_rig_mode mode) {
    return (rp_camera_rig){
        .mode = (int32_t)mode,
        .pitch = -15,
        .min_pitch = -80,
        .max_pitch = 80,
        .offset = {0, 0.7f, 0},
        .distance = 5,
        .follow_lag = 0.08f,
        .turn_lag = 0.4f,
        .boom_lag = 0.25f,
        .probe_radius = 0.25f,
        .probe_mask = UINT32_MAX,
    };
}

// How far a follower is from its goal after `dt`, if it was `gap` from it and the goal has moved by
// `moved` at an even speed. This solves the lag exactly: the usual lerp by 1 - exp(-dt / lag) takes
// the goal to be still, and trails a moving one by a distance that depends on the rate.
static float close_gap(float gap, float moved, float lag, float dt) {
    lag = rp_tame_amount(lag);
    if (lag == 0) {
        return 0;
    }
    float lags = dt / lag;
    float closed = -rp_expm1(-lags);
    return rp_tame(gap) * (1 - closed) - rp_tame(moved) * (lags > 0 ? closed / lags : 1);
}

static rp_quat view_of(const rp_camera_rig *rig) {
    return rp_quat_from_euler(rp_vec3_make(rp_tame(rig->pitch), rp_tame(rig->yaw), 0));
}

static rp_quat heading_of(const rp_camera_rig *rig) {
    return rp_quat_from_euler(rp_vec3_make(0, rp_tame(rig->yaw), 0));
}

static void turn(rp_camera_rig *rig, rp_look look, rp_quat target, float dt) {
    float yaw = rp_tame(rig->yaw) + rp_tame(look.yaw);
    float target_yaw = rp_tame(rp_quat_to_euler(target).y);
    if (rig->mode == RP_RIG_FOLLOW) {
        float gap = rp_wrap_degrees(yaw - rig->target_yaw);
        float moved = rp_wrap_degrees(target_yaw - rig->target_yaw);
        yaw = target_yaw + (rig->is_tracking ? close_gap(gap, moved, rig->turn_lag, dt) : 0);
    }
    rig->target_yaw = target_yaw;
    rig->yaw = rp_wrap_degrees(yaw);
    rig->pitch = rp_clamp(rp_tame(rig->pitch) + rp_tame(look.pitch), rp_tame(rig->min_pitch),
                          rp_tame(rig->max_pitch));
}

static void follow(rp_camera_rig *rig, rp_vec3 target, float dt) {
    bool is_smooth = rig->is_tracking && rig->mode != RP_RIG_FIRST_PERSON;
    float lag = is_smooth ? rig->follow_lag : 0;
    rp_vec3 moved = rp_vec3_subtract(target, rig->target_position);
    rig->trail = rp_vec3_make(close_gap(rig->trail.x, moved.x, lag, dt),
                              close_gap(rig->trail.y, moved.y, lag, dt),
                              close_gap(rig->trail.z, moved.z, lag, dt));
    rig->target_position = target;
    rp_vec3 offset = rp_quat_rotate(heading_of(rig), rp_tame_vec3(rig->offset));
    rig->pivot = rp_vec3_add(rp_vec3_add(target, rig->trail), offset);

    float length = rig->mode == RP_RIG_FIRST_PERSON ? 0 : rp_tame_amount(rig->distance);
    rig->boom = length + close_gap(rig->boom - length, 0, is_smooth ? rig->boom_lag : 0, dt);
}

static rp_transform pose_of(const rp_camera_rig *rig) {
    rp_quat view = view_of(rig);
    rp_vec3 back = rp_vec3_scale(rp_quat_forward(view), -rig->boom);
    return (rp_transform){rp_vec3_add(rig->pivot, back), view, {1, 1, 1}};
}

rp_transform rp_camera_rig_update(rp_camera_rig *rig, rp_look look, rp_transform target, float dt) {
    if (!rig) {
        return (rp_transform){rp_tame_vec3(target.position), rp_quat_identity(), {1, 1, 1}};
    }
    dt = rp_tame_amount(dt);
    turn(rig, look, target.rotation, dt);
    follow(rig, rp_tame_vec3(target.position), dt);
    rig->is_tracking = true;
    return pose_of(rig);
}

// The pivot is kept clear first, since an offset or lag can put it beyond a wall.
static void avoid_bodies(rp_camera_rig *rig, rp_world *world, rp_entity target) {
    float radius = rp_clamp(rig->probe_radius, MIN_PROBE, MAX_PROBE);
    rp_vec3 to_pivot = rp_vec3_subtract(rig->pivot, rig->target_position);
    rp_cast probe = {.origin = rig->target_position,
                     .direction = to_pivot,
                     .distance = rp_vec3_length(to_pivot),
                     .volume = rp_volume_sphere(radius),
                     .mask = rig->probe_mask,
                     .ignore = target};
    rp_hit hit;
    if (rp_physics_cast(world, &probe, &hit)) {
        rig->pivot = rp_vec3_lerp(rig->target_position, rig->pivot, hit.distance / probe.distance);
    }
    probe.origin = rig->pivot;
    probe.direction = rp_vec3_scale(rp_quat_forward(view_of(rig)), -1);
    probe.distance = rig->boom;
    probe.volume.radius = 0.9f * radius; // So as not to begin in touch with what stopped the pivot.
    if (rp_physics_cast(world, &probe, &hit)) {
        rig->boom = hit.distance;
    }
}

rp_status rp_camera_rig_apply(rp_camera_rig *rig, rp_world *world, rp_entity camera,
                              rp_entity target, rp_look look, float dt) {
    if (!rp_entity_is_alive(world, camera) || !rp_entity_is_alive(world, target)) {
        return RP_DEAD_HANDLE;
    }
    if (!rig) {
        rp_report_missing(world, target, __func__, "camera_rig");
        return RP_BAD_INPUT;
    }
    rp_camera_rig next = *rig;
    rp_camera_rig_update(&next, look, rp_actor_world_transform(world, target), dt);
    if (next.mode != RP_RIG_FIRST_PERSON && next.probe_radius > 0 && next.probe_mask != 0) {
        avoid_bodies(&next, world, target);
    }
    rp_status status = rp_actor_set_world_transform(world, camera, pose_of(&next));
    if (status == RP_OK) {
        *rig = next;
    }
    return status;
}

void rp_camera_rig_snap(rp_camera_rig *rig) {
    if (rig) {
        rig->is_tracking = false;
    }
}

rp_basis rp_camera_rig_basis(const rp_camera_rig *rig) {
    rp_quat heading = rig ? heading_of(rig) : rp_quat_identity();
    return (rp_basis){rp_quat_forward(heading), rp_quat_rotate(heading, rp_vec3_make(1, 0, 0))};
}

rp_ray rp_camera_rig_aim(const rp_camera_rig *rig) {
    if (!rig) {
        return (rp_ray){.direction = {0, 0, -1}};
    }
    return (rp_ray){rig->pivot, rp_quat_forward(view_of(rig))};
}
