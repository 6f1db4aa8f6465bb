// The renderer's framebuffers, and the order of its passes.
#include "render/renderer.h"

#include "base/report.h"
#include "render/canvas_pass.h"
#include "render/scene_pass.h"

#include <dlfcn.h>

typedef struct target {
    GLuint framebuffer, color, depth;
    uint32_t width, height, samples;
} target;

struct rp_renderer {
    rp_services services;
    uint32_t max_size, max_samples;
    bool is_software;
    target scene;   ///< With depth, and several samples for each pixel.
    target picture; ///< The scene resolved, and the canvas over it.
    rp_scene_pass scene_pass;
    rp_canvas_pass canvas_pass;
};

static bool has_library(const char *name) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_NODELETE);
    if (library) {
        dlclose(library);
    }
    return library != NULL;
}

/// libepoxy ends the process when a library or a function is missing, so this looks first.
static bool check_opengl(const rp_services *services) {
    if (!has_library("libGL.so.1") && !has_library("libOpenGL.so.0")) {
        rp_report_error(services, RP_CODE_NO_GRAPHICS, RP_NOWHERE,
                        "there is no OpenGL library; on Debian, install libgl1");
        return false;
    }
    int version = epoxy_gl_version();
    if (version < (version && !epoxy_is_desktop_gl() ? 30 : 33)) {
        rp_report_error(services, RP_CODE_NO_GRAPHICS, RP_NOWHERE,
                        "drawing needs OpenGL 3.3, and the driver offers %d.%d", version / 10,
                        version % 10);
        return false;
    }
    return true;
}

static uint32_t driver_limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return (uint32_t)value;
}

rp_renderer *rp_renderer_create(const rp_services *services) {
    if (!check_opengl(services)) {
        return NULL;
    }
    rp_renderer *renderer = RP_NEW(&services->allocator, rp_renderer);
    if (!renderer) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    renderer->services = *services;
    renderer->max_size = driver_limit(GL_MAX_RENDERBUFFER_SIZE);
    renderer->max_samples = driver_limit(GL_MAX_SAMPLES);
    const char *driver = (const char *)glGetString(GL_RENDERER);
    renderer->is_software = driver && (strstr(driver, "llvmpipe") || strstr(driver, "softpipe") ||
                                       strstr(driver, "SwiftShader"));
    if (rp_scene_pass_create(services, &renderer->scene_pass) != RP_OK ||
        rp_canvas_pass_create(services, &renderer->canvas_pass) != RP_OK) {
        rp_renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

static void release(target *old) {
    glDeleteFramebuffers(1, &old->framebuffer);
    glDeleteRenderbuffers(2, (const GLuint[]){old->color, old->depth});
    *old = (target){0};
}

void rp_renderer_destroy(rp_renderer *renderer) {
    if (!renderer) {
        return;
    }
    rp_allocator allocator = renderer->services.allocator;
    release(&renderer->scene);
    release(&renderer->picture);
    rp_scene_pass_destroy(&renderer->scene_pass);
    rp_canvas_pass_destroy(&renderer->canvas_pass);
    rp_free(&allocator, renderer);
}

static GLuint attach(const target *to, GLenum attachment, GLenum format) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, (GLsizei)to->samples, format,
                                     (GLsizei)to->width, (GLsizei)to->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

/// Makes a target anew unless it is as wanted. False if the driver cannot.
static bool prepare(target *have, target wanted, bool with_depth) {
    if (have->framebuffer && have->width == wanted.width && have->height == wanted.height &&
        have->samples == wanted.samples) {
        return true;
    }
    release(have);
    *have = wanted;
    glGenFramebuffers(1, &have->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, have->framebuffer);
    have->color = attach(have, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    have->depth = with_depth ? attach(have, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24) : 0;
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        release(have);
        return false;
    }
    return true;
}

static void copy(const target *from, const target *to) {
    bool same_size = from->width == to->width && from->height == to->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, (GLint)from->width, (GLint)from->height, 0, 0, (GLint)to->width,
                      (GLint)to->height, GL_COLOR_BUFFER_BIT, same_size ? GL_NEAREST : GL_LINEAR);
}

bool rp_renderer_is_software(const rp_renderer *renderer) {
    return renderer->is_software;
}

void rp_renderer_finish(rp_renderer *renderer) {
    (void)renderer;
    glFinish();
}

static target scene_target(const rp_renderer *renderer, const rp_frame *frame, rp_effort quality) {
    static const uint32_t sixths[RP_EFFORT_COUNT] = {6, 6, 4, 3};
    return (target){
        .width = (frame->width * sixths[quality] + 5) / 6,
        .height = (frame->height * sixths[quality] + 5) / 6,
        .samples = quality == RP_EFFORT_FULL ? RP_MIN(renderer->max_samples, 4) : 0,
    };
}

rp_status rp_renderer_draw(rp_renderer *renderer, const rp_frame *frame, rp_effort quality) {
    target picture = {.width = frame->width, .height = frame->height};
    target scene = scene_target(renderer, frame, quality);
    if (RP_MAX(frame->width, frame->height) > renderer->max_size ||
        !prepare(&renderer->picture, picture, false) || !prepare(&renderer->scene, scene, true)) {
        rp_report_error(&renderer->services, RP_CODE_NO_GRAPHICS, RP_NOWHERE,
                        "the graphics driver cannot make a picture of %u by %u pixels; each side "
                        "must be from 1 to %u, and it must fit in memory",
                        frame->width, frame->height, renderer->max_size);
        return RP_REFUSED;
    }
    rp_scene_pass_draw(&renderer->scene_pass, frame, renderer->scene.framebuffer, scene.width,
                       scene.height, quality != RP_EFFORT_FULL);
    copy(&renderer->scene, &renderer->picture);
    rp_canvas_pass_draw(&renderer->canvas_pass, frame);
    return RP_OK;
}

void rp_renderer_show(rp_renderer *renderer) {
    const target *picture = &renderer->picture;
    copy(picture, &(target){.width = picture->width, .height = picture->height});
}

void rp_renderer_read(rp_renderer *renderer, uint8_t *pixels) {
    const target *picture = &renderer->picture;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glReadPixels(0, 0, (GLsizei)picture->width, (GLsizei)picture->height, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels);
    // OpenGL's rows go from the bottom.
    size_t row_size = (size_t)picture->width * 4;
    for (size_t row = 0; row < picture->height / 2; row++) {
        uint8_t *upper = pixels + row * row_size;
        uint8_t *lower = pixels + (picture->height - 1 - row) * row_size;
        for (size_t i = 0; i < row_size; i++) {
            uint8_t kept = upper[i];
            upper[i] = lower[i];
            lower[i] = kept;
        }
    }
}
