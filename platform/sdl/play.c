// The main loop of a game in a window.
#include "sdl/desktop.h"

#include "audio/audio.h"
#include "sdl/devices.h"
#include "sdl/render_thread.h"

enum {
    USUAL_REFRESH_RATE = 60,
    HIGHEST_RATE = 500, ///< Of frames, without vsync.
};

typedef struct desktop {
    rp_host *host;
    rp_audio *audio;
    rp_window window;
    rp_devices devices;
    rp_render_thread thread;
    uint64_t first_picture;        ///< The number of the first frame that shows the game, or 0.
    uint64_t last_drawn, failures; ///< As the render thread last had them.
} desktop;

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
static void pace(desktop *self, double round_start) {
    const rp_window_options *options = &self->window.options;
    double period = refresh_period(self->window.handle);
    rp_render_thread_wait(&self->thread, milliseconds_until(round_start + 1.25 * period));
    double shortest = options->vsync ? 0.85 * period : 1.0 / HIGHEST_RATE;
    if (options->frame_rate_limit > 0) {
        shortest = RP_MAX(shortest, 1.0 / options->frame_rate_limit);
    }
    SDL_Delay(milliseconds_until(round_start + shortest));
}

// Frames are drawn a little after they are published, so this tells of earlier ones.
static void tell_of_drawing(desktop *self) {
    uint64_t drawn = self->thread.last_drawn, failures = self->thread.failures;
    for (; self->failures < failures; self->failures++) {
        rp_frontend_frame_ended(self->host, RP_REFUSED);
    }
    rp_frontend_uploaded(self->host, self->thread.last_uploaded);
    if (drawn != self->last_drawn) {
        self->last_drawn = drawn;
        rp_frontend_frame_ended(self->host, RP_OK);
    }
}

// False if there is nowhere to show a frame.
static bool publish(desktop *self) {
    int width, height;
    SDL_GL_GetDrawableSize(self->window.handle, &width, &height);
    if (width <= 0 || height <= 0 ||
        (SDL_GetWindowFlags(self->window.handle) & SDL_WINDOW_MINIMIZED)) {
        return false;
    }
    rp_status status = rp_frontend_publish(self->host, (uint32_t)width, (uint32_t)height);
    if (status != RP_OK) {
        rp_frontend_frame_ended(self->host, status);
    }
    return true;
}

// Shaders are compiled and assets uploaded for the first picture, and no tick should pass
// meanwhile.
static void warm_up(desktop *self, bool is_shown) {
    if (self->first_picture == 0) {
        self->first_picture = rp_mailbox_published(self->thread.mailbox);
    }
    if (!is_shown || self->last_drawn >= self->first_picture) {
        rp_frontend_send(self->host, (rp_command){.kind = RP_COMMAND_WARMED});
    }
}

static void loop(desktop *self) {
    double before = rp_window_seconds();
    while (rp_devices_pump(&self->devices) && self->thread.status == RP_OK) {
        double now = rp_window_seconds();
        if (!rp_frontend_advance(self->host, now - before)) {
            break;
        }
        before = now;
        tell_of_drawing(self);
        bool is_shown = publish(self);
        if (rp_frontend_wants_warming(self->host)) {
            warm_up(self, is_shown);
        }
        rp_audio_submit(self->audio, rp_frontend_hear(self->host));
        rp_window_apply(&self->window, rp_frontend_window_options(self->host));
        self->thread.vsync = self->window.options.vsync;
        pace(self, now);
    }
}

static rp_status play_in_window(desktop *self) {
    rp_devices_open(&self->devices, self->host, self->window.handle);
    self->thread = (rp_render_thread){.services = rp_frontend_services(self->host),
                                      .window = &self->window,
                                      .mailbox = rp_frontend_mailbox(self->host),
                                      .meter = rp_frontend_meter(self->host),
                                      .vsync = self->window.options.vsync};
    rp_status status = rp_render_thread_start(&self->thread);
    if (status == RP_OK) {
        loop(self);
        status = rp_render_thread_stop(&self->thread);
    }
    rp_devices_close(&self->devices);
    return status;
}

// It ends in this order: the render thread, the devices, the sound, and then the window.
rp_status rp_desktop_play(rp_host *host) {
    const rp_services *services = rp_frontend_services(host);
    desktop self = {.host = host, .audio = rp_audio_open_device(services)};
    RP_TRY(self.audio ? RP_OK : RP_OUT_OF_MEMORY);
    rp_status opened = rp_window_open(services, rp_frontend_window(host).title,
                                      rp_frontend_window_options(host), &self.window);
    rp_status status = opened == RP_OK ? play_in_window(&self) : opened;
    rp_audio_close(self.audio);
    if (opened == RP_OK) {
        rp_window_close(&self.window);
    }
    return status;
}
