// Draws a frame's dots. They are points and not instances, as a software driver pays for each
// instance nearly what it does for a draw call.
#include "render/dot_pass.h"

extern const unsigned char rp_shader_dot[];

static void create(rp_dot_pass *dots) {
    glGenVertexArrays(1, &dots->layout);
    glGenBuffers(1, &dots->vertices);
    glBindVertexArray(dots->layout);
    glBindBuffer(GL_ARRAY_BUFFER, dots->vertices);
    rp_attribute_point(0, 4, GL_FLOAT, sizeof(rp_dot), offsetof(rp_dot, position));
    rp_attribute_point(1, 4, GL_UNSIGNED_BYTE, sizeof(rp_dot), offsetof(rp_dot, color));
}

void rp_dot_pass_destroy(rp_dot_pass *dots) {
    glDeleteVertexArrays(1, &dots->layout);
    glDeleteBuffers(1, &dots->vertices);
}

void rp_dot_pass_draw(rp_dot_pass *dots, const rp_pass *pass) {
    const rp_frame *frame = pass->frame;
    rp_program_desc desc = {"dot", rp_shader_dot, .is_lit = true};
    GLuint program = frame->dots.count > 0 ? rp_pass_use(pass, desc) : 0;
    if (!program) {
        return;
    }
    if (!dots->layout) {
        create(dots);
    }
    rp_pass_mode(RP_MODE_OPAQUE);
    rp_vec3 sun = rp_quat_rotate(rp_quat_inverse(frame->camera.rotation), frame->sun.position);
    glUniform3f(glGetUniformLocation(program, "sun_in_view"), sun.x, -sun.y, sun.z);
    glUniform1f(glGetUniformLocation(program, "pixels_per_unit"),
                0.5f * (float)pass->height / frame->camera.extent.y);
    glBindVertexArray(dots->layout);
    glBindBuffer(GL_ARRAY_BUFFER, dots->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(frame->dots.count * sizeof(rp_dot)),
                 frame->dots.items, GL_STREAM_DRAW);
    glDrawArrays(GL_POINTS, 0, (GLsizei)frame->dots.count);
}
