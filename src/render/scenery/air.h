// The colours of a sunlit atmosphere, as seen from the ground: Rayleigh and Mie scattering, ozone,
// and light that scatters many times, by Hillaire's approximation.
#pragma once

#include "reprise/vector.h"

enum {
    RP_AIR_HEIGHTS = 16,
    RP_AIR_SUN_ANGLES = 64,
    RP_AIR_COLUMNS = 32,
    RP_AIR_ROWS = 48,
};

/// The light at one height, with the sun at one angle, for a sun of strength 1.
typedef struct rp_air_light {
    rp_vec3 direct, scattered;
} rp_air_light;

/// A zeroed one has no tables yet.
typedef struct rp_air {
    bool is_made;
    float haziness, sun_height, moonlight; ///< What the tables are for.
    rp_air_light light[RP_AIR_HEIGHTS][RP_AIR_SUN_ANGLES];
    /// Above the horizon, and as an eye that has adapted sees it. Across goes the sine of half the
    /// azimuth from the sun, and up the root of 1 minus the root of 1 minus the ray's Y.
    rp_vec3 sky[RP_AIR_ROWS][RP_AIR_COLUMNS];
} rp_air;

/// `sun_height` is the Y of the direction towards it, and `moonlight` is from 0 to 1. Returns
/// whether `sky` changed: it does not for a difference that is too small to see.
bool rp_air_update(rp_air *air, float haziness, float sun_height, float moonlight);

/// What `sky` has for a ray of this Y, where `facing` is the cosine of its azimuth from the sun.
rp_vec3 rp_air_color(const rp_air *air, float height, float facing);
