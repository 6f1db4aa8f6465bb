// Where the sun and the moon are, and the light that they give.
#include "present/scenery/heavens.h"

#include "base/memory.h"
#include "reprise/actor.h"
#include "reprise/math.h"
#include "reprise/present.h"

/// From the epoch J2000 to the start of 2026. Dates fall in that year, which is midway between two
/// leap years, so the sun is within a quarter of a degree of where it is in any year nearby.
#define YEAR_START 9496.5
#define DAYS_IN_YEAR 365
#define DAYS_IN_MONTH 29.530589
#define TILT 23.436

static double sound(double value, double limit) {
    return rp_is_nan_f64(value) ? 0 : rp_clamp_f64(value, -limit, limit);
}

static double to_radians(double degrees) {
    return rp_mod_f64(degrees, 360) * (3.14159265358979323846 / 180);
}

static rp_quat turn(rp_vec3 axis, double degrees) {
    return rp_quat_from_axis_angle(axis, (float)to_radians(degrees));
}

/// On the sphere of the stars, where the spring equinox is +Z and east of it is +X.
static rp_vec3 on_ecliptic(double longitude) {
    rp_vec3 untilted = rp_quat_rotate(turn((rp_vec3){0, 1, 0}, longitude), (rp_vec3){0, 0, 1});
    return rp_quat_rotate(turn((rp_vec3){0, 0, 1}, TILT), untilted);
}

// The Astronomical Almanac's formulas of low precision.
rp_heavens rp_heavens_find(const rp_atmosphere *atmosphere) {
    double hours = sound(atmosphere->time_of_day, 1e6) - sound(atmosphere->utc_offset_hours, 24);
    double days = YEAR_START + ((double)atmosphere->day_of_year - 1) + hours / 24;
    double anomaly = to_radians(357.528 + 0.9856003 * days);
    double longitude =
        280.460 + 0.9856474 * days + 1.915 * rp_sin_f64(anomaly) + 0.020 * rp_sin_f64(2 * anomaly);
    double sidereal = 280.46062 + 360.98564737 * days + sound(atmosphere->longitude_degrees, 1e6);
    rp_quat daily = turn((rp_vec3){0, 1, 0}, -sidereal);
    rp_quat lean = turn((rp_vec3){1, 0, 0}, sound(atmosphere->latitude_degrees, 90) - 90);
    rp_quat north = turn((rp_vec3){0, 1, 0}, sound(atmosphere->world_north_degrees, 1e9));
    rp_quat stars = rp_quat_multiply(north, rp_quat_multiply(lean, daily));
    double elongation = 360 * sound(atmosphere->moon_phase, 1e6);
    return (rp_heavens){
        .bodies = {rp_quat_rotate(stars, on_ecliptic(longitude)),
                   rp_quat_rotate(stars, on_ecliptic(longitude + elongation))},
        .stars = stars,
        .moon_lit = (float)(1 - rp_cos_f64(to_radians(elongation))) / 2,
    };
}

rp_sky_bodies rp_atmosphere_bodies(const rp_world *world) {
    const rp_atmosphere *atmosphere = RP_GET_RESOURCE(world, rp_atmosphere);
    return atmosphere ? rp_heavens_find(atmosphere).bodies : (rp_sky_bodies){0};
}

static float smooth_step(float from, float to, float value) {
    float t = rp_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static rp_heavenly_light sunlight(const rp_atmosphere *atmosphere, const rp_heavens *heavens) {
    float height = heavens->bodies.sun.y, up = rp_max(height, 0);
    // Rozenberg's air mass, which is 1 overhead and 40 at the horizon.
    float extra = 1 / (up + 0.025f * rp_exp(-11 * up)) - 0.6f;
    // Eyes adapt, so the light reddens and dims less than the air alone would have it.
    float dust = 0.004f * rp_max((float)sound(atmosphere->haziness, 20), 0);
    float reddening = extra / (1 + 0.035f * extra);
    float strength = rp_exp(-(0.01f + dust) * reddening) * smooth_step(-0.012f, 0.03f, height);
    return (rp_heavenly_light){
        .color = {1, rp_exp(-0.04f * reddening), rp_exp(-0.095f * reddening), 1},
        .intensity = strength * rp_max((float)sound(atmosphere->sun_intensity, 1e6), 0),
        .rotation = rp_quat_look(rp_vec3_scale(heavens->bodies.sun, -1)),
    };
}

static rp_heavenly_light moonlight(const rp_atmosphere *atmosphere, const rp_heavens *heavens) {
    // It waits until the sun has set, so that only one of them casts shadows at a time.
    float night = smooth_step(-0.012f, -0.12f, heavens->bodies.sun.y);
    float strength = night * heavens->moon_lit * smooth_step(0, 0.1f, heavens->bodies.moon.y);
    return (rp_heavenly_light){
        .color = {0.68f, 0.79f, 1, 1},
        .intensity = strength * rp_max((float)sound(atmosphere->moon_intensity, 1e6), 0),
        .rotation = rp_quat_look(rp_vec3_scale(heavens->bodies.moon, -1)),
    };
}

rp_heavenly_light rp_heavens_light(const rp_atmosphere *atmosphere, const rp_heavens *heavens) {
    rp_heavenly_light moon = moonlight(atmosphere, heavens);
    return moon.intensity > 0 ? moon : sunlight(atmosphere, heavens);
}

void rp_atmosphere_advance(rp_atmosphere *atmosphere, float seconds) {
    double passed = sound(atmosphere->time_speed, 1e6) * (double)seconds / 3600;
    double hours = sound(atmosphere->time_of_day, 1e6) + passed;
    double days = rp_floor_f64(hours / 24);
    atmosphere->time_of_day = hours - 24 * days;
    if (days != 0) {
        double day = rp_mod_f64(atmosphere->day_of_year + days - 1, DAYS_IN_YEAR);
        atmosphere->day_of_year = 1 + (int32_t)day;
    }
    atmosphere->moon_phase =
        rp_mod_f64(sound(atmosphere->moon_phase, 1e6) + passed / (24 * DAYS_IN_MONTH), 1);
}

static bool differs(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) != 0;
}

// It writes only what differs, so that a sky that stands still costs checkpoints nothing.
static rp_status drive(rp_world *world, rp_string id, rp_heavenly_light wanted) {
    rp_entity actor = id.key ? rp_actor_find(world, rp_string_text(world, id)) : (rp_entity){0};
    const rp_light *light = RP_GET(world, actor, rp_light);
    if (!light) {
        return RP_OK;
    }
    if (differs(&light->color, &wanted.color, sizeof wanted.color) ||
        light->intensity != wanted.intensity) {
        rp_light *edited = RP_EDIT(world, actor, rp_light);
        if (!edited) {
            return RP_REFUSED;
        }
        edited->color = wanted.color;
        edited->intensity = wanted.intensity;
    }
    rp_quat parent = rp_actor_world_transform(world, rp_actor_parent(world, actor)).rotation;
    rp_quat rotation = rp_quat_multiply(rp_quat_inverse(parent), wanted.rotation);
    if (differs(&RP_GET(world, actor, rp_transform)->rotation, &rotation, sizeof rotation)) {
        rp_transform *transform = RP_EDIT(world, actor, rp_transform);
        if (!transform) {
            return RP_REFUSED;
        }
        transform->rotation = rotation;
    }
    return RP_OK;
}

rp_status rp_atmosphere_drive(rp_world *world) {
    if (RP_GET_RESOURCE(world, rp_environment)->source != RP_SKY_ATMOSPHERE) {
        return RP_OK;
    }
    const rp_atmosphere *air = RP_GET_RESOURCE(world, rp_atmosphere);
    rp_heavens heavens = rp_heavens_find(air);
    if (rp_string_equals(air->sun_light_id, air->moon_light_id)) {
        return drive(world, air->sun_light_id, rp_heavens_light(air, &heavens));
    }
    RP_TRY(drive(world, air->sun_light_id, sunlight(air, &heavens)));
    return drive(world, air->moon_light_id, moonlight(air, &heavens));
}
