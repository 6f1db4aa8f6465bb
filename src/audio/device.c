// The system's sound device. All that can take long happens on its thread: opening, uploading,
// decoding and closing.
#include "audio/device.h"

#include "audio/mixer.h"
#include "base/memory.h"
#include "base/real_time.h"
#include "base/report.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

// In seconds.
#define TENDING_PERIOD (RP_RAMP_MILLISECONDS * 1e-3)
#define RETRY_PERIOD 3.0
#define LONGEST_FADE 0.2
#define USUAL_LATENCY 0.08

struct rp_sound_device {
    const rp_services *services;
    pthread_t thread;
    bool has_thread; ///< It starts with the first sound.

    pthread_mutex_t lock; ///< For this group.
    pthread_cond_t changed;
    rp_sound_frame waiting; ///< Its sounds are retained.
    bool has_frame, is_closing;

    // The thread's own.
    rp_mixer *mixer;
    double next_try;
    bool has_warned;
};

void rp_openal_quieten(void) {
    setenv("ALSOFT_LOGLEVEL", "0", false);
}

static void ignore_alsa(const char *file, int line, const char *function, int error,
                        const char *format, ...) {
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

// ALSA prints a page where there is no card. OpenAL loads it by this name, so this is the same
// copy, and it stays loaded.
static void quieten_alsa(void) {
    void *alsa = dlopen("libasound.so.2", RTLD_NOW | RTLD_NODELETE);
    if (!alsa) {
        return;
    }
    int (*set_handler)(__typeof__(ignore_alsa) *);
    *(void **)&set_handler = dlsym(alsa, "snd_lib_error_set_handler");
    if (set_handler) {
        set_handler(ignore_alsa);
    }
    dlclose(alsa);
}

static void release_sounds(rp_sound_frame *frame) {
    for (uint32_t i = 0; i < frame->voice_count; i++) {
        rp_asset_release(frame->voices[i].sound);
    }
    frame->voice_count = 0;
}

static bool is_connected(const rp_mixer *mixer) {
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(rp_mixer_device(mixer), ALC_CONNECTED, 1, &connected);
    return connected;
}

// After a device was unplugged, the next one picks every voice up at its place.
static void find_device(rp_sound_device *self) {
    if (self->mixer && !is_connected(self->mixer)) {
        rp_mixer_destroy(self->mixer);
        self->mixer = NULL;
    }
    if (self->mixer || rp_seconds_now() < self->next_try) {
        return;
    }
    ALCdevice *device = alcOpenDevice(NULL);
    self->mixer = device ? rp_mixer_create(self->services, device, NULL) : NULL;
    self->next_try = rp_seconds_now() + RETRY_PERIOD;
    if (!self->mixer && !self->has_warned) {
        self->has_warned = true;
        rp_report_warning(self->services, RP_CODE_NO_SOUND, RP_NOWHERE,
                          "there is no sound device, so the game is silent");
    }
}

// The lock is held.
static void wait_a_period(rp_sound_device *self) {
    double until = rp_seconds_now() + TENDING_PERIOD;
    time_t seconds = (time_t)until;
    struct timespec deadline = {seconds, (long)((until - (double)seconds) * 1e9)};
    pthread_cond_timedwait(&self->changed, &self->lock, &deadline);
}

static void sleep_for(double seconds) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

static void fade_out(rp_sound_device *self) {
    rp_mixer_apply(self->mixer, &(rp_sound_frame){0});
    double deadline = rp_seconds_now() + LONGEST_FADE;
    while (rp_mixer_tend(self->mixer) && rp_seconds_now() < deadline) {
        sleep_for(TENDING_PERIOD);
    }
    // Closing drops what is mixed and not yet heard, which would be the fade.
    sleep_for(USUAL_LATENCY);
}

static void *serve(void *context) {
    rp_sound_device *self = context;
    quieten_alsa();
    rp_sound_frame frame = {0};
    for (bool is_busy = false, is_closing = false; !is_closing;) {
        pthread_mutex_lock(&self->lock);
        if (!self->has_frame && !self->is_closing) {
            is_busy ? wait_a_period(self) : (void)pthread_cond_wait(&self->changed, &self->lock);
        }
        bool has_frame = self->has_frame;
        if (has_frame) {
            frame = self->waiting;
            self->waiting.voice_count = 0;
            self->has_frame = false;
        }
        is_closing = self->is_closing;
        pthread_mutex_unlock(&self->lock);

        if (frame.voice_count > 0) {
            find_device(self);
        }
        if (has_frame && self->mixer && !is_closing) {
            rp_mixer_apply(self->mixer, &frame);
        }
        release_sounds(&frame);
        is_busy = self->mixer && rp_mixer_tend(self->mixer);
    }
    if (self->mixer) {
        fade_out(self);
    }
    rp_mixer_destroy(self->mixer);
    return NULL;
}

rp_sound_device *rp_sound_device_open(const rp_services *services) {
    rp_sound_device *self = RP_NEW(&services->allocator, rp_sound_device);
    if (!self) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    self->services = services;
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&self->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&self->lock, NULL);
    return self;
}

void rp_sound_device_close(rp_sound_device *self) {
    if (!self) {
        return;
    }
    pthread_mutex_lock(&self->lock);
    self->is_closing = true;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    if (self->has_thread) {
        pthread_join(self->thread, NULL);
    }
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    rp_free(&self->services->allocator, self);
}

void rp_sound_device_submit(rp_sound_device *self, const rp_sound_frame *frame) {
    if (!self->has_thread && frame->voice_count > 0) {
        self->has_thread = pthread_create(&self->thread, NULL, serve, self) == 0;
    }
    if (!self->has_thread) {
        return;
    }
    for (uint32_t i = 0; i < frame->voice_count; i++) {
        rp_asset_retain(frame->voices[i].sound);
    }
    pthread_mutex_lock(&self->lock);
    release_sounds(&self->waiting);
    self->waiting = *frame;
    self->has_frame = true;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
}
