// Draws the three-dimensional part of a frame: shadows, meshes and sky.
#include "render/scene_pass.h"

#include "present/view.h"

#include <math.h>

/// The sun seldom strikes a face squarely. This makes up for that, so that colours come out bright.
#define SUN_GAIN 1.3f

/// Laid out as scene_block in shaders/common.glsl, which says what each member is.
typedef struct scene_uniforms {
    rp_matrix view_matrix, shadow_matrix;
    rp_vec4 eye, camera;
    rp_vec4 ray_centre, ray_right, ray_up;
    rp_vec4 sun_direction, sun_color, sun_glow;
    rp_vec4 zenith, horizon, ground;
    rp_vec4 light_above, light_below;
    int32_t light_count[4];
    rp_vec4 light_place[RP_FRAME_MAX_LIGHTS], light_color[RP_FRAME_MAX_LIGHTS];
} scene_uniforms;

static rp_vec4 extend(rp_vec3 v, float w) {
    return (rp_vec4){v.x, v.y, v.z, w};
}

static float channel_to_linear(float c) {
    c = c > 0 ? RP_MIN(c, 1) : 0;
    return c < 0.04045f ? c / 12.92f : powf((c + 0.055f) / 1.055f, 2.4f);
}

static rp_vec3 to_linear(rp_color c) {
    return rp_vec3_make(channel_to_linear(c.r), channel_to_linear(c.g), channel_to_linear(c.b));
}

static void describe_camera(scene_uniforms *u, const rp_frame *frame) {
    const rp_view *view = &frame->camera;
    rp_vec3 forward = rp_quat_forward(view->rotation);
    float haze = frame->sky.haze_distance;
    u->view_matrix = rp_view_matrix(view);
    u->eye = view->orthographic ? extend(rp_vec3_scale(forward, -1), 0) : extend(view->position, 1);
    u->camera = extend(view->position, haze > 0 ? 1 / haze : 0);
    // Parallel rays would all see one colour, so an orthographic view gets a narrow lens's sky.
    float spread = view->orthographic ? 0.25f / view->extent.y : 1;
    rp_vec3 right = {view->extent.x * spread, 0, 0}, up = {0, view->extent.y * spread, 0};
    u->ray_centre = extend(forward, 0);
    u->ray_right = extend(rp_quat_rotate(view->rotation, right), 0);
    u->ray_up = extend(rp_quat_rotate(view->rotation, up), 0);
}

static void describe_lights(scene_uniforms *u, const rp_frame *frame, GLsizei shadow_size) {
    const rp_frame_light *sun = &frame->sun;
    rp_vec3 tint = to_linear(sun->color);
    u->sun_direction = extend(sun->position, 0);
    u->sun_color = extend(rp_vec3_scale(tint, SUN_GAIN * sun->intensity), frame->has_shadows);
    u->sun_glow = extend(tint, 0.35f * RP_MIN(sun->intensity, 1));
    if (frame->has_shadows) {
        u->shadow_matrix = rp_view_matrix(&frame->shadow_view);
        u->sun_direction.w = 2 * frame->shadow_view.extent.x / (float)shadow_size;
    }
    u->light_count[0] = (int32_t)frame->light_count;
    for (uint32_t i = 0; i < frame->light_count; i++) {
        const rp_frame_light *light = &frame->lights[i];
        u->light_place[i] = extend(light->position, light->range > 0 ? 1 / light->range : 0);
        u->light_color[i] = extend(rp_vec3_scale(to_linear(light->color), light->intensity), 0);
    }
}

static void describe_sky(scene_uniforms *u, const rp_frame *frame) {
    const rp_frame_sky *sky = &frame->sky;
    rp_vec3 zenith = to_linear(sky->zenith), horizon = to_linear(sky->horizon);
    rp_vec3 ground = to_linear(sky->ground);
    u->zenith = extend(zenith, 0);
    u->horizon = extend(horizon, 0);
    u->ground = extend(ground, 0);
    // From below comes the ground's colour, and the sunlight that it throws back.
    rp_vec3 above = rp_vec3_scale(rp_vec3_lerp(zenith, horizon, 0.7f), 0.52f);
    float bounce = 0.8f * RP_MIN(frame->sun.intensity, 2) * RP_MAX(frame->sun.position.y, 0);
    rp_vec3 below = rp_vec3_scale(ground, 0.5f + bounce);
    u->light_above = extend(rp_vec3_scale(above, sky->ambient), RP_MIN(sky->ambient, 1));
    u->light_below = extend(rp_vec3_scale(below, sky->ambient), 0);
}

static void create_shadow_map(rp_scene_pass *pass) {
    pass->shadow_map = rp_texture_create();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &pass->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, pass->shadow_map, 0);
    glDrawBuffers(1, (const GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
}

static void size_shadow_map(rp_scene_pass *pass, GLsizei size) {
    if (size != pass->shadow_size) {
        pass->shadow_size = size;
        glBindTexture(GL_TEXTURE_2D, pass->shadow_map);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, size, size, 0, GL_DEPTH_COMPONENT,
                     GL_UNSIGNED_SHORT, NULL);
    }
}

rp_status rp_scene_pass_create(const rp_services *services, rp_scene_pass *pass) {
    RP_TRY(rp_meshes_create(services, &pass->meshes));
    RP_TRY(rp_dot_pass_create(services, &pass->dots));
    static const char *const defines[2][2] = {
        {"", "#define LIGHTS\n"},
        {"#define FAST\n", "#define FAST\n#define LIGHTS\n"},
    };
    for (int fast = 0; fast < 2; fast++) {
        for (int lights = 0; lights < 2; lights++) {
            RP_TRY(rp_program_create(services, "mesh", rp_shader_mesh, defines[fast][lights],
                                     &pass->mesh_programs[fast][lights]));
        }
    }
    RP_TRY(rp_program_create(services, "shadow", rp_shader_shadow, "", &pass->shadow_program));
    RP_TRY(rp_program_create(services, "sky", rp_shader_sky, "", &pass->sky_program));
    glGenBuffers(1, &pass->uniforms);
    glGenVertexArrays(1, &pass->no_attributes);
    create_shadow_map(pass);
    return RP_OK;
}

void rp_scene_pass_destroy(rp_scene_pass *pass) {
    rp_meshes_destroy(&pass->meshes);
    rp_dot_pass_destroy(&pass->dots);
    for (int fast = 0; fast < 2; fast++) {
        glDeleteProgram(pass->mesh_programs[fast][0]);
        glDeleteProgram(pass->mesh_programs[fast][1]);
    }
    glDeleteProgram(pass->shadow_program);
    glDeleteProgram(pass->sky_program);
    glDeleteBuffers(1, &pass->uniforms);
    glDeleteVertexArrays(1, &pass->no_attributes);
    glDeleteFramebuffers(1, &pass->shadow_framebuffer);
    glDeleteTextures(1, &pass->shadow_map);
}

static void draw_shadows(const rp_scene_pass *pass) {
    glBindFramebuffer(GL_FRAMEBUFFER, pass->shadow_framebuffer);
    glViewport(0, 0, pass->shadow_size, pass->shadow_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(pass->shadow_program);
    for (int shape = 0; shape < RP_MESH_SHAPE_COUNT; shape++) {
        rp_meshes_draw(&pass->meshes, shape, RP_MESH_USE_SHADOW);
    }
}

static void draw_meshes(const rp_scene_pass *pass, GLuint program) {
    static const rp_vec4 shapes[RP_MESH_SHAPE_COUNT] = {
        [RP_MESH_SHAPE_CUBE] = {0.5f, 0.5f, 0.5f, 1},
        [RP_MESH_SHAPE_SPHERE] = {0.5f, 0.5f, 0.5f, 0},
        [RP_MESH_SHAPE_CAPSULE] = {0.5f, 1, 0.5f, 0},
        [RP_MESH_SHAPE_PLANE] = {0.5f, 0, 0.5f, 0},
        [RP_MESH_SHAPE_GEM] = {0.5f, 0.5f, 0.5f, 0},
    };
    glUseProgram(program);
    GLint shape_uniform = glGetUniformLocation(program, "shape");
    glBindTexture(GL_TEXTURE_2D, pass->shadow_map);
    for (int shape = 0; shape < RP_MESH_SHAPE_COUNT; shape++) {
        const rp_vec4 *s = &shapes[shape];
        glUniform4f(shape_uniform, s->x, s->y, s->z, s->w);
        rp_meshes_draw(&pass->meshes, shape, RP_MESH_USE_VIEW);
    }
}

void rp_scene_pass_draw(rp_scene_pass *pass, const rp_frame *frame, GLuint framebuffer,
                        uint32_t width, uint32_t height, bool fast) {
    size_shadow_map(pass, fast ? RP_SHADOW_GRID : 2 * RP_SHADOW_GRID);
    scene_uniforms uniforms = {0};
    describe_camera(&uniforms, frame);
    describe_lights(&uniforms, frame, pass->shadow_size);
    describe_sky(&uniforms, frame);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, pass->uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
    rp_meshes_upload(&pass->meshes, frame);

    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDepthFunc(GL_LEQUAL);
    if (frame->has_shadows) {
        draw_shadows(pass);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, (GLsizei)width, (GLsizei)height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    // Dots are cheap to shade, and spare the meshes whatever they hide.
    rp_dot_pass_draw(&pass->dots, frame, height);
    draw_meshes(pass, pass->mesh_programs[fast][frame->light_count > 0]);
    // The sky comes last, so that only what is left of it is shaded.
    glUseProgram(pass->sky_program);
    glBindVertexArray(pass->no_attributes);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
}
