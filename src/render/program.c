// Compiling the embedded shaders.
#include "render/program.h"

#include "base/report.h"

extern const unsigned char rp_shader_common[];

static void attach(GLuint program, GLenum stage, const unsigned char *source, const char *defines,
                   char *log, GLsizei log_size) {
    const char *parts[] = {
        epoxy_is_desktop_gl() ? "#version 330 core\n"
                              : "#version 300 es\nprecision highp float;\nprecision highp int;\n",
        stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "#define FRAGMENT\n",
        defines,
        (const char *)rp_shader_common,
        "#line 1\n",
        (const char *)source,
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

rp_status rp_program_create(const rp_services *services, const char *name,
                            const unsigned char *source, const char *defines, GLuint *program) {
    char log[512] = "";
    GLuint made = glCreateProgram();
    attach(made, GL_VERTEX_SHADER, source, defines, log, sizeof log);
    attach(made, GL_FRAGMENT_SHADER, source, defines, log, sizeof log);
    glLinkProgram(made);
    GLint linked = GL_FALSE;
    glGetProgramiv(made, GL_LINK_STATUS, &linked);
    if (!linked) {
        if (!log[0]) {
            glGetProgramInfoLog(made, sizeof log, NULL, log);
        }
        glDeleteProgram(made);
        rp_report_error(services, RP_CODE_NO_GRAPHICS, RP_NOWHERE,
                        "the graphics driver refused the %s shader: %s", name, log);
        return RP_REFUSED;
    }
    *program = made;
    return RP_OK;
}

void rp_attribute_point(GLuint location, GLint count, GLenum type, size_t stride, size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset in a pointer.
    const void *pointer = (const void *)offset;
    glVertexAttribPointer(location, count, type, type != GL_FLOAT, (GLsizei)stride, pointer);
    glEnableVertexAttribArray(location);
}

GLuint rp_texture_create(void) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}
