// Music in the simulation: which pieces sound, and since when.
#pragma once

#include "reprise/sound.h"

// clang-format off
/// The soundtrack as the engine last saw it, and the piece that is fading out.
#define rp_music_state_FIELDS(F) \
    F(asset, sound, "") F(u64, started, 0) F(f32, volume, 1) F(bool, loop, true) F(f32, fade, 0) \
    F(asset, old_sound, "") F(u64, old_started, 0) F(f32, old_volume, 0) F(bool, old_loop, true)
RP_COMPONENT_DECLARE(rp_music_state);
// clang-format on

typedef struct rp_piece {
    rp_asset sound;
    uint64_t started;
    float volume; ///< With the fade in it.
    bool loops;
} rp_piece;

/// The piece that plays and the one that fades out, `age` seconds after the change between them.
void rp_music_pieces(const rp_music_state *state, double age, rp_piece pieces[static 2]);

/// Seconds from the end of the tick that made the count of ticks `started`, until now.
double rp_sound_age(const rp_clock *clock, uint64_t started);

/// Follows a change of the soundtrack.
void rp_music_step(rp_world *world);
