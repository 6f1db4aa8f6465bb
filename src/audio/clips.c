// OpenAL's copies of the sounds that are not streamed.
#include "audio/clips.h"

#include <limits.h>

static ALuint upload(const rp_sound_data *sound) {
    uint64_t size = sound->frames * sound->channels * sizeof *sound->samples;
    if (size > INT_MAX) {
        return 0;
    }
    ALuint buffer = 0;
    alGetError();
    alGenBuffers(1, &buffer);
    alBufferData(buffer, rp_openal_format(sound), sound->samples, (ALsizei)size,
                 (ALsizei)sound->rate);
    if (alGetError() != AL_NO_ERROR) {
        alDeleteBuffers(1, &buffer);
        return 0;
    }
    return buffer;
}

ALuint rp_clips_take(const rp_allocator *allocator, rp_clips *clips, const rp_asset_data *sound) {
    for (size_t i = 0; i < clips->count; i++) {
        if (clips->items[i].sound == sound->id) {
            clips->items[i].users++;
            return clips->items[i].buffer;
        }
    }
    ALuint buffer =
        RP_ARRAY_RESERVE(allocator, clips, clips->count + 1) ? upload(&sound->sound) : 0;
    if (buffer) {
        clips->items[clips->count++] = (rp_clip){.sound = sound->id, .buffer = buffer, .users = 1};
    }
    return buffer;
}

void rp_clips_give_back(rp_clips *clips, ALuint buffer, double now) {
    for (size_t i = 0; i < clips->count; i++) {
        if (clips->items[i].buffer == buffer) {
            clips->items[i].users--;
            clips->items[i].last_used = now;
        }
    }
}

void rp_clips_trim(rp_clips *clips, double time) {
    for (size_t i = clips->count; i-- > 0;) {
        if (clips->items[i].users == 0 && clips->items[i].last_used < time) {
            alDeleteBuffers(1, &clips->items[i].buffer);
            clips->items[i] = clips->items[--clips->count];
        }
    }
}
