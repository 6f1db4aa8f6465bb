// Sound: one-shots, emitters, the listener, music and buses. See docs/sound.md.
//
// The simulation only asks for sounds, and never learns what became of them. So a run has the same
// hash with or without a device.
#pragma once

#include "reprise/sim.h"

/// Each has a volume that the game sets, and one that the player sets.
typedef enum rp_bus {
    RP_BUS_EFFECTS,
    RP_BUS_MUSIC,
    RP_BUS_INTERFACE,
    RP_BUS_VOICE,
    RP_BUS_COUNT,
} rp_bus;

#define RP_SOUND_MIN_DISTANCE 5.0f
#define RP_SOUND_MAX_DISTANCE 80.0f

// clang-format off
/// Plays a sound from its actor, for as long as that is active. It begins again when `sound` or
/// `loop` changes, and when `playing` or the actor is switched back on.
#define rp_sound_emitter_FIELDS(F) \
    F(asset, sound, "") \
    F(bool, playing, true, .doc = "It stays true after a sound that does not loop has ended") \
    F(bool, loop, true) \
    F(f32, volume, 1, .range = {0, 4}) \
    F(f32, pitch, 1, .range = {0.1f, 4}, .doc = "2 is an octave up, and twice as fast") \
    F(enum, bus, RP_BUS_EFFECTS, RP_CHOICES("effects", "music", "interface", "voice")) \
    F(bool, is_placed, true, .doc = "Otherwise it sounds the same everywhere") \
    F(f32, min_distance, RP_SOUND_MIN_DISTANCE, .unit = "m", .range = {0.01f, 1e9}, \
      .doc = "Within this it has its full volume") \
    F(f32, max_distance, RP_SOUND_MAX_DISTANCE, .unit = "m", .range = {0.01f, 1e9}, \
      .doc = "Where it has faded out") \
    F(i32, priority, 0, .doc = "When there are too many sounds, higher ones stay") \
    F(u64, started, 0, .transient = true, .doc = "Set by the engine: the tick it began, or 0") \
    F(u64, started_with, 0, .transient = true, .doc = "Set by the engine, to notice a change")
RP_COMPONENT_DECLARE(rp_sound_emitter);

/// Hears from its actor. Of those on active actors, the one with the highest priority listens, and
/// among equals the one with the lowest uid. With none, the primary camera does.
#define rp_sound_listener_FIELDS(F) F(i32, priority, 0)
RP_COMPONENT_DECLARE(rp_sound_listener);

/// The resource that says which music plays. Changing `sound` fades from the old to the new.
#define rp_soundtrack_FIELDS(F) \
    F(asset, sound, "") \
    F(f32, volume, 1, .range = {0, 4}) \
    F(bool, loop, true, .doc = "Read when a piece begins") \
    F(f32, fade, 0, .unit = "s", .range = {0, 600}, .doc = "How long a change of `sound` takes")
RP_COMPONENT_DECLARE(rp_soundtrack);

/// The resource that holds the game's volume for each bus. The player's own multiply them.
#define rp_volumes_FIELDS(F) \
    F(f32, master, 1, .range = {0, 1}, .doc = "Multiplies the other four") \
    F(f32, music, 1, .range = {0, 1}) \
    F(f32, effects, 1, .range = {0, 1}) \
    F(f32, interface, 1, .range = {0, 1}) \
    F(f32, voice, 1, .range = {0, 1})
RP_COMPONENT_DECLARE(rp_volumes);
// clang-format on

/// These mean what an emitter's fields do. Zero is the default for each, and so is a null pointer
/// for all.
typedef struct rp_sound_options {
    float pitch;
    rp_bus bus;
    float min_distance, max_distance;
    int32_t priority;
} rp_sound_options;

/// Plays a sound once, with no place. `volume` is from 0 to 4, and 1 is as it was recorded. A sound
/// that is missing gets a warning. When a tick runs again after a rewind or a rollback, only the
/// sounds that it did not make before are heard.
RP_API void rp_sound_play(rp_context *cx, const char *address, float volume,
                          const rp_sound_options *options);

/// The same, from a point of the world.
RP_API void rp_sound_play_at(rp_context *cx, const char *address, float volume, rp_vec3 position,
                             const rp_sound_options *options);

/// The same, from an actor, which it follows. If the actor goes, the sound ends where that was.
RP_API void rp_sound_play_on(rp_context *cx, const char *address, float volume, rp_entity actor,
                             const rp_sound_options *options);

/// Plays a sound once from a frame hook, on the interface bus. It is no part of any tick.
RP_API void rp_sound_play_interface(rp_frame_context *cx, const char *address, float volume,
                                    float pitch);

/// Plays the entity's emitter from the beginning. False if it has none.
RP_API bool rp_sound_emitter_restart(rp_world *world, rp_entity entity);

/// Sets the soundtrack's `sound` and `fade`. The piece that already plays goes on where it is.
RP_API rp_status rp_music_play(rp_world *world, const char *address, float fade);
RP_API rp_status rp_music_stop(rp_world *world, float fade);

/// Seconds since the piece began, by the tick and not by the device. It does not start again when
/// the piece loops. 0 with no music.
RP_API double rp_music_time(const rp_world *world);

/// Registers the types above as `sound_emitter`, `sound_listener`, `soundtrack` and `volumes`.
/// Call it once, after rp_present_install.
RP_API rp_status rp_sound_install(rp_sim *sim);
