// The components of runtime geometry.
#include "reprise/geometry.h"

#include "base/memory.h"

RP_COMPONENT_DEFINE(rp_height_field, .name = "height_field", .doc = "Ground made from heights");
RP_COMPONENT_DEFINE(rp_triangle_mesh, .name = "triangle_mesh", .doc = "A mesh made from points");
RP_COMPONENT_DEFINE(rp_voxel_chunk, .name = "voxel_chunk", .doc = "A cube of blocks");
RP_COMPONENT_DEFINE(rp_generated_mesh, .name = "generated_mesh",
                    .doc = "A mesh made by the game's own builder");
RP_COMPONENT_DEFINE(rp_geometry_settings, .name = "geometry", .storage = RP_STORAGE_RESOURCE,
                    .doc = "When meshes that are built at run time are applied");

rp_status rp_geometry_install(rp_sim *sim) {
    const rp_type *types[] = {&rp_height_field_type, &rp_triangle_mesh_type, &rp_voxel_chunk_type,
                              &rp_generated_mesh_type, &rp_geometry_settings_type};
    for (size_t i = 0; i < RP_COUNT(types); i++) {
        RP_TRY(rp_world_register(rp_sim_world(sim), types[i]));
    }
    return RP_OK;
}
