// Works out how loud each sound is for the listener, and chooses those that get a voice.
#pragma once

#include "present/sound/cues.h"
#include "present/sound/frame.h"

enum {
    RP_MAX_VOICES_OF_A_SOUND = 8 ///< More of one sound are only louder, and crowd out the others.
};

/// What the listener and the buses make of every sound in a frame.
typedef struct rp_ear {
    bool has_place; ///< Without one, placed sounds are heard as if they had none.
    rp_vec3 position;
    rp_quat to_local;
    float bus_gains[RP_BUS_COUNT];
} rp_ear;

typedef struct rp_candidate {
    rp_voice voice;
    int64_t priority;
    float claim;       ///< Among equal priorities, the larger gets the voice.
    size_t shot;       ///< Its index among the shots, plus one. 0 if it is none.
    bool has_no_voice; ///< Set by rp_voices_choose.
} rp_candidate;

/// Fills in the place of an ear, from the listener or else the primary camera.
void rp_ear_place(rp_ear *ear, rp_world *world, uint32_t player);

/// 0 if it cannot be heard.
float rp_ear_gain(const rp_ear *ear, const rp_sounding *how);

/// `voice` has its id, sound, place and `loops`. The place of a loop may lie past the end.
rp_candidate rp_candidate_make(const rp_ear *ear, const rp_sounding *how, rp_voice voice);

/// Replaces the frame's voices. Those that it had are favoured, so that near ties do not flicker.
void rp_voices_choose(rp_sound_frame *frame, rp_candidate *candidates, size_t count);

static inline double rp_sound_seconds(const rp_asset_data *sound) {
    return (double)sound->sound.frames / sound->sound.rate;
}
