// The scenery's types and archetypes, and its part of a tick.
#include "reprise/scenery.h"

#include "base/report.h"
#include "present/scenery/emitters.h"
#include "present/scenery/heavens.h"
#include "scene/environment.h"
#include "sim/engine.h"

RP_COMPONENT_DEFINE(rp_environment, .name = "environment", .storage = RP_STORAGE_RESOURCE,
                    .doc = "Chooses the backdrop, and the light from all around");
RP_COMPONENT_DEFINE(rp_skybox, .name = "skybox", .storage = RP_STORAGE_RESOURCE,
                    .doc = "A sky that is a picture");
RP_COMPONENT_DEFINE(rp_atmosphere, .name = "atmosphere", .storage = RP_STORAGE_RESOURCE,
                    .doc = "A sky whose sun follows the time, the date and the place");
RP_COMPONENT_DEFINE(rp_visual_zone, .name = "visual_zone",
                    .doc = "Changes the picture while the camera is inside");
RP_COMPONENT_DEFINE(rp_decal, .name = "decal", .doc = "Paints the surfaces inside a box");
RP_COMPONENT_DEFINE(rp_fog_volume, .name = "fog_volume", .doc = "Fills a box or a sphere with fog");
RP_COMPONENT_DEFINE(rp_particles, .name = "particles", .doc = "Emits particles");

#define rp_environment_owner_FIELDS(F) F(bool, has_scene, false)
RP_COMPONENT_DECLARE(rp_environment_owner);
RP_COMPONENT_DEFINE(rp_environment_owner, .name = "environment.owner",
                    .storage = RP_STORAGE_RESOURCE, .managed = true);

typedef struct scenery {
    rp_environment_module module; ///< First, for the scene's loader.
    rp_world *world;
    rp_commands *later;
} scenery;

static bool claim(rp_world *world) {
    rp_environment_owner *owner = rp_managed_edit_resource(world, &rp_environment_owner_type);
    if (!owner || owner->has_scene) {
        return false;
    }
    owner->has_scene = true;
    return true;
}

static rp_status step(void *user, float dt) {
    const scenery *self = user;
    rp_world *world = self->world;
    if (RP_GET_RESOURCE(world, rp_environment)->source == RP_SKY_ATMOSPHERE) {
        if (RP_GET_RESOURCE(world, rp_atmosphere)->time_speed != 0) {
            rp_atmosphere_advance(RP_EDIT_RESOURCE(world, rp_atmosphere), dt);
        }
        RP_TRY(rp_atmosphere_drive(world));
    }
    return dt > 0 ? rp_emitters_step(world, self->later, dt) : RP_OK;
}

static void destroy(void *user) {
    scenery *self = user;
    rp_commands_destroy(self->later);
    rp_free(&rp_world_services(self->world)->allocator, self);
}

static rp_status declare(rp_world *world) {
    static const rp_type *const others[] = {&rp_environment_type, &rp_skybox_type,
                                            &rp_atmosphere_type, &rp_environment_owner_type,
                                            &rp_trail_type};
    static const struct {
        const char *name;
        const rp_type *type;
    } placeables[] = {
        {"visual_zone", &rp_visual_zone_type}, {"decal", &rp_decal_type},
        {"fog_volume", &rp_fog_volume_type},   {"particles", &rp_particles_type},
        {"_particle", &rp_particles_type},
    };
    for (size_t i = 0; i < RP_COUNT(others); i++) {
        RP_TRY(rp_world_register(world, others[i]));
    }
    for (size_t i = 0; i < RP_COUNT(placeables); i++) {
        RP_TRY(rp_world_register(world, placeables[i].type));
        RP_TRY(rp_archetype_define(world, placeables[i].name,
                                   &(rp_component_value){placeables[i].type, NULL}, 1));
    }
    return RP_OK;
}

rp_status rp_scenery_install(rp_sim *sim) {
    rp_world *world = rp_sim_world(sim);
    const rp_services *services = rp_world_services(world);
    RP_TRY(declare(world));
    scenery *self = RP_NEW(&services->allocator, scenery);
    if (!self) {
        return rp_report_out_of_memory(services);
    }
    *self = (scenery){
        .module = {{&rp_environment_type, &rp_skybox_type, &rp_atmosphere_type},
                   claim,
                   rp_atmosphere_drive},
        .world = world,
        .later = rp_commands_create(world),
    };
    rp_sim_extension extension = {.name = RP_ENVIRONMENT_EXTENSION,
                                  .phase = RP_PHASE_ANIMATION,
                                  .step = step,
                                  .destroy = destroy,
                                  .user = self};
    if (!self->later) {
        destroy(self);
        return RP_OUT_OF_MEMORY;
    }
    return rp_sim_extend(sim, extension);
}
