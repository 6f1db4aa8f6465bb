// The shadow map: one layer for each cascade of the sun, then one for each spot light.
#include "render/shadows.h"

#include "present/view.h"

/// How far a cascade reaches, as a part of the next wider one's reach.
#define CASCADE_RATIO 0.36f

void rp_shadows_destroy(rp_shadows *shadows) {
    glDeleteFramebuffers(1, &shadows->framebuffer);
    glDeleteTextures(1, &shadows->map);
}

static void create(rp_shadows *shadows) {
    glGenTextures(1, &shadows->map);
    glBindTexture(GL_TEXTURE_2D_ARRAY, shadows->map);
    rp_texture_filter(GL_TEXTURE_2D_ARRAY, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &shadows->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glDrawBuffers(1, (const GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
}

static void make_room(rp_shadows *shadows, uint32_t size) {
    glActiveTexture(GL_TEXTURE0 + RP_UNIT_SHADOWS);
    if (!shadows->map) {
        create(shadows);
    }
    glBindTexture(GL_TEXTURE_2D_ARRAY, shadows->map);
    if (size != shadows->size || shadows->view_count > shadows->capacity) {
        shadows->size = size;
        shadows->capacity = shadows->view_count;
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, (GLsizei)size, (GLsizei)size,
                     (GLsizei)shadows->capacity, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    }
    glActiveTexture(GL_TEXTURE0);
}

void rp_shadows_plan(rp_shadows *shadows, const rp_pass *pass) {
    const rp_frame *frame = pass->frame;
    const rp_view *widest = &frame->shadow_view;
    const rp_view *camera = frame->is_onlooker ? &frame->game_camera : &frame->camera;
    rp_tier tier = pass->graphics.shadows;
    // An orthographic camera shows what is far no smaller than what is near.
    uint32_t cascades = camera->orthographic ? RP_MIN(tier, 1) : tier;
    shadows->cascade_count = frame->has_shadows ? cascades : 0;
    float distance = frame->shadow_distance;
    shadows->views[0] = *widest;
    for (uint32_t i = 1; i < shadows->cascade_count; i++) {
        distance *= CASCADE_RATIO;
        rp_view view = rp_view_of_sun(camera, widest->rotation, distance);
        // All measure depth alike, so that shaders tell them apart by only a scale and an offset.
        float behind = rp_vec3_dot(rp_vec3_subtract(widest->position, view.position),
                                   rp_quat_forward(widest->rotation));
        view.near_plane = widest->near_plane + behind;
        view.far_plane = widest->far_plane + behind;
        shadows->views[i] = view;
    }
    uint32_t spots = RP_MIN(frame->spot_view_count, rp_spot_shadow_limit(tier));
    memcpy(shadows->views + shadows->cascade_count, frame->spot_views, spots * sizeof(rp_view));
    shadows->view_count = shadows->cascade_count + spots;
    if (shadows->view_count > 0) {
        make_room(shadows, tier == RP_TIER_HIGH ? 2 * RP_SHADOW_GRID : RP_SHADOW_GRID);
    }
}

void rp_shadows_begin(const rp_shadows *shadows, uint32_t view) {
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadows->map, 0, (GLint)view);
    glViewport(0, 0, (GLsizei)shadows->size, (GLsizei)shadows->size);
    rp_pass_mode(RP_MODE_OPAQUE);
    glClear(GL_DEPTH_BUFFER_BIT);
}
