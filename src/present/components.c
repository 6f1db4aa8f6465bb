// The components of presentation, their archetypes, and the built-in assets.
#include "reprise/present.h"

#include "base/memory.h"
#include "present/assets.h"
#include "reprise/actor.h"
#include "sim/engine.h"
#include "world/lifecycle.h"

RP_COMPONENT_DEFINE(rp_render, .name = "render", .doc = "Draws the actor");
RP_COMPONENT_DEFINE(rp_camera, .name = "camera", .doc = "Looks along the actor's -Z axis");
RP_COMPONENT_DEFINE(rp_light, .name = "light", .doc = "Lights the scene");
RP_COMPONENT_DEFINE(rp_sky, .name = "sky", .storage = RP_STORAGE_RESOURCE,
                    .doc = "The backdrop, and the light from all around");

rp_status rp_present_install(rp_world *world) {
    if (rp_world_sim(world)) {
        rp_sim_set_viewer(rp_world_sim(world), rp_camera_primary);
    }
    RP_TRY(rp_world_register(world, &rp_render_type));
    RP_TRY(rp_world_register(world, &rp_camera_type));
    RP_TRY(rp_world_register(world, &rp_light_type));
    RP_TRY(rp_world_register(world, &rp_sky_type));
    RP_TRY(rp_archetype_define(world, "camera", &RP_DEFAULT(rp_camera), 1));
    return rp_archetype_define(world, "light", &RP_DEFAULT(rp_light), 1);
}

bool rp_asset_is_built_in(const char *address) {
    static const char *const built_in[] = {RP_MESH_CUBE,  RP_MESH_SPHERE, RP_MESH_CAPSULE,
                                           RP_MESH_PLANE, RP_MESH_GEM,    RP_MATERIAL_DEFAULT};
    for (size_t i = 0; i < RP_COUNT(built_in); i++) {
        if (strcmp(address, built_in[i]) == 0) {
            return true;
        }
    }
    return false;
}
