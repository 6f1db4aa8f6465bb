// Culls what has a render component, and packs the rest as instances. This loop runs for every
// such actor in every frame.
#include "present/gather.h"

#include "base/report.h"
#include "present/view.h"
#include "reprise/present.h"
#include "world/engine.h"

typedef struct packer {
    rp_frustum view, shadow;
    uint64_t mesh_keys[RP_MESH_SHAPE_COUNT], material_key;
} packer;

static uint64_t key_of(const char *address) {
    return rp_value_key(address, strlen(address));
}

/// RP_MESH_SHAPE_COUNT if it is not built in.
static rp_mesh_shape find_shape(const packer *p, uint64_t key) {
    int shape = 0;
    while (shape < RP_MESH_SHAPE_COUNT && p->mesh_keys[shape] != key) {
        shape++;
    }
    return shape;
}

static float bounding_radius(rp_mesh_shape shape, rp_vec3 scale) {
    static const float heights[RP_MESH_SHAPE_COUNT] = {
        [RP_MESH_SHAPE_CUBE] = 1,
        [RP_MESH_SHAPE_SPHERE] = 1,
        [RP_MESH_SHAPE_CAPSULE] = 2,
        [RP_MESH_SHAPE_PLANE] = 0,
    };
    scale.y *= heights[shape];
    return 0.5f * rp_vec3_length(scale);
}

static void pack_surface(rp_instance *instance, const rp_render *render, bool stand_in) {
    instance->color[0] = rp_unit_to_byte(render->color.r);
    instance->color[1] = rp_unit_to_byte(render->color.g);
    instance->color[2] = rp_unit_to_byte(render->color.b);
    instance->color[3] = 255;
    instance->roughness = rp_unit_to_byte(render->roughness);
    instance->metallic = rp_unit_to_byte(render->metallic);
    instance->emission =
        render->emission > 0 ? rp_unit_to_byte(sqrtf(render->emission / RP_MAX_EMISSION)) : 0;
    instance->stand_in = stand_in ? 255 : 0;
}

/// False if memory ran out.
static bool pack_run(const rp_gathering *gathering, const packer *p, const rp_iterator *run) {
    const rp_allocator *allocator = &rp_world_services(gathering->world)->allocator;
    const rp_transform *poses = run->columns[0];
    const rp_render *renders = run->columns[1];
    rp_frame *frame = gathering->frame;
    for (uint32_t i = 0; i < run->count; i++) {
        const rp_render *render = &renders[i];
        uint64_t geometry = render->model.key ? render->model.key : render->mesh.key;
        if (!render->is_visible || !geometry) {
            continue;
        }
        rp_mesh_shape shape = find_shape(p, geometry);
        bool stand_in = shape == RP_MESH_SHAPE_COUNT ||
                        (render->material.key && render->material.key != p->material_key);
        shape = shape == RP_MESH_SHAPE_COUNT ? RP_MESH_SHAPE_CUBE : shape;

        const rp_transform *pose = &poses[i];
        rp_transform blended;
        if (rp_motion_moved(gathering->motion, run->entities[i])) {
            blended = rp_motion_blend(gathering->motion, run->entities[i], pose, gathering->alpha);
            pose = &blended;
        }
        float radius = bounding_radius(shape, pose->scale);
        bool seen = rp_frustum_touches(&p->view, pose->position, radius);
        bool casts = frame->has_shadows && render->casts_shadow &&
                     rp_frustum_touches(&p->shadow, pose->position, radius);
        if (!(seen || casts) || !(radius > 0 && radius < INFINITY) || !rp_pose_is_sound(pose)) {
            continue;
        }
        rp_passes passes = !casts ? RP_PASSES_VIEW : seen ? RP_PASSES_BOTH : RP_PASSES_SHADOW;
        rp_instances *list = &frame->instances[shape][passes];
        if (!RP_ARRAY_RESERVE(allocator, list, list->count + 1)) {
            return false;
        }
        rp_instance *instance = &list->items[list->count++];
        instance->transform = *pose;
        pack_surface(instance, render, stand_in);
    }
    return true;
}

rp_status rp_gather_instances(const rp_gathering *gathering) {
    rp_query *query = RP_QUERY(gathering->world, RP_READ(rp_world_transform), RP_READ(rp_render));
    if (!query) {
        return RP_OUT_OF_MEMORY;
    }
    packer p = {
        .view = rp_view_frustum(&gathering->frame->camera),
        .mesh_keys = {[RP_MESH_SHAPE_CUBE] = key_of(RP_MESH_CUBE),
                      [RP_MESH_SHAPE_SPHERE] = key_of(RP_MESH_SPHERE),
                      [RP_MESH_SHAPE_CAPSULE] = key_of(RP_MESH_CAPSULE),
                      [RP_MESH_SHAPE_PLANE] = key_of(RP_MESH_PLANE)},
        .material_key = key_of(RP_MATERIAL_DEFAULT),
    };
    if (gathering->frame->has_shadows) {
        p.shadow = rp_view_frustum(&gathering->frame->shadow_view);
    }
    rp_iterator it = rp_query_iterate(query);
    while (rp_iterator_next(&it)) {
        if (!pack_run(gathering, &p, &it)) {
            return rp_report_out_of_memory(rp_world_services(gathering->world));
        }
    }
    return RP_OK;
}
