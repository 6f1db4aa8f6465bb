// OpenAL's copies of the sounds that are not streamed, kept while they are in use and a while
// after.
#pragma once

#include "audio/openal.h"
#include "base/array.h"

typedef struct rp_clip {
    uint64_t sound; ///< Its id.
    ALuint buffer;
    uint32_t users;
    double last_used; ///< In the device's seconds.
} rp_clip;

/// A zeroed one is empty.
typedef RP_ARRAY(rp_clip) rp_clips;

/// The sound's buffer, with one more user. 0 on failure.
ALuint rp_clips_take(const rp_allocator *allocator, rp_clips *clips, const rp_asset_data *sound);
void rp_clips_give_back(rp_clips *clips, ALuint buffer, double now);

/// Deletes those that nobody has used since `time`.
void rp_clips_trim(rp_clips *clips, double time);
