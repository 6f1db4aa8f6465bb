// Turns a simulation into sound frames, for the host. It never changes the world's hash.
#pragma once

#include "present/sound/frame.h"
#include "reprise/sound.h"

typedef struct rp_hearing rp_hearing;

/// The simulation must have had rp_sound_install, and must outlive the hearing or be moved away
/// from. Only a run that someone listens to needs one. Null on failure.
rp_hearing *rp_hearing_create(rp_sim *sim);

/// Null is ignored.
void rp_hearing_destroy(rp_hearing *hearing);

/// Call after every tick, those that are repeated included.
rp_status rp_hearing_tick(rp_hearing *hearing);

/// Call after the world went back, by a rewind or a rollback. Ticks that run again then play only
/// the sounds that they did not play before, and stop those that they no longer make.
rp_status rp_hearing_rewind(rp_hearing *hearing);

/// Call after a jump: a load, a seek or a restart. One-shots stop, and what was heard is forgotten.
void rp_hearing_cut(rp_hearing *hearing);

/// Listens to another simulation from now on, as after a reload, and sounds play on. The old one
/// is not touched, so it may be gone already.
void rp_hearing_move(rp_hearing *hearing, rp_sim *sim);

/// What the state of the run lets through.
typedef enum rp_sound_gate {
    RP_GATE_SHUT,    ///< Loading, armed or disposed: nothing.
    RP_GATE_PLAYING, ///< Everything.
    RP_GATE_PAUSED,  ///< Nothing, and every sound holds its place.
    RP_GATE_OVER,    ///< Only the music bus, at half its level.
} rp_sound_gate;

typedef struct rp_hearing_desc {
    rp_sound_gate gate;
    bool is_muted;
    float dt;                  ///< Real seconds since the last frame.
    const rp_volumes *volumes; ///< The player's, which multiply the game's. Null is all 1.
    uint32_t player;           ///< Who is listening.
} rp_hearing_desc;

/// Call once a frame, after the frame hooks, and at once when the gate or mute changes. Give the
/// frame to the driver before anything else runs: its sounds are only borrowed. Never null.
const rp_sound_frame *rp_hearing_publish(rp_hearing *hearing, rp_hearing_desc desc);
