// Cues: the sounds that game code has asked for, on their way to the hearing. They lie beside the
// world and not in it, since nothing in the simulation follows from them.
#pragma once

#include "assets/data.h"
#include "base/array.h"
#include "reprise/sound.h"

#define RP_SOUND_EXTENSION "sound"

enum {
    RP_MAX_CUES = 256 ///< In one tick or frame. Beyond that, the least important are dropped.
};

/// How a sound is played. Every number is finite and in its range.
typedef struct rp_sounding {
    float volume, pitch;
    rp_bus bus;
    int32_t priority;
    bool is_placed;
    rp_vec3 position;
    float min_distance, max_distance;
} rp_sounding;

typedef struct rp_cue {
    const rp_asset_data *sound; ///< Retained.
    rp_sounding how;
    rp_entity source;   ///< Whose hook or emitter asked.
    rp_entity followed; ///< May be null.
    uint64_t started;   ///< Not 0 if it is the emitter of `followed`, and then as in that.
    bool is_final;      ///< No tick that runs again will ask for it, and yet it plays on.
} rp_cue;

typedef struct rp_cue_list {
    RP_ARRAY(rp_cue) cues;
    size_t weakest; ///< Of a full one.
} rp_cue_list;

/// What the sound extension of a simulation holds.
typedef struct rp_sound_module {
    rp_world *world;
    uint64_t emitters_seen; ///< A moment of the world.
    bool is_heard;          ///< Otherwise no cues are kept.
    rp_vec3 listener;       ///< As of the last frame.
    rp_cue_list of_tick, of_frame;
} rp_sound_module;

/// Null if sound was not installed.
rp_sound_module *rp_sound_module_of(const rp_world *world);

/// Puts whatever numbers game code gave within their ranges. A sound at no finite place is silent.
rp_sounding rp_sounding_limit(rp_sounding how);

/// Its volume at this distance.
float rp_sounding_volume(const rp_sounding *how, float distance);

/// Retains the sound. Does nothing if that is null, or if nobody listens.
void rp_cues_add(const rp_sound_module *module, rp_cue_list *list, rp_cue cue);
void rp_cues_clear(rp_cue_list *list);
