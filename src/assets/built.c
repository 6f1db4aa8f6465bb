// Finding the meshes that are built while the game runs, and making models of meshes.
#include "assets/built.h"

#include "assets/affine.h"
#include "base/buffer.h"
#include "base/report.h"
#include "sim/engine.h"

RP_COMPONENT_DEFINE(rp_built, .name = "geometry.built", .managed = true);

rp_built_mesh rp_built_mesh_of(const rp_world *world, const rp_built *built) {
    rp_built_supply *supply =
        built->recipe.key ? rp_sim_find_extension(world, RP_GEOMETRY_EXTENSION) : NULL;
    return supply ? supply->find(supply, built->recipe) : (rp_built_mesh){0};
}

const rp_asset_data *rp_model_of_mesh(const rp_services *services, const rp_mesh_data *mesh,
                                      const rp_material_data *material, size_t *size) {
    rp_model_node node = {"", RP_NO_INDEX, rp_transform_at((rp_vec3){0}), RP_AFFINE_IDENTITY};
    rp_asset_data asset = {.kind = RP_ASSET_MODEL,
                           .model = {.meshes = mesh,
                                     .materials = material,
                                     .nodes = &node,
                                     .parts = &(rp_model_part){.skin = RP_NO_INDEX},
                                     .mesh_count = 1,
                                     .material_count = 1,
                                     .node_count = 1,
                                     .part_count = 1,
                                     .low = mesh->low,
                                     .high = mesh->high}};
    rp_services quiet = rp_services_quiet(services);
    rp_buffer cooked = {.allocator = &services->allocator};
    rp_asset_encode(&asset, &cooked);
    const rp_asset_data *model =
        cooked.failed ? NULL
                      : rp_asset_decode(&quiet, RP_ASSET_MODEL,
                                        (rp_bytes){cooked.bytes, cooked.size}, "mesh");
    if (size) {
        *size = cooked.size;
    }
    rp_buffer_free(&cooked);
    return model;
}
