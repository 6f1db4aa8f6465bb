// Compiling the embedded shaders, and small helpers for what they read.
//
// Every file NAME.glsl under src/render is embedded as `const unsigned char rp_shader_NAME[]`. It
// holds both stages, and is compiled after shaders/common.glsl with VERTEX or FRAGMENT defined.
#pragma once

#include "base/map.h"
#include "reprise/services.h"

#include "render/gl.h"

extern const unsigned char rp_shader_canvas[];

/// Samplers named `map0` to `map4` read units 0 to 4, which any pass may bind as it likes. The
/// other units are the renderer's.
typedef enum rp_texture_unit {
    RP_UNIT_POSES = 5,
    RP_UNIT_CLUSTERS,
    RP_UNIT_SHADOWS,
    RP_UNIT_SKY,
    RP_UNIT_DEPTH,
    RP_UNIT_COUNT,
} rp_texture_unit;

typedef enum rp_block_binding {
    RP_BLOCK_SCENE,
    RP_BLOCK_LIGHTS,
} rp_block_binding;

typedef struct rp_program_desc {
    const char *name; ///< For errors.
    const unsigned char *source;
    const char *defines;        ///< Lines of "#define X\n", or null. Each text is another program.
    bool is_lit;                ///< Puts shaders/lighting.glsl before the source,
    const unsigned char *piece; ///< and this too, unless it is null.
} rp_program_desc;

/// The programs that have been compiled. Start one as `{.services = services}`.
typedef struct rp_programs {
    const rp_services *services;
    rp_map linked;
    rp_status status; ///< After a failure, no more are compiled until this is reset.
} rp_programs;

/// 0 on failure.
GLuint rp_programs_find(rp_programs *programs, const rp_program_desc *desc);
void rp_programs_free(rp_programs *programs);

/// Points an attribute at the bound array buffer. Bytes are read as 0 to 1.
void rp_attribute_point(GLuint location, GLint count, GLenum type, size_t stride, size_t offset);

/// The same for one that the shader reads as integers.
void rp_attribute_point_integer(GLuint location, GLint count, GLenum type, size_t stride,
                                size_t offset);

/// A bound, filtered texture of one level that clamps at its edges, with no storage yet.
GLuint rp_texture_create(void);

/// Sets both filters of the bound texture.
void rp_texture_filter(GLenum target, GLint filter);

/// Leaves unit 0 active.
void rp_texture_bind(GLuint unit, GLenum target, GLuint texture);
