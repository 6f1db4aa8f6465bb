// What shapes, models and materials look like from afar. Each is worked out once for a scene.
#pragma once

#include "cook/import.h"
#include "cook/sketch.h"

/// What is more see-through than this is left out.
#define RP_LEAST_FAR_OPACITY 0.5f

/// Start one with its first two members set.
typedef struct rp_looks {
    const rp_world *world;
    rp_import *import; ///< Gets the address of each asset that is asked for, and has the arena.
    rp_map sketches, coats, noted;
    bool failed; ///< Memory ran out.
} rp_looks;

void rp_looks_free(rp_looks *looks);

/// Notes that the result depends on an address, even if there is nothing there yet.
void rp_looks_note(rp_looks *looks, const char *address);

/// The shape of a `render`, with about so many points across. It is white unless it is a model with
/// its own materials. Null if memory ran out.
const rp_sketch *rp_looks_sketch(rp_looks *looks, const rp_render *render, uint32_t across);

/// What the shape's colours are multiplied by, and in `w` how opaque it is. `is_colored` says that
/// it has colours in place of the default material's.
rp_vec4 rp_looks_coat(rp_looks *looks, const rp_render *render, bool has_own_materials,
                      bool is_colored);
