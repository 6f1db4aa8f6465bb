// Chooses the sun and the lights that matter most, and places the sun's shadow view.
#include "present/gather.h"

#include "present/view.h"
#include "reprise/present.h"
#include "world/engine.h"

typedef struct sun {
    const rp_light *light;
    rp_quat rotation;
    uint64_t uid;
} sun;

static rp_frame_light describe(const rp_light *light, rp_transform pose) {
    bool is_point = light->light_type == RP_LIGHT_POINT;
    rp_vec3 backward = rp_vec3_normalize(rp_vec3_scale(rp_quat_forward(pose.rotation), -1));
    return (rp_frame_light){
        .position = is_point ? pose.position : backward,
        .range = is_point ? rp_limit(light->range, 1e-3f, 1e9f) : 0,
        .color = light->color,
        .intensity = rp_limit(light->intensity, 0, 1e6f),
    };
}

/// Lower is more important. A directional light reaches everything, so it comes first.
static float rank(const rp_frame *frame, const rp_frame_light *light) {
    return light->range > 0
               ? rp_vec3_distance(light->position, frame->camera.position) / light->range
               : -light->intensity;
}

/// Keeps the frame's lights in order of rank, and drops the last when there are too many.
static void offer(rp_frame *frame, rp_frame_light light) {
    uint32_t at = frame->light_count;
    while (at > 0 && rank(frame, &light) < rank(frame, &frame->lights[at - 1])) {
        at--;
    }
    if (at < RP_FRAME_MAX_LIGHTS) {
        frame->light_count = RP_MIN(frame->light_count + 1, RP_FRAME_MAX_LIGHTS);
        memmove(frame->lights + at + 1, frame->lights + at,
                (frame->light_count - 1 - at) * sizeof light);
        frame->lights[at] = light;
    }
}

static void offer_directional(rp_frame *frame, sun *best, sun other) {
    int order = best->light ? RP_COMPARE(other.light->intensity, best->light->intensity) : 1;
    if (order > 0 || (order == 0 && other.uid < best->uid)) {
        sun beaten = *best;
        *best = other;
        other = beaten;
    }
    if (other.light) {
        offer(frame, describe(other.light, (rp_transform){.rotation = other.rotation}));
    }
}

static void visit_lights(const rp_gathering *gathering, rp_query *query, sun *best) {
    rp_frame *frame = gathering->frame;
    rp_frustum frustum = rp_view_frustum(&frame->camera);
    rp_iterator it = rp_query_iterate(query);
    while (rp_iterator_next(&it)) {
        const rp_transform *poses = it.columns[0];
        const rp_light *lights = it.columns[1];
        const rp_actor *actors = it.columns[2];
        for (uint32_t i = 0; i < it.count; i++) {
            rp_transform pose =
                rp_motion_blend(gathering->motion, it.entities[i], &poses[i], gathering->alpha);
            if (!lights[i].enabled || !(lights[i].intensity > 0) || !rp_pose_is_sound(&pose)) {
                continue;
            }
            if (lights[i].light_type != RP_LIGHT_POINT) {
                offer_directional(frame, best, (sun){&lights[i], pose.rotation, actors[i].uid});
            } else if (rp_frustum_touches(&frustum, pose.position, lights[i].range)) {
                offer(frame, describe(&lights[i], pose));
            }
        }
    }
}

/// A box around a sphere in front of the camera. Its size does not change as the camera turns, and
/// it moves by whole texels, so the edges of shadows hold still.
static rp_view shadow_view(const rp_view *camera, rp_quat rotation, float distance) {
    float radius = 0.56f * distance;
    if (camera->orthographic) {
        radius = fmaxf(radius, 1.1f * hypotf(camera->extent.x, camera->extent.y));
    }
    rp_vec3 ahead = rp_vec3_scale(rp_quat_forward(camera->rotation), 0.48f * distance);
    rp_vec3 centre =
        rp_quat_rotate(rp_quat_inverse(rotation), rp_vec3_add(camera->position, ahead));
    float step = 2 * radius / RP_SHADOW_GRID;
    centre.x = roundf(centre.x / step) * step;
    centre.y = roundf(centre.y / step) * step;
    // It reaches far towards the sun, since what casts a shadow here may be high above.
    return (rp_view){.position = rp_quat_rotate(rotation, centre),
                     .rotation = rotation,
                     .orthographic = true,
                     .extent = {radius, radius},
                     .near_plane = -6 * radius,
                     .far_plane = 2 * radius};
}

static void place_sun(const rp_gathering *gathering, sun best) {
    rp_frame *frame = gathering->frame;
    frame->sun = (rp_frame_light){.position = {0, 1, 0}};
    frame->has_shadows = best.light && best.light->casts_shadow;
    if (!best.light) {
        return;
    }
    rp_quat rotation = rp_quat_normalize(best.rotation);
    float distance = rp_limit(best.light->shadow_distance, 1, 1e5f);
    if (gathering->uses_default_view) {
        float away = rp_vec3_distance(frame->camera.position, gathering->framing->centre);
        distance = fmaxf(distance, 1.6f * away);
    }
    frame->sun = describe(best.light, (rp_transform){.rotation = rotation});
    frame->shadow_view = shadow_view(&frame->camera, rotation, distance);
}

rp_status rp_gather_lights(const rp_gathering *gathering) {
    rp_world *world = gathering->world;
    const rp_sky *sky = RP_GET_RESOURCE(world, rp_sky);
    gathering->frame->sky =
        (rp_frame_sky){sky->zenith, sky->horizon, sky->ground, rp_limit(sky->ambient, 0, 16),
                       rp_limit(sky->haze_distance, 0, 1e9f)};
    if (gathering->uses_default_view && sky->haze_distance > 0) {
        // It stands as far back as it must, from where haze would hide a large scene.
        gathering->frame->sky.haze_distance += 10 * gathering->framing->radius;
    }
    rp_query *active =
        RP_QUERY(world, RP_READ(rp_world_transform), RP_READ(rp_light), RP_READ(rp_actor));
    rp_query *inactive = RP_QUERY(world, RP_WITH(rp_light), RP_WITH(rp_inactive));
    if (!active || !inactive) {
        return RP_OUT_OF_MEMORY;
    }
    sun best = {0};
    visit_lights(gathering, active, &best);
    // Lights that are switched off count, or a game could never make it dark.
    if (rp_query_count(active) + rp_query_count(inactive) == 0) {
        best.light = rp_world_describe(world, &rp_light_type)->defaults;
        best.rotation = rp_quat_from_euler(rp_vec3_make(-45, -35, 0));
    }
    place_sun(gathering, best);
    return RP_OK;
}
