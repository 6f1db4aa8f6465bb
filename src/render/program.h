// Compiling the embedded shaders.
#pragma once

#include "reprise/services.h"

#include <epoxy/gl.h>

extern const unsigned char rp_shader_canvas[], rp_shader_dot[], rp_shader_mesh[],
    rp_shader_shadow[], rp_shader_sky[];

/// Links a program from the one file that holds both its stages. `defines` is put before it.
/// Its uniform block reads from binding 0, and its sampler from unit 0.
rp_status rp_program_create(const rp_services *services, const char *name,
                            const unsigned char *source, const char *defines, GLuint *program);

/// Points an attribute at the bound array buffer. Bytes are read as 0 to 1.
void rp_attribute_point(GLuint location, GLint count, GLenum type, size_t stride, size_t offset);

/// A bound, filtered texture of one level that clamps at its edges, with no storage yet.
GLuint rp_texture_create(void);
