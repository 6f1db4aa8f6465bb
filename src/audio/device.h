// The system's sound device, and the thread that serves it.
#pragma once

#include "present/sound/frame.h"

typedef struct rp_sound_device rp_sound_device;

/// Keeps OpenAL's own messages off standard error, unless the user has asked for them. Call it
/// before any use of OpenAL.
void rp_openal_quieten(void);

/// The services must outlive it. Null on failure.
rp_sound_device *rp_sound_device_open(const rp_services *services);

/// Null is ignored.
void rp_sound_device_close(rp_sound_device *self);

/// Leaves the frame for the thread, in place of one that it has not taken yet.
void rp_sound_device_submit(rp_sound_device *self, const rp_sound_frame *frame);
