// Finds the meshes that are built while the game runs.
#include "assets/built.h"

#include "sim/engine.h"

RP_COMPONENT_DEFINE(rp_built, .name = "geometry.built", .managed = true);

rp_built_mesh rp_built_find(const rp_world *world, uint64_t key, rp_bytes recipe,
                            bool with_collider) {
    rp_built_supply *supply = key ? rp_sim_find_extension(world, RP_GEOMETRY_EXTENSION) : NULL;
    return supply ? supply->find(supply, key, recipe, with_collider) : (rp_built_mesh){0};
}

rp_built_mesh rp_built_mesh_of(const rp_world *world, const rp_built *built) {
    rp_bytes recipe;
    recipe.bytes = rp_list_items(world, built->recipe, 1, &recipe.size);
    return rp_built_find(world, built->recipe.key, recipe, false);
}
