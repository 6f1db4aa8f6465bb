// Sound: one-shots, emitters, the listener, music and buses. See docs/sound.md.
#pragma once

#include "reprise/sim.h"

// clang-format off
/// The resource that holds the game's volume for each bus. The player's own multiply them.
#define rp_volumes_FIELDS(F) \
    F(f32, master, 1, .range = {0, 1}, .doc = "Multiplies the other four") \
    F(f32, music, 1, .range = {0, 1}) \
    F(f32, effects, 1, .range = {0, 1}) \
    F(f32, interface, 1, .range = {0, 1}) \
    F(f32, voice, 1, .range = {0, 1})
RP_COMPONENT_DECLARE(rp_volumes);
// clang-format on

RP_API rp_status rp_sound_install(rp_sim *sim);
