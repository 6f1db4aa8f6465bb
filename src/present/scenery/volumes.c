// Adds the decals and the fog volumes that are in view to a frame.
#include "present/scenery/gather.h"

#include "base/report.h"
#include "present/scenery/fields.h"
#include "present/scenery/particles.h"
#include "present/view.h"
#include "reprise/math.h"
#include "reprise/scenery.h"
#include "world/engine.h"

static bool is_in_view(const rp_frustum *frustum, const rp_drawn_volume *volume) {
    return rp_frustum_touches(frustum, volume->centre, rp_vec3_length(volume->reach));
}

static rp_drawn_decal describe_decal(const rp_placed *actor) {
    const rp_decal *decal = actor->component;
    float tilt = rp_radians(rp_limit(decal->angle_fade, 1, 180));
    return (rp_drawn_decal){
        .volume = rp_volume_around(&actor->pose, false, decal->size, 0),
        .color = rp_linear_rgb(decal->color),
        .opacity = rp_limit(decal->color.a, 0, 1),
        .fade_from = cosf(0.7f * tilt),
        .fade_to = cosf(tilt),
        .roughness = rp_limit(decal->roughness, 0, 1),
        .emission = rp_limit(decal->emission, 0, RP_MAX_EMISSION),
        .order = decal->order,
        .uid = actor->uid,
    };
}

static int lowest_decal_first(const void *left, const void *right) {
    const rp_drawn_decal *a = left, *b = right;
    return a->order != b->order ? RP_COMPARE(a->order, b->order) : RP_COMPARE(a->uid, b->uid);
}

static rp_status gather_decals(const rp_gathering *gathering, const rp_frustum *frustum) {
    const rp_services *services = rp_world_services(gathering->world);
    rp_frame_scenery *scenery = &gathering->frame->scenery;
    rp_placed_walk walk;
    RP_TRY(rp_placed_start(&walk, gathering, &rp_decal_type));
    for (rp_placed actor; rp_placed_next(&walk, &actor);) {
        rp_drawn_decal drawn = describe_decal(&actor);
        if (drawn.opacity == 0 || !is_in_view(frustum, &drawn.volume)) {
            continue;
        }
        const rp_decal *decal = actor.component;
        RP_TRY(rp_find_picture(gathering, decal->texture, &drawn.picture));
        if (!RP_ARRAY_PUSH(&services->allocator, &scenery->decals, drawn)) {
            return rp_report_out_of_memory(services);
        }
    }
    RP_ARRAY_SORT(&scenery->decals, lowest_decal_first);
    return RP_OK;
}

static rp_drawn_fog describe_fog(const rp_placed *actor, rp_vec3 camera) {
    const rp_fog_volume *fog = actor->component;
    bool is_round = fog->shape == RP_SCENERY_SPHERE;
    return (rp_drawn_fog){
        .volume = rp_volume_around(&actor->pose, is_round, fog->size, fog->radius),
        .is_round = is_round,
        .color = rp_linear_rgb(fog->color),
        .density = rp_limit(fog->density, 0, 1e3f),
        .emission = rp_limit(fog->emission, 0, RP_MAX_EMISSION),
        .edge_falloff = rp_limit(fog->edge_falloff, 1e-4f, 1),
        .height_falloff = rp_limit(fog->height_falloff, 0, 1e3f),
        .distance = rp_vec3_distance(actor->pose.position, camera),
        .uid = actor->uid,
    };
}

static int farthest_fog_first(const void *left, const void *right) {
    const rp_drawn_fog *a = left, *b = right;
    int order = RP_COMPARE(b->distance, a->distance);
    return order ? order : RP_COMPARE(a->uid, b->uid);
}

static rp_status gather_fogs(const rp_gathering *gathering, const rp_frustum *frustum) {
    const rp_services *services = rp_world_services(gathering->world);
    rp_frame *frame = gathering->frame;
    rp_placed_walk walk;
    RP_TRY(rp_placed_start(&walk, gathering, &rp_fog_volume_type));
    for (rp_placed actor; rp_placed_next(&walk, &actor);) {
        rp_drawn_fog drawn = describe_fog(&actor, frame->camera.position);
        if (drawn.density > 0 && is_in_view(frustum, &drawn.volume) &&
            !RP_ARRAY_PUSH(&services->allocator, &frame->scenery.fogs, drawn)) {
            return rp_report_out_of_memory(services);
        }
    }
    RP_ARRAY_SORT(&frame->scenery.fogs, farthest_fog_first);
    return RP_OK;
}

rp_status rp_gather_placeables(const rp_gathering *gathering) {
    if (gathering->frame->graphics.effects == RP_TIER_OFF) {
        return RP_OK;
    }
    rp_frustum frustum = rp_view_frustum(&gathering->frame->camera);
    RP_TRY(gather_decals(gathering, &frustum));
    RP_TRY(gather_fogs(gathering, &frustum));
    return rp_gather_particles(gathering);
}
