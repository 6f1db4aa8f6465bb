// Plays sound frames through OpenAL Soft, on the system's device or into memory.
#pragma once

#include "present/sound/frame.h"

typedef struct rp_audio rp_audio;

enum {
    RP_AUDIO_RATE = 48000, ///< Of what is rendered to memory, in frames a second.
};

/// Plays on the default device, from a thread of its own, so a stall of the caller is not heard.
/// The device is opened when there is first something to play. If there is none, that is one
/// warning, and the game is silent until there is. Null only on failure.
///
/// It sets a variable of the environment, so call it before the process has other threads.
rp_audio *rp_audio_open_device(const rp_services *services);

/// Has no device and no thread: time passes only in rp_audio_render. Null on failure.
rp_audio *rp_audio_open_memory(const rp_services *services);

/// Fades out and stops everything. Null is ignored.
void rp_audio_close(rp_audio *audio);

/// Plays this from now on. It copies the frame and retains its sounds, and never waits for the
/// device or for decoding.
void rp_audio_submit(rp_audio *audio, const rp_sound_frame *frame);

/// For one that was opened on memory: the next `frames` pairs of left and right samples.
void rp_audio_render(rp_audio *audio, float *samples, size_t frames);
