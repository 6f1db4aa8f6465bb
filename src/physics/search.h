// Searches among Jolt's bodies, behind a C interface. It trusts its caller, and only reads Jolt.
#pragma once

#include "physics/jolt.h"
#include "reprise/cast.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RP_MAX_CAST_DISTANCE 1e5f
#define RP_MAX_SEARCH_ORIGIN 1e7f

/// Whether no axis is further from 0 than `reach`. False for NaN.
static inline bool rp_is_within_reach(rp_vec3 v, float reach) {
    return __builtin_fabsf(v.x) <= reach && __builtin_fabsf(v.y) <= reach &&
           __builtin_fabsf(v.z) <= reach;
}

typedef struct rp_search {
    const rp_world *world;
    const rp_jolt *jolt;
    const rp_body_config *configs;

    rp_volume volume; ///< Within limits, with a rotation of length 1.
    rp_vec3 origin;
    rp_vec3 direction; ///< Of length 1.
    float distance;    ///< 0 makes it an overlap.

    uint32_t mask;  ///< A body must be in one of these layers,
    uint32_t layer; ///< and collide with one of these, unless this is 0.
    rp_entity ignore[2];
    bool triggers;
    bool skips_dynamic;
    rp_entity ridden; ///< A dynamic body that is not skipped.
    /// Passes over surfaces that the volume touches already but does not move into.
    bool is_sliding;
} rp_search;

/// The actor whose collider has this value of a JPH::SubShapeID: a descendant with an rp_collider,
/// which may have been despawned since the step, or else the body's own actor. It is in parts.c.
rp_entity rp_body_actor_at(const rp_search *search, uint32_t slot, uint32_t sub_shape);

/// Gives the first `capacity` hits, one for a body, by distance and then by entity index. Returns
/// how many there are in all.
size_t rp_search_all(const rp_search *search, rp_hit *hits, size_t capacity);

/// The first of those, found without looking at the rest.
bool rp_search_nearest(const rp_search *search, rp_hit *hit);

/// Of an overlap's hits, the one with the greatest depth.
bool rp_search_deepest(const rp_search *search, rp_hit *hit);

#ifdef __cplusplus
}
#endif
