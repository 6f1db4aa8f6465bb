// Looking at a world from outside: a camera of the editor's own, and what a ray from it meets.
#pragma once

#include "cook/extent.h"
#include "reprise/flats.h"

typedef struct rp_fly_camera {
    rp_vec3 position;
    float pitch, yaw; ///< In degrees.
    float distance;   ///< To the point that it orbits, straight ahead.
    bool is_orthographic;
} rp_fly_camera;

rp_quat rp_fly_rotation(const rp_fly_camera *camera);
rp_vec3 rp_fly_pivot(const rp_fly_camera *camera);

/// `aspect` is the width ÷ the height.
rp_view rp_fly_view(const rp_fly_camera *camera, float aspect);

/// One that stands and looks as a view does.
rp_fly_camera rp_fly_like(const rp_view *view, float distance);
rp_fly_camera rp_fly_looking(rp_vec3 from, rp_vec3 at);

/// Moves it, without turning it, so that it shows all of a box.
void rp_fly_frame(rp_fly_camera *camera, rp_box box);

typedef struct rp_sight_line {
    rp_vec3 origin, direction; ///< Of length 1.
} rp_sight_line;

/// Through a point of the picture, from -1 to 1 with Y up.
rp_sight_line rp_view_line(const rp_view *view, rp_vec2 point);

rp_box rp_sprite_box(const rp_world *world, const rp_sprite *sprite);

/// Around what an actor shows, in its own space. It may be empty.
rp_box rp_actor_look_box(const rp_world *world, rp_entity actor);

/// Around an actor and its first `most` descendants, in the world. It has at least their origins.
rp_box rp_actor_tree_box(const rp_world *world, rp_entity actor, size_t most);

typedef struct rp_pick {
    rp_entity actor; ///< Null if nothing was met.
    float distance;
} rp_pick;

/// The nearest surface that is drawn, down to its triangles, as it is at rest.
rp_pick rp_world_pick(rp_world *world, rp_sight_line line);
