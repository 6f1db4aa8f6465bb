// What the game's files share. A component that only one file needs is declared there.
#pragma once

#include <reprise/reprise.h>

// The layers of bodies, as the scene and the archetypes number them.
enum {
    LAYER_CASTLE = 1, // Only this is in the camera's way.
    LAYER_BLOCKS = 2,
    LAYER_PLAYER = 4,
    LAYER_BALLS = 8,
    LAYER_MACHINES = 16,
};

// round.c

enum {
    PHASE_READY, // The clock waits for the first block to fall.
    PHASE_PLAYING,
    PHASE_OVER,
};

#define Round_FIELDS(F) \
    F(enum, phase, PHASE_READY, RP_CHOICES("ready", "playing", "over")) \
    F(f32, time_left, 60, .unit = "s") \
    F(i32, score, 0) \
    F(i32, toppled, 0, .doc = "Blocks, in this round") \
    F(i32, wave, 1) \
    F(i32, crowns, 0, .doc = "Still up, in this wave") \
    F(i32, wave_bonus, 0, .doc = "Just won. 0 until the wave is cleared.") \
    F(i32, chain, 0, .doc = "Blocks toppled with no pause between them") \
    F(entity, chain_timer, {0}, .transient = true) \
    F(entity, wave_timer, {0}, .transient = true)
RP_RESOURCE(Round);

#define CHAIN_SECONDS 0.6f
#define HURRY_SECONDS 10.0f // From which the clock ticks, and is orange.

int32_t round_combo(const Round *round);

// To the game, from a block.
#define Toppled_FIELDS(F) \
    F(i32, points, 0) \
    F(bool, is_golden, false) \
    F(bool, is_crown, false) \
    F(entity, tower, {0}) \
    F(f32, height, 0, .unit = "m", .doc = "At which it lay")
RP_MESSAGE(Toppled);

// To everyone, from a pickup. The game takes the time, and the cannon the balls.
#define Reward_FIELDS(F) F(f32, seconds, 0, .unit = "s") F(i32, balls, 0)
RP_MESSAGE(Reward);

// player.c

// Sends the player back to the start.
RP_EMPTY_MESSAGE(Recall);

// cannon.c

#define Cannon_FIELDS(F) \
    F(i32, capacity, 5, .range = {1, 8}) \
    F(f32, ball_speed, 28, .unit = "m/s", .range = {1, 200}) \
    F(f32, reload_seconds, 0.45f, .unit = "s", .range = {0.05, 60}) \
    F(entity, barrel, {0}, .doc = "A child, which tilts and recoils") \
    F(i32, balls, 0, .transient = true) \
    F(entity, reloading, {0}, .transient = true, .doc = "A timer") \
    F(bool, is_on_target, false, .transient = true, .doc = "The sight is on a block")
RP_COMPONENT(Cannon);

// tower.c

/// Has every tower rise anew after `delay` seconds, in a design drawn from `random`.
void towers_rebuild(rp_world *world, rp_random *random, float delay);
int32_t towers_count(rp_world *world);

// block.c

#define Block_FIELDS(F) \
    F(i32, points, 10) \
    F(bool, is_golden, false) \
    F(bool, is_crown, false, .doc = "A wave is cleared when no crown is up") \
    F(entity, tower, {0}, .transient = true) \
    F(vec3, home, {0, 0, 0}, .transient = true, .doc = "Where it was laid")
RP_COMPONENT(Block);

// From a kick, a blast or a spring. It throws the player, and lights a bomb.
#define Knock_FIELDS(F) F(vec3, velocity, {0, 0, 0}, .unit = "m/s")
RP_MESSAGE(Knock);

/// Sends Knock, and gives a dynamic body that velocity at the point of the hit.
void knock(rp_context *cx, const rp_hit *hit, rp_vec3 velocity);

// effects.c

#define Lifetime_FIELDS(F) F(f32, left, 3, .unit = "s", .doc = "It shrinks away at the end")
RP_COMPONENT(Lifetime);

#define SHRINK_SECONDS 0.3f

/// Throws `count` sparks out from a point, at up to `speed`.
void effects_burst(rp_context *cx, rp_vec3 position, rp_color color, int count, float speed);
void effects_shake(rp_context *cx, float degrees);

#define SOUND(name) "asset://./sounds/" name

/// Plays one of `count` takes of a sound from a point, never at quite the same pitch.
void effects_sound(rp_context *cx, const char *const *takes, int32_t count, float volume,
                   rp_vec3 position);

// hud.c

void hud_draw(rp_frame_context *cx);

/// Writes on the hook's actor, `lift` metres up, unless something hides it.
void hud_caption(rp_frame_context *cx, float lift, const char *text);

/// Adds a block's points to the number that floats over its tower.
void hud_tally(rp_world *world, const Toppled *block, int32_t points);

// options.c

#define Choices_FIELDS(F) \
    F(f32, hour, 10, .unit = "hours", .range = {0, 24}) \
    F(f32, look_speed, 1, .range = {0.1, 10}) \
    F(bool, inverts_look, false)
RP_RESOURCE(Choices);

void options_draw(rp_frame_context *cx);

#define GOLD ((rp_color){1, 0.82f, 0.25f, 1})
#define SMOKE ((rp_color){1, 0.96f, 0.88f, 1})

static inline rp_vec3 position_of(const rp_world *world, rp_entity actor) {
    return rp_actor_world_transform(world, actor).position;
}

static inline rp_vec3 moved(rp_vec3 from, rp_vec3 direction, float distance) {
    return rp_vec3_add(from, rp_vec3_scale(direction, distance));
}

static inline rp_color color_mix(rp_color a, rp_color b, float t) {
    return (rp_color){rp_lerp(a.r, b.r, t), rp_lerp(a.g, b.g, t), rp_lerp(a.b, b.b, t), 1};
}
