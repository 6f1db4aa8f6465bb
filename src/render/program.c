// Compiling the embedded shaders, and small helpers for what they read.
#include "render/program.h"

#include "base/hash.h"
#include "base/report.h"

extern const unsigned char rp_shader_common[], rp_shader_lighting[];

static void attach(GLuint program, GLenum stage, const rp_program_desc *desc, char *log,
                   GLsizei log_size) {
    const char *parts[] = {
        rp_gl_is_desktop() ? "#version 330 core\n"
                           : "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                             "precision highp sampler2D;\nprecision highp samplerCube;\n",
        stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "#define FRAGMENT\n",
        desc->defines ? desc->defines : "",
        (const char *)rp_shader_common,
        desc->is_lit ? (const char *)rp_shader_lighting : "",
        desc->piece ? (const char *)desc->piece : "",
        "#line 1\n",
        (const char *)desc->source,
    };
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, RP_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        glGetShaderInfoLog(shader, log_size, NULL, log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/// GLSL 3.30 cannot say in its source what a sampler or a block is bound to.
static void bind_by_name(GLuint program) {
    static const char *const samplers[RP_UNIT_COUNT] = {
        "map0",     "map1",        "map2",       "map3",    "map4",
        "pose_map", "cluster_map", "shadow_map", "sky_map", "depth_map"};
    static const char *const blocks[] = {
        [RP_BLOCK_SCENE] = "scene_block", [RP_BLOCK_LIGHTS] = "light_block"};
    glUseProgram(program);
    for (GLint unit = 0; unit < RP_UNIT_COUNT; unit++) {
        glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
    }
    for (GLuint binding = 0; binding < RP_COUNT(blocks); binding++) {
        GLuint block = glGetUniformBlockIndex(program, blocks[binding]);
        if (block != GL_INVALID_INDEX) {
            glUniformBlockBinding(program, block, binding);
        }
    }
}

static rp_status link_program(const rp_services *services, const rp_program_desc *desc,
                              GLuint *program) {
    char log[512] = "";
    GLuint made = glCreateProgram();
    attach(made, GL_VERTEX_SHADER, desc, log, sizeof log);
    attach(made, GL_FRAGMENT_SHADER, desc, log, sizeof log);
    glLinkProgram(made);
    GLint linked = GL_FALSE;
    glGetProgramiv(made, GL_LINK_STATUS, &linked);
    if (!linked) {
        if (!log[0]) {
            glGetProgramInfoLog(made, sizeof log, NULL, log);
        }
        glDeleteProgram(made);
        rp_report_error(services, RP_CODE_NO_GRAPHICS, RP_NOWHERE,
                        "the graphics driver refused the %s shader: %s", desc->name, log);
        return RP_REFUSED;
    }
    bind_by_name(made);
    *program = made;
    return RP_OK;
}

GLuint rp_programs_find(rp_programs *programs, const rp_program_desc *desc) {
    uint64_t sources = rp_hash_pair((uintptr_t)desc->source, (uintptr_t)desc->piece + desc->is_lit);
    uint64_t key = rp_hash_pair(sources, rp_hash_text(desc->defines ? desc->defines : "")) | 1;
    GLuint program = (GLuint)(uintptr_t)rp_map_get(&programs->linked, key);
    if (program || programs->status != RP_OK) {
        return program;
    }
    const rp_allocator *allocator = &programs->services->allocator;
    programs->status = rp_map_reserve(allocator, &programs->linked, programs->linked.count + 1)
                           ? link_program(programs->services, desc, &program)
                           : rp_report_out_of_memory(programs->services);
    if (program) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the map holds the name in place of a pointer.
        rp_map_put(allocator, &programs->linked, key, (void *)(uintptr_t)program);
    }
    return program;
}

void rp_programs_free(rp_programs *programs) {
    glUseProgram(0);
    for (size_t i = 0; i < programs->linked.capacity; i++) {
        if (programs->linked.entries[i].key) {
            glDeleteProgram((GLuint)(uintptr_t)programs->linked.entries[i].value);
        }
    }
    rp_map_free(&programs->services->allocator, &programs->linked);
}

void rp_attribute_point(GLuint location, GLint count, GLenum type, size_t stride, size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset in a pointer.
    const void *pointer = (const void *)offset;
    glVertexAttribPointer(location, count, type, type != GL_FLOAT, (GLsizei)stride, pointer);
    glEnableVertexAttribArray(location);
}

void rp_attribute_point_integer(GLuint location, GLint count, GLenum type, size_t stride,
                                size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset in a pointer.
    glVertexAttribIPointer(location, count, type, (GLsizei)stride, (const void *)offset);
    glEnableVertexAttribArray(location);
}

GLuint rp_texture_create(void) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    rp_texture_filter(GL_TEXTURE_2D, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void rp_texture_filter(GLenum target, GLint filter) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
}

void rp_texture_bind(GLuint unit, GLenum target, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    glActiveTexture(GL_TEXTURE0);
}
