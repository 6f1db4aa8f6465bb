// The uniform block that every shader has.
#include "render/uniforms.h"

#include "present/scenery/fields.h"
#include "present/view.h"

#include <math.h>

/// The sun seldom strikes a face squarely. This makes up for that, so that colours come out bright.
#define SUN_GAIN 1.3f

/// Laid out as scene_block in shaders/common.glsl, which says what each member is.
typedef struct scene_uniforms {
    rp_matrix view_matrix;
    rp_vec4 eye, camera, camera_right, camera_up, camera_forward, lens;
    rp_vec4 ray_centre, ray_right, ray_up;
    rp_vec4 sun_direction, sun_color;
    rp_vec4 haze_color, haze_glow, towards_glow;
    rp_vec4 look_scale, look;
    rp_vec4 sky_irradiance[9], sky_mirror;
} scene_uniforms;

rp_vec3 rp_light_power(const rp_frame_light *light) {
    return rp_vec3_scale(rp_linear_rgb(light->color), light->intensity);
}

static void describe_camera(scene_uniforms *u, const rp_pass *pass) {
    const rp_view *view = &pass->frame->camera;
    rp_vec3 right = rp_quat_rotate(view->rotation, rp_vec3_make(1, 0, 0));
    rp_vec3 up = rp_quat_rotate(view->rotation, rp_vec3_make(0, 1, 0));
    rp_vec3 forward = rp_quat_forward(view->rotation);
    u->view_matrix = rp_view_matrix(view);
    u->eye = view->orthographic ? rp_vec3_extend(rp_vec3_scale(forward, -1), 0)
                                : rp_vec3_extend(view->position, 1);
    u->camera = rp_vec3_extend(view->position, 0);
    u->camera_right = rp_vec3_extend(right, view->extent.x);
    u->camera_up = rp_vec3_extend(up, view->extent.y);
    u->camera_forward = u->ray_centre = rp_vec3_extend(forward, 0);
    u->lens = (rp_vec4){view->near_plane, view->far_plane, 1 / (float)pass->width,
                        1 / (float)pass->height};
    // Parallel rays would all see one colour, so an orthographic view gets a narrow lens's sky.
    float spread = view->orthographic ? 0.25f / view->extent.y : 1;
    u->ray_right = rp_vec3_extend(rp_vec3_scale(right, view->extent.x * spread), 0);
    u->ray_up = rp_vec3_extend(rp_vec3_scale(up, view->extent.y * spread), 0);
}

static void describe_sky(scene_uniforms *u, const rp_sky_light *sky) {
    u->camera.w = sky->haze.w;
    u->haze_color = sky->haze;
    u->haze_color.w = sky->haze_limit;
    u->haze_glow = sky->glow;
    u->towards_glow = rp_vec3_extend(sky->towards_glow, 0);
    memcpy(u->sky_irradiance, sky->irradiance, sizeof u->sky_irradiance);
    u->sky_mirror = (rp_vec4){sky->last_level, sky->reflection_gain, 0, 0};
}

GLuint rp_uniforms_create(void) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, RP_BLOCK_SCENE, buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(scene_uniforms), &(scene_uniforms){0}, GL_STREAM_DRAW);
    return buffer;
}

void rp_uniforms_upload(GLuint buffer, const rp_pass *pass, const rp_sky_light *sky) {
    const rp_frame *frame = pass->frame;
    const rp_frame_look *look = &frame->scenery.look;
    rp_vec3 tint = rp_vec3_add(look->tint, rp_vec3_make(1, 1, 1));
    scene_uniforms u = {
        .sun_direction = rp_vec3_extend(frame->sun.position, 0),
        .sun_color = rp_vec3_extend(rp_vec3_scale(rp_light_power(&frame->sun), SUN_GAIN), 0),
        .look_scale = rp_vec3_extend(rp_vec3_scale(tint, exp2f(look->exposure)), 0),
        .look = {1 + look->saturation, 1 + look->contrast, 1 + look->bloom, 0},
    };
    describe_camera(&u, pass);
    describe_sky(&u, sky);
    glBindBufferBase(GL_UNIFORM_BUFFER, RP_BLOCK_SCENE, buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof u, &u, GL_STREAM_DRAW);
}
