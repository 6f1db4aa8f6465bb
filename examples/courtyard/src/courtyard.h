// What the game's files share. A component that only one file needs is declared there.
#pragma once

#include <reprise/reprise.h>

// round.c

enum {
    PHASE_READY, // The clock waits for the first throw.
    PHASE_PLAYING,
    PHASE_OVER,
};

#define Round_FIELDS(F) \
    F(enum, phase, PHASE_READY, RP_CHOICES("ready", "playing", "over")) \
    F(f32, time_left, 60, .unit = "s") \
    F(i32, score, 0) \
    F(i32, best, 0, .doc = "The highest score of the rounds before") \
    F(i32, toppled, 0, .doc = "Blocks, in this round") \
    F(i32, wave, 1) \
    F(i32, crowns, 0, .doc = "Still up, in this wave") \
    F(i32, wave_bonus, 0, .doc = "Just won. 0 until the wave is cleared.") \
    F(i32, chain, 0, .doc = "Blocks toppled with no pause between them") \
    F(f32, chain_left, 0, .unit = "s", .doc = "Until the chain breaks")
RP_RESOURCE(Round);

#define CHAIN_SECONDS 0.6f

/// Counts a toppled block, and returns its points with the combo applied.
int32_t round_score_block(Round *round, int32_t points);
int32_t round_combo(const Round *round);

// cannon.c

#define Aim_FIELDS(F) \
    F(f32, yaw, 0, .unit = "degrees") \
    F(f32, pitch, 14, .unit = "degrees") \
    F(f32, charge, 0, .range = {0, 1}) \
    F(vec3, origin, {0, 0, 0}, .doc = "Where a ball thrown now would start") \
    F(vec3, velocity, {0, 0, 0}, .unit = "m/s", .doc = "And how fast")
RP_RESOURCE(Aim);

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

// effects.c

#define Lifetime_FIELDS(F) F(f32, left, 3, .unit = "s", .doc = "It shrinks away at the end")
RP_COMPONENT(Lifetime);

#define SHRINK_SECONDS 0.3f

/// Throws `count` sparks out from a point, at up to `speed`.
void effects_burst(rp_context *cx, rp_vec3 position, rp_color color, int count, float speed);
void effects_shake(rp_world *world, float degrees);

// hud.c

/// Adds a block's points to the number that floats over its tower.
void hud_tally(rp_world *world, const Block *block, int32_t points);

#define GOLD ((rp_color){1, 0.82f, 0.25f, 1})

static inline rp_vec3 position_of(const rp_world *world, rp_entity actor) {
    return rp_actor_world_transform(world, actor).position;
}

static inline rp_color color_mix(rp_color a, rp_color b, float t) {
    return (rp_color){rp_lerp(a.r, b.r, t), rp_lerp(a.g, b.g, t), rp_lerp(a.b, b.b, t), 1};
}
