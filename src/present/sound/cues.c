// One-shots, as game code asks for them.
#include "present/sound/cues.h"

#include "assets/store.h"
#include "present/gather.h"
#include "sim/engine.h"
#include "world/engine.h"

rp_sound_module *rp_sound_module_of(const rp_world *world) {
    return rp_sim_find_extension(world, RP_SOUND_EXTENSION);
}

rp_sounding rp_sounding_limit(rp_sounding how) {
    how.volume = rp_limit(how.volume, 0, 4);
    how.pitch = rp_limit(how.pitch, 0.1f, 4);
    how.bus = (uint32_t)how.bus < RP_BUS_COUNT ? how.bus : RP_BUS_EFFECTS;
    how.min_distance = rp_limit(how.min_distance, 0.01f, 1e9f);
    how.max_distance = rp_limit(how.max_distance, 0.01f, 1e9f);
    if (!(rp_vec3_dot(how.position, how.position) < INFINITY)) {
        how.volume = how.is_placed ? 0 : how.volume;
        how.position = (rp_vec3){0};
    }
    return how;
}

float rp_sounding_volume(const rp_sounding *how, float distance) {
    if (!how->is_placed || distance <= RP_MIN(how->min_distance, how->max_distance)) {
        return how->volume;
    }
    if (!(distance < how->max_distance)) {
        return 0;
    }
    // The inverse law alone never reaches silence.
    float way = (distance - how->min_distance) / (how->max_distance - how->min_distance);
    return how->volume * how->min_distance / distance * (1 - way * way);
}

static bool is_weaker(const rp_sound_module *module, const rp_sounding *a, const rp_sounding *b) {
    if (a->priority != b->priority) {
        return a->priority < b->priority;
    }
    return rp_sounding_volume(a, rp_vec3_distance(a->position, module->listener)) <
           rp_sounding_volume(b, rp_vec3_distance(b->position, module->listener));
}

static size_t find_weakest(const rp_sound_module *module, const rp_cue *cues) {
    size_t weakest = 0;
    for (size_t i = 1; i < RP_MAX_CUES; i++) {
        weakest = is_weaker(module, &cues[i].how, &cues[weakest].how) ? i : weakest;
    }
    return weakest;
}

void rp_cues_add(const rp_sound_module *module, rp_cue_list *list, rp_cue cue) {
    if (!cue.sound || !module->is_heard) {
        return;
    }
    if (list->cues.count == RP_MAX_CUES) {
        rp_cue *weakest = &list->cues.items[list->weakest];
        if (!is_weaker(module, &weakest->how, &cue.how)) {
            return;
        }
        rp_asset_release(weakest->sound);
        *weakest = cue;
    } else if (!RP_ARRAY_PUSH(&rp_world_services(module->world)->allocator, &list->cues, cue)) {
        // A report would be an error in a script, and only in runs that someone listens to.
        return;
    }
    rp_asset_retain(cue.sound);
    list->weakest = list->cues.count == RP_MAX_CUES ? find_weakest(module, list->cues.items) : 0;
}

void rp_cues_clear(rp_cue_list *list) {
    for (size_t i = 0; i < list->cues.count; i++) {
        rp_asset_release(list->cues.items[i].sound);
    }
    list->cues.count = 0;
}

static float or_default(float value, float usual) {
    return value == 0 ? usual : value;
}

// `cue` has its place. The sound is looked for even if nobody listens, so that a headless run warns
// of a missing one too.
static void complete(rp_cue *cue, const rp_world *world, const char *address, float volume,
                     const rp_sound_options *options) {
    options = options ? options : &(const rp_sound_options){0};
    cue->sound = rp_assets_find_address(world, address ? address : "", RP_ASSET_SOUND);
    cue->how = rp_sounding_limit((rp_sounding){
        .volume = volume,
        .pitch = or_default(options->pitch, 1),
        .bus = options->bus,
        .priority = options->priority,
        .is_placed = cue->how.is_placed,
        .position = cue->how.position,
        .min_distance = or_default(options->min_distance, RP_SOUND_MIN_DISTANCE),
        .max_distance = or_default(options->max_distance, RP_SOUND_MAX_DISTANCE),
    });
}

static void play(const rp_context *cx, const char *address, float volume,
                 const rp_sound_options *options, rp_cue cue) {
    rp_sound_module *module = rp_sound_module_of(cx->world);
    if (module) {
        cue.source = cx->entity;
        complete(&cue, cx->world, address, volume, options);
        rp_cues_add(module, &module->of_tick, cue);
    }
}

void rp_sound_play(rp_context *cx, const char *address, float volume,
                   const rp_sound_options *options) {
    play(cx, address, volume, options, (rp_cue){0});
}

void rp_sound_play_at(rp_context *cx, const char *address, float volume, rp_vec3 position,
                      const rp_sound_options *options) {
    play(cx, address, volume, options, (rp_cue){.how = {.is_placed = true, .position = position}});
}

void rp_sound_play_on(rp_context *cx, const char *address, float volume, rp_entity actor,
                      const rp_sound_options *options) {
    if (RP_HAS(cx->world, actor, rp_transform)) {
        rp_vec3 position = rp_actor_world_transform(cx->world, actor).position;
        play(cx, address, volume, options,
             (rp_cue){.how = {.is_placed = true, .position = position}, .followed = actor});
    }
}

void rp_sound_play_interface(rp_frame_context *cx, const char *address, float volume, float pitch) {
    rp_sound_module *module = rp_sound_module_of(cx->world);
    if (module) {
        rp_cue cue = {0};
        complete(&cue, cx->world, address, volume,
                 &(rp_sound_options){.pitch = pitch, .bus = RP_BUS_INTERFACE});
        rp_cues_add(module, &module->of_frame, cue);
    }
}
