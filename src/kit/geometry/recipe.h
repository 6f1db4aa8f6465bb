// Recipes: a source component together with the contents of its lists, so that any thread can build
// its mesh with no world.
#pragma once

#include "base/buffer.h"
#include "kit/geometry/draft.h"

/// Recipes store these numbers. Of an actor that has several, the first counts.
typedef enum rp_source_kind {
    RP_SOURCE_HEIGHT_FIELD,
    RP_SOURCE_TRIANGLES,
    RP_SOURCE_VOXELS,
    RP_SOURCE_GENERATED,
    RP_SOURCE_KIND_COUNT,
} rp_source_kind;

extern const rp_type *const rp_source_types[RP_SOURCE_KIND_COUNT];

typedef struct rp_recipe {
    rp_source_kind kind;
    const void *source;
    rp_bytes lists[RP_MOST_SOURCE_LISTS]; ///< Each is aligned to 8 bytes, and a zero follows it.
} rp_recipe;

/// It points into the world. False if the actor has no source.
bool rp_recipe_of_actor(const rp_world *world, rp_entity actor, rp_recipe *recipe);

/// Of a source component. Never 0.
uint64_t rp_source_hash(const rp_world *world, rp_source_kind kind, const void *source);

void rp_recipe_write(const rp_world *world, const rp_recipe *recipe, rp_buffer *bytes);

/// It points into the bytes, which are aligned to 8. False if they are no recipe.
bool rp_recipe_read(rp_bytes bytes, rp_recipe *recipe);

/// For any but RP_SOURCE_GENERATED.
void rp_recipe_build(const rp_recipe *recipe, rp_mesh_draft *mesh);
