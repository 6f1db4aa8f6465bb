// Fills a frame's sky and look from the environment, and from the zones around the camera.
#include "present/scenery/gather.h"

#include "base/report.h"
#include "present/scenery/fields.h"
#include "present/scenery/heavens.h"
#include "reprise/math.h"
#include "reprise/present.h"
#include "world/engine.h"

/// In metres, where clear air hides half of a thing's colour.
#define AIR_DISTANCE 4000.0f

enum {
    MOST_ZONES = 32 ///< That the camera is in at once. Those of the lowest priority give way.
};

static float density_of(float distance) {
    return distance > 0 ? 1 / rp_limit(distance, 1e-3f, 1e9f) : 0;
}

static void describe_gradient(const rp_gathering *gathering, const rp_sky *from,
                              rp_drawn_sky *sky) {
    sky->gradient = (rp_drawn_gradient){rp_linear_rgb(from->zenith), rp_linear_rgb(from->horizon),
                                        rp_linear_rgb(from->ground)};
    // The default view stands as far back as it must, from where haze would hide a large scene.
    float allowance = gathering->uses_default_view ? 10 * gathering->framing->radius : 0;
    sky->haze_density = from->haze_distance > 0 ? density_of(from->haze_distance + allowance) : 0;
}

static rp_status describe_skybox(const rp_gathering *gathering, rp_drawn_sky *sky) {
    const rp_skybox *from = RP_GET_RESOURCE(gathering->world, rp_skybox);
    float blend = from->secondary.key ? rp_limit(from->blend, 0, 1) : 0;
    rp_vec3 color = rp_vec3_scale(rp_linear_rgb(from->color), rp_limit(from->intensity, 0, 1e4f));
    sky->kind = RP_DRAWN_SKYBOX;
    sky->skybox = (rp_drawn_skybox){
        .colors = {rp_vec3_scale(color, 1 - blend), rp_vec3_scale(color, blend)},
        .yaw = rp_radians(fmodf(rp_finite(from->rotation_degrees), 360)),
    };
    sky->haze_density = density_of(from->haze_distance);
    sky->veil = sky->haze_density > 0 ? 1 : 0;
    RP_TRY(rp_find_picture(gathering, from->primary, &sky->skybox.pictures[0]));
    return rp_find_picture(gathering, from->secondary, &sky->skybox.pictures[1]);
}

static void describe_atmosphere(const rp_gathering *gathering, rp_drawn_sky *sky) {
    rp_atmosphere from = *RP_GET_RESOURCE(gathering->world, rp_atmosphere);
    rp_atmosphere_advance(&from, (gathering->alpha - 1) * gathering->motion->seconds);
    rp_heavens heavens = rp_heavens_find(&from);
    float haziness = rp_limit(from.haziness, 0, 20);
    float scale = rp_limit(from.aerial_perspective_distance_scale, 0, 1e6f) * (1 + haziness) / 2;
    sky->kind = RP_DRAWN_ATMOSPHERE;
    sky->atmosphere = (rp_drawn_atmosphere){.sun = heavens.bodies.sun,
                                            .moon = heavens.bodies.moon,
                                            .stars = heavens.stars,
                                            .ground = rp_linear_rgb(from.ground_color),
                                            .moon_lit = heavens.moon_lit,
                                            .haziness = haziness};
    sky->haze_density = scale / AIR_DISTANCE;
    sky->haze_limit = rp_limit(from.aerial_perspective_strength, 0, 1);
    // The sky has the air in it already, but not air that is made out to be much thicker.
    sky->veil = rp_limit((scale - 4) / 40, 0, 1);
}

void rp_environment_adjust_light(const rp_world *world, rp_light *light, rp_quat *rotation) {
    const rp_environment *environment = RP_GET_RESOURCE(world, rp_environment);
    if (environment && environment->source == RP_SKY_ATMOSPHERE) {
        const rp_atmosphere *air = RP_GET_RESOURCE(world, rp_atmosphere);
        rp_heavens heavens = rp_heavens_find(air);
        rp_heavenly_light up = rp_heavens_light(air, &heavens);
        light->color = up.color;
        light->intensity = up.intensity;
        *rotation = up.rotation;
    }
}

typedef struct entered_zone {
    const rp_visual_zone *fields;
    uint64_t uid;
    float weight;
} entered_zone;

static float distance_outside(const rp_placed *actor, rp_vec3 point) {
    const rp_visual_zone *zone = actor->component;
    bool is_round = zone->shape == RP_SCENERY_SPHERE;
    rp_drawn_volume volume = rp_volume_around(&actor->pose, is_round, zone->size, zone->radius);
    rp_vec3 reach = volume.reach;
    rp_vec3 at =
        rp_quat_rotate(rp_quat_inverse(volume.rotation), rp_vec3_subtract(point, volume.centre));
    if (is_round) {
        float radii = rp_vec3_length(rp_vec3_make(at.x / reach.x, at.y / reach.y, at.z / reach.z));
        return radii > 1 ? rp_vec3_length(at) * (1 - 1 / radii) : 0;
    }
    rp_vec3 beyond = {fabsf(at.x) - reach.x, fabsf(at.y) - reach.y, fabsf(at.z) - reach.z};
    return rp_vec3_length(rp_limit_vec3(beyond, 0, 1e18f));
}

static float weight_at(const rp_placed *actor, rp_vec3 point) {
    const rp_visual_zone *zone = actor->component;
    float outside = zone->shape == RP_SCENERY_GLOBAL ? 0 : distance_outside(actor, point);
    float near = rp_limit(1 - outside / rp_limit(zone->blend_distance, 1e-6f, 1e9f), 0, 1);
    return rp_limit(zone->weight, 0, 1) * near * near * (3 - 2 * near);
}

/// Keeps `zones` in order, with the one that applies last at the front.
static void offer(entered_zone *zones, size_t *count, entered_zone zone) {
    size_t at = *count;
    for (; at > 0; at--) {
        int order = RP_COMPARE(zone.fields->priority, zones[at - 1].fields->priority);
        if (order < 0 || (order == 0 && zone.uid < zones[at - 1].uid)) {
            break;
        }
    }
    if (at < MOST_ZONES) {
        *count = RP_MIN(*count + 1, MOST_ZONES);
        memmove(zones + at + 1, zones + at, (*count - 1 - at) * sizeof zone);
        zones[at] = zone;
    }
}

/// Moves `value` towards what the zone wants, unless that is `usual` and so no wish at all.
static void pull(const entered_zone *zone, float *value, float wanted, float usual) {
    if (wanted != usual || zone->fields->resets) {
        *value = rp_lerp(*value, wanted, zone->weight);
    }
}

static void apply_look(const entered_zone *zone, rp_frame_look *look) {
    const rp_visual_zone *wanted = zone->fields;
    pull(zone, &look->exposure, rp_limit(rp_finite(wanted->exposure), -16, 16), 0);
    pull(zone, &look->bloom, rp_limit(wanted->bloom, 0, 16) - 1, 0);
    pull(zone, &look->saturation, rp_limit(wanted->saturation, 0, 4) - 1, 0);
    pull(zone, &look->contrast, rp_limit(wanted->contrast, 0, 4) - 1, 0);
    if (wanted->resets || wanted->tint.r != 1 || wanted->tint.g != 1 || wanted->tint.b != 1) {
        rp_vec3 tint = rp_vec3_subtract(rp_linear_rgb(wanted->tint), rp_vec3_make(1, 1, 1));
        look->tint = rp_vec3_lerp(look->tint, tint, zone->weight);
    }
}

static void apply_sky(const entered_zone *zone, const rp_drawn_sky *usual, rp_drawn_sky *sky) {
    const rp_visual_zone *wanted = zone->fields;
    pull(zone, &sky->ambient, usual->ambient * rp_limit(wanted->ambient, 0, 16), usual->ambient);
    bool has_haze = wanted->haze_distance > 0;
    if (has_haze || wanted->resets) {
        float density = has_haze ? density_of(wanted->haze_distance) : usual->haze_density;
        sky->haze_density = rp_lerp(sky->haze_density, density, zone->weight);
        sky->haze_limit = rp_lerp(sky->haze_limit, has_haze ? 1 : usual->haze_limit, zone->weight);
        sky->veil = rp_lerp(sky->veil, has_haze ? 1 : usual->veil, zone->weight);
    }
    float cover = rp_limit(wanted->haze_color.a, 0, 1);
    if (cover > 0 || wanted->resets) {
        rp_vec3 tint = rp_vec3_scale(rp_linear_rgb(wanted->haze_color), cover);
        sky->haze_tint = rp_vec3_lerp(sky->haze_tint, tint, zone->weight);
        sky->haze_cover = rp_lerp(sky->haze_cover, cover, zone->weight);
    }
}

static rp_status apply_zones(const rp_gathering *gathering) {
    rp_frame *frame = gathering->frame;
    entered_zone zones[MOST_ZONES];
    size_t count = 0;
    rp_placed_walk walk;
    RP_TRY(rp_placed_start(&walk, gathering, &rp_visual_zone_type));
    for (rp_placed actor; rp_placed_next(&walk, &actor);) {
        float weight = weight_at(&actor, frame->camera.position);
        if (weight > 0) {
            offer(zones, &count, (entered_zone){actor.component, actor.uid, weight});
        }
    }
    rp_drawn_sky usual = frame->scenery.sky;
    while (count-- > 0) {
        apply_look(&zones[count], &frame->scenery.look);
        apply_sky(&zones[count], &usual, &frame->scenery.sky);
    }
    return RP_OK;
}

rp_status rp_gather_environment(const rp_gathering *gathering) {
    const rp_environment *environment = RP_GET_RESOURCE(gathering->world, rp_environment);
    const rp_sky *gradient = RP_GET_RESOURCE(gathering->world, rp_sky);
    rp_drawn_sky *sky = &gathering->frame->scenery.sky;
    *sky = (rp_drawn_sky){.ambient = rp_limit(gradient->ambient, 0, 16), .haze_limit = 1};
    if (environment && environment->source == RP_SKY_SKYBOX) {
        RP_TRY(describe_skybox(gathering, sky));
    } else if (environment && environment->source == RP_SKY_ATMOSPHERE) {
        describe_atmosphere(gathering, sky);
    } else {
        describe_gradient(gathering, gradient, sky);
    }
    return apply_zones(gathering);
}
