// Plays sound frames on the system's device, or into memory through OpenAL's loopback device.
#include "audio/audio.h"

#include "audio/device.h"
#include "audio/mixer.h"
#include "base/memory.h"
#include "base/report.h"

enum {
    BLOCK_FRAMES = RP_AUDIO_RATE * RP_RAMP_MILLISECONDS / 1000
};

struct rp_audio {
    rp_services services;
    rp_sound_device *device; ///< Null if it renders to memory, with the members below.
    rp_mixer *mixer;
    float block[BLOCK_FRAMES][2];
    size_t frames_left; ///< At the end of the block, which nobody has asked for yet.
};

static rp_audio *make(const rp_services *services) {
    rp_audio *audio = RP_NEW(&services->allocator, rp_audio);
    if (!audio) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    audio->services = *services;
    rp_openal_quieten();
    return audio;
}

rp_audio *rp_audio_open_device(const rp_services *services) {
    rp_audio *audio = make(services);
    if (audio && !(audio->device = rp_sound_device_open(&audio->services))) {
        rp_audio_close(audio);
        return NULL;
    }
    return audio;
}

rp_audio *rp_audio_open_memory(const rp_services *services) {
    // clang-format off
    static const ALCint format[] = {ALC_FREQUENCY, RP_AUDIO_RATE,
                                    ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
                                    ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT, 0};
    // clang-format on
    rp_audio *audio = make(services);
    if (!audio) {
        return NULL;
    }
    ALCdevice *device = alcLoopbackOpenDeviceSOFT(NULL);
    audio->mixer = device ? rp_mixer_create(&audio->services, device, format) : NULL;
    if (!audio->mixer) {
        rp_report_error(services, RP_CODE_NO_SOUND, RP_NOWHERE, "OpenAL cannot render to memory");
        rp_audio_close(audio);
        return NULL;
    }
    return audio;
}

void rp_audio_close(rp_audio *audio) {
    if (audio) {
        rp_allocator allocator = audio->services.allocator;
        rp_sound_device_close(audio->device);
        rp_mixer_destroy(audio->mixer);
        rp_free(&allocator, audio);
    }
}

void rp_audio_submit(rp_audio *audio, const rp_sound_frame *frame) {
    if (audio->device) {
        rp_sound_device_submit(audio->device, frame);
    } else {
        rp_mixer_apply(audio->mixer, frame);
    }
}

void rp_audio_render(rp_audio *audio, float *samples, size_t frames) {
    assert(audio->mixer);
    while (frames > 0) {
        if (audio->frames_left == 0) {
            alcRenderSamplesSOFT(rp_mixer_device(audio->mixer), audio->block, BLOCK_FRAMES);
            rp_mixer_tend(audio->mixer);
            audio->frames_left = BLOCK_FRAMES;
        }
        size_t count = RP_MIN(frames, audio->frames_left);
        memcpy(samples, audio->block[BLOCK_FRAMES - audio->frames_left],
               count * sizeof *audio->block);
        audio->frames_left -= count;
        samples += 2 * count;
        frames -= count;
    }
}
