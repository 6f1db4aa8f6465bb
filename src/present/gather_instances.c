// Culls what has a render component, and packs the rest as instances. This loop runs for every
// such actor in every frame.
#include "present/gather.h"

#include "assets/built.h"
#include "base/report.h"
#include "present/bounds.h"
#include "present/packer.h"
#include "reprise/present.h"
#include "world/engine.h"

/// False if memory ran out.
static inline __attribute__((always_inline)) bool
pack_actor(const rp_gathering *gathering, rp_packer *packer, uint32_t batch, rp_entity actor,
           const rp_transform *pose, const rp_render *render) {
    const rp_subject *subject = &packer->frame->batches.items[batch].subject;
    rp_ball ball = rp_ball_around(subject->centre, subject->reach, pose);
    bool seen = rp_frustum_touches(&packer->view, ball.centre, ball.radius);
    bool casts = render->casts_shadow && rp_packer_casts(packer, ball.centre, ball.radius);
    if (!(seen || casts) || !(ball.radius > 0 && ball.radius < INFINITY) ||
        !rp_pose_is_sound(pose) || !(render->tint.a > 0)) {
        return true;
    }
    rp_drawn_instance instance = {.transform = *pose, .pose = subject->rest_pose};
    rp_pack_surface(&instance, subject->coat, render->color, render->tint, render->roughness,
                    render->metallic, render->emission);
    uint32_t variant = instance.color[3] < 255 ? RP_BATCH_FADED : 0;
    if (subject->model) {
        // Blending from the tick before would go against a rewind.
        float alpha = gathering->motion->seconds < 0 ? 1 : gathering->alpha;
        if (subject->coat == RP_COAT_OWN && subject->model->model.clip_count > 0 &&
            !rp_packer_pose(packer, actor, &subject->model->model, alpha, &instance.pose)) {
            return false;
        }
        variant |= rp_variant_of_model(&instance);
    }
    rp_drawn_instance *added = rp_packer_add(packer, batch, variant, rp_passes_of(seen, casts));
    if (added) {
        *added = instance;
    }
    return added != NULL;
}

/// False if memory ran out.
static bool pack_run(const rp_gathering *gathering, rp_packer *packer, const rp_iterator *run) {
    const rp_transform *poses = run->columns[0];
    const rp_render *renders = run->columns[1], *last = NULL;
    uint32_t batch = RP_NO_INDEX;
    for (uint32_t i = 0; i < run->count; i++) {
        const rp_render *render = &renders[i];
        if (!render->is_visible || !(render->mesh.key | render->model.key)) {
            continue;
        }
        // Neighbours are often alike.
        if (!last || render->mesh.key != last->mesh.key || render->model.key != last->model.key ||
            render->material.key != last->material.key) {
            last = render;
            batch = rp_packer_batch(packer, render->mesh, render->model, render->material);
        }
        const rp_transform *pose = &poses[i];
        rp_transform blended;
        if (rp_motion_moved(gathering->motion, run->entities[i])) {
            blended = rp_motion_blend(gathering->motion, run->entities[i], pose, gathering->alpha);
            pose = &blended;
        }
        if (batch == RP_NO_INDEX ||
            !pack_actor(gathering, packer, batch, run->entities[i], pose, render)) {
            return false;
        }
    }
    return true;
}

/// Each has a mesh of its own, and so a batch. False if memory ran out.
static bool pack_built_run(const rp_gathering *gathering, rp_packer *packer,
                           const rp_iterator *run) {
    for (uint32_t i = 0; i < run->count; i++) {
        rp_render render = ((const rp_render *)run->columns[1])[i];
        rp_built_mesh mesh =
            render.is_visible
                ? rp_built_mesh_of(gathering->world, (const rp_built *)run->columns[2] + i)
                : (rp_built_mesh){0};
        if (!mesh.model) {
            continue;
        }
        render.color = mesh.has_colors ? (rp_color){1, 1, 1, 1} : render.color;
        rp_transform pose =
            rp_motion_blend(gathering->motion, run->entities[i],
                            (const rp_transform *)run->columns[0] + i, gathering->alpha);
        uint32_t batch = rp_packer_batch_of_model(packer, mesh.model, &render.material);
        if (batch == RP_NO_INDEX ||
            !pack_actor(gathering, packer, batch, run->entities[i], &pose, &render)) {
            return false;
        }
    }
    return true;
}

rp_status rp_gather_stand_ins(const rp_gathering *gathering, const rp_stand_in *stand_ins,
                              size_t count) {
    rp_packer packer = rp_packer_make(gathering->world, gathering->frame);
    const rp_render plain = {.is_visible = true, .casts_shadow = true, .tint = {1, 1, 1, 1}};
    for (size_t i = 0; i < count; i++) {
        rp_transform pose = rp_transform_at(stand_ins[i].origin);
        uint32_t batch = rp_packer_batch_of_model(&packer, stand_ins[i].model, NULL);
        if (batch == RP_NO_INDEX ||
            !pack_actor(gathering, &packer, batch, (rp_entity){0}, &pose, &plain)) {
            return rp_report_out_of_memory(rp_world_services(gathering->world));
        }
    }
    return RP_OK;
}

rp_status rp_gather_instances(const rp_gathering *gathering) {
    rp_query *query = RP_QUERY(gathering->world, RP_READ(rp_world_transform), RP_READ(rp_render),
                               RP_OPTIONAL_READ(rp_built));
    if (!query) {
        return RP_OUT_OF_MEMORY;
    }
    rp_packer packer = rp_packer_make(gathering->world, gathering->frame);
    rp_iterator it = rp_query_iterate(query);
    while (rp_iterator_next(&it)) {
        if (!(it.columns[2] ? pack_built_run : pack_run)(gathering, &packer, &it)) {
            return rp_report_out_of_memory(rp_world_services(gathering->world));
        }
    }
    return RP_OK;
}
