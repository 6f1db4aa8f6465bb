// Keeps the sources of one OpenAL context in line with sound frames.
//
// OpenAL stops and pauses a source dead, which clicks. So its gain goes to 0 first, and it stops
// once the device's clock shows that the ramp has been mixed.
#include "audio/mixer.h"

#include "audio/clips.h"
#include "audio/stream.h"
#include "base/report.h"

#include <math.h>

enum {
    CHANNELS = 2 * RP_MAX_VOICES, ///< A whole frame's voices may be fading out under the next's.
    MOST_ATTRIBUTES = 16,
    CLIP_LIFETIME = 60, ///< In seconds.
};

// A little less than a ramp, for rounding.
#define RAMP_SECONDS (RP_RAMP_MILLISECONDS * 0.99e-3)

typedef enum phase {
    FREE,
    RISING, ///< It has begun at gain 0, and gets its own after one block.
    SOUNDING,
    PAUSING,
    PAUSED,
    STOPPING,
} phase;

typedef struct channel {
    ALuint source;
    phase phase;
    double due; ///< When a phase that passes by itself ends. 0 until it is known.
    uint64_t id;
    float gain;
    ALuint clip; ///< With neither this nor a stream, the voice could not be played.
    rp_stream *stream;
} channel;

struct rp_mixer {
    const rp_services *services;
    ALCdevice *device;
    ALCcontext *context;
    rp_clips clips;
    bool has_warned;
    channel channels[CHANNELS];
};

ALCdevice *rp_mixer_device(const rp_mixer *mixer) {
    return mixer->device;
}

// It waits for a block that is being mixed, so any later advance has seen all changes so far.
static double device_seconds(const rp_mixer *mixer) {
    ALCint64SOFT nanoseconds = 0;
    alcGetInteger64vSOFT(mixer->device, ALC_DEVICE_CLOCK_SOFT, 1, &nanoseconds);
    return (double)nanoseconds * 1e-9;
}

static bool make_context(rp_mixer *mixer, const ALCint *format) {
    ALCint attributes[MOST_ATTRIBUTES] = {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE};
    for (size_t i = 0; format && format[i]; i++) {
        attributes[2 + i] = format[i];
    }
    mixer->context = alcCreateContext(mixer->device, attributes);
    if (!mixer->context || !alcSetThreadContext(mixer->context)) {
        return false;
    }
    // Frames have the distance in their gains already.
    alDistanceModel(AL_NONE);
    for (channel *each = mixer->channels; each < mixer->channels + CHANNELS; each++) {
        alGenSources(1, &each->source);
        alSourcei(each->source, AL_SOURCE_RELATIVE, AL_TRUE);
        alSourcef(each->source, AL_MAX_GAIN, 4);
    }
    return alGetError() == AL_NO_ERROR;
}

rp_mixer *rp_mixer_create(const rp_services *services, ALCdevice *device, const ALCint *format) {
    rp_mixer *mixer = RP_NEW(&services->allocator, rp_mixer);
    if (!mixer) {
        alcCloseDevice(device);
        return NULL;
    }
    mixer->services = services;
    mixer->device = device;
    if (!make_context(mixer, format)) {
        rp_mixer_destroy(mixer);
        return NULL;
    }
    return mixer;
}

static void release(rp_mixer *mixer, channel *self) {
    alSourceRewind(self->source);
    alSourcei(self->source, AL_BUFFER, 0);
    rp_clips_give_back(&mixer->clips, self->clip, device_seconds(mixer));
    rp_stream_close(&mixer->services->allocator, self->stream);
    *self = (channel){.source = self->source};
}

void rp_mixer_destroy(rp_mixer *mixer) {
    if (!mixer) {
        return;
    }
    if (mixer->context && alcSetThreadContext(mixer->context)) {
        for (channel *each = mixer->channels; each < mixer->channels + CHANNELS; each++) {
            if (each->source) {
                release(mixer, each);
                alDeleteSources(1, &each->source);
            }
        }
        rp_clips_trim(&mixer->clips, INFINITY);
        alcSetThreadContext(NULL);
        alcDestroyContext(mixer->context);
    }
    alcCloseDevice(mixer->device);
    RP_ARRAY_FREE(&mixer->services->allocator, &mixer->clips);
    rp_free(&mixer->services->allocator, mixer);
}

static void enter(channel *self, phase next) {
    self->phase = next;
    self->due = 0;
    alSourcef(self->source, AL_GAIN, next == SOUNDING ? self->gain : 0);
}

static void steer(channel *self, const rp_voice *voice, bool is_muted) {
    self->gain = is_muted ? 0 : voice->gain;
    alSourcef(self->source, AL_GAIN, self->phase == SOUNDING ? self->gain : 0);
    alSourcef(self->source, AL_PITCH, voice->pitch);
    alSource3f(self->source, AL_POSITION, voice->position.x, voice->position.y, voice->position.z);
    alSourcef(self->source, AL_SOURCE_RADIUS, voice->radius);
    // A stereo sound with no place goes to the speakers as it was mixed.
    alSourcei(self->source, AL_SOURCE_SPATIALIZE_SOFT, voice->is_placed);
    alSourcei(self->source, AL_DIRECT_CHANNELS_SOFT,
              !voice->is_placed && voice->sound->sound.channels == 2);
}

static bool load(rp_mixer *mixer, channel *self, const rp_voice *voice, uint64_t first) {
    const rp_allocator *allocator = &mixer->services->allocator;
    bool is_streamed = !voice->sound->sound.samples;
    alSourcei(self->source, AL_LOOPING, voice->loops && !is_streamed);
    if (is_streamed) {
        self->stream = rp_stream_open(allocator, voice->sound, first, voice->loops);
        return self->stream && rp_stream_feed(self->stream, self->source);
    }
    self->clip = rp_clips_take(allocator, &mixer->clips, voice->sound);
    if (self->clip) {
        alSourcei(self->source, AL_BUFFER, (ALint)self->clip);
        alSourcei(self->source, AL_SAMPLE_OFFSET, (ALint)first);
    }
    return self->clip != 0;
}

static void begin(rp_mixer *mixer, channel *self, const rp_voice *voice, bool is_muted) {
    const rp_sound_data *sound = &voice->sound->sound;
    self->id = voice->id;
    self->phase = voice->fades_in ? RISING : SOUNDING;
    steer(self, voice, is_muted);
    uint64_t first = (uint64_t)(voice->place * sound->rate + 0.5);
    first = first >= sound->frames && voice->loops ? 0 : first;
    if (first >= sound->frames) {
        return;
    }
    if (load(mixer, self, voice, first)) {
        alSourcePlay(self->source);
    } else if (!mixer->has_warned) {
        mixer->has_warned = true;
        rp_report_warning(mixer->services, RP_CODE_NO_SOUND, RP_NOWHERE,
                          "a sound is left out, because it is damaged or memory ran out");
    }
}

static void follow_pause(channel *self, bool is_paused) {
    bool is_held = self->phase == PAUSING || self->phase == PAUSED;
    if (is_paused && !is_held) {
        enter(self, PAUSING);
    } else if (!is_paused && is_held) {
        enter(self, SOUNDING);
        // Playing one that has ended would start it again.
        if (rp_openal_get(self->source, AL_SOURCE_STATE) == AL_PAUSED) {
            alSourcePlay(self->source);
        }
    }
}

// Steers the channels that the frame lists, and marks their voices in `are_playing`.
static void update_channels(rp_mixer *mixer, const rp_sound_frame *frame, bool *are_playing) {
    for (channel *each = mixer->channels; each < mixer->channels + CHANNELS; each++) {
        if (each->phase == FREE || each->phase == STOPPING) {
            continue;
        }
        uint32_t at = 0;
        while (at < frame->voice_count && frame->voices[at].id != each->id) {
            at++;
        }
        if (at < frame->voice_count) {
            are_playing[at] = true;
            steer(each, &frame->voices[at], frame->is_muted);
            follow_pause(each, frame->is_paused);
        } else if (rp_openal_get(each->source, AL_SOURCE_STATE) == AL_PLAYING) {
            enter(each, STOPPING);
        } else {
            release(mixer, each);
        }
    }
}

void rp_mixer_apply(rp_mixer *mixer, const rp_sound_frame *frame) {
    alcSetThreadContext(mixer->context);
    bool are_playing[RP_MAX_VOICES] = {0};
    update_channels(mixer, frame, are_playing);
    // A voice that finds no channel, or comes during a pause, is begun from a later frame.
    uint32_t at = 0;
    for (channel *each = mixer->channels; each < mixer->channels + CHANNELS; each++) {
        while (at < frame->voice_count && are_playing[at]) {
            at++;
        }
        if (each->phase == FREE && at < frame->voice_count && !frame->is_paused) {
            begin(mixer, each, &frame->voices[at++], frame->is_muted);
        }
    }
    rp_mixer_tend(mixer);
}

static void finish_ramp(rp_mixer *mixer, channel *self) {
    if (self->phase == RISING) {
        enter(self, SOUNDING);
    } else if (self->phase == PAUSING) {
        alSourcePause(self->source);
        self->phase = PAUSED;
    } else {
        release(mixer, self);
    }
}

static void feed(channel *self) {
    bool has_run_dry = rp_openal_get(self->source, AL_SOURCE_STATE) == AL_STOPPED;
    if (rp_stream_feed(self->stream, self->source) && has_run_dry) {
        alSourcePlay(self->source);
    }
}

bool rp_mixer_tend(rp_mixer *mixer) {
    alcSetThreadContext(mixer->context);
    double now = device_seconds(mixer);
    bool is_busy = false;
    for (channel *each = mixer->channels; each < mixer->channels + CHANNELS; each++) {
        if (each->phase == RISING || each->phase == PAUSING || each->phase == STOPPING) {
            is_busy = true;
            each->due = each->due ? each->due : now + RAMP_SECONDS;
            if (now >= each->due) {
                finish_ramp(mixer, each);
            }
        }
        if (each->phase == SOUNDING && each->stream) {
            is_busy = true;
            feed(each);
        }
    }
    rp_clips_trim(&mixer->clips, now - CLIP_LIFETIME);
    return is_busy;
}
