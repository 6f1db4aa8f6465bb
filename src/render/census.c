// Counts OpenGL objects by asking the driver, so that no pass can leak one unseen.
#include "render/renderer.h"

#include "render/gl.h"

enum {
    MARGIN = 2048 ///< A driver that reuses names may hand out a new one below others in use.
};

static size_t count_kind(PFNGLGENTEXTURESPROC make, PFNGLDELETETEXTURESPROC release,
                         PFNGLISTEXTUREPROC exists) {
    GLuint newest;
    make(1, &newest);
    release(1, &newest);
    size_t count = 0;
    for (GLuint name = 1; name < newest + MARGIN; name++) {
        count += exists(name);
    }
    return count;
}

size_t rp_count_gl_objects(void) {
    GLuint newest = glCreateProgram();
    glDeleteProgram(newest);
    size_t count = 0;
    for (GLuint name = 1; name < newest + MARGIN; name++) {
        count += glIsProgram(name) || glIsShader(name);
    }
    return count + count_kind(glGenTextures, glDeleteTextures, glIsTexture) +
           count_kind(glGenBuffers, glDeleteBuffers, glIsBuffer) +
           count_kind(glGenVertexArrays, glDeleteVertexArrays, glIsVertexArray) +
           count_kind(glGenFramebuffers, glDeleteFramebuffers, glIsFramebuffer) +
           count_kind(glGenRenderbuffers, glDeleteRenderbuffers, glIsRenderbuffer) +
           count_kind(glGenSamplers, glDeleteSamplers, glIsSampler);
}
