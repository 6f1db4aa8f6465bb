// Culls what has a render component, and packs the rest as instances. This loop runs for every
// such actor in every frame.
#include "present/gather.h"

#include "base/report.h"
#include "present/shapes.h"
#include "reprise/present.h"
#include "world/engine.h"

static uint64_t key_of(const char *address) {
    return rp_value_key(address, strlen(address));
}

rp_packer rp_packer_make(const rp_frame *frame) {
    rp_packer packer = {
        .view = rp_view_frustum(&frame->camera),
        .mesh_keys = {[RP_MESH_SHAPE_CUBE] = key_of(RP_MESH_CUBE),
                      [RP_MESH_SHAPE_SPHERE] = key_of(RP_MESH_SPHERE),
                      [RP_MESH_SHAPE_CAPSULE] = key_of(RP_MESH_CAPSULE),
                      [RP_MESH_SHAPE_PLANE] = key_of(RP_MESH_PLANE),
                      [RP_MESH_SHAPE_GEM] = key_of(RP_MESH_GEM)},
        .material_key = key_of(RP_MATERIAL_DEFAULT),
    };
    if (frame->has_shadows) {
        packer.shadow = rp_view_frustum(&frame->shadow_view);
    }
    return packer;
}

/// False if memory ran out.
static bool pack_run(const rp_gathering *gathering, const rp_packer *p, const rp_iterator *run) {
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
        bool stand_in;
        rp_mesh_shape shape = rp_packer_shape(p, geometry, render->material.key, &stand_in);

        const rp_transform *pose = &poses[i];
        rp_transform blended;
        if (rp_motion_moved(gathering->motion, run->entities[i])) {
            blended = rp_motion_blend(gathering->motion, run->entities[i], pose, gathering->alpha);
            pose = &blended;
        }
        float radius = rp_shape_radius(shape, pose->scale);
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
        rp_drawn_instance *instance = &list->items[list->count++];
        instance->transform = *pose;
        rp_pack_surface(instance, render->color, render->roughness, render->metallic,
                        render->emission, stand_in);
    }
    return true;
}

rp_status rp_gather_instances(const rp_gathering *gathering) {
    rp_query *query = RP_QUERY(gathering->world, RP_READ(rp_world_transform), RP_READ(rp_render));
    if (!query) {
        return RP_OUT_OF_MEMORY;
    }
    rp_packer p = rp_packer_make(gathering->frame);
    rp_iterator it = rp_query_iterate(query);
    while (rp_iterator_next(&it)) {
        if (!pack_run(gathering, &p, &it)) {
            return rp_report_out_of_memory(rp_world_services(gathering->world));
        }
    }
    return RP_OK;
}
