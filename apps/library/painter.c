// Pictures of a gym's worlds, through EGL with no display.
#include "base/report.h"
#include "library/library.h"
#include "present/mailbox.h"
#include "render/renderer.h"
#include "train/gym.h"

#include <epoxy/egl.h>

struct rp_painter {
    const rp_gym *gym;
    const rp_services *services;
    EGLDisplay display;
    EGLContext context;
    rp_renderer *renderer;
};

static bool use_display(rp_painter *painter, EGLDisplay display) {
    static const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                        3,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        3,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_NONE};
    painter->display = display;
    if (display != EGL_NO_DISPLAY && eglInitialize(display, NULL, NULL) &&
        eglBindAPI(EGL_OPENGL_API)) {
        painter->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    }
    return painter->context != EGL_NO_CONTEXT;
}

// The first device is a graphics card if there is one, and otherwise Mesa's software.
static bool find_display(rp_painter *painter) {
    EGLDeviceEXT device;
    EGLint count = 0;
    if (!epoxy_has_egl()) {
        return false;
    }
    return (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") &&
            eglQueryDevicesEXT(1, &device, &count) && count > 0 &&
            use_display(painter,
                        eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL))) ||
           (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless") &&
            use_display(painter,
                        eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL)));
}

// It is current only during a call, so the next may come on another thread.
static bool hold(const rp_painter *painter, bool is_held) {
    return eglBindAPI(EGL_OPENGL_API) &&
           eglMakeCurrent(painter->display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                          is_held ? painter->context : EGL_NO_CONTEXT);
}

static rp_status report_no_graphics(const rp_services *services) {
    rp_report_error(services, RP_CODE_NO_GRAPHICS, RP_NOWHERE,
                    "cannot start OpenGL 3.3 through EGL; install a graphics driver, such as "
                    "Debian's libgl1-mesa-dri and libegl-mesa0");
    return RP_REFUSED;
}

rp_painter *rp_python_create_painter(const rp_gym *gym) {
    const rp_services *services = rp_frontend_services(rp_gym_host(gym, 0));
    rp_painter *painter = RP_NEW(&services->allocator, rp_painter);
    if (!painter) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    *painter = (rp_painter){.gym = gym, .services = services};
    if (find_display(painter) && hold(painter, true)) {
        painter->renderer = rp_renderer_create(services);
        hold(painter, false);
    } else {
        report_no_graphics(services);
    }
    if (!painter->renderer) {
        rp_python_destroy_painter(painter);
        return NULL;
    }
    return painter;
}

// The display stays, since other painters share it.
void rp_python_destroy_painter(rp_painter *painter) {
    if (!painter) {
        return;
    }
    if (painter->context != EGL_NO_CONTEXT && hold(painter, true)) {
        rp_renderer_destroy(painter->renderer);
        hold(painter, false);
        eglDestroyContext(painter->display, painter->context);
    }
    rp_free(&painter->services->allocator, painter);
}

rp_status rp_python_paint(rp_painter *painter, uint32_t world, uint32_t width, uint32_t height,
                          uint8_t *pixels) {
    rp_host *host = rp_gym_host(painter->gym, world);
    RP_TRY(host ? rp_frontend_publish(host, width, height) : RP_BAD_INPUT);
    RP_TRY(hold(painter, true) ? RP_OK : report_no_graphics(painter->services));
    const rp_frame *frame = rp_mailbox_take(rp_frontend_mailbox(host));
    rp_status status = rp_renderer_draw(painter->renderer, frame, RP_EFFORT_FULL);
    if (status == RP_OK) {
        rp_renderer_read(painter->renderer, pixels);
    }
    hold(painter, false);
    return status;
}
