// The threads that build meshes, and the meshes that they have built, by recipe. None of it is
// state of the world: a mesh follows from its recipe alone, whoever builds it and whenever.
#pragma once

#include "assets/built.h"
#include "base/traps.h"
#include "kit/geometry/recipe.h"

typedef struct rp_mesh_order {
    uint64_t key;
    rp_bytes recipe;
    const rp_builder *builder; ///< For RP_SOURCE_GENERATED. Null if there is none of its name.
    rp_watchdog watchdog;
    bool is_for_collider;
    rp_vec3 scale; ///< Of that.
} rp_mesh_order;

typedef struct rp_mesh_outcome {
    rp_built_mesh mesh;
    bool is_out_of_memory;
    char problem[200];         ///< Empty if there is none.
    const rp_trapped *trapped; ///< If the builder crashed.
} rp_mesh_outcome;

typedef struct rp_workshop rp_workshop;

/// It starts up to `threads` threads as there is work for them. Null on failure.
rp_workshop *rp_workshop_create(const rp_services *services, uint32_t threads);

/// Null is ignored.
void rp_workshop_destroy(rp_workshop *workshop);

/// Whether it has been ordered, and not thrown away since.
bool rp_workshop_has(const rp_workshop *workshop, uint64_t key);

/// Copies the recipe. False if memory ran out.
bool rp_workshop_order(rp_workshop *workshop, const rp_mesh_order *order);

/// Waits for a mesh that it has, or builds that itself. It lasts until rp_workshop_tidy.
const rp_mesh_outcome *rp_workshop_collect(rp_workshop *workshop, uint64_t key);

/// Whether it has grown enough to be worth tidying.
bool rp_workshop_is_crowded(const rp_workshop *workshop);

/// Call the first for each mesh in use. The second then frees the others, but for some recent ones,
/// which make a short rewind quick.
void rp_workshop_keep(rp_workshop *workshop, uint64_t key);
void rp_workshop_tidy(rp_workshop *workshop);
