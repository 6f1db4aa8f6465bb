// The colours of a sunlit atmosphere. Lengths are in kilometres.
#include "render/scenery/air.h"

#include "base/memory.h"
#include "present/scenery/fields.h"

#include <math.h>

#define PI ((float)M_PI)
#define GROUND 6360.0f
#define DEPTH 80.0f
#define EYE 0.3f
#define GROUND_ALBEDO 0.2f
#define FORWARDNESS 0.76f // Of scattering by dust.
/// From here down the sun lights none of the air that can be seen.
#define NIGHT_HEIGHT (-0.3f)
/// The sky's mean luminance is shown as NOON_SHOWN * (it / NOON) ^ ADAPTATION.
#define NOON 0.017f
#define NOON_SHOWN 0.36f
#define ADAPTATION 0.34f

enum {
    VIEW_STEPS = 20,
    LIGHT_STEPS = 12,
    LIGHT_RAYS = 16,
};

/// A stretch of a ray. The two kinds of scattering are what reaches the ray's start, of light of
/// strength 1 that falls on the stretch.
typedef struct stretch {
    float distance, radius; ///< To its middle, from the ray's start and from the planet's centre.
    rp_vec3 by_gas, by_dust;
} stretch;

typedef struct path {
    stretch stretches[VIEW_STEPS];
    rp_vec3 clearness; ///< From end to end.
    bool hits_ground;
} path;

static rp_vec3 add_scaled(rp_vec3 sum, rp_vec3 v, float factor) {
    return rp_vec3_add(sum, rp_vec3_scale(v, factor));
}

/// From `radius`, at the cosine `up` from the vertical, to the ground or to space.
static path trace(float haziness, float radius, float up, int steps) {
    float below = radius * radius * (up * up - 1), top = GROUND + DEPTH;
    path way = {.clearness = {1, 1, 1}, .hits_ground = up < 0 && below + GROUND * GROUND > 0};
    float length = way.hits_ground ? -radius * up - sqrtf(below + GROUND * GROUND)
                                   : -radius * up + sqrtf(fmaxf(below + top * top, 0));
    for (int i = 0; i < steps; i++) {
        // Stretches grow with distance, since the air is thickest near the eye.
        float unit = fmaxf(length, 0) / (float)(steps * steps), span = unit * (float)(2 * i + 1);
        float distance = unit * (float)(i * i) + span / 2;
        float there = sqrtf(radius * radius + distance * (distance + 2 * radius * up));
        float height = fmaxf(there - GROUND, 0);
        rp_vec3 gas = rp_vec3_scale((rp_vec3){5.802e-3f, 13.558e-3f, 33.1e-3f}, expf(-height / 8));
        float dust = 0.008f * haziness * expf(-height / 1.2f);
        float ozone = fmaxf(1 - fabsf(height - 25) / 15, 0);
        rp_vec3 loss = add_scaled(gas, (rp_vec3){2.9e-3f, 2.6e-3f, 0.1e-3f}, ozone);
        loss = add_scaled(loss, (rp_vec3){1, 1, 1}, 1.1f * dust + 1e-9f);
        rp_vec3 lost = {-expm1f(-loss.x * span), -expm1f(-loss.y * span), -expm1f(-loss.z * span)};
        rp_vec3 reach = rp_vec3_multiply(
            way.clearness, (rp_vec3){lost.x / loss.x, lost.y / loss.y, lost.z / loss.z});
        way.stretches[i] =
            (stretch){distance, there, rp_vec3_multiply(reach, gas), rp_vec3_scale(reach, dust)};
        way.clearness = rp_vec3_subtract(way.clearness, rp_vec3_multiply(way.clearness, lost));
    }
    return way;
}

/// Which two entries of `count` a place from 0 to 1 is between, and how near the second.
static float between(float place, int count, int *first) {
    float at = fminf(fmaxf(place, 0), 1) * (float)(count - 1);
    *first = RP_MIN((int)at, count - 2);
    return at - (float)*first;
}

static rp_air_light blend(const rp_air_light *a, const rp_air_light *b, float t) {
    return (rp_air_light){rp_vec3_lerp(a->direct, b->direct, t),
                          rp_vec3_lerp(a->scattered, b->scattered, t)};
}

// Entries crowd near the ground and near the horizon, where the light changes fastest.
static rp_air_light light_at(const rp_air *air, float radius, float sun_up) {
    int row, column;
    float higher = between(sqrtf(fmaxf(radius - GROUND, 0) / DEPTH), RP_AIR_HEIGHTS, &row);
    float later =
        between(0.5f + copysignf(sqrtf(fabsf(sun_up)), sun_up) / 2, RP_AIR_SUN_ANGLES, &column);
    rp_air_light low = blend(&air->light[row][column], &air->light[row][column + 1], later);
    rp_air_light high =
        blend(&air->light[row + 1][column], &air->light[row + 1][column + 1], later);
    return blend(&low, &high, higher);
}

static float radius_of(int row) {
    float root = (float)row / (RP_AIR_HEIGHTS - 1);
    return GROUND + fmaxf(DEPTH * root * root, 0.01f);
}

static float sun_up_of(int column) {
    float root = 2 * (float)column / (RP_AIR_SUN_ANGLES - 1) - 1;
    return root * fabsf(root);
}

/// `aligned` is the cosine between the ray and the sun.
static rp_air_light light_on(const rp_air *air, const stretch *part, float start, float sun_up,
                             float aligned) {
    return light_at(air, part->radius, (start * sun_up + part->distance * aligned) / part->radius);
}

static rp_vec3 scattered_once(const rp_air *air, const path *way, float radius, float sun_up,
                              float aligned) {
    rp_vec3 sum = {0};
    for (const stretch *part = way->stretches; part < way->stretches + LIGHT_STEPS; part++) {
        rp_vec3 direct = light_on(air, part, radius, sun_up, aligned).direct;
        sum = add_scaled(sum, rp_vec3_multiply(direct, rp_vec3_add(part->by_gas, part->by_dust)),
                         1 / (4 * PI));
    }
    if (way->hits_ground) {
        rp_vec3 direct = light_at(air, GROUND, sun_up).direct;
        sum = add_scaled(sum, rp_vec3_multiply(direct, way->clearness),
                         GROUND_ALBEDO / PI * fmaxf(sun_up, 0));
    }
    return sum;
}

// Each further bounce keeps the same share of the one before, so they add up as a geometric series.
static void make_scattered(rp_air *air, int row) {
    float radius = radius_of(row);
    rp_vec3 once[RP_AIR_SUN_ANGLES] = {0}, share = {0};
    for (int ray = 0; ray < LIGHT_RAYS; ray++) {
        float up = (2 * (float)ray + 1) / LIGHT_RAYS - 1;
        float across = sqrtf(1 - up * up) * cosf(2.39996f * (float)ray);
        path way = trace(air->haziness, radius, up, LIGHT_STEPS);
        for (const stretch *part = way.stretches; part < way.stretches + LIGHT_STEPS; part++) {
            share = add_scaled(share, rp_vec3_add(part->by_gas, part->by_dust), 1.0f / LIGHT_RAYS);
        }
        for (int column = 0; column < RP_AIR_SUN_ANGLES; column++) {
            float sun_up = sun_up_of(column);
            float aligned = up * sun_up + across * sqrtf(1 - sun_up * sun_up);
            once[column] =
                add_scaled(once[column], scattered_once(air, &way, radius, sun_up, aligned),
                           1.0f / LIGHT_RAYS);
        }
    }
    rp_vec3 series = {1 / (1 - share.x), 1 / (1 - share.y), 1 / (1 - share.z)};
    for (int column = 0; column < RP_AIR_SUN_ANGLES; column++) {
        air->light[row][column].scattered = rp_vec3_multiply(once[column], series);
    }
}

static void make_light(rp_air *air) {
    for (int row = 0; row < RP_AIR_HEIGHTS; row++) {
        for (int column = 0; column < RP_AIR_SUN_ANGLES; column++) {
            path way = trace(air->haziness, radius_of(row), sun_up_of(column), VIEW_STEPS);
            air->light[row][column].direct = way.hits_ground ? (rp_vec3){0} : way.clearness;
        }
    }
    for (int row = 0; row < RP_AIR_HEIGHTS; row++) {
        make_scattered(air, row);
    }
}

static rp_vec3 seen_along(const rp_air *air, const path *way, float aligned) {
    float g = FORWARDNESS, lobe = 1 + g * g - 2 * g * aligned;
    float gas_phase = 3 / (16 * PI) * (1 + aligned * aligned);
    float dust_phase = (1 - g * g) / (4 * PI * lobe * sqrtf(lobe));
    rp_vec3 sum = {0};
    for (const stretch *part = way->stretches; part < way->stretches + VIEW_STEPS; part++) {
        rp_air_light light = light_on(air, part, GROUND + EYE, air->sun_height, aligned);
        rp_vec3 on_gas = add_scaled(light.scattered, light.direct, gas_phase);
        rp_vec3 on_dust = add_scaled(light.scattered, light.direct, dust_phase);
        sum = rp_vec3_add(sum, rp_vec3_add(rp_vec3_multiply(on_gas, part->by_gas),
                                           rp_vec3_multiply(on_dust, part->by_dust)));
    }
    return sum;
}

static float height_of(int row) {
    float place = (float)row / (RP_AIR_ROWS - 1), rest = 1 - place * place;
    return 1 - rest * rest;
}

/// Returns the mean luminance of the table.
static float make_sky(rp_air *air) {
    float sun_across = sqrtf(1 - air->sun_height * air->sun_height), total = 0;
    for (int row = 0; row < RP_AIR_ROWS; row++) {
        float up = height_of(row), across = sqrtf(1 - up * up);
        path way = trace(air->haziness, GROUND + EYE, up, VIEW_STEPS);
        for (int column = 0; column < RP_AIR_COLUMNS; column++) {
            float sine = (float)column / (RP_AIR_COLUMNS - 1), facing = 1 - 2 * sine * sine;
            rp_vec3 seen =
                seen_along(air, &way, up * air->sun_height + across * sun_across * facing);
            air->sky[row][column] = seen;
            total += rp_luminance(seen);
        }
    }
    return total / (RP_AIR_ROWS * RP_AIR_COLUMNS);
}

// Three wavelengths give paler colours than a whole spectrum does.
static rp_vec3 vivid(rp_vec3 color) {
    float grey = rp_luminance(color);
    return rp_limit_vec3(rp_vec3_lerp((rp_vec3){grey, grey, grey}, color, 1.15f), 0, 1e9f);
}

static float knee(float channel) {
    return 1 / sqrtf(1 + channel * channel / 1.3f);
}

// The glow around the sun must stay darker than the sun. Bending each channel by itself would turn
// it lemon, and bending all alike pink, so this does half of each.
static rp_vec3 softened(rp_vec3 c) {
    float all = knee(fmaxf(c.x, fmaxf(c.y, c.z)));
    rp_vec3 factors = {all + knee(c.x), all + knee(c.y), all + knee(c.z)};
    return rp_vec3_scale(rp_vec3_multiply(c, factors), 0.5f);
}

// Twilight is thousands of times darker than noon. An eye sees far less of a difference, and sees
// the night as blue.
static void adapt(rp_air *air, float mean) {
    float gain = NOON_SHOWN * powf(mean / NOON, ADAPTATION) / fmaxf(mean, 1e-20f);
    gain *= fminf((air->sun_height - NIGHT_HEIGHT) / 0.1f, 1);
    for (int row = 0; row < RP_AIR_ROWS; row++) {
        float low = powf(1 - height_of(row), 4);
        rp_vec3 night = rp_vec3_lerp((rp_vec3){0.0022f, 0.0042f, 0.011f},
                                     (rp_vec3){0.008f, 0.013f, 0.025f}, low);
        night = rp_vec3_scale(night, 1 + 1.2f * air->moonlight);
        for (int column = 0; column < RP_AIR_COLUMNS; column++) {
            rp_vec3 c = add_scaled(night, vivid(air->sky[row][column]), gain);
            air->sky[row][column] = softened(c);
        }
    }
}

static float in_steps(float value, float steps) {
    return roundf(value * steps) / steps;
}

bool rp_air_update(rp_air *air, float haziness, float sun_height, float moonlight) {
    haziness = in_steps(haziness, 16);
    sun_height = in_steps(fminf(fmaxf(sun_height, NIGHT_HEIGHT), 1), 2048);
    sun_height = fmaxf(sun_height, NIGHT_HEIGHT);
    moonlight = in_steps(moonlight, 128);
    bool is_new_air = !air->is_made || haziness != air->haziness;
    if (!is_new_air && sun_height == air->sun_height && moonlight == air->moonlight) {
        return false;
    }
    air->is_made = true;
    air->haziness = haziness;
    air->sun_height = sun_height;
    air->moonlight = moonlight;
    if (is_new_air) {
        make_light(air);
    }
    adapt(air, make_sky(air));
    return true;
}

rp_vec3 rp_air_color(const rp_air *air, float height, float facing) {
    int row, column;
    float root = sqrtf(fmaxf(1 - fmaxf(height, 0), 0));
    float higher = between(sqrtf(1 - root), RP_AIR_ROWS, &row);
    float further = between(sqrtf(fmaxf(1 - facing, 0) / 2), RP_AIR_COLUMNS, &column);
    const rp_vec3 *low = &air->sky[row][column], *high = &air->sky[row + 1][column];
    return rp_vec3_lerp(rp_vec3_lerp(low[0], low[1], further),
                        rp_vec3_lerp(high[0], high[1], further), higher);
}
