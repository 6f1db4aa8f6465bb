// Starting SDL, and opening a window with an OpenGL context.
#include "sdl/window.h"

#include "base/memory.h"
#include "base/report.h"

#include <dlfcn.h>
#include <link.h>

enum {
    MAX_SIDE = 16384
};

static void set_hints(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
}

static rp_status fail_without_graphics(const rp_services *services, rp_window *window) {
    rp_report_error(services, RP_CODE_NO_GRAPHICS, RP_NOWHERE,
                    "cannot start OpenGL 3.3 (%s); install a graphics driver, such as Debian's "
                    "libgl1-mesa-dri and libegl-mesa0",
                    SDL_GetError());
    rp_window_close(window);
    return RP_REFUSED;
}

static int find_mesa(struct dl_phdr_info *library, size_t size, void *found) {
    (void)size;
    if (!strstr(library->dlpi_name, "_dri.so") && !strstr(library->dlpi_name, "libgallium")) {
        return 0;
    }
    *(const char **)found = library->dlpi_name;
    return 1;
}

/// Mesa unloads its driver with the last context. That leaks the driver's globals, where no leak
/// checker can name them, and makes the next window load it all again.
static void keep_driver_loaded(void) {
    const char *path = NULL;
    dl_iterate_phdr(find_mesa, (void *)&path);
    void *driver = path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) : NULL;
    if (driver) {
        dlclose(driver);
    }
}

/// Closes the window on failure.
static rp_status create(const rp_services *services, const char *title, uint32_t flags,
                        rp_window *window) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window->handle =
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         (int)RP_MIN(window->options.width, MAX_SIDE),
                         (int)RP_MIN(window->options.height, MAX_SIDE), SDL_WINDOW_OPENGL | flags);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (!window->context) {
        return fail_without_graphics(services, window);
    }
    keep_driver_loaded();
    window->renderer = rp_renderer_create(services);
    if (!window->renderer) {
        rp_window_close(window);
        return RP_REFUSED;
    }
    return RP_OK;
}

static bool is_set(const char *variable) {
    const char *value = SDL_getenv(variable);
    return value && *value;
}

/// Left to itself, SDL falls back on drivers that show nothing, and its search for a display that
/// is not there prints other libraries' complaints. So it is told which drivers to try.
static bool start_video(void) {
    if (is_set("SDL_VIDEODRIVER")) {
        return SDL_VideoInit(SDL_getenv("SDL_VIDEODRIVER")) == 0;
    }
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
        SDL_SetError("neither DISPLAY nor WAYLAND_DISPLAY is set");
        return false;
    }
    return (is_set("DISPLAY") && SDL_VideoInit("x11") == 0) ||
           (is_set("WAYLAND_DISPLAY") && SDL_VideoInit("wayland") == 0);
}

typedef int (*x_error_handler)(void *display, void *event);

static int ignore_x_error(void *display, void *event) {
    (void)display;
    (void)event;
    return 0;
}

/// Returns the handler that Xlib had. Does nothing unless SDL has loaded Xlib.
static x_error_handler set_x_error_handler(x_error_handler handler) {
    void *xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
    if (!xlib) {
        return NULL;
    }
    x_error_handler (*set)(x_error_handler) =
        (x_error_handler(*)(x_error_handler))dlsym(xlib, "XSetErrorHandler");
    x_error_handler old = set ? set(handler) : NULL;
    dlclose(xlib);
    return old;
}

static uint32_t flags_of(rp_window_options options) {
    return SDL_WINDOW_RESIZABLE | (options.high_dpi ? SDL_WINDOW_ALLOW_HIGHDPI : 0) |
           (options.mode == RP_WINDOW_BORDERLESS ? SDL_WINDOW_BORDERLESS : 0) |
           (options.mode == RP_WINDOW_FULLSCREEN ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void rp_window_apply(rp_window *window, rp_window_options options) {
    rp_window_options old = window->options;
    window->options = options;
    if (options.mode != old.mode) {
        SDL_SetWindowFullscreen(window->handle, flags_of(options) & SDL_WINDOW_FULLSCREEN_DESKTOP);
        SDL_SetWindowBordered(window->handle,
                              options.mode == RP_WINDOW_BORDERLESS ? SDL_FALSE : SDL_TRUE);
    }
    if (options.width != old.width || options.height != old.height) {
        SDL_SetWindowSize(window->handle, (int)RP_MIN(options.width, MAX_SIDE),
                          (int)RP_MIN(options.height, MAX_SIDE));
    }
}

rp_status rp_window_open(const rp_services *services, const char *title, rp_window_options options,
                         rp_window *window) {
    *window = (rp_window){.options = options};
    set_hints();
    if (!start_video()) {
        rp_report_error(services, RP_CODE_NO_DISPLAY, RP_NOWHERE,
                        "there is no display to open a window on (%s); run with --headless, and "
                        "add --screenshot FILE.png to see the picture",
                        SDL_GetError());
        rp_window_close(window);
        return RP_REFUSED;
    }
    // With no graphics driver, SDL's probing causes an X error, on which Xlib ends the process.
    x_error_handler usual = set_x_error_handler(ignore_x_error);
    rp_status status = create(services, title, flags_of(options), window);
    if (status == RP_OK) {
        set_x_error_handler(usual);
    }
    return status;
}

rp_status rp_window_open_offscreen(const rp_services *services, rp_window *window) {
    *window = (rp_window){.options = {.width = 16, .height = 16}};
    set_hints();
    if (SDL_VideoInit("offscreen") != 0) {
        return fail_without_graphics(services, window);
    }
    return create(services, "", SDL_WINDOW_HIDDEN, window);
}

void rp_window_close(rp_window *window) {
    if (window->context) {
        SDL_GL_MakeCurrent(window->handle, window->context);
        rp_renderer_destroy(window->renderer);
        SDL_GL_DeleteContext(window->context);
    }
    if (window->handle) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_VideoQuit();
    SDL_Quit();
    *window = (rp_window){0};
}
