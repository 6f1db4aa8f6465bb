// The main loop of a game in a window.
#include "sdl/desktop.h"

#include "sdl/devices.h"
#include "sdl/render_thread.h"

enum {
    USUAL_REFRESH_RATE = 60,
    HIGHEST_RATE = 500, ///< Of frames, without vsync.
};

static double refresh_period(SDL_Window *window) {
    SDL_DisplayMode mode;
    int display = SDL_GetWindowDisplayIndex(window);
    bool known = SDL_GetCurrentDisplayMode(display, &mode) == 0 && mode.refresh_rate > 0;
    return 1.0 / (known ? mode.refresh_rate : USUAL_REFRESH_RATE);
}

static uint32_t milliseconds_until(double deadline) {
    double left = deadline - rp_window_seconds();
    return left > 0 ? (uint32_t)(left * 1000 + 0.5) : 0;
}

/// Waits for the next round. It normally starts when the renderer takes a frame, which locks the
/// loop to the display. If the renderer is slow it starts anyway, so that ticks keep their time;
/// and it never starts very early, since vsync may be off or may not work.
static rp_status pace(rp_render_thread *thread, double round_start) {
    double period = refresh_period(thread->window->handle);
    RP_TRY(rp_render_thread_wait(thread, milliseconds_until(round_start + 1.25 * period)));
    double shortest = thread->vsync ? 0.85 * period : 1.0 / HIGHEST_RATE;
    SDL_Delay(milliseconds_until(round_start + shortest));
    return RP_OK;
}

static rp_status publish(rp_host *host, SDL_Window *window) {
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    if (width <= 0 || height <= 0 || (SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED)) {
        return RP_OK;
    }
    return rp_frontend_publish(host, (uint32_t)width, (uint32_t)height);
}

static rp_status loop(rp_host *host, rp_devices *devices, rp_render_thread *thread) {
    double before = rp_window_seconds();
    while (rp_devices_pump(devices)) {
        double now = rp_window_seconds();
        if (!rp_frontend_advance(host, now - before)) {
            break;
        }
        before = now;
        RP_TRY(publish(host, thread->window->handle));
        RP_TRY(pace(thread, now));
    }
    return RP_OK;
}

rp_status rp_desktop_play(rp_host *host) {
    const rp_services *services = rp_frontend_services(host);
    rp_window_settings settings = rp_frontend_window(host);
    rp_window window;
    RP_TRY(rp_window_open(services, settings, &window));
    rp_devices devices;
    rp_devices_open(&devices, host, window.handle);
    rp_render_thread thread = {.services = services,
                               .window = &window,
                               .mailbox = rp_frontend_mailbox(host),
                               .vsync = settings.vsync};
    rp_status status = rp_render_thread_start(&thread);
    if (status == RP_OK) {
        status = loop(host, &devices, &thread);
        rp_status drawing = rp_render_thread_stop(&thread);
        status = status == RP_OK ? drawing : status;
    }
    rp_devices_close(&devices);
    rp_window_close(&window);
    return status;
}
