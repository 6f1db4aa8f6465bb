// The components of presentation, and their archetypes.
#include "reprise/present.h"

#include "base/memory.h"
#include "reprise/actor.h"
#include "sim/engine.h"
#include "world/lifecycle.h"

RP_COMPONENT_DEFINE(rp_render, .name = "render", .doc = "Draws the actor");
RP_COMPONENT_DEFINE(rp_camera, .name = "camera", .doc = "Looks along the actor's -Z axis");
RP_COMPONENT_DEFINE(rp_viewpoint, .name = "viewpoint", .storage = RP_STORAGE_ATTACHABLE,
                    .doc = "Makes a camera or a sound listener one player's own");
RP_COMPONENT_DEFINE(rp_light, .name = "light", .doc = "Lights the scene");
RP_COMPONENT_DEFINE(rp_sky, .name = "sky", .storage = RP_STORAGE_RESOURCE,
                    .doc = "The backdrop, and the light from all around");

rp_status rp_present_install(rp_world *world) {
    if (rp_world_sim(world)) {
        rp_sim_set_viewer(rp_world_sim(world), rp_camera_primary);
    }
    RP_TRY(rp_world_register(world, &rp_render_type));
    RP_TRY(rp_world_register(world, &rp_camera_type));
    RP_TRY(rp_world_register(world, &rp_viewpoint_type));
    RP_TRY(rp_world_register(world, &rp_light_type));
    RP_TRY(rp_world_register(world, &rp_sky_type));
    RP_TRY(rp_archetype_define(world, "camera", &RP_DEFAULT(rp_camera), 1));
    return rp_archetype_define(world, "light", &RP_DEFAULT(rp_light), 1);
}
