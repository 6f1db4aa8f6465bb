// Where the sun and the moon are, and the light that they give. This is simulation.
#pragma once

#include "reprise/scenery.h"

typedef struct rp_heavens {
    rp_sky_bodies bodies;
    rp_quat stars;  ///< From the sphere of the stars, whose pole is +Y, to the world.
    float moon_lit; ///< The part of its disc.
} rp_heavens;

/// A directional light, as rp_light has it.
typedef struct rp_heavenly_light {
    rp_color color;
    float intensity;
    rp_quat rotation;
} rp_heavenly_light;

/// Whatever is in the fields, the result is finite.
rp_heavens rp_heavens_find(const rp_atmosphere *atmosphere);

/// The sun's, or the moon's if that is shining.
rp_heavenly_light rp_heavens_light(const rp_atmosphere *atmosphere, const rp_heavens *heavens);

/// Moves the time, the date and the moon on by so many seconds of simulation time.
void rp_atmosphere_advance(rp_atmosphere *atmosphere, float seconds);

/// Sets the lights that the atmosphere names, if it is the source.
rp_status rp_atmosphere_drive(rp_world *world);
