// Keeps the sources of one OpenAL context in line with sound frames. Use it on one thread at a
// time.
#pragma once

#include "audio/openal.h"
#include "present/sound/frame.h"

enum {
    /// OpenAL spreads a change of gain over its next block. In memory, blocks are this long.
    RP_RAMP_MILLISECONDS = 5
};

typedef struct rp_mixer rp_mixer;

/// Takes the device, and closes it on failure too. `format` is attributes of the context, ending in
/// 0, or null. The services must outlive it. Null on failure, which is not reported.
rp_mixer *rp_mixer_create(const rp_services *services, ALCdevice *device, const ALCint *format);

/// Null is ignored.
void rp_mixer_destroy(rp_mixer *mixer);

/// Starts, changes and fades out voices to match the frame.
void rp_mixer_apply(rp_mixer *mixer, const rp_sound_frame *frame);

/// Ends the fades that the device has mixed, and feeds streams. Call it every few milliseconds.
/// False if it has nothing to do until the next frame.
bool rp_mixer_tend(rp_mixer *mixer);

ALCdevice *rp_mixer_device(const rp_mixer *mixer);
