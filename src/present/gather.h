// The steps that fill a frame from a world, in the order in which they run.
#pragma once

#include "present/frame.h"
#include "present/motion.h"
#include "present/stand_in.h"
#include "reprise/query.h"

#include <math.h>

/// The sphere that the default view shows. Its radius is 0 until there is something to see.
typedef struct rp_framing {
    rp_vec3 centre;
    float radius;
} rp_framing;

typedef struct rp_gathering {
    rp_world *world;
    const rp_motion *motion;
    float alpha;
    uint32_t player;        ///< Whose screen it is for.
    rp_frame *frame;        ///< Its size and its graphics are set.
    rp_framing *framing;    ///< Found once and then kept, so that the default view holds still.
    bool uses_default_view; ///< Set by rp_gather_camera.
} rp_gathering;

rp_status rp_gather_camera(rp_gathering *gathering);

/// The sun and its shadow view, and the other lights.
rp_status rp_gather_lights(const rp_gathering *gathering);

rp_status rp_gather_instances(const rp_gathering *gathering);
rp_status rp_gather_stand_ins(const rp_gathering *gathering, const rp_stand_in *stand_ins,
                              size_t count);
rp_status rp_gather_swarms(const rp_gathering *gathering);

/// Scenes are checked, but game code can put anything in a field. NaN becomes `low`.
static inline float rp_limit(float value, float low, float high) {
    return value > low ? RP_MIN(value, high) : low;
}

/// Whether it has a finite position, and a rotation that is near enough to length 1.
static inline bool rp_pose_is_sound(const rp_transform *pose) {
    rp_quat q = pose->rotation;
    float length = (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
    return length > 0.5f && length < 2 && rp_vec3_dot(pose->position, pose->position) < INFINITY;
}
