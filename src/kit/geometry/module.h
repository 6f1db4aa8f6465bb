// The runtime geometry of one simulation, shared by the files that make it up.
#pragma once

#include "kit/geometry/workshop.h"
#include "world/engine.h"

// clang-format off
/// In order of request.
#define rp_mesh_request_FIELDS(F) F(entity, actor, {0}) F(list(u8), recipe, {0}) F(u64, due, 0)
// clang-format on
RP_STRUCT_(rp_mesh_request);
extern const rp_type rp_mesh_request_type;

typedef struct rp_geometry_module {
    rp_built_supply supply; ///< First, for physics and drawing.
    rp_sim *sim;
    rp_world *world;
    const rp_allocator *allocator;
    rp_workshop *workshop; ///< Null until a mesh is wanted.
    RP_ARRAY(const rp_builder *) builders;
    rp_query *sources[RP_SOURCE_KIND_COUNT], *leftovers, *users;
    uint64_t since;
    RP_ARRAY(rp_entity) changed;
    rp_buffer recipe;
} rp_geometry_module;

// install.c

/// Has a recipe built unless it is there. `actor`, which may be null, is the one that it is for.
rp_status rp_geometry_order(rp_geometry_module *module, rp_list recipe, rp_entity actor);

/// The game's builder that a recipe names, or null.
const rp_builder *rp_geometry_builder_of(const rp_geometry_module *module, rp_list recipe);

// requests.c

/// Requests the meshes whose sources have changed, and applies those that are due.
rp_status rp_geometry_step(void *user, float dt);
