// A sound frame as a row of numbers, which page/sound.js reads in this order.
#pragma once

#include "host/frontend.h"

typedef struct rp_page_voice {
    double id, sound_id; ///< As many of their bits as a double has.
    double place, gain, pitch, pan, loops, fades_in;
    double rate, channels, frames;
    double samples, vorbis, vorbis_size; ///< Addresses, of which one is 0.
} rp_page_voice;

typedef struct rp_page_voices {
    double is_paused, is_muted, count;
    rp_page_voice items[64];
} rp_page_voices;

void rp_page_list_voices(rp_host *host, rp_page_voices *voices);
