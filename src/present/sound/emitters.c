// Emitters in the simulation.
#include "present/sound/emitters.h"

#include "assets/store.h"
#include "world/engine.h"

static uint64_t key_of(const rp_sound_emitter *emitter) {
    return emitter->sound.key + emitter->loop;
}

bool rp_sound_emitter_has_begun(const rp_sound_emitter *emitter) {
    return emitter->playing && emitter->started && emitter->started_with == key_of(emitter);
}

rp_sounding rp_sound_emitter_sounding(const rp_sound_emitter *emitter, const rp_transform *pose) {
    return rp_sounding_limit((rp_sounding){
        .volume = emitter->volume,
        .pitch = emitter->pitch,
        .bus = (rp_bus)emitter->bus,
        .priority = emitter->priority,
        .is_placed = emitter->is_placed && pose,
        .position = pose ? pose->position : (rp_vec3){0},
        .min_distance = emitter->min_distance,
        .max_distance = emitter->max_distance,
    });
}

rp_cue rp_sound_emitter_cue(const rp_world *world, rp_entity entity,
                            const rp_sound_emitter *emitter) {
    return (rp_cue){
        .sound = rp_assets_find(world, emitter->sound, RP_ASSET_SOUND),
        .how = rp_sound_emitter_sounding(emitter, RP_GET(world, entity, rp_world_transform)),
        .source = entity,
        .followed = entity,
        .started = emitter->started,
    };
}

static void begin(rp_sound_module *module, rp_entity entity) {
    rp_world *world = module->world;
    rp_sound_emitter *emitter = RP_EDIT(world, entity, rp_sound_emitter);
    emitter->started = RP_GET_RESOURCE(world, rp_clock)->tick + 1;
    emitter->started_with = key_of(emitter);
    // For a loop too, this loads the sound, or warns of it, where there is nobody to listen.
    rp_cue cue = rp_sound_emitter_cue(world, entity, emitter);
    if (!emitter->loop) {
        rp_cues_add(module, &module->of_tick, cue);
    }
}

static rp_status settle(rp_sound_module *module, rp_query *query, bool are_active, uint64_t since) {
    for (rp_iterator it = rp_query_iterate(query); rp_iterator_next_changed(&it, since);) {
        const rp_sound_emitter *emitters = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            const rp_sound_emitter *emitter = &emitters[i];
            bool sounds = are_active && emitter->playing && emitter->sound.key;
            if (sounds && !rp_sound_emitter_has_begun(emitter)) {
                begin(module, it.entities[i]);
            } else if (!sounds && emitter->started) {
                RP_EDIT(module->world, it.entities[i], rp_sound_emitter)->started = 0;
            }
        }
    }
    return query ? RP_OK : RP_OUT_OF_MEMORY;
}

rp_status rp_sound_emitters_step(rp_sound_module *module) {
    rp_world *world = module->world;
    uint64_t since = module->emitters_seen;
    if (!rp_type_changed(world, &rp_sound_emitter_type, since)) {
        return RP_OK;
    }
    uint64_t now = rp_world_moment(world);
    RP_TRY(settle(module, RP_QUERY(world, RP_READ(rp_sound_emitter)), true, since));
    RP_TRY(settle(module, RP_QUERY(world, RP_READ(rp_sound_emitter), RP_WITH(rp_inactive)), false,
                  since));
    module->emitters_seen = now;
    return RP_OK;
}

bool rp_sound_emitter_restart(rp_world *world, rp_entity entity) {
    rp_sound_emitter *emitter = RP_EDIT(world, entity, rp_sound_emitter);
    if (emitter) {
        emitter->playing = true;
        emitter->started = 0;
    }
    return emitter != NULL;
}
