// Turns a simulation into sound frames.
//
// Loops and music are states: their place follows from the world, so nothing is kept of them here.
// One-shots are events, and are followed in real time from the tick that played them.
#include "present/sound/hearing.h"

#include "assets/store.h"
#include "base/hash.h"
#include "base/report.h"
#include "present/gather.h"
#include "present/sound/emitters.h"
#include "present/sound/music.h"
#include "present/sound/shots.h"
#include "present/sound/voices.h"
#include "world/engine.h"
#include "world/sides.h"

// A driver starts a sound a little late, so it stays listed for this many seconds past its end.
#define GRACE 0.25

#define MUSIC_WHEN_OVER 0.5f

struct rp_hearing {
    rp_services services;
    rp_world *world;
    rp_sound_module *module;
    rp_shots shots;
    RP_ARRAY(rp_candidate) candidates;
    rp_ear ear;
    rp_sound_frame frame;
    rp_sound_gate gate;  ///< Of the last frame.
    uint64_t frame_tick; ///< Likewise.
    uint64_t take;   ///< Part of the ids of loops and music. A new one has them find their place.
    double overtime; ///< Seconds for which music has gone on since the last tick.
    bool is_behind;  ///< The world went back, and has not ticked since.
    bool was_cut;
    bool failed; ///< Memory ran out in this frame.
};

rp_hearing *rp_hearing_create(rp_sim *sim) {
    const rp_services *services = rp_world_services(rp_sim_world(sim));
    rp_hearing *hearing = RP_NEW(&services->allocator, rp_hearing);
    if (!hearing) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    rp_hearing_move(hearing, sim);
    rp_hearing_cut(hearing);
    return hearing;
}

void rp_hearing_destroy(rp_hearing *hearing) {
    if (!hearing) {
        return;
    }
    rp_allocator allocator = hearing->services.allocator;
    hearing->module->is_heard = false;
    rp_shots_free(&allocator, &hearing->shots);
    RP_ARRAY_FREE(&allocator, &hearing->candidates);
    rp_free(&allocator, hearing);
}

void rp_hearing_move(rp_hearing *hearing, rp_sim *sim) {
    hearing->world = rp_sim_world(sim);
    hearing->services = *rp_world_services(hearing->world);
    hearing->module = rp_sound_module_of(hearing->world);
    assert(hearing->module);
    hearing->module->is_heard = true;
}

static const rp_clock *clock_of(const rp_hearing *hearing) {
    return RP_GET_RESOURCE(hearing->world, rp_clock);
}

rp_status rp_hearing_tick(rp_hearing *hearing) {
    rp_cue_list *cues = &hearing->module->of_tick;
    for (size_t i = 0; i < cues->cues.count; i++) {
        cues->cues.items[i].is_final =
            rp_actor_is_of_side(hearing->world, cues->cues.items[i].source);
    }
    bool added =
        rp_shots_add_tick(&hearing->services.allocator, &hearing->shots, clock_of(hearing), cues);
    rp_cues_clear(cues);
    hearing->is_behind = false;
    hearing->overtime = 0;
    return added ? RP_OK : rp_report_out_of_memory(&hearing->services);
}

rp_status rp_hearing_rewind(rp_hearing *hearing) {
    hearing->is_behind = true;
    return RP_OK;
}

void rp_hearing_cut(rp_hearing *hearing) {
    rp_shots_forget(&hearing->shots);
    rp_cues_clear(&hearing->module->of_tick);
    hearing->take++;
    hearing->overtime = 0;
    hearing->is_behind = false;
    hearing->was_cut = true;
}

static void set_bus_gains(rp_ear *ear, const rp_volumes *game, rp_hearing_desc desc) {
    float *gains = ear->bus_gains;
    for (int bus = 0; bus < RP_BUS_COUNT; bus++) {
        gains[bus] = desc.gate != RP_GATE_OVER ? 1 : bus == RP_BUS_MUSIC ? MUSIC_WHEN_OVER : 0;
    }
    const rp_volumes *both[] = {game, desc.volumes};
    for (size_t i = 0; i < RP_COUNT(both) && both[i]; i++) {
        float master = rp_limit(both[i]->master, 0, 1);
        gains[RP_BUS_EFFECTS] *= master * rp_limit(both[i]->effects, 0, 1);
        gains[RP_BUS_MUSIC] *= master * rp_limit(both[i]->music, 0, 1);
        gains[RP_BUS_INTERFACE] *= master * rp_limit(both[i]->interface, 0, 1);
        gains[RP_BUS_VOICE] *= master * rp_limit(both[i]->voice, 0, 1);
    }
}

static void offer(rp_hearing *hearing, rp_candidate candidate) {
    hearing->failed |=
        !RP_ARRAY_PUSH(&hearing->services.allocator, &hearing->candidates, candidate);
}

static void start(rp_hearing *hearing, const rp_cue *cue, double place) {
    hearing->failed |= !rp_shots_start(&hearing->services.allocator, &hearing->shots, cue, place);
}

// The top bit keeps these apart from the ids of shots.
static uint64_t id_of_state(const rp_hearing *hearing, uint64_t owner, uint64_t started,
                            const rp_asset_data *sound) {
    uint64_t id =
        rp_hash_pair(rp_hash_pair(hearing->take, owner), rp_hash_pair(started, sound->id));
    return id | (uint64_t)1 << 63;
}

static double age_of(const rp_hearing *hearing, uint64_t started) {
    return rp_sound_age(clock_of(hearing), started) + hearing->overtime;
}

static void offer_music(rp_hearing *hearing) {
    const rp_music_state *state = RP_GET_RESOURCE(hearing->world, rp_music_state);
    rp_piece pieces[2];
    rp_music_pieces(state, age_of(hearing, state->started), pieces);
    for (size_t i = 0; i < RP_COUNT(pieces); i++) {
        // The piece that plays keeps its voice even when it is silent, so that it stays in step.
        bool sounds = pieces[i].sound.key && (i == 0 || pieces[i].volume > 0);
        const rp_asset_data *sound =
            sounds ? rp_assets_find(hearing->world, pieces[i].sound, RP_ASSET_SOUND) : NULL;
        double age = age_of(hearing, pieces[i].started);
        if (sound && (pieces[i].loops || age < rp_sound_seconds(sound) + GRACE)) {
            rp_sounding how = rp_sounding_limit(
                (rp_sounding){.volume = pieces[i].volume, .pitch = 1, .bus = RP_BUS_MUSIC});
            rp_voice voice = {.id = id_of_state(hearing, 0, pieces[i].started, sound),
                              .sound = sound,
                              .place = age,
                              .loops = pieces[i].loops};
            rp_candidate candidate = rp_candidate_make(&hearing->ear, &how, voice);
            candidate.priority = INT64_MAX;
            candidate.claim = 1;
            offer(hearing, candidate);
        }
    }
}

static void offer_loop(rp_hearing *hearing, rp_entity entity, const rp_sound_emitter *emitter,
                       const rp_transform *pose) {
    // In a large world nearly all are out of earshot.
    if (pose && emitter->is_placed && hearing->ear.has_place &&
        rp_vec3_distance(pose->position, hearing->ear.position) > emitter->max_distance) {
        return;
    }
    rp_sounding how = rp_sound_emitter_sounding(emitter, pose);
    const rp_asset_data *sound =
        rp_ear_gain(&hearing->ear, &how) > 0
            ? rp_assets_find(hearing->world, emitter->sound, RP_ASSET_SOUND)
            : NULL;
    if (sound) {
        uint64_t owner = (uint64_t)entity.generation << 32 | entity.index;
        rp_voice voice = {.id = id_of_state(hearing, owner, emitter->started, sound),
                          .sound = sound,
                          .place = age_of(hearing, emitter->started) * how.pitch,
                          .loops = true,
                          .fades_in = true};
        offer(hearing, rp_candidate_make(&hearing->ear, &how, voice));
    }
}

static bool is_emitting(const rp_hearing *hearing, rp_entity entity) {
    for (size_t i = 0; i < hearing->shots.sounding.count; i++) {
        const rp_cue *cue = &hearing->shots.sounding.items[i].cue;
        if (cue->started && rp_entity_equals(cue->followed, entity)) {
            return true;
        }
    }
    return false;
}

// After a cut, an emitter that was in the middle of its sound goes on from there.
static void resume_emitter(rp_hearing *hearing, rp_entity entity, const rp_sound_emitter *emitter) {
    rp_cue cue = rp_sound_emitter_cue(hearing->world, entity, emitter);
    double place = age_of(hearing, emitter->started) * cue.how.pitch;
    if (cue.sound && place < rp_sound_seconds(cue.sound) && !is_emitting(hearing, entity)) {
        start(hearing, &cue, place);
    }
}

static void offer_emitters(rp_hearing *hearing) {
    rp_iterator it =
        RP_EACH(hearing->world, RP_READ(rp_sound_emitter), RP_OPTIONAL_READ(rp_world_transform));
    while (rp_iterator_next(&it)) {
        const rp_sound_emitter *emitters = it.columns[0];
        const rp_transform *poses = it.columns[1];
        for (uint32_t i = 0; i < it.count; i++) {
            if (!rp_sound_emitter_has_begun(&emitters[i])) {
                continue;
            }
            if (emitters[i].loop) {
                offer_loop(hearing, it.entities[i], &emitters[i], poses ? &poses[i] : NULL);
            } else if (hearing->was_cut) {
                resume_emitter(hearing, it.entities[i], &emitters[i]);
            }
        }
    }
}

// Brings a cue up to date with its actor. False if it is of an emitter that no longer plays it.
static bool follow(const rp_world *world, rp_cue *cue) {
    const rp_transform *pose = RP_GET(world, cue->followed, rp_world_transform);
    if (cue->started) {
        const rp_sound_emitter *emitter = RP_GET(world, cue->followed, rp_sound_emitter);
        if (!emitter || !rp_sound_emitter_has_begun(emitter) || emitter->started != cue->started) {
            return false;
        }
        cue->how = rp_sound_emitter_sounding(emitter, pose);
    } else if (pose && rp_pose_is_sound(pose)) {
        cue->how.position = pose->position;
    }
    return true;
}

// `dt` is for how long the last frame's voices have played.
static void advance_shots(rp_hearing *hearing, rp_sound_gate gate, float dt) {
    // Single steps through a pause must not all sound at once when it ends.
    bool drops_new = gate == RP_GATE_PAUSED && hearing->gate == RP_GATE_PAUSED;
    for (size_t i = 0; i < hearing->shots.sounding.count; i++) {
        rp_shot *shot = &hearing->shots.sounding.items[i];
        float pitch = shot->cue.how.pitch;
        shot->place += shot->is_new ? 0 : dt * pitch;
        shot->has_stopped |= gate == RP_GATE_SHUT || (drops_new && shot->is_new) ||
                             (gate == RP_GATE_OVER && shot->cue.how.bus != RP_BUS_MUSIC) ||
                             shot->place > rp_sound_seconds(shot->cue.sound) + GRACE * pitch ||
                             !follow(hearing->world, &shot->cue);
    }
    rp_shots_sweep(&hearing->shots);
}

static void start_interface_sounds(rp_hearing *hearing, rp_sound_gate gate) {
    rp_cue_list *list = &hearing->module->of_frame;
    for (size_t i = 0; gate == RP_GATE_PLAYING && i < list->cues.count; i++) {
        start(hearing, &list->cues.items[i], 0);
    }
    rp_cues_clear(list);
}

static void offer_shots(rp_hearing *hearing) {
    for (size_t i = 0; i < hearing->shots.sounding.count; i++) {
        rp_shot *shot = &hearing->shots.sounding.items[i];
        rp_voice voice = {.id = shot->id, .sound = shot->cue.sound, .place = shot->place};
        rp_candidate candidate = rp_candidate_make(&hearing->ear, &shot->cue.how, voice);
        candidate.shot = i + 1;
        shot->is_new = false;
        if (candidate.voice.gain > 0) {
            offer(hearing, candidate);
        }
    }
}

// The tail of a one-shot coming back would be stranger than its absence. An emitter's may.
static void stop_voiceless_shots(rp_hearing *hearing) {
    for (size_t i = 0; i < hearing->candidates.count; i++) {
        const rp_candidate *candidate = &hearing->candidates.items[i];
        if (candidate->has_no_voice && candidate->shot) {
            rp_shot *shot = &hearing->shots.sounding.items[candidate->shot - 1];
            shot->has_stopped |= !shot->cue.started;
        }
    }
    rp_shots_sweep(&hearing->shots);
}

const rp_sound_frame *rp_hearing_publish(rp_hearing *hearing, rp_hearing_desc desc) {
    bool has_played = hearing->gate == RP_GATE_PLAYING || hearing->gate == RP_GATE_OVER;
    float dt = has_played ? rp_limit(desc.dt, 0, 1e6f) : 0;
    uint64_t tick = clock_of(hearing)->tick;
    // A rollback that has caught up by now is not heard in the loops and the music.
    hearing->take += hearing->is_behind || tick < hearing->frame_tick;
    hearing->overtime += hearing->gate == RP_GATE_OVER && desc.gate == RP_GATE_OVER ? dt : 0;
    hearing->candidates.count = 0;
    hearing->failed = false;

    advance_shots(hearing, desc.gate, dt);
    start_interface_sounds(hearing, desc.gate);
    if (desc.gate != RP_GATE_SHUT) {
        rp_ear_place(&hearing->ear, hearing->world, desc.player);
        set_bus_gains(&hearing->ear, RP_GET_RESOURCE(hearing->world, rp_volumes), desc);
        hearing->module->listener = hearing->ear.position;
        if (!hearing->is_behind) {
            offer_music(hearing);
            offer_emitters(hearing);
        }
        offer_shots(hearing);
        hearing->was_cut = false;
    }
    rp_voices_choose(&hearing->frame, hearing->candidates.items, hearing->candidates.count);
    stop_voiceless_shots(hearing);
    if (hearing->failed) {
        rp_report_out_of_memory(&hearing->services);
    }
    hearing->gate = desc.gate;
    hearing->frame_tick = tick;
    hearing->frame.is_paused = desc.gate == RP_GATE_PAUSED;
    hearing->frame.is_muted = desc.is_muted;
    return &hearing->frame;
}
