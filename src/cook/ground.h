// Rough meshes of height fields, triangle meshes and voxel chunks.
#pragma once

#include "cook/sketch.h"

/// Adds the one that an actor has, in its own space, with points about `spacing` apart once it is
/// scaled. Values that would build no mesh add nothing. Returns whether it has colours of its own.
bool rp_sketch_add_ground(rp_sketch *sketch, const rp_world *world, rp_entity actor, rp_vec3 scale,
                          float spacing);
