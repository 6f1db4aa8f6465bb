// Chooses the camera that takes the picture, or makes up a view where there is none.
#include "present/gather.h"

#include "assets/store.h"
#include "present/view.h"
#include "present/viewer.h"
#include "reprise/present.h"

#define DEFAULT_FOV 45.0f

rp_view rp_view_of_camera(const rp_camera *camera, rp_transform pose, rp_vec2 size) {
    bool orthographic = camera->camera_type == RP_CAMERA_ORTHOGRAPHIC;
    float half_height = orthographic ? rp_limit(camera->ortho_size, 1e-3f, 1e9f) / 2
                                     : tanf(rp_limit(camera->fov, 1, 179) * (float)M_PI / 360);
    float near_plane = rp_limit(camera->near_plane, orthographic ? 0 : 1e-3f, 1e9f);
    return (rp_view){
        .position = pose.position,
        .rotation = rp_quat_normalize(pose.rotation),
        .orthographic = orthographic,
        .extent = {half_height * size.x / size.y, half_height},
        .near_plane = near_plane,
        .far_plane = rp_limit(camera->far_plane, near_plane * 1.01f + 1e-3f, 2e9f),
    };
}

static rp_view view_of(const rp_camera *camera, rp_transform pose, const rp_frame *frame) {
    return rp_view_of_camera(camera, pose, (rp_vec2){(float)frame->width, (float)frame->height});
}

typedef struct box {
    rp_vec3 low, high;
    bool has_something;
} box;

static void include(box *bounds, rp_vec3 point) {
    rp_vec3 low = bounds->has_something ? bounds->low : point;
    rp_vec3 high = bounds->has_something ? bounds->high : point;
    *bounds = (box){{fminf(low.x, point.x), fminf(low.y, point.y), fminf(low.z, point.z)},
                    {fmaxf(high.x, point.x), fmaxf(high.y, point.y), fmaxf(high.z, point.z)},
                    true};
}

/// Anything but a model that can be had counts as a cube of 1 m.
static box box_of(const rp_world *world, const rp_render *render) {
    rp_asset geometry = render->model.key ? render->model : render->mesh;
    const rp_asset_data *asset = rp_assets_find(world, geometry, RP_ASSET_MODEL);
    return asset ? (box){asset->model.low, asset->model.high, true}
                 : (box){{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}, true};
}

static void include_actor(box *bounds, const rp_transform *pose, box own) {
    for (int corner = 0; corner < 8; corner++) {
        rp_vec3 local = {corner & 1 ? own.high.x : own.low.x, corner & 2 ? own.high.y : own.low.y,
                         corner & 4 ? own.high.z : own.low.z};
        include(bounds, rp_transform_point(*pose, local));
    }
}

/// Floors are left out unless they are all there is: they would shrink the rest to specks.
static rp_status find_framing(rp_world *world, rp_framing *framing) {
    rp_query *query = RP_QUERY(world, RP_READ(rp_world_transform), RP_READ(rp_render));
    if (!query) {
        return RP_OUT_OF_MEMORY;
    }
    box things = {0}, floors = {0};
    rp_iterator it = rp_query_iterate(query);
    while (rp_iterator_next(&it)) {
        const rp_transform *poses = it.columns[0];
        const rp_render *renders = it.columns[1];
        for (uint32_t i = 0; i < it.count; i++) {
            rp_vec3 size = poses[i].scale;
            if (renders[i].is_visible && (renders[i].mesh.key || renders[i].model.key) &&
                rp_pose_is_sound(&poses[i]) && rp_vec3_length(size) < INFINITY) {
                bool flat = fminf(fabsf(size.x), fabsf(size.z)) >= 8 * fmaxf(fabsf(size.y), 1);
                include_actor(flat ? &floors : &things, &poses[i], box_of(world, &renders[i]));
            }
        }
    }
    box bounds = things.has_something ? things : floors;
    framing->centre = rp_vec3_lerp(bounds.low, bounds.high, 0.5f);
    framing->radius = rp_limit(rp_vec3_distance(bounds.low, bounds.high) / 2, 0, 1e8f);
    return RP_OK;
}

static rp_view default_view(rp_framing framing, const rp_frame *frame) {
    float radius = framing.radius > 0 ? framing.radius : 1;
    float narrowest = fminf((float)frame->width / (float)frame->height, 1);
    float slope = tanf(DEFAULT_FOV * (float)M_PI / 360) * narrowest;
    float distance = (1.1f * radius + fminf(1, 0.2f * radius)) * sqrtf(1 + 1 / (slope * slope));
    rp_transform pose = {.rotation = rp_quat_from_euler(rp_vec3_make(-18, 25, 0))};
    pose.position =
        rp_vec3_subtract(framing.centre, rp_vec3_scale(rp_quat_forward(pose.rotation), distance));
    rp_camera camera = {
        .fov = DEFAULT_FOV, .near_plane = distance / 100, .far_plane = fmaxf(distance * 10, 1000)};
    return view_of(&camera, pose, frame);
}

rp_status rp_gather_camera(rp_gathering *gathering) {
    rp_query *query = RP_QUERY(gathering->world, RP_READ(rp_world_transform), RP_READ(rp_camera),
                               RP_READ(rp_actor));
    if (!query) {
        return RP_OUT_OF_MEMORY;
    }
    rp_frame *frame = gathering->frame;
    rp_choice_of_view best = {0};
    rp_iterator it = rp_query_iterate(query);
    while (rp_iterator_next(&it)) {
        const rp_transform *poses = it.columns[0];
        const rp_camera *cameras = it.columns[1];
        for (uint32_t i = 0; i < it.count; i++) {
            rp_transform pose =
                rp_motion_blend(gathering->motion, it.entities[i], &poses[i], gathering->alpha);
            if (rp_pose_is_sound(&pose) && rp_view_offer(&best, gathering->world, it.entities[i],
                                                         cameras[i].priority, gathering->player)) {
                frame->camera = view_of(&cameras[i], pose, frame);
            }
        }
    }
    gathering->uses_default_view = rp_entity_is_null(best.entity);
    if (gathering->uses_default_view) {
        if (gathering->framing->radius == 0) {
            RP_TRY(find_framing(gathering->world, gathering->framing));
        }
        frame->camera = default_view(*gathering->framing, frame);
    }
    return RP_OK;
}
