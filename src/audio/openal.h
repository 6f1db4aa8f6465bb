// OpenAL Soft, with the extensions that every version since 1.19 has.
#pragma once

#include "assets/data.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

static inline ALenum rp_openal_format(const rp_sound_data *sound) {
    return sound->channels == 2 ? AL_FORMAT_STEREO16 : AL_FORMAT_MONO16;
}

static inline ALint rp_openal_get(ALuint source, ALenum property) {
    ALint value = 0;
    alGetSourcei(source, property, &value);
    return value;
}
