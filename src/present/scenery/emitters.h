// All that the simulation does for particles: it keeps each emitter's clock, and a few marks of
// when and where the emitter had made how many.
#pragma once

#include "reprise/actor.h"
#include "reprise/scenery.h"

enum {
    RP_TRAIL_MARKS = 24
};

// clang-format off
/// Particles are numbered from 0 in order of birth. At a mark, `made` have been, and `burst` more
/// are at once. The rest up to the next mark are spread evenly over the time and the way between
/// them. After the last mark they come at `rate`. Marks are in order of time.
#define rp_trail_FIELDS(F) \
    F(u32, count, 0) \
    F(f32, rate, 0) \
    F(array(f64, RP_TRAIL_MARKS), time, {0}) \
    F(array(f64, RP_TRAIL_MARKS), made, {0}) \
    F(array(u32, RP_TRAIL_MARKS), burst, {0}) \
    F(array(vec3, RP_TRAIL_MARKS), position, {{0}}) \
    F(array(vec4, RP_TRAIL_MARKS), rotation, {{0}})
// clang-format on
RP_COMPONENT_DECLARE(rp_trail);

/// The emitter's lifetime, within its range.
float rp_emitter_lifetime(const rp_particles *emitter);

/// Whether its next tick starts it, or starts it again. `trail` may be null.
bool rp_emitter_is_new(const rp_particles *emitter, const rp_trail *trail);

/// Gives it the clock and the trail that it starts with.
void rp_emitter_start(rp_particles *emitter, rp_trail *trail, const rp_transform *pose);

/// How many particles had been made at `time`, which is not before the last mark.
double rp_trail_made(const rp_trail *trail, double time);

/// `later` is an empty list of commands for the world.
rp_status rp_emitters_step(rp_world *world, rp_commands *later, float dt);
