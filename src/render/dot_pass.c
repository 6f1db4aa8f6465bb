// Draws a frame's dots. They are points and not instances, as a software driver pays for each
// instance nearly what it does for a draw call.
#include "render/dot_pass.h"

rp_status rp_dot_pass_create(const rp_services *services, rp_dot_pass *pass) {
    glGenVertexArrays(1, &pass->layout);
    glGenBuffers(1, &pass->vertices);
    glBindVertexArray(pass->layout);
    glBindBuffer(GL_ARRAY_BUFFER, pass->vertices);
    rp_attribute_point(0, 4, GL_FLOAT, sizeof(rp_dot), offsetof(rp_dot, position));
    rp_attribute_point(1, 4, GL_UNSIGNED_BYTE, sizeof(rp_dot), offsetof(rp_dot, color));
    if (epoxy_is_desktop_gl()) {
        glEnable(GL_PROGRAM_POINT_SIZE);
    }
    return rp_program_create(services, "dot", rp_shader_dot, "", &pass->program);
}

void rp_dot_pass_destroy(rp_dot_pass *pass) {
    glDeleteProgram(pass->program);
    glDeleteVertexArrays(1, &pass->layout);
    glDeleteBuffers(1, &pass->vertices);
}

void rp_dot_pass_draw(const rp_dot_pass *pass, const rp_frame *frame, uint32_t height) {
    if (frame->dots.count == 0) {
        return;
    }
    rp_vec3 sun = rp_quat_rotate(rp_quat_inverse(frame->camera.rotation), frame->sun.position);
    glUseProgram(pass->program);
    glUniform3f(glGetUniformLocation(pass->program, "sun_in_view"), sun.x, -sun.y, sun.z);
    glUniform1f(glGetUniformLocation(pass->program, "pixels_per_unit"),
                0.5f * (float)height / frame->camera.extent.y);
    glBindVertexArray(pass->layout);
    glBindBuffer(GL_ARRAY_BUFFER, pass->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(frame->dots.count * sizeof(rp_dot)),
                 frame->dots.items, GL_STREAM_DRAW);
    glDrawArrays(GL_POINTS, 0, (GLsizei)frame->dots.count);
}
