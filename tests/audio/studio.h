// A simulation whose sound is rendered to memory, and ways to measure that.
#pragma once

#include "assets/store.h"
#include "audio/audio.h"
#include "base/files.h"
#include "present/sound/hearing.h"
#include "reprise/actor.h"
#include "reprise/checkpoint.h"
#include "reprise/present.h"

#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// All but the first are mono sines at half of full scale.
#define TONES "asset://./music/tones" ///< make_tones.py describes it.
#define BEEP "asset://./sounds/beep"  ///< 1000 Hz for 0.1 s.
#define HUM "asset://./sounds/hum"    ///< 200 Hz for 1 s.
#define SONG "asset://./sounds/song"  ///< 700 Hz for 1 s.

/// How loud one of those is in each ear, when it has no place: OpenAL gives each ear 0.596.
#define CENTRED 0.2978

#define assert_within(value, expected, tolerance) \
    do { \
        double value_ = (value); \
        if (!(fabs(value_ - (expected)) <= (tolerance))) { \
            fail_msg("%s is %g, and not %g", #value, value_, (double)(expected)); \
        } \
    } while (0)

enum {
    LEFT,
    RIGHT,
    TICK_FRAMES = RP_AUDIO_RATE / 60,
    BLOCK_FRAMES = RP_AUDIO_RATE / 200,
    LONGEST_TAPE = 5 * RP_AUDIO_RATE,
};

typedef struct tape {
    float (*frames)[2];
    size_t count;
} tape;

typedef struct studio {
    rp_assets *assets;
    rp_sim *sim;
    rp_world *world;
    rp_context cx; ///< For playing sounds between ticks. They count as the next tick's.
    rp_hearing *hearing;
    rp_hearing_desc desc;
    const rp_sound_frame *frame; ///< The last.
    rp_audio *audio;
    tape tape; ///< The last recording.
} studio;

static inline void add_sine(rp_assets *assets, const char *address, double hertz, double seconds) {
    size_t count = (size_t)(seconds * RP_AUDIO_RATE);
    int16_t *samples = malloc(count * sizeof *samples);
    require(samples);
    for (size_t i = 0; i < count; i++) {
        samples[i] = (int16_t)lround(16384 * sin(2 * M_PI * hertz * (double)i / RP_AUDIO_RATE));
    }
    rp_asset_data asset = {.kind = RP_ASSET_SOUND,
                           .sound = {RP_AUDIO_RATE, 1, count, samples, {0}}};
    rp_status status = rp_assets_add(assets, address, &asset);
    free(samples);
    assert_ok(status);
}

static inline void add_sounds(test *t, rp_assets *assets) {
    add_sine(assets, BEEP, 1000, 0.1);
    add_sine(assets, HUM, 200, 1);
    add_sine(assets, SONG, 700, 1);
    rp_buffer file = {.allocator = &t->services.allocator};
    assert_ok(
        rp_file_read(&t->services, RP_SOURCE_FOLDER "/tests/audio/tones.ogg", SIZE_MAX, &file));
    rp_sound_data tones = {
        RP_AUDIO_RATE, 2, 2 * (uint64_t)RP_AUDIO_RATE, NULL, {file.bytes, file.size}};
    assert_ok(
        rp_assets_add(assets, TONES, &(rp_asset_data){.kind = RP_ASSET_SOUND, .sound = tones}));
    rp_buffer_free(&file);
}

static inline rp_sim *make_sim(test *t, rp_assets *assets) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
    require(sim);
    assert_ok(rp_assets_attach(assets, sim));
    assert_ok(rp_present_install(rp_sim_world(sim)));
    assert_ok(rp_sound_install(sim));
    return sim;
}

/// It is playing, and has a camera at the origin.
static inline studio open_studio(test *t) {
    studio s = {.assets = rp_assets_create(&t->services),
                .desc = {.gate = RP_GATE_PLAYING, .dt = 1.0f / 60}};
    require(s.assets);
    add_sounds(t, s.assets);
    s.sim = make_sim(t, s.assets);
    s.world = s.cx.world = rp_sim_world(s.sim);
    rp_actor_spawn(s.world, &(rp_actor_desc){.archetype = "camera", .id = "camera"});
    s.hearing = rp_hearing_create(s.sim);
    s.audio = rp_audio_open_memory(&t->services);
    s.tape.frames = malloc(LONGEST_TAPE * sizeof *s.tape.frames);
    require(s.hearing && s.audio && s.tape.frames);
    return s;
}

static inline void close_studio(studio *s) {
    rp_hearing_destroy(s->hearing);
    rp_sim_destroy(s->sim);
    rp_assets_destroy(s->assets);
    rp_audio_close(s->audio);
    free(s->tape.frames);
}

static inline void tick(studio *s, int count) {
    for (int i = 0; i < count; i++) {
        assert_ok(rp_sim_tick(s->sim));
        assert_ok(rp_hearing_tick(s->hearing));
    }
}

/// Publishes a frame, and adds a tick's worth of sound to the tape.
static inline void listen(studio *s) {
    require(s->tape.count + TICK_FRAMES <= LONGEST_TAPE);
    s->frame = rp_hearing_publish(s->hearing, s->desc);
    rp_audio_submit(s->audio, s->frame);
    rp_audio_render(s->audio, s->tape.frames[s->tape.count], TICK_FRAMES);
    s->tape.count += TICK_FRAMES;
}

/// Runs frames as a host would, with a tick in each while it is playing.
static inline tape go_on(studio *s, int frames) {
    for (int i = 0; i < frames; i++) {
        tick(s, s->desc.gate == RP_GATE_PLAYING);
        listen(s);
    }
    return s->tape;
}

/// The same on an empty tape.
static inline tape record(studio *s, int frames) {
    s->tape.count = 0;
    return go_on(s, frames);
}

/// A twentieth of a second, once a change has settled. That is whole cycles of every sine.
static inline tape sample(studio *s) {
    record(s, 2);
    return record(s, 3);
}

static inline void go_back(studio *s, const rp_checkpoint *checkpoint) {
    assert_ok(rp_world_restore(s->world, checkpoint));
    assert_ok(rp_hearing_rewind(s->hearing));
}

static inline rp_entity add_emitter(studio *s, const char *address, float x, float y, float z) {
    rp_entity actor = rp_actor_spawn(s->world, &(rp_actor_desc){.position = {x, y, z}});
    rp_asset sound = rp_asset_make(s->world, address);
    RP_ADD(s->world, actor, rp_sound_emitter)->sound = sound;
    return actor;
}

static inline tape part(tape whole, double from, double to) {
    size_t first = (size_t)lround(from * RP_AUDIO_RATE), end = (size_t)lround(to * RP_AUDIO_RATE);
    require(end <= whole.count);
    return (tape){whole.frames + first, end - first};
}

/// The amplitude of the sine of this frequency.
static inline double level(tape heard, int ear, double hertz) {
    double along = 0, across = 0;
    for (size_t i = 0; i < heard.count; i++) {
        double angle = 2 * M_PI * hertz * (double)i / RP_AUDIO_RATE;
        along += heard.frames[i][ear] * cos(angle);
        across += heard.frames[i][ear] * sin(angle);
    }
    return 2 * hypot(along, across) / (double)heard.count;
}

/// NaN if any sample is.
static inline double peak(tape heard) {
    double most = 0;
    for (size_t i = 0; i < 2 * heard.count; i++) {
        double size = fabsf(heard.frames[i / 2][i % 2]);
        most = size > most || isnan(size) ? size : most;
    }
    return most;
}

/// The largest change from one sample to the next. A click is a larger one than the sine has.
static inline double steepest(tape heard, int ear) {
    double most = 0;
    for (size_t i = 1; i < heard.count; i++) {
        most = fmax(most, fabsf(heard.frames[i][ear] - heard.frames[i - 1][ear]));
    }
    return most;
}

static inline double slope_of(double amplitude, double hertz) {
    return amplitude * 2 * M_PI * hertz / RP_AUDIO_RATE;
}

/// For how many seconds there is sound, to within a block at each end.
static inline double seconds_of_sound(tape heard) {
    size_t blocks = 0;
    for (size_t at = 0; at + BLOCK_FRAMES <= heard.count; at += BLOCK_FRAMES) {
        blocks += peak((tape){heard.frames + at, BLOCK_FRAMES}) > 0.01;
    }
    return (double)(blocks * BLOCK_FRAMES) / RP_AUDIO_RATE;
}
