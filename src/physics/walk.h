// The geometry of a character's move: collide and slide, over searches. It changes nothing.
#pragma once

#include "physics/search.h"

/// An upright capsule among the bodies, and its limits.
typedef struct rp_walker {
    rp_search search; ///< With the capsule as its volume.
    float step_height;
    float snap_distance;
    float least_ground_y; ///< Of the normal of ground that it can stand on.
    bool is_2d;
} rp_walker;

/// Where the capsule is, and what it has met. A hit with a null entity is none.
typedef struct rp_footing {
    rp_vec3 position;
    rp_hit ground, ceiling;
    rp_hit walls[2];
} rp_footing;

/// Moves the capsule out of static and kinematic bodies, as far as a few pushes can.
rp_vec3 rp_walk_free(const rp_walker *walker, rp_vec3 position);

/// Moves it along with `ground`, which is therefore no obstacle.
rp_vec3 rp_walk_ride(const rp_walker *walker, rp_vec3 position, rp_vec3 way, rp_entity ground);

/// Moves it by `way`. `stood_on` is the point of the ground that it stands on, or null in the air.
rp_footing rp_walk(const rp_walker *walker, rp_vec3 position, rp_vec3 way, const rp_vec3 *stood_on);
