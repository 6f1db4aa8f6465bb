// What every pass that draws into the scene is given.
#include "render/pass.h"

#include "render/targets.h"

#include <stdio.h>

static void set_enabled(GLenum feature, bool enabled) {
    if (enabled) {
        glEnable(feature);
    } else {
        glDisable(feature);
    }
}

void rp_pass_mode(rp_pass_mode_kind mode) {
    set_enabled(GL_DEPTH_TEST, mode == RP_MODE_OPAQUE || mode == RP_MODE_BLENDED);
    set_enabled(GL_BLEND, mode == RP_MODE_BLENDED || mode == RP_MODE_OVER);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(mode == RP_MODE_OPAQUE);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDisable(GL_CULL_FACE);
    glCullFace(GL_BACK);
    glFrontFace(GL_CCW);
}

GLuint rp_pass_use(const rp_pass *pass, rp_program_desc desc) {
    const rp_frame_look *look = &pass->frame->scenery.look;
    char defines[512];
    int length = snprintf(defines, sizeof defines, "%s%s%s%s", desc.defines ? desc.defines : "",
                          pass->is_direct ? "#define DIRECT\n" : "",
                          look->saturation != 0 || look->contrast != 0 ? "#define GRADED\n" : "",
                          desc.is_lit ? pass->lighting_defines : "");
    assert(length < (int)sizeof defines);
    (void)length;
    desc.defines = defines;
    GLuint program = rp_programs_find(pass->programs, &desc);
    glUseProgram(program);
    return program;
}

void rp_pass_cover(const rp_pass *pass) {
    glBindVertexArray(pass->no_attributes);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void rp_pass_depth(const rp_pass *pass) {
    if (pass->targets->is_depth_copied) {
        return;
    }
    pass->targets->is_depth_copied = true;
    rp_target *copy = &pass->targets->depth;
    if (rp_target_prepare(copy, (rp_target_desc){pass->width, pass->height, .has_depth = true})) {
        rp_target_copy(pass->targets->drawn, copy, GL_DEPTH_BUFFER_BIT);
    }
    rp_texture_bind(RP_UNIT_DEPTH, GL_TEXTURE_2D, copy->depth);
    rp_pass_resume(pass);
}

void rp_pass_resume(const rp_pass *pass) {
    rp_target_bind(pass->targets->drawn);
}
