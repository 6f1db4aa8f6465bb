// Draws a frame's batches: into shadow maps, and then what is opaque and what blends.
#include "render/mesh_pass.h"

#include "base/report.h"

enum {
    POSES_PER_ROW = 512, ///< As in shaders/geometry.glsl.
    FEW_INSTANCES = 4,   ///< Of a model, for which each part is worth culling by itself.
};

void rp_mesh_pass_create(const rp_services *services, rp_mesh_pass *meshes) {
    meshes->meshes = rp_meshes_make(&services->allocator);
    glGenBuffers(1, &meshes->instances);
}

void rp_mesh_pass_destroy(rp_mesh_pass *meshes) {
    const rp_allocator *allocator = meshes->meshes.allocator;
    rp_residents_free(&meshes->meshes);
    glDeleteBuffers(1, &meshes->instances);
    glDeleteTextures(1, &meshes->pose_map);
    RP_ARRAY_FREE(allocator, &meshes->staged);
    RP_ARRAY_FREE(allocator, &meshes->ends);
    RP_ARRAY_FREE(allocator, &meshes->panes);
}

static void upload_poses(rp_mesh_pass *meshes, const rp_frame *frame) {
    size_t whole = frame->poses.count / POSES_PER_ROW, rest = frame->poses.count % POSES_PER_ROW;
    glActiveTexture(GL_TEXTURE0 + RP_UNIT_POSES);
    if (!meshes->pose_map) {
        meshes->pose_map = rp_texture_create();
        rp_texture_filter(GL_TEXTURE_2D, GL_NEAREST);
    }
    glBindTexture(GL_TEXTURE_2D, meshes->pose_map);
    if (whole >= meshes->pose_rows) {
        meshes->pose_rows = whole + whole / 2 + 1;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 3 * POSES_PER_ROW, (GLsizei)meshes->pose_rows, 0,
                     GL_RGBA, GL_FLOAT, NULL);
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 3 * POSES_PER_ROW, (GLsizei)whole, GL_RGBA, GL_FLOAT,
                    frame->poses.items);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)whole, (GLsizei)(3 * rest), 1, GL_RGBA, GL_FLOAT,
                    frame->poses.items + whole * POSES_PER_ROW);
    glActiveTexture(GL_TEXTURE0);
}

static void upload_staged(const rp_mesh_pass *meshes) {
    // This makes new storage, so it does not wait for the draws that read the old.
    glBindBuffer(GL_ARRAY_BUFFER, meshes->instances);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(meshes->staged.count * sizeof(rp_drawn_instance)),
                 meshes->staged.items, GL_STREAM_DRAW);
}

/// Stages those of a batch's instances that the painter's view has. False if memory ran out.
static bool stage(rp_mesh_pass *meshes, const rp_painter *painter, const rp_frustum *frustum,
                  const rp_batch *batch) {
    rp_instances *staged = &meshes->staged;
    const rp_subject *subject = &batch->subject;
    const rp_instances *lists =
        &batch->instances[painter->shadow ? RP_PASSES_BOTH : RP_PASSES_VIEW];
    if (!RP_ARRAY_RESERVE(meshes->meshes.allocator, staged,
                          staged->count + lists[0].count + lists[1].count)) {
        return false;
    }
    for (const rp_instances *list = lists; list < lists + 2; list++) {
        if (!painter->shadow && list->count > 0) {
            memcpy(staged->items + staged->count, list->items, list->count * sizeof *list->items);
            staged->count += list->count;
        }
        for (size_t i = 0; painter->shadow && i < list->count; i++) {
            rp_ball ball =
                rp_ball_around(subject->centre, subject->reach, &list->items[i].transform);
            if (rp_frustum_touches(frustum, ball.centre, ball.radius)) {
                staged->items[staged->count++] = list->items[i];
            }
        }
    }
    return true;
}

/// A level is one instance of many parts, of which most are out of sight.
static bool is_culled(const rp_frame *frame, const rp_frustum *frustum, const rp_batch *batch,
                      uint32_t part, const rp_drawn_instance *instances, size_t count) {
    if (count > FEW_INSTANCES || rp_part_count(batch) == 1) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        rp_ball ball = rp_part_ball(frame, batch, part, &instances[i]);
        if (rp_frustum_touches(frustum, ball.centre, ball.radius)) {
            return false;
        }
    }
    return true;
}

/// Draws what needs no sorting, for a shadow's view or, with null, the camera's.
static rp_status draw_view(rp_mesh_pass *meshes, const rp_pass *pass, const rp_view *shadow) {
    const rp_frame *frame = pass->frame;
    rp_painter painter = {pass, &meshes->meshes, .shadow = shadow};
    rp_frustum frustum = rp_view_frustum(shadow ? shadow : &frame->camera);
    meshes->staged.count = meshes->ends.count = 0;
    for (uint32_t i = 0; i < frame->batch_count; i++) {
        if (!stage(meshes, &painter, &frustum, &frame->batches.items[i]) ||
            !RP_ARRAY_PUSH(meshes->meshes.allocator, &meshes->ends, meshes->staged.count)) {
            return rp_report_out_of_memory(pass->services);
        }
    }
    upload_staged(meshes);
    // Scenes tend to begin with their floors, which are cheapest to draw once the rest hides them.
    for (uint32_t i = frame->batch_count; i-- > 0;) {
        const rp_batch *batch = &frame->batches.items[i];
        size_t first = i ? meshes->ends.items[i - 1] : 0, count = meshes->ends.items[i] - first;
        for (uint32_t part = 0; count > 0 && part < rp_part_count(batch); part++) {
            if ((shadow || !rp_part_blends(frame, batch, part)) &&
                !is_culled(frame, &frustum, batch, part, meshes->staged.items + first, count)) {
                rp_part_draw(&painter, batch, part, meshes->instances, first, count);
            }
        }
    }
    return painter.is_out_of_memory ? rp_report_out_of_memory(pass->services) : RP_OK;
}

rp_status rp_mesh_pass_draw_shadows(rp_mesh_pass *meshes, const rp_pass *pass,
                                    const rp_shadows *shadows) {
    if (pass->frame->poses.count > 0) {
        upload_poses(meshes, pass->frame);
    }
    for (uint32_t view = 0; view < shadows->view_count; view++) {
        rp_shadows_begin(shadows, view);
        RP_TRY(draw_view(meshes, pass, &shadows->views[view]));
    }
    return RP_OK;
}

rp_status rp_mesh_pass_draw_opaque(rp_mesh_pass *meshes, const rp_pass *pass) {
    rp_pass_mode(RP_MODE_OPAQUE);
    return draw_view(meshes, pass, NULL);
}

static int compare_panes(const void *a, const void *b) {
    const rp_pane *first = a, *second = b;
    int order = RP_COMPARE(second->distance, first->distance);
    return order ? order : RP_COMPARE(first->order, second->order);
}

/// False if memory ran out.
static bool add_panes(rp_mesh_pass *meshes, const rp_frame *frame, uint32_t index, uint32_t part) {
    const rp_batch *batch = &frame->batches.items[index];
    rp_vec3 forward = rp_quat_forward(frame->camera.rotation);
    for (int passes = RP_PASSES_VIEW; passes <= RP_PASSES_BOTH; passes++) {
        for (size_t i = 0; i < batch->instances[passes].count; i++) {
            const rp_drawn_instance *instance = &batch->instances[passes].items[i];
            rp_vec3 centre = rp_part_ball(frame, batch, part, instance).centre;
            float distance = rp_vec3_dot(rp_vec3_subtract(centre, frame->camera.position), forward);
            // NaN would leave the order undefined.
            rp_pane pane = {distance > -1e30f ? distance : -1e30f, index, part,
                            (uint32_t)meshes->panes.count, instance};
            if (!RP_ARRAY_PUSH(meshes->meshes.allocator, &meshes->panes, pane)) {
                return false;
            }
        }
    }
    return true;
}

/// Sorts the panes from back to front, and stages their instances. False if memory ran out.
static bool stage_panes(rp_mesh_pass *meshes, const rp_frame *frame) {
    meshes->panes.count = meshes->staged.count = 0;
    for (uint32_t i = 0; i < frame->batch_count; i++) {
        const rp_batch *batch = &frame->batches.items[i];
        for (uint32_t part = 0; part < rp_part_count(batch); part++) {
            if (rp_part_blends(frame, batch, part) && !add_panes(meshes, frame, i, part)) {
                return false;
            }
        }
    }
    if (!RP_ARRAY_RESERVE(meshes->meshes.allocator, &meshes->staged, meshes->panes.count)) {
        return false;
    }
    RP_ARRAY_SORT(&meshes->panes, compare_panes);
    for (size_t i = 0; i < meshes->panes.count; i++) {
        meshes->staged.items[meshes->staged.count++] = *meshes->panes.items[i].instance;
    }
    return true;
}

rp_status rp_mesh_pass_draw_blended(rp_mesh_pass *meshes, const rp_pass *pass) {
    const rp_frame *frame = pass->frame;
    if (!stage_panes(meshes, frame)) {
        return rp_report_out_of_memory(pass->services);
    }
    if (meshes->panes.count == 0) {
        return RP_OK;
    }
    upload_staged(meshes);
    rp_pass_mode(RP_MODE_BLENDED);
    rp_painter painter = {pass, .meshes = &meshes->meshes};
    const rp_pane *panes = meshes->panes.items;
    for (size_t first = 0, end = 1; first < meshes->panes.count; first = end++) {
        const rp_batch *batch = &frame->batches.items[panes[first].batch];
        uint32_t part = panes[first].part;
        while (end < meshes->panes.count && panes[end].batch == panes[first].batch &&
               panes[end].part == part && !rp_part_is_double_sided(frame, batch, part)) {
            end++;
        }
        rp_part_draw(&painter, batch, part, meshes->instances, first, end - first);
    }
    return painter.is_out_of_memory ? rp_report_out_of_memory(pass->services) : RP_OK;
}
