// Chooses the sun and the lights that matter most, and places the views of their shadows.
#include "present/gather.h"

#include "base/report.h"
#include "present/scenery/gather.h"
#include "present/view.h"
#include "reprise/present.h"
#include "world/engine.h"

typedef struct sun {
    const rp_light *light;
    rp_quat rotation;
    uint64_t uid;
} sun;

/// Its `shadow` is 1 if it would like one.
static rp_frame_light describe(const rp_light *light, rp_transform pose) {
    rp_vec3 forward = rp_vec3_normalize(rp_quat_forward(pose.rotation));
    rp_frame_light described = {.position = rp_vec3_scale(forward, -1),
                                .color = light->color,
                                .intensity = rp_limit(light->intensity, 0, 1e6f)};
    if (light->light_type == RP_LIGHT_POINT || light->light_type == RP_LIGHT_SPOT) {
        described.position = pose.position;
        described.range = rp_limit(light->range, 1e-3f, 1e9f);
    }
    if (light->light_type == RP_LIGHT_SPOT) {
        float half_angle = rp_limit(light->spot_angle, 1, 170) * (float)M_PI / 360;
        described.direction = forward;
        described.inner_cos = cosf(half_angle * (1 - rp_limit(light->spot_softness, 0, 1)));
        described.outer_cos = cosf(half_angle);
        described.shadow = light->casts_shadow;
    }
    return described;
}

/// Lower is more important. A directional light reaches everything, so it comes first.
static float rank(const rp_frame *frame, const rp_frame_light *light) {
    return light->range > 0
               ? rp_vec3_distance(light->position, frame->camera.position) / light->range
               : -light->intensity;
}

/// Keeps the frame's lights in order of rank, and drops the last when there are too many. There
/// must be room for one more.
static void offer(rp_frame *frame, rp_frame_light light) {
    float own = rank(frame, &light);
    size_t low = 0, high = frame->lights.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (own < rank(frame, &frame->lights.items[middle])) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    RP_ARRAY_INSERT(&frame->lights, low, light);
    frame->lights.count = RP_MIN(frame->lights.count, RP_FRAME_MAX_LIGHTS);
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
            if (lights[i].light_type != RP_LIGHT_POINT && lights[i].light_type != RP_LIGHT_SPOT) {
                offer_directional(frame, best, (sun){&lights[i], pose.rotation, actors[i].uid});
            } else if (rp_frustum_touches(&frustum, pose.position, lights[i].range)) {
                offer(frame, describe(&lights[i], pose));
            }
        }
    }
}

static void place_sun(const rp_gathering *gathering, sun best) {
    rp_frame *frame = gathering->frame;
    frame->sun = (rp_frame_light){.position = {0, 1, 0}};
    frame->has_shadows =
        best.light && best.light->casts_shadow && frame->graphics.shadows != RP_TIER_OFF;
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
    frame->shadow_distance = distance;
    frame->shadow_view = rp_view_of_sun(&frame->camera, rotation, distance);
}

static void place_spot_views(rp_frame *frame) {
    uint32_t most = rp_spot_shadow_limit(frame->graphics.shadows);
    for (size_t i = 0; i < frame->lights.count; i++) {
        rp_frame_light *light = &frame->lights.items[i];
        if (!light->shadow || frame->spot_view_count == most) {
            light->shadow = 0;
            continue;
        }
        // A little wider than the beam, for the filter.
        float slope = 1.02f * tanf(acosf(light->outer_cos));
        // Nothing nearer casts a shadow, but the nearer this is, the coarser is depth far away.
        float near_plane = rp_limit(0.5f, light->range / 1024, light->range / 64);
        frame->spot_views[frame->spot_view_count++] =
            (rp_view){.position = light->position,
                      .rotation = rp_quat_look(light->direction),
                      .extent = {slope, slope},
                      .near_plane = near_plane,
                      .far_plane = light->range};
        light->shadow = frame->spot_view_count;
    }
}

rp_status rp_gather_lights(const rp_gathering *gathering) {
    rp_world *world = gathering->world;
    const rp_services *services = rp_world_services(world);
    rp_query *active =
        RP_QUERY(world, RP_READ(rp_world_transform), RP_READ(rp_light), RP_READ(rp_actor));
    rp_query *inactive = RP_QUERY(world, RP_WITH(rp_light), RP_WITH(rp_inactive));
    if (!active || !inactive) {
        return RP_OUT_OF_MEMORY;
    }
    size_t count = rp_query_count(active), room = RP_MIN(count, RP_FRAME_MAX_LIGHTS + 1);
    if (!RP_ARRAY_RESERVE(&services->allocator, &gathering->frame->lights, room)) {
        return rp_report_out_of_memory(services);
    }
    sun best = {0};
    rp_light fallback;
    visit_lights(gathering, active, &best);
    // Lights that are switched off count, or a game could never make it dark.
    if (count + rp_query_count(inactive) == 0) {
        fallback = *(const rp_light *)rp_world_describe(world, &rp_light_type)->defaults;
        best.rotation = rp_quat_from_euler(rp_vec3_make(-45, -35, 0));
        rp_environment_adjust_light(world, &fallback, &best.rotation);
        best.light = fallback.intensity > 0 ? &fallback : NULL;
    }
    place_sun(gathering, best);
    place_spot_views(gathering->frame);
    return RP_OK;
}
