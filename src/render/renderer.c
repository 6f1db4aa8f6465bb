// What the driver can do, the settings that a frame is drawn with, and the order of the passes.
#include "render/renderer.h"

#include "base/report.h"
#include "render/canvas_pass.h"
#include "render/coming.h"
#include "render/post_pass.h"
#include "render/scene_pass.h"

#include <dlfcn.h>
#include <math.h>

enum {
    FRAMES_PER_SWEEP = 60
};

struct rp_renderer {
    rp_services services;
    uint32_t max_size, max_samples;
    bool is_software, has_float_targets;
    uint64_t frames;
    GLuint no_attributes;
    rp_programs programs;
    rp_textures textures;
    rp_targets targets;
    rp_scene_pass scene_pass;
    rp_post_pass post_pass;
    rp_canvas_pass canvas_pass;
};

#ifdef __EMSCRIPTEN__

// The page has made a WebGL2 context, in which nothing more needs switching on.
static bool start_opengl(const rp_services *services) {
    (void)services;
    return true;
}

#else

static bool has_library(const char *name) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_NODELETE);
    if (library) {
        dlclose(library);
    }
    return library != NULL;
}

/// libepoxy ends the process when a library or a function is missing, so this looks first.
static bool start_opengl(const rp_services *services) {
    if (!has_library("libGL.so.1") && !has_library("libOpenGL.so.0")) {
        rp_report_error(services, RP_CODE_NO_GRAPHICS, RP_NOWHERE,
                        "there is no OpenGL library; on Debian, install libgl1");
        return false;
    }
    int version = epoxy_gl_version();
    if (version < (version && !rp_gl_is_desktop() ? 30 : 33)) {
        rp_report_error(services, RP_CODE_NO_GRAPHICS, RP_NOWHERE,
                        "drawing needs OpenGL 3.3, and the driver offers %d.%d", version / 10,
                        version % 10);
        return false;
    }
    if (rp_gl_is_desktop()) {
        glEnable(GL_PROGRAM_POINT_SIZE);
        glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    }
    return true;
}

#endif

static uint32_t driver_limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return (uint32_t)value;
}

rp_renderer *rp_renderer_create(const rp_services *services) {
    if (!start_opengl(services)) {
        return NULL;
    }
    rp_renderer *renderer = RP_NEW(&services->allocator, rp_renderer);
    if (!renderer) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    renderer->services = *services;
    services = &renderer->services;
    renderer->max_size =
        RP_MIN(driver_limit(GL_MAX_RENDERBUFFER_SIZE), driver_limit(GL_MAX_TEXTURE_SIZE));
    renderer->max_samples = driver_limit(GL_MAX_SAMPLES);
    const char *driver = (const char *)glGetString(GL_RENDERER);
    renderer->is_software = driver && (strstr(driver, "llvmpipe") || strstr(driver, "softpipe") ||
                                       strstr(driver, "SwiftShader"));
    renderer->has_float_targets =
        rp_gl_is_desktop() || rp_gl_has_extension("GL_EXT_color_buffer_float");
    glGenVertexArrays(1, &renderer->no_attributes);
    renderer->programs.services = services;
    rp_textures_create(services, &renderer->textures);
    if (rp_scene_pass_create(services, &renderer->scene_pass) != RP_OK ||
        rp_canvas_pass_create(services, &renderer->canvas_pass) != RP_OK) {
        rp_renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

void rp_renderer_destroy(rp_renderer *renderer) {
    if (!renderer) {
        return;
    }
    rp_allocator allocator = renderer->services.allocator;
    rp_targets *targets = &renderer->targets;
    rp_target_release(&targets->sampled);
    rp_target_release(&targets->scene);
    rp_target_release(&targets->toned);
    rp_target_release(&targets->picture);
    rp_target_release(&targets->depth);
    rp_scene_pass_destroy(&allocator, &renderer->scene_pass);
    rp_post_pass_destroy(&renderer->post_pass);
    rp_canvas_pass_destroy(&renderer->canvas_pass);
    rp_textures_destroy(&renderer->textures);
    rp_programs_free(&renderer->programs);
    glDeleteVertexArrays(1, &renderer->no_attributes);
    rp_free(&allocator, renderer);
}

bool rp_renderer_is_software(const rp_renderer *renderer) {
    return renderer->is_software;
}

void rp_renderer_finish(rp_renderer *renderer) {
    (void)renderer;
    glFinish();
}

static uint32_t scaled(uint32_t pixels, float scale) {
    return RP_MAX((uint32_t)lroundf((float)pixels * scale), 1);
}

static rp_pass pass_for(rp_renderer *renderer, const rp_frame *frame, rp_effort effort) {
    rp_graphics graphics = frame->is_blank ? rp_graphics_preset(RP_QUALITY_LOW)
                                           : rp_effort_apply(effort, frame->graphics);
    return (rp_pass){
        .services = &renderer->services,
        .frame = frame,
        .graphics = graphics,
        .width = scaled(frame->width, graphics.render_scale),
        .height = scaled(frame->height, graphics.render_scale),
        .is_direct = graphics.bloom == RP_TIER_OFF || !renderer->has_float_targets,
        .textures = &renderer->textures,
        .programs = &renderer->programs,
        .targets = &renderer->targets,
        .no_attributes = renderer->no_attributes,
    };
}

static void sweep(rp_renderer *renderer, const rp_frame *frame) {
    rp_residents_sweep(&renderer->textures.residents, frame);
    rp_residents_sweep(&renderer->scene_pass.meshes.meshes, frame);
}

void rp_renderer_trim(rp_renderer *renderer, const rp_frame *frame) {
    // The first sweep only forgets what was used lately.
    sweep(renderer, frame);
    sweep(renderer, frame);
}

rp_status rp_renderer_draw(rp_renderer *renderer, const rp_frame *frame, rp_effort effort) {
    rp_pass pass = pass_for(renderer, frame, effort);
    if (RP_MAX(frame->width, frame->height) > renderer->max_size ||
        !rp_post_pass_prepare(&renderer->post_pass, &pass, renderer->max_samples)) {
        rp_report_error(&renderer->services, RP_CODE_NO_GRAPHICS, RP_NOWHERE,
                        "the graphics driver cannot make a picture of %u by %u pixels; each side "
                        "must be from 1 to %u, and it must fit in memory",
                        frame->width, frame->height, renderer->max_size);
        return RP_REFUSED;
    }
    renderer->programs.status = RP_OK;
    if (frame->is_blank) {
        rp_pass_resume(&pass);
        glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0.05f, 0.055f, 0.07f, 1});
    } else {
        rp_textures_configure(&renderer->textures, &pass.graphics);
        RP_TRY(rp_scene_pass_draw(&renderer->scene_pass, &pass));
        rp_post_pass_draw(&renderer->post_pass, &pass);
    }
    rp_target_bind(&renderer->targets.picture);
    rp_pass_mode(RP_MODE_REPLACE);
    rp_canvas_pass_draw(&renderer->canvas_pass, &pass);
    if (++renderer->frames % FRAMES_PER_SWEEP == 0) {
        sweep(renderer, frame);
    }
    return renderer->programs.status;
}

bool rp_renderer_upload_coming(rp_renderer *renderer, const rp_frame *frame, size_t bytes) {
    return rp_upload_coming(frame, &renderer->scene_pass.meshes.meshes, &renderer->textures, bytes);
}

void rp_renderer_show(rp_renderer *renderer) {
    const rp_target *picture = &renderer->targets.picture;
    rp_target_copy(picture, &(rp_target){.desc = picture->desc}, GL_COLOR_BUFFER_BIT);
}

void rp_renderer_copy(rp_renderer *renderer, uint32_t framebuffer, uint32_t width,
                      uint32_t height) {
    rp_target to = {.desc = {.width = width, .height = height}, .framebuffer = framebuffer};
    rp_target_copy(&renderer->targets.picture, &to, GL_COLOR_BUFFER_BIT);
}

void rp_renderer_read(rp_renderer *renderer, uint8_t *pixels) {
    uint32_t width = renderer->targets.picture.desc.width;
    uint32_t height = renderer->targets.picture.desc.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->targets.picture.framebuffer);
    glReadPixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    // OpenGL's rows go from the bottom.
    size_t row_size = (size_t)width * 4;
    for (size_t row = 0; row < height / 2; row++) {
        uint8_t *upper = pixels + row * row_size;
        uint8_t *lower = pixels + (height - 1 - row) * row_size;
        for (size_t i = 0; i < row_size; i++) {
            uint8_t kept = upper[i];
            upper[i] = lower[i];
            lower[i] = kept;
        }
    }
}
