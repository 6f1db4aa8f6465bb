// Asking where bodies are: ray casts, shape casts and overlaps.
//
//     rp_cast ray = {.origin = eye, .direction = forward, .distance = 50, .ignore = player};
//     rp_hit hit;
//     if (rp_physics_cast(world, &ray, &hit)) { ... }
//
// These see bodies as the last physics step left them, less those whose actor has died since. They
// change nothing, and may be called from any hook or between ticks. docs/casts.md has the rules.
#pragma once

#include "reprise/vector.h"

typedef enum rp_volume_kind {
    RP_VOLUME_POINT,
    RP_VOLUME_SPHERE,
    RP_VOLUME_BOX,
    RP_VOLUME_CAPSULE, ///< Along its own Y axis.
} rp_volume_kind;

/// A shape about its centre, between 1 mm and 100 km across. All zero is a point.
typedef struct rp_volume {
    rp_volume_kind kind;
    float radius;     ///< Of a sphere or a capsule.
    float height;     ///< Of a capsule, both caps included.
    rp_vec3 size;     ///< The full extents of a box.
    rp_quat rotation; ///< All zero means no rotation.
} rp_volume;

RP_API rp_volume rp_volume_sphere(float radius);
RP_API rp_volume rp_volume_box(rp_vec3 size, rp_quat rotation);
RP_API rp_volume rp_volume_capsule(float radius, float height);

/// A question. Members from `volume` on may be left out.
typedef struct rp_cast {
    rp_vec3 origin;
    rp_vec3 direction; ///< Of any length. With none, a cast hits nothing.
    float distance;    ///< How far to go. More than 100 km, infinity included, counts as that.
    rp_volume volume;  ///< What is cast. A point makes a ray.
    uint32_t mask;     ///< The layers to look in. 0 means all of them.
    rp_entity ignore;  ///< An actor whose body does not count.
    bool triggers;     ///< Whether triggers count.
} rp_cast;

typedef struct rp_hit {
    rp_entity entity;
    rp_vec3 point;  ///< On the body, in the world.
    rp_vec3 normal; ///< Of length 1, out of the body.
    float distance; ///< How far the cast went. 0 if it began in the body.
    float depth;    ///< How far along `normal` a volume that began in the body must go to leave it.
    /// The actor whose collider was hit: `entity`, or a descendant with an rp_collider, which may
    /// have been despawned since the step.
    rp_entity part;
} rp_hit;

/// Whether the cast meets a body. `hit`, which may be null, gets the nearest, or else all zeros.
/// Of bodies equally near, the nearest is the one whose handle has the lowest index.
/// A number that is not finite or a volume out of range is an error, and hits nothing.
RP_API bool rp_physics_cast(rp_world *world, const rp_cast *cast, rp_hit *hit);

/// How many bodies the cast meets, which may be more than `capacity`. `hits` gets the nearest of
/// them in order, each once.
RP_API size_t rp_physics_cast_all(rp_world *world, const rp_cast *cast, rp_hit *hits,
                                  size_t capacity);

/// How many bodies overlap the volume at `origin`, which may be more than `capacity`. `hits` gets
/// them in order of their handles' index, each once. `direction` and `distance` are not used.
RP_API size_t rp_physics_overlap(rp_world *world, const rp_cast *cast, rp_hit *hits,
                                 size_t capacity);
