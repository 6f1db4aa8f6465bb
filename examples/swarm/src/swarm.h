// What the game's files share. Places on the ground are vec2s of X and Z.
#pragma once

#include <reprise/reprise.h>

enum {
    HORDE_SIZE = 100000,
    OFFERS = 3,
};

/// From the middle of the field to each edge, in metres.
#define FIELD_REACH 155.0f

typedef enum Upgrade {
    UPGRADE_BOLTS,
    UPGRADE_BLADES,
    UPGRADE_NOVA,
    UPGRADE_POWER,
    UPGRADE_HASTE,
    UPGRADE_MAGNET,
    UPGRADE_HEART,
    UPGRADE_COUNT,
} Upgrade;

typedef enum Stage {
    STAGE_PLAYING,
    STAGE_CHOOSING,
    STAGE_OVER,
} Stage;

// clang-format off
#define Run_FIELDS(F) \
    F(enum, stage, STAGE_PLAYING, RP_CHOICES("playing", "choosing", "over")) \
    F(entity, hero, {0}) \
    F(vec2, place, {0, 0}, .doc = "Where the hero is, or fell") \
    F(vec2, threat, {0, -1}, .doc = "From the hero to the nearest mite") \
    F(f32, seconds, 0) \
    F(u32, mites, 0, .doc = "Alive") \
    F(i32, kills, 0) \
    F(i32, level, 1) \
    F(i32, gems, 0, .doc = "Towards the next level") \
    F(array(i32, UPGRADE_COUNT), ranks, {0}) \
    F(array(i32, OFFERS), offers, {0})
RP_RESOURCE(Run);

#define Record_FIELDS(F) F(i32, kills, 0, .doc = "In the best run so far")
RP_RESOURCE(Record);

#define Hero_FIELDS(F) \
    F(f32, health, 100) \
    F(f32, full_health, 100) \
    F(f32, pain, 0, .doc = "Up to 1. Bites raise it, and it fades.")
RP_COMPONENT(Hero);

#define Blade_FIELDS(F) F(i32, place, 0, .doc = "In the ring of blades")
RP_COMPONENT(Blade);

#define Bitten_FIELDS(F) F(f32, damage, 0)
RP_MESSAGE(Bitten);
#define Upgraded_FIELDS(F) F(i32, upgrade, 0)
RP_MESSAGE(Upgraded);
RP_EMPTY_MESSAGE(HeroFell);

#define Mite_FIELDS(F) \
    F(vec2, position, {0, 0}) \
    F(vec2, velocity, {0, 0}) \
    F(f32, health, 1) \
    F(f32, size, 0.5f, .unit = "m", .doc = "Larger ones are slower") \
    F(u32, color, 0xffffff)
RP_SWARM_DECLARE(Mite);

#define Shot_FIELDS(F) \
    F(vec2, position, {0, 0}) \
    F(vec2, velocity, {0, 0}) \
    F(f32, life, 1, .unit = "s") \
    F(f32, size, 0.5f, .unit = "m") \
    F(u32, color, 0xffffff)
RP_SWARM_DECLARE(Shot);

#define Gem_FIELDS(F) \
    F(vec2, position, {0, 0}) \
    F(vec2, velocity, {0, 0}) \
    F(f32, spin, 0, .unit = "radians") \
    F(f32, life, 30, .unit = "s") \
    F(bool, is_caught, false)
RP_SWARM_DECLARE(Gem);

#define Spark_FIELDS(F) \
    F(vec3, position, {0, 0, 0}) \
    F(vec3, velocity, {0, 0, 0}) \
    F(f32, size, 0.3f, .unit = "m") \
    F(u32, color, 0xffffff)
RP_SWARM_DECLARE(Spark);
// clang-format on

/// `from`, moved by `along` times `by`.
static inline rp_vec2 moved(rp_vec2 from, rp_vec2 along, float by) {
    return (rp_vec2){from.x + along.x * by, from.y + along.y * by};
}

static inline rp_vec2 between(rp_vec2 from, rp_vec2 to) {
    return moved(to, from, -1);
}

static inline float length_of(rp_vec2 v) {
    return rp_sqrt(v.x * v.x + v.y * v.y);
}

static inline rp_vec2 polar(float radians, float length) {
    return (rp_vec2){rp_cos(radians) * length, rp_sin(radians) * length};
}

static inline rp_vec2 within_field(rp_vec2 place) {
    return (rp_vec2){rp_clamp(place.x, -FIELD_REACH, FIELD_REACH),
                     rp_clamp(place.y, -FIELD_REACH, FIELD_REACH)};
}

static inline bool has_room(const rp_swarm *swarm) {
    return rp_swarm_count(swarm) < rp_swarm_capacity(swarm);
}

// combat.c

/// Has the weapons hurt the mites, and the mites the hero. Returns how many mites died.
uint32_t fight(rp_context *cx, rp_swarm *mites);

// effects.c

void leave_remains(rp_context *cx, rp_vec2 place, float size, uint32_t color);
void sow_moss(rp_context *cx);

// hud.c

void hud_frame(rp_frame_context *cx);

// rules.c

int32_t gems_for_next_level(const Run *run);
