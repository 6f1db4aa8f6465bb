// The main loop, and where each of SDL's events goes: to the widgets, to a command or to the game.
#include "editor/window.h"

#include "audio/audio.h"
#include "editor/app.h"
#include "sdl/devices.h"

#include <epoxy/gl.h>
#include <stdio.h>

#define SHORTEST_FRAME (1.0 / 240)
#define LINGER_SECONDS 0.7 // Long enough for a tooltip.

enum {
    IDLE_MILLISECONDS = 200
};

typedef struct desktop {
    ed_app app;
    rp_window window;
    rp_audio *audio;
    rp_devices devices; ///< Open while it has a host.
    gui_input input;
    bool has_pointer_moved; ///< In this frame.
    double last_event;
    char title[PATH_MAX];
} desktop;

static void follow_play(desktop *self) {
    rp_devices *devices = &self->devices;
    const ed_app *app = &self->app;
    if (devices->host && devices->host != ed_host(app)) {
        rp_devices_close(devices);
        devices->host = NULL;
    }
    if (!devices->host && ed_host(app)) {
        rp_devices_open(devices, ed_host(app), self->window.handle);
    }
    bool is_games = devices->host && app->play.has_input && !app->dialog.question;
    if (devices->host) {
        if (!is_games && !devices->is_sidelined) {
            rp_host_release_input(devices->host);
        }
        devices->is_sidelined = !is_games;
        devices->origin =
            (SDL_Point){(int)app->viewport.sight.rect.x, (int)app->viewport.sight.rect.y};
        rp_devices_settle(devices);
    }
    if (is_games == (bool)SDL_IsTextInputActive()) {
        (is_games ? SDL_StopTextInput : SDL_StartTextInput)();
    }
    rp_audio_submit(self->audio,
                    devices->host ? rp_frontend_hear(devices->host) : &(rp_sound_frame){0});
}

static bool game_has_input(const desktop *self) {
    return self->devices.host && !self->devices.is_sidelined;
}

// Each of these returns whether the widgets must see the event in a frame before they get another.
static bool take_key(desktop *self, const SDL_Event *event) {
    const SDL_KeyboardEvent *key = &event->key;
    gui_input *input = &self->input;
    input->control = key->keysym.mod & KMOD_CTRL;
    input->shift = key->keysym.mod & KMOD_SHIFT;
    input->alt = key->keysym.mod & KMOD_ALT;
    self->app.trace.echoes += event->type == SDL_KEYUP && key->keysym.sym == SDLK_PAUSE;
    if (event->type == SDL_KEYDOWN &&
        ed_press_key(&self->app, key->keysym.sym, input->control, input->shift, key->repeat)) {
        return true;
    }
    if (game_has_input(self) && key->keysym.scancode != SDL_SCANCODE_F11) {
        rp_devices_handle(&self->devices, event);
    }
    if (!game_has_input(self) || event->type == SDL_KEYUP) {
        gui_take_event(event);
    }
    bool is_letter = key->keysym.sym >= ' ' && key->keysym.sym < SDLK_DELETE && !input->control;
    return !game_has_input(self) && !is_letter && !key->repeat;
}

static bool take_mouse(desktop *self, const SDL_Event *event) {
    gui_input *input = &self->input;
    bool is_captured = self->devices.host && self->devices.captures_mouse;
    bool is_inside = is_captured || gui_rect_holds(self->app.viewport.sight.rect, input->pointer);
    bool is_button = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    if (game_has_input(self) && (is_inside || event->type == SDL_MOUSEBUTTONUP)) {
        rp_devices_handle(&self->devices, event);
    }
    if (is_captured && event->type != SDL_MOUSEBUTTONUP) {
        return false;
    }
    if (event->type == SDL_MOUSEMOTION) {
        input->pointer = (rp_vec2){(float)event->motion.x, (float)event->motion.y};
        self->has_pointer_moved = true;
    } else if (is_button && event->button.button <= SDL_BUTTON_RIGHT) {
        uint8_t button = event->button.button;
        input->buttons[button == SDL_BUTTON_LEFT    ? GUI_LEFT
                       : button == SDL_BUTTON_RIGHT ? GUI_RIGHT
                                                    : GUI_MIDDLE] =
            event->button.state == SDL_PRESSED;
    } else {
        gui_take_event(event);
    }
    return is_button;
}

static bool take_event(desktop *self, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        return take_key(self, event);
    }
    if (event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEWHEEL) {
        return take_mouse(self, event);
    }
    if (event->type == SDL_QUIT) {
        ed_request(&self->app, ED_QUIT);
    } else if (event->type == SDL_DROPFILE) {
        if (!self->app.dialog.question) {
            (rp_text_ends_with(event->drop.file, ".json") ? ed_open_scene : ed_open_recording)(
                &self->app, event->drop.file);
        }
        SDL_free(event->drop.file);
        return true;
    } else if (self->devices.host) {
        rp_devices_handle(&self->devices, event);
    }
    gui_take_event(event);
    return false;
}

// Widgets see only the state of the devices in each frame. So however slow frames are, a frame ends
// at each press and release, and the pointer has arrived in the frame before.
static void take_events(desktop *self) {
    SDL_Event event;
    bool has_typed = false;
    self->has_pointer_moved = false;
    SDL_PumpEvents();
    while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1) {
        bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
        bool is_key = event.type == SDL_KEYDOWN &&
                      (event.key.keysym.sym < ' ' || event.key.keysym.sym >= SDLK_DELETE);
        if ((is_button || is_key) && (self->has_pointer_moved || has_typed) &&
            !self->devices.captures_mouse) {
            return;
        }
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        has_typed |= event.type == SDL_TEXTINPUT;
        self->last_event = event.type == SDL_POLLSENTINEL ? self->last_event : self->app.time;
        if (take_event(self, &event)) {
            return;
        }
    }
}

static void set_title(desktop *self) {
    const rp_editor *editor = self->app.editor;
    const char *title =
        ed_format(&self->app, "%s%s - %s - Reprise", editor->scene,
                  rp_editor_is_modified(editor) ? "*" : "", editor->stage->project->title);
    if (strncmp(title, self->title, sizeof self->title - 1) != 0) {
        snprintf(self->title, sizeof self->title, "%s", title);
        SDL_SetWindowTitle(self->window.handle, title);
    }
}

static void draw_frame(desktop *self) {
    int width, height, pixel_width, pixel_height;
    SDL_GetWindowSize(self->window.handle, &width, &height);
    SDL_GL_GetDrawableSize(self->window.handle, &pixel_width, &pixel_height);
    self->input.size = (rp_vec2){(float)width, (float)height};
    self->input.density = width > 0 ? (float)pixel_width / (float)width : 1;
    ed_app_frame(&self->app, &self->input);
    RP_ZONE(self->app.services->profiler, "show the window");
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0.067f, 0.075f, 0.09f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    gui_render();
    SDL_GL_SwapWindow(self->window.handle);
}

static void loop(desktop *self, const ed_window_desc *desc) {
    ed_app *app = &self->app;
    for (double before = rp_window_seconds(); !app->has_quit && desc->goes_on(NULL, 0);) {
        double now = rp_window_seconds();
        take_events(self);
        self->input.seconds = (float)(now - before);
        before = now;
        draw_frame(self);
        follow_play(self);
        set_title(self);
        double left = now + SHORTEST_FRAME - rp_window_seconds();
        SDL_Delay(left > 0 ? (uint32_t)(left * 1000) : 0);
        if (!app->is_busy && app->time > self->last_event + LINGER_SECONDS) {
            SDL_WaitEventTimeout(NULL, IDLE_MILLISECONDS);
        }
    }
}

static rp_status open_window(desktop *self, const ed_window_desc *desc) {
    rp_window_options options = {.width = 1280, .height = 800, .high_dpi = true};
    RP_TRY(rp_window_open(desc->services, "Reprise", options, &self->window));
    SDL_Rect desk;
    if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(self->window.handle), &desk) == 0) {
        int width = RP_MIN(desk.w, RP_MAX(1280, desk.w * 17 / 20)),
            height = RP_MIN(desk.h, RP_MAX(800, desk.h * 17 / 20));
        SDL_SetWindowSize(self->window.handle, width, height);
        SDL_SetWindowPosition(self->window.handle, desk.x + (desk.w - width) / 2,
                              desk.y + (desk.h - height) / 2);
    }
    SDL_SetWindowMinimumSize(self->window.handle, 640, 400);
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_GL_SetSwapInterval(1);
    return RP_OK;
}

static void edit_in_window(desktop *self, rp_editor *editor, const ed_window_desc *desc) {
    rp_logbook_capture_output(editor->log);
    gui_create(self->window.handle, desc->zoom > 0 ? desc->zoom : 1);
    ed_app_init(&self->app, editor, self->window.renderer, desc->trace);
    if (desc->recording) {
        rp_editor_play(editor, (rp_play_desc){.recording = desc->recording, .has_player = true});
    }
    loop(self, desc);
    if (self->devices.host) {
        rp_devices_close(&self->devices);
    }
    ed_app_free(&self->app);
    gui_destroy();
}

rp_status ed_window_run(const ed_window_desc *desc) {
    desktop *self = RP_NEW(&desc->services->allocator, desktop);
    rp_audio *audio = self ? rp_audio_open_device(desc->services) : NULL;
    rp_editor *editor = audio ? rp_editor_open(desc->services, desc->project, desc->scene) : NULL;
    rp_status status = editor ? open_window(self, desc) : RP_BAD_INPUT;
    if (status == RP_OK) {
        self->audio = audio;
        edit_in_window(self, editor, desc);
    }
    rp_audio_close(audio);
    if (status == RP_OK) {
        rp_window_close(&self->window);
    }
    rp_editor_close(editor, status == RP_OK && self->app.abandons);
    rp_free(&desc->services->allocator, self);
    return status;
}
