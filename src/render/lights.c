// Gives shaders/lighting.glsl a frame's lights, and the places of their shadows.
#include "render/lights.h"

#include "base/report.h"
#include "present/view.h"
#include "render/clusters.h"
#include "render/uniforms.h"

#include <stdio.h>

enum {
    FEW_LIGHTS = 6 ///< Trying so many at every pixel costs no more than looking up a cluster.
};

typedef struct lamp {
    rp_vec4 place, color, cone;
} lamp;

/// Laid out as light_block in shaders/lighting.glsl, which says what each member is.
typedef struct light_uniforms {
    rp_matrix sun_matrix;
    rp_vec4 cascades[RP_MAX_CASCADES], shadow_form;
    rp_matrix spot_matrices[RP_MAX_SPOT_SHADOWS];
    float spot_texels[RP_MAX_SPOT_SHADOWS];
    rp_vec4 lamp_form;
    lamp lamps[RP_FRAME_MAX_LIGHTS];
} light_uniforms;

void rp_lights_destroy(const rp_allocator *allocator, rp_lights *lights) {
    glDeleteBuffers(1, &lights->uniforms);
    glDeleteTextures(1, &lights->cluster_map);
    rp_free(allocator, lights->clusters);
}

static void describe_shadows(light_uniforms *u, const rp_shadows *shadows) {
    const rp_view *widest = &shadows->views[0];
    float size = (float)shadows->size;
    u->shadow_form.y = size;
    if (shadows->cascade_count > 0) {
        u->sun_matrix = rp_view_matrix(widest);
        u->shadow_form = (rp_vec4){2 * widest->extent.x / size, size, 1, 0};
    }
    for (uint32_t i = 1; i < RP_MAX_CASCADES; i++) {
        u->cascades[i] = (rp_vec4){2, 2, 0, 0}; // No point is in this.
        if (i < shadows->cascade_count) {
            const rp_view *view = &shadows->views[i];
            rp_vec3 offset = rp_quat_rotate(rp_quat_inverse(view->rotation),
                                            rp_vec3_subtract(widest->position, view->position));
            float scale = 1 / view->extent.x;
            u->cascades[i] =
                (rp_vec4){offset.x * scale, offset.y * scale, widest->extent.x * scale, 0};
        }
    }
    for (uint32_t i = shadows->cascade_count; i < shadows->view_count; i++) {
        u->spot_matrices[i - shadows->cascade_count] = rp_view_matrix(&shadows->views[i]);
        u->spot_texels[i - shadows->cascade_count] = 2 * shadows->views[i].extent.x / size;
    }
}

static lamp describe_lamp(const rp_frame_light *light, uint32_t spot_shadows) {
    float shadow = light->shadow <= spot_shadows ? (float)light->shadow - 1 : -1;
    lamp described = {rp_vec3_extend(light->position, light->range > 0 ? 1 / light->range : 0),
                      rp_vec3_extend(rp_light_power(light), shadow),
                      {0, 0, 0, 1}};
    if (light->outer_cos > 0) {
        float steepness = 1 / RP_MAX(light->inner_cos - light->outer_cos, 1e-5f);
        described.cone = rp_vec3_extend(rp_vec3_scale(light->direction, -steepness),
                                        -light->outer_cos * steepness);
    }
    return described;
}

static rp_status upload_clusters(rp_lights *lights, const rp_pass *pass) {
    if (!lights->clusters) {
        lights->clusters = RP_NEW(&pass->services->allocator, rp_clusters);
        if (!lights->clusters) {
            return rp_report_out_of_memory(pass->services);
        }
        lights->cluster_map = rp_texture_create();
        rp_texture_filter(GL_TEXTURE_2D, GL_NEAREST);
    }
    rp_clusters_fill(lights->clusters, pass->frame);
    glBindTexture(GL_TEXTURE_2D, lights->cluster_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8UI, RP_CLUSTER_COLUMNS * RP_CLUSTER_SIZE,
                 RP_CLUSTER_ROWS * RP_CLUSTER_SLICES, 0, GL_RED_INTEGER, GL_UNSIGNED_BYTE,
                 lights->clusters->lists);
    glBindTexture(GL_TEXTURE_2D, 0);
    rp_texture_bind(RP_UNIT_CLUSTERS, GL_TEXTURE_2D, lights->cluster_map);
    return RP_OK;
}

rp_status rp_lights_upload(rp_lights *lights, rp_pass *pass, const rp_shadows *shadows,
                           bool has_reflections) {
    const rp_frame *frame = pass->frame;
    size_t count = frame->lights.count;
    uint32_t spot_shadows = shadows->view_count - shadows->cascade_count;
    light_uniforms u = {.lamp_form = {(float)count, (float)shadows->cascade_count, 0, 0}};
    describe_shadows(&u, shadows);
    for (size_t i = 0; i < count; i++) {
        u.lamps[i] = describe_lamp(&frame->lights.items[i], spot_shadows);
    }
    if (count > FEW_LIGHTS) {
        RP_TRY(upload_clusters(lights, pass));
        u.lamp_form.z = lights->clusters->depth_scale;
        u.lamp_form.w = lights->clusters->depth_offset;
    }
    if (!lights->uniforms) {
        glGenBuffers(1, &lights->uniforms);
    }
    glBindBufferBase(GL_UNIFORM_BUFFER, RP_BLOCK_LIGHTS, lights->uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof u, &u, GL_STREAM_DRAW);
    snprintf(pass->lighting_defines, sizeof pass->lighting_defines,
             "#define SHADOWS %d\n#define LIGHTS %d\n#define SPOT_SHADOWS %d\n"
             "#define REFLECTIONS %d\n",
             shadows->view_count > 0 ? (int)pass->graphics.shadows : 0,
             (count > 0) + (count > FEW_LIGHTS), spot_shadows > 0, has_reflections);
    return RP_OK;
}
