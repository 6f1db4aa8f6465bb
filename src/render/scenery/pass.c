// Draws a frame's decals, fog volumes and particles, and passes its sky on.
#include "render/scenery/pass.h"

#include "base/report.h"
#include "render/scenery/sky.h"
#include "render/uniforms.h"

#include <stdio.h>

extern const unsigned char rp_shader_decal[], rp_shader_fog[], rp_shader_particle[],
    rp_shader_volume[];

struct rp_scenery_pass {
    rp_allocator allocator;
    rp_sky_pass sky;
    GLuint particle_array, particle_buffer;
};

rp_scenery_pass *rp_scenery_pass_create(const rp_services *services) {
    rp_scenery_pass *scenery = RP_NEW(&services->allocator, rp_scenery_pass);
    if (!scenery) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    scenery->allocator = services->allocator;
    return scenery;
}

void rp_scenery_pass_destroy(rp_scenery_pass *scenery) {
    if (scenery) {
        rp_allocator allocator = scenery->allocator;
        rp_sky_pass_destroy(&scenery->sky);
        glDeleteVertexArrays(1, &scenery->particle_array);
        glDeleteBuffers(1, &scenery->particle_buffer);
        rp_free(&allocator, scenery);
    }
}

rp_status rp_scenery_light(rp_scenery_pass *scenery, const rp_pass *pass, rp_sky_light *light) {
    rp_sky_pass_light(&scenery->sky, pass, light);
    return RP_OK;
}

rp_status rp_scenery_draw_backdrop(rp_scenery_pass *scenery, const rp_pass *pass) {
    rp_sky_pass_draw(&scenery->sky, pass);
    return RP_OK;
}

static bool is_soft(const rp_drawn_emitter *emitter, const rp_frame *frame) {
    return emitter->softness > 0 && frame->graphics.effects > RP_TIER_LOW;
}

bool rp_scenery_needs_depth(const rp_frame *frame) {
    const rp_frame_scenery *scenery = &frame->scenery;
    bool needs = scenery->decals.count || scenery->fogs.count;
    for (size_t i = 0; i < scenery->emitters.count; i++) {
        needs |= is_soft(&scenery->emitters.items[i], frame);
    }
    return needs;
}

/// Returns the line that tells a shader whether there is one.
static const char *bind_picture(const rp_pass *pass, rp_drawn_picture picture) {
    if (!picture.is_named) {
        return "";
    }
    rp_textures_bind(pass->textures, 0,
                     (rp_texture_use){.asset = picture.asset,
                                      .is_srgb = true,
                                      .wrap_u = RP_WRAP_CLAMP,
                                      .wrap_v = RP_WRAP_CLAMP});
    return "#define PICTURE\n";
}

static void begin_volumes(const rp_pass *pass) {
    rp_pass_mode(RP_MODE_OVER);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    glBindVertexArray(pass->no_attributes);
}

/// `first` and `second` are the last two values of shaders/volume.glsl.
static void draw_volume(const rp_pass *pass, rp_program_desc desc, const rp_drawn_volume *volume,
                        rp_vec4 first, rp_vec4 second) {
    desc.is_lit = true;
    desc.piece = rp_shader_volume;
    GLuint program = rp_pass_use(pass, desc);
    if (program) {
        rp_quat q = volume->rotation;
        rp_vec4 values[] = {rp_vec3_extend(volume->centre, 0),
                            rp_vec3_extend(volume->reach, 0),
                            {q.x, q.y, q.z, q.w},
                            first,
                            second};
        glUniform4fv(glGetUniformLocation(program, "volume"), RP_COUNT(values), &values[0].x);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
    }
}

rp_status rp_scenery_draw_decals(rp_scenery_pass *scenery, const rp_pass *pass) {
    (void)scenery;
    const rp_frame_scenery *from = &pass->frame->scenery;
    for (size_t i = 0; i < from->decals.count; i++) {
        const rp_drawn_decal *decal = &from->decals.items[i];
        const char *defines = bind_picture(pass, decal->picture);
        if (i == 0) {
            begin_volumes(pass);
        }
        draw_volume(pass, (rp_program_desc){"decal", rp_shader_decal, .defines = defines},
                    &decal->volume, rp_vec3_extend(decal->color, decal->opacity),
                    (rp_vec4){decal->fade_from, decal->fade_to, decal->roughness, decal->emission});
    }
    return RP_OK;
}

static void draw_fogs(const rp_pass *pass) {
    const rp_frame_scenery *from = &pass->frame->scenery;
    rp_tier tier = pass->graphics.effects;
    begin_volumes(pass);
    for (size_t i = 0; i < from->fogs.count; i++) {
        const rp_drawn_fog *fog = &from->fogs.items[i];
        char defines[48];
        snprintf(defines, sizeof defines, "#define STEPS %d\n%s",
                 tier >= RP_TIER_HIGH     ? 8
                 : tier == RP_TIER_MEDIUM ? 6
                                          : 4,
                 fog->is_round ? "#define ROUND\n" : "");
        draw_volume(pass, (rp_program_desc){"fog", rp_shader_fog, .defines = defines}, &fog->volume,
                    rp_vec3_extend(fog->color, fog->density),
                    (rp_vec4){fog->edge_falloff, fog->height_falloff, fog->emission, 0});
    }
}

static void upload_particles(rp_scenery_pass *scenery, const rp_frame_scenery *from) {
    if (!scenery->particle_array) {
        glGenVertexArrays(1, &scenery->particle_array);
        glGenBuffers(1, &scenery->particle_buffer);
    }
    glBindVertexArray(scenery->particle_array);
    glBindBuffer(GL_ARRAY_BUFFER, scenery->particle_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(from->particles.count * sizeof(rp_drawn_particle)),
                 from->particles.items, GL_STREAM_DRAW);
    for (GLuint location = 0; location < 3; location++) {
        glVertexAttribDivisor(location, 1);
    }
}

static void draw_emitter(const rp_pass *pass, const rp_drawn_emitter *emitter) {
    char defines[64];
    snprintf(defines, sizeof defines, "%s%s%s", bind_picture(pass, emitter->picture),
             emitter->is_additive ? "#define ADDITIVE\n" : "",
             is_soft(emitter, pass->frame) ? "#define SOFT\n" : "");
    GLuint program =
        rp_pass_use(pass, (rp_program_desc){"particle", rp_shader_particle, .defines = defines,
                                            .is_lit = !emitter->is_additive});
    if (!program) {
        return;
    }
    glUniform4f(glGetUniformLocation(program, "emitter"), emitter->emission,
                1 / RP_MAX(emitter->softness, 1e-6f), 0, 0);
    size_t size = sizeof(rp_drawn_particle), start = emitter->first * size;
    rp_attribute_point(0, 4, GL_FLOAT, size, start + offsetof(rp_drawn_particle, position));
    rp_attribute_point(1, 4, GL_FLOAT, size, start + offsetof(rp_drawn_particle, streak));
    rp_attribute_point(2, 4, GL_UNSIGNED_BYTE, size, start + offsetof(rp_drawn_particle, color));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)emitter->count);
}

rp_status rp_scenery_draw_effects(rp_scenery_pass *scenery, const rp_pass *pass) {
    const rp_frame_scenery *from = &pass->frame->scenery;
    if (from->fogs.count) {
        draw_fogs(pass);
    }
    if (from->emitters.count) {
        upload_particles(scenery, from);
        rp_pass_mode(RP_MODE_BLENDED);
    }
    for (size_t i = 0; i < from->emitters.count; i++) {
        draw_emitter(pass, &from->emitters.items[i]);
    }
    return RP_OK;
}
