// What is to be heard now, as plain data for a driver.
//
// A frame lists every voice that should sound. A driver starts those whose id is new to it, updates
// those that it has, and fades out the rest. So it may skip frames, and between frames it plays on.
#pragma once

#include "assets/data.h"

enum {
    RP_MAX_VOICES = 64
};

typedef struct rp_voice {
    uint64_t id; ///< Never 0. While a voice that has ended is listed, it does not start again.
    const rp_asset_data *sound;
    double place; ///< Where to begin if it is new, in the sound's own seconds. Not past its end.
    float gain;   ///< All volumes and the distance are in it.
    float pitch;
    bool loops;
    bool fades_in; ///< It does not begin at a beginning, and would click.
    bool is_placed;
    rp_vec3 position; ///< As the listener sees it: +X is right, +Y is up and -Z is ahead.
    float radius;     ///< A listener within this is inside the sound, and hears it from all around.
} rp_voice;

/// A zeroed one is silence. Every number is finite.
typedef struct rp_sound_frame {
    bool is_paused; ///< Silent, with every voice holding its place.
    bool is_muted;  ///< Silent, with every voice keeping time.
    uint32_t voice_count;
    rp_voice voices[RP_MAX_VOICES];
} rp_sound_frame;
