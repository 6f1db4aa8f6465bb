// OpenGL's functions, and what the driver offers: through libepoxy, or in a page from WebGL2.
#pragma once

#include <stdbool.h>

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>
#include <string.h>

static inline bool rp_gl_is_desktop(void) {
    return false;
}

static inline bool rp_gl_has_extension(const char *name) {
    const char *all = (const char *)glGetString(GL_EXTENSIONS);
    return all && strstr(all, name);
}
#else
#include <epoxy/gl.h>

#define rp_gl_is_desktop epoxy_is_desktop_gl
#define rp_gl_has_extension epoxy_has_gl_extension
#endif
