// The components of sound, and its extension of the simulation.
#include "base/report.h"
#include "present/sound/emitters.h"
#include "present/sound/music.h"
#include "sim/engine.h"
#include "world/engine.h"

RP_COMPONENT_DEFINE(rp_sound_emitter, .name = "sound_emitter",
                    .doc = "Plays a sound from the actor");
RP_COMPONENT_DEFINE(rp_sound_listener, .name = "sound_listener",
                    .doc = "Hears from the actor, in place of the camera");
RP_COMPONENT_DEFINE(rp_soundtrack, .name = "soundtrack", .storage = RP_STORAGE_RESOURCE,
                    .doc = "The music that plays");
RP_COMPONENT_DEFINE(rp_volumes, .name = "volumes", .storage = RP_STORAGE_RESOURCE,
                    .doc = "The game's volume for each bus");
RP_COMPONENT_DEFINE(rp_music_state, .name = "soundtrack.state", .storage = RP_STORAGE_RESOURCE,
                    .managed = true);

static rp_status step(void *user, float dt) {
    (void)dt;
    rp_sound_module *module = user;
    rp_music_step(module->world);
    return rp_sound_emitters_step(module);
}

// A tick or a tool call that was rolled back has made no sound.
static void restored(void *user) {
    rp_sound_module *module = user;
    rp_cues_clear(&module->of_tick);
}

static void destroy(void *user) {
    rp_sound_module *module = user;
    const rp_allocator *allocator = &rp_world_services(module->world)->allocator;
    rp_cues_clear(&module->of_tick);
    rp_cues_clear(&module->of_frame);
    RP_ARRAY_FREE(allocator, &module->of_tick.cues);
    RP_ARRAY_FREE(allocator, &module->of_frame.cues);
    rp_free(allocator, module);
}

rp_status rp_sound_install(rp_sim *sim) {
    rp_world *world = rp_sim_world(sim);
    RP_TRY(rp_world_register(world, &rp_sound_emitter_type));
    RP_TRY(rp_world_register(world, &rp_sound_listener_type));
    RP_TRY(rp_world_register(world, &rp_soundtrack_type));
    RP_TRY(rp_world_register(world, &rp_volumes_type));
    RP_TRY(rp_world_register(world, &rp_music_state_type));

    const rp_services *services = rp_world_services(world);
    rp_sound_module *module = RP_NEW(&services->allocator, rp_sound_module);
    if (!module) {
        return rp_report_out_of_memory(services);
    }
    module->world = world;
    RP_TRY(rp_sim_extend(sim, (rp_sim_extension){.name = RP_SOUND_EXTENSION,
                                                 .phase = RP_PHASE_ANIMATION,
                                                 .step = step,
                                                 .destroy = destroy,
                                                 .user = module}));
    return rp_world_add_outside_state(world,
                                      (rp_outside_state){.restored = restored, .user = module});
}
