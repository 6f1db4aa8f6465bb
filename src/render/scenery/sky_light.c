// What each kind of sky gives: the values of its shader, its irradiance and its haze.
#include "render/scenery/sky.h"

#include "present/scenery/fields.h"
#include "render/uniforms.h"

#include <stdio.h>

static rp_vec3 color_of(rp_vec4 term) {
    return rp_vec3_make(term.x, term.y, term.z);
}

static void add_term(rp_vec4 *term, rp_vec3 color, float factor) {
    *term = (rp_vec4){term->x + color.x * factor, term->y + color.y * factor,
                      term->z + color.z * factor, 0};
}

/// Adds what comes along `ray` from a part of the sphere, by its first nine spherical harmonics.
static void add_light(rp_sky_light *light, rp_vec3 ray, rp_vec3 color, float part) {
    float x = ray.x, y = ray.y, z = ray.z, polar = 0.3125f * (3 * y * y - 1);
    const float factors[9] = {
        1 - polar,     2 * x,         2 * y,         2 * z,
        3.75f * x * y, 3.75f * y * z, 3.75f * z * x, 0.9375f * (x * x - z * z),
        3 * polar};
    for (size_t i = 0; i < RP_COUNT(factors); i++) {
        add_term(&light->irradiance[i], color, factors[i] * part);
    }
}

/// How much of the sphere a cell in this row of a panorama is.
static float part_of_sphere(int row) {
    float step = (float)M_PI / RP_PANORAMA_ROWS;
    return (cosf(step * (float)row) - cosf(step * (float)(row + 1))) / (2 * RP_PANORAMA_COLUMNS);
}

static rp_vec4 root_of(rp_vec3 color) {
    return (rp_vec4){sqrtf(color.x), sqrtf(color.y), sqrtf(color.z), 0};
}

// Its colours are chosen to be seen, and would be too strong as light.
static void survey_gradient(rp_sky_pass *sky, const rp_frame *frame, rp_sky_light *light) {
    const rp_drawn_gradient *from = &frame->scenery.sky.gradient;
    const rp_frame_light *sun = &frame->sun;
    rp_vec3 above = rp_vec3_scale(rp_vec3_lerp(from->zenith, from->horizon, 0.7f), 0.52f);
    float bounce = 0.8f * fminf(sun->intensity, 2) * fmaxf(sun->position.y, 0);
    rp_vec3 below = rp_vec3_scale(from->ground, 0.5f + bounce);
    add_term(&light->irradiance[0], rp_vec3_add(above, below), 0.5f);
    add_term(&light->irradiance[2], rp_vec3_subtract(above, below), 0.5f);
    light->haze = rp_vec3_extend(from->horizon, 0);
    light->glow = rp_vec3_extend(rp_linear_rgb(sun->color), 0.35f * fminf(sun->intensity, 1));
    light->towards_glow = sun->position;
    sky->shading = (rp_sky_shading){.values = {root_of(from->zenith), root_of(from->horizon),
                                               root_of(from->ground), light->glow}};
}

static void add_panorama(const rp_panorama *panorama, rp_vec3 color, float yaw,
                         rp_sky_light *light) {
    float shift = yaw / (2 * (float)M_PI) * RP_PANORAMA_COLUMNS;
    for (int row = 0; row < RP_PANORAMA_ROWS; row++) {
        float part = part_of_sphere(row);
        for (int column = 0; column < RP_PANORAMA_COLUMNS; column++) {
            rp_vec3 seen = rp_vec3_multiply(panorama->cells[row][column], color);
            add_light(light, rp_panorama_ray((float)column + 0.5f - shift, (float)row + 0.5f), seen,
                      part);
            if (row == RP_PANORAMA_ROWS / 2 - 1) {
                // The sun may be there, and must not light all of the haze.
                seen = rp_vec3_multiply(rp_limit_vec3(panorama->cells[row][column], 0, 2), color);
                add_term(&light->haze, seen, 1.0f / RP_PANORAMA_COLUMNS);
            }
        }
    }
}

static void survey_skybox(rp_sky_pass *sky, const rp_drawn_skybox *from, rp_sky_light *light) {
    rp_vec4 *values = sky->shading.values;
    sky->shading = (rp_sky_shading){.values[3] = {cosf(from->yaw), sinf(from->yaw), 0, 0}};
    int layouts[2] = {-1, -1};
    for (int i = 0; i < 2; i++) {
        rp_drawn_picture picture = from->pictures[i];
        rp_vec3 color = from->colors[i];
        values[i] = rp_vec3_extend(color, 0);
        if (picture.asset) {
            layouts[i] = (int)rp_panorama_layout_of(&picture.asset->texture);
            rp_panorama_read(&sky->panoramas[i], picture.asset);
            add_panorama(&sky->panoramas[i], color, from->yaw, light);
        } else {
            // The chequer of a missing one is seen, but does not turn the whole scene magenta.
            layouts[i] = picture.is_named ? RP_PANORAMA_SPHERE : -1;
            add_term(&values[2], color, picture.is_named ? 0 : 1);
            add_term(&light->irradiance[0], color, picture.is_named ? 0.3f : 1);
            add_term(&light->haze, color, picture.is_named ? 0.3f : 1);
        }
    }
    snprintf(sky->shading.defines, sizeof sky->shading.defines,
             "#define SKYBOX\n#define PICTURE0 %d\n#define PICTURE1 %d\n", layouts[0], layouts[1]);
}

static rp_vec2 bearing_of(rp_vec3 ray) {
    float length = hypotf(ray.x, ray.z);
    return length > 1e-6f ? (rp_vec2){ray.x / length, ray.z / length} : (rp_vec2){1, 0};
}

/// Adds the half of the sphere that starts at `first_row`. Below the horizon the air gives way to
/// the ground, as in radiance() of shaders/sky.glsl.
static void add_air(const rp_air *air, rp_vec2 sun, int first_row, rp_vec3 ground,
                    rp_sky_light *light) {
    for (int row = first_row; row < first_row + RP_PANORAMA_ROWS / 2; row++) {
        float part = 2 * part_of_sphere(row);
        for (int column = 0; column < RP_PANORAMA_COLUMNS; column += 2) {
            rp_vec3 ray = rp_panorama_ray((float)column, (float)row + 0.5f);
            rp_vec2 bearing = bearing_of(ray);
            rp_vec3 seen = rp_air_color(air, ray.y, bearing.x * sun.x + bearing.y * sun.y);
            add_light(light, ray, rp_vec3_lerp(ground, seen, 0.04f / (0.04f + fmaxf(-ray.y, 0))),
                      part);
        }
    }
}

/// What level ground shows under the frame's sun and the sky that `light` has so far.
static rp_vec3 light_ground(const rp_frame *frame, const rp_sky_light *light) {
    rp_vec4 lit = {0};
    static const int upwards[] = {0, 2, 8};
    for (size_t i = 0; i < RP_COUNT(upwards); i++) {
        add_term(&lit, color_of(light->irradiance[upwards[i]]), 1);
    }
    add_term(&lit, rp_light_power(&frame->sun), fmaxf(frame->sun.position.y, 0));
    return rp_vec3_multiply(color_of(lit), frame->scenery.sky.atmosphere.ground);
}

/// The colour of the sun or the moon at this height, through the air.
static rp_vec3 reddened(float height, float strength) {
    float air = 1 / (0.06f + fmaxf(height, 0)) - 0.9f;
    return rp_vec3_scale(rp_vec3_make(expf(-0.02f * air), expf(-0.075f * air), expf(-0.17f * air)),
                         strength);
}

static void update_air(rp_sky_pass *sky, const rp_drawn_atmosphere *from, float moonlight) {
    if (!rp_air_update(&sky->air, from->haziness, from->sun.y, moonlight)) {
        return;
    }
    sky->air_texture = sky->air_texture ? sky->air_texture : rp_texture_create();
    glBindTexture(GL_TEXTURE_2D, sky->air_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB16F, RP_AIR_COLUMNS, RP_AIR_ROWS, 0, GL_RGB, GL_FLOAT,
                 sky->air.sky);
}

static void survey_atmosphere(rp_sky_pass *sky, const rp_frame *frame, rp_sky_light *light) {
    const rp_drawn_atmosphere *from = &frame->scenery.sky.atmosphere;
    float darkness = rp_limit(-from->sun.y / 0.15f, 0, 1);
    float moonlight = darkness * from->moon_lit * rp_limit(from->moon.y * 5 + 0.5f, 0, 1);
    update_air(sky, from, moonlight);
    rp_vec2 bearing = bearing_of(from->sun);
    add_air(&sky->air, bearing, 0, (rp_vec3){0}, light);
    rp_vec3 ground = light_ground(frame, light);
    add_air(&sky->air, bearing, RP_PANORAMA_ROWS / 2, ground, light);
    for (size_t i = 0; i < RP_COUNT(light->irradiance); i++) {
        // Nothing else stands for light that bounces between things, which is paler than the sky's.
        rp_vec4 *term = &light->irradiance[i];
        float grey = 0.8f * rp_luminance(color_of(*term));
        *term = rp_vec3_extend(rp_vec3_scale(color_of(*term), 0.6f), 0);
        add_term(term, rp_vec3_make(1, 1, 1), grey);
    }
    light->haze = rp_vec3_extend(rp_air_color(&sky->air, 0, 0), 0);
    light->glow = rp_vec3_extend(rp_air_color(&sky->air, 0, 0.97f), 1);
    light->towards_glow = rp_vec3_make(bearing.x, 0, bearing.y);
    rp_quat to_stars = rp_quat_inverse(from->stars);
    float moon_disc = rp_limit((0.1f - from->sun.y) / 0.2f, 0, 1);
    sky->shading = (rp_sky_shading){
        .defines = "#define ATMOSPHERE\n",
        .values = {rp_vec3_extend(from->sun, bearing.x),
                   rp_vec3_extend(reddened(from->sun.y, rp_limit(1 + from->sun.y * 25, 0, 1)),
                                  bearing.y),
                   rp_vec3_extend(ground, darkness * darkness * darkness),
                   rp_vec3_extend(from->moon, moonlight),
                   {to_stars.x, to_stars.y, to_stars.z, to_stars.w},
                   rp_vec3_extend(reddened(from->moon.y + 0.1f, 1.1f * moon_disc), 0)},
        .is_night = moon_disc > 0,
    };
}

static rp_vec4 tinted(rp_vec4 air, const rp_drawn_sky *sky, float w) {
    rp_vec3 left = rp_vec3_scale(color_of(air), 1 - sky->haze_cover);
    return rp_vec3_extend(rp_vec3_add(left, sky->haze_tint), w);
}

void rp_sky_pass_survey(rp_sky_pass *sky, const rp_frame *frame, rp_sky_light *light) {
    const rp_drawn_sky *from = &frame->scenery.sky;
    *light = (rp_sky_light){.reflection_gain = from->ambient, .haze_limit = from->haze_limit};
    switch (from->kind) {
    case RP_DRAWN_GRADIENT:
        survey_gradient(sky, frame, light);
        break;
    case RP_DRAWN_SKYBOX:
        survey_skybox(sky, &from->skybox, light);
        break;
    case RP_DRAWN_ATMOSPHERE:
        survey_atmosphere(sky, frame, light);
        break;
    }
    for (size_t i = 0; i < RP_COUNT(light->irradiance); i++) {
        rp_vec4 *term = &light->irradiance[i];
        add_term(term, color_of(*term), from->ambient - 1);
    }
    light->haze = tinted(light->haze, from, from->haze_density);
    light->glow = tinted(light->glow, from, light->glow.w);
}
