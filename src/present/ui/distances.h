// Distance fields of outlines.
#pragma once

#include "base/array.h"
#include "present/ui/fonts.h"

/// Working memory. A zeroed one is empty.
typedef struct rp_distances {
    RP_ARRAY(rp_vec4) pieces;
    RP_ARRAY(float) squares; ///< Of each texel's distance.
    RP_ARRAY(int8_t) windings;
    RP_ARRAY(uint8_t) texels;
} rp_distances;

struct FT_Outline_;

/// `scale` is from the outline's units to texels, in which it must be of a modest size. The field
/// has no area if the outline is broken or absurdly intricate, or if memory ran out.
rp_letter_field rp_distances_draw(const rp_allocator *allocator, rp_distances *work,
                                  struct FT_Outline_ *outline, float scale);

void rp_distances_free(const rp_allocator *allocator, rp_distances *work);
