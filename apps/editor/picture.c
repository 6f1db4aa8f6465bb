// Textures for frames.
#include "editor/picture.h"

#include "sdl/window.h"

#include <epoxy/gl.h>

void ed_painter_init(ed_painter *painter, rp_renderer *renderer) {
    *painter = (ed_painter){.renderer = renderer, .governor.quality = RP_EFFORT_FAST};
}

static void fit(ed_picture *picture, uint32_t width, uint32_t height) {
    if (picture->texture && picture->width == width && picture->height == height) {
        return;
    }
    // The name stays, since this frame's panels may have used it already.
    if (!picture->texture) {
        glGenTextures(1, &picture->texture);
        glGenFramebuffers(1, &picture->framebuffer);
    }
    picture->width = width;
    picture->height = height;
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)width, (GLsizei)height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_ONE);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture->texture,
                           0);
}

bool ed_paint(ed_painter *painter, const rp_frame *frame, bool is_moving, ed_picture *picture) {
    bool economises = is_moving && rp_renderer_is_software(painter->renderer);
    double start = rp_window_seconds();
    if (!frame ||
        rp_renderer_draw(painter->renderer, frame,
                         economises ? painter->governor.quality : RP_EFFORT_FULL) != RP_OK) {
        return false;
    }
    fit(picture, frame->width, frame->height);
    rp_renderer_copy(painter->renderer, picture->framebuffer, frame->width, frame->height);
    if (economises) {
        rp_renderer_finish(painter->renderer);
        rp_governor_observe(&painter->governor, rp_window_seconds() - start);
    }
    return economises;
}

void ed_picture_free(ed_picture *picture) {
    if (picture->texture) {
        glDeleteFramebuffers(1, &picture->framebuffer);
        glDeleteTextures(1, &picture->texture);
    }
    *picture = (ed_picture){0};
}
