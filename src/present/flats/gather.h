// Putting a world's sprites, text and debug lines into a frame.
#pragma once

#include "reprise/base.h"
#include "reprise/flats.h"

struct rp_gathering;

/// Call after the frame hooks, once the camera is known.
rp_status rp_gather_flats(const struct rp_gathering *gathering);

/// In metres, before its actor's scale.
rp_vec2 rp_sprite_size(const rp_world *world, const rp_sprite *sprite);
