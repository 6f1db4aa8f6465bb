// The desktop platform, on SDL's offscreen driver, with a host that only takes notes.
#include "sdl/desktop.h"

#include "base/buffer.h"
#include "present/mailbox.h"
#include "present/sound/frame.h"
#include "settings/meter.h"
#include "support/test.h"

#include <SDL.h>
#include <stb_image.h>
#include <stdlib.h>

struct rp_host {
    test *t;
    rp_mailbox *mailbox;
    rp_buffer notes;
    bool (*script)(rp_host *host); ///< Called by each advance, and gives its result.
    int rounds, frames, drawn_frames, failed_frames;
    bool is_warm;
    rp_window_options window;
    rp_frame_meter meter;
    uint32_t published_width;
    uint32_t frame_width; ///< If not 0, used in place of the width asked for.
    SDL_Joystick *gamepad;
};

const rp_services *rp_frontend_services(const rp_host *host) {
    return &host->t->services;
}

rp_window_settings rp_frontend_window(const rp_host *host) {
    (void)host;
    return (rp_window_settings){.title = "Test", .width = 64, .height = 48};
}

void rp_frontend_key(rp_host *host, uint32_t usage, bool down) {
    rp_buffer_format(&host->notes, "key %u %d; ", usage, down);
}

void rp_frontend_mouse_button(rp_host *host, rp_mouse_button button, bool down) {
    rp_buffer_format(&host->notes, "button %d %d; ", button, down);
}

void rp_frontend_mouse_move(rp_host *host, float x, float y) {
    rp_buffer_format(&host->notes, "move %d %d; ", (int)x, (int)y);
}

void rp_frontend_mouse_wheel(rp_host *host, float notches) {
    rp_buffer_format(&host->notes, "wheel %d; ", (int)notches);
}

void rp_frontend_own_gamepad(rp_host *host, uint32_t gamepad, rp_gamepad_control control,
                             float value) {
    if (control == RP_GAMEPAD_WEST) {
        rp_buffer_format(&host->notes, "west of pad %u %d%%; ", gamepad, (int)(value * 100));
    }
}

void rp_frontend_gamepad(rp_host *host, rp_gamepad_control control, float value) {
    // A virtual gamepad's triggers rest half way.
    if (control < RP_GAMEPAD_LEFT_TRIGGER) {
        rp_buffer_format(&host->notes, "pad %d %d%%; ", control, (int)(value * 100));
    }
}

void rp_frontend_focus(rp_host *host, bool focused) {
    rp_buffer_format(&host->notes, "focus %d; ", focused);
}

void rp_frontend_visibility(rp_host *host, bool is_visible) {
    rp_buffer_format(&host->notes, "visible %d; ", is_visible);
}

void rp_frontend_pointer(rp_host *host, float x, float y) {
    rp_buffer_format(&host->notes, "at %d %d; ", (int)x, (int)y);
}

bool rp_frontend_captures_mouse(const rp_host *host) {
    (void)host;
    return false;
}

rp_window_options rp_frontend_window_options(const rp_host *host) {
    return host->window;
}

void rp_frontend_toggle_fullscreen(rp_host *host) {
    rp_buffer_append_text(&host->notes, "fullscreen; ");
}

rp_frame_meter *rp_frontend_meter(rp_host *host) {
    return &host->meter;
}

const rp_sound_frame *rp_frontend_hear(rp_host *host) {
    static const rp_sound_frame silence;
    (void)host;
    return &silence;
}

bool rp_frontend_wants_warming(const rp_host *host) {
    return !host->is_warm;
}

void rp_frontend_send(rp_host *host, rp_command command) {
    host->is_warm |= command.kind == RP_COMMAND_WARMED;
}

void rp_frontend_uploaded(rp_host *host, uint64_t frame) {
    (void)host, (void)frame;
}

void rp_frontend_frame_ended(rp_host *host, rp_status status) {
    host->failed_frames += status != RP_OK;
    host->drawn_frames += status == RP_OK;
}

bool rp_frontend_advance(rp_host *host, double seconds) {
    assert_true(seconds >= 0);
    host->rounds++;
    return host->script(host);
}

/// Black, with a red top half.
rp_status rp_frontend_publish(rp_host *host, uint32_t width, uint32_t height) {
    rp_frame *frame = rp_mailbox_begin(host->mailbox);
    frame->width = host->frame_width ? host->frame_width : width;
    frame->height = height;
    frame->camera = (rp_view){{0, 0, 0}, {0, 0, 0, 1}, false, {1, 1}, 1, 10};
    rp_canvas_item half = {.size = {(float)width, (float)height / 2}, .color = {1, 0, 0, 1}};
    require(RP_ARRAY_PUSH(&host->t->services.allocator, &frame->canvas.items, half));
    rp_mailbox_publish(host->mailbox);
    host->frames++;
    host->published_width = width;
    return RP_OK;
}

rp_mailbox *rp_frontend_mailbox(rp_host *host) {
    return host->mailbox;
}

static rp_host start(test *t, bool (*script)(rp_host *host)) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", true);
    return (rp_host){.t = t,
                     .mailbox = rp_mailbox_create(&t->services),
                     .notes = {.allocator = &t->services.allocator},
                     .window = {.width = 64, .height = 48},
                     .script = script};
}

static void finish(rp_host *host) {
    rp_mailbox_destroy(host->mailbox);
    rp_buffer_free(&host->notes);
}

static void push(SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static void push_key(SDL_Scancode key, bool down, bool repeat) {
    push((SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                             .state = down,
                             .repeat = repeat,
                             .keysym.scancode = key}});
}

static void check_screenshot(rp_host *host) {
    const char *path = test_path(host->t, "a picture.png");
    assert_ok(rp_desktop_screenshot(host, path));
    int width, height, channels;
    uint8_t *pixels = stbi_load(path, &width, &height, &channels, 4);
    require(pixels && width == 64 && height == 48);
    assert_memory_equal(&pixels[(size_t)4 * 64 * 23], "\xff\0\0\xff", 4);
    assert_memory_equal(&pixels[(size_t)4 * 64 * 24], "\0\0\0\xff", 4);
    stbi_image_free(pixels);
}

static bool stop_after_five(rp_host *host) {
    return host->rounds < 5;
}

TEST(play_ends_when_the_run_is_over_and_a_screenshot_can_follow) {
    rp_host host = start(t, stop_after_five);
    assert_ok(rp_desktop_play(&host));
    assert_int_equal(host.rounds, 5);
    assert_int_equal(host.frames, 4);
    check_screenshot(&host);
    finish(&host);
}

TEST(a_screenshot_ignores_the_display_and_reports_a_path_that_cannot_be_written) {
    rp_host host = start(t, NULL);
    setenv("SDL_VIDEODRIVER", "x11", true);
    setenv("DISPLAY", "not a display", true);
    check_screenshot(&host);
    assert_int_equal(rp_desktop_screenshot(&host, test_path(t, "none/a.png")), RP_IO_FAILED);
    assert_contains(take_diagnostic(t, RP_CODE_CANNOT_WRITE).file, "none/a.png");
    finish(&host);
}

TEST(with_no_display_play_suggests_headless) {
    rp_host host = start(t, NULL);
    unsetenv("SDL_VIDEODRIVER");
    for (int i = 0; i < 2; i++) {
        assert_int_equal(rp_desktop_play(&host), RP_REFUSED);
        assert_contains(take_diagnostic(t, RP_CODE_NO_DISPLAY).message, "--headless");
        setenv("DISPLAY", "not a display", true);
    }
    finish(&host);
}

TEST(a_video_driver_without_opengl_is_reported) {
    rp_host host = start(t, NULL);
    setenv("SDL_VIDEODRIVER", "dummy", true);
    assert_int_equal(rp_desktop_play(&host), RP_REFUSED);
    assert_contains(take_diagnostic(t, RP_CODE_NO_GRAPHICS).message, "OpenGL 3.3");
    finish(&host);
}

static bool stop_at_a_failed_frame(rp_host *host) {
    return host->failed_frames == 0;
}

TEST(the_host_is_told_of_a_failure_on_the_render_thread) {
    rp_host host = start(t, stop_at_a_failed_frame);
    host.frame_width = 1000000;
    assert_ok(rp_desktop_play(&host));
    assert_true(host.drawn_frames == 0 && !host.is_warm);
    take_diagnostic(t, RP_CODE_NO_GRAPHICS);
    test_forget_diagnostics(t);
    finish(&host);
}

static bool widen_once_warm(rp_host *host) {
    if (host->is_warm) {
        assert_true(host->drawn_frames > 0);
        host->window.width = 80;
    }
    return host->published_width != 80;
}

TEST(loading_ends_with_a_drawn_frame_and_the_window_follows_its_settings) {
    rp_host host = start(t, widen_once_warm);
    assert_ok(rp_desktop_play(&host));
    assert_true(host.is_warm);
    finish(&host);
}

static bool use_keyboard_and_mouse(rp_host *host) {
    if (host->rounds == 1) {
        rp_buffer_clear(&host->notes);
        push_key(SDL_SCANCODE_W, true, false);
        push_key(SDL_SCANCODE_W, true, true);
        push_key(SDL_SCANCODE_W, false, false);
        push(
            (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 7, .y = 8, .xrel = 3, .yrel = 4}});
        push((SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT, .state = 1}});
        push((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = 2}});
        push((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
        push((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_MINIMIZED}});
        push_key(SDL_SCANCODE_F11, true, false);
    } else {
        push((SDL_Event){.type = SDL_QUIT});
    }
    return host->rounds < 10;
}

TEST(keys_mouse_and_focus_reach_the_host_and_closing_the_window_quits) {
    rp_host host = start(t, use_keyboard_and_mouse);
    assert_ok(rp_desktop_play(&host));
    assert_int_equal(host.rounds, 2);
    assert_string_equal(
        rp_buffer_text(&host.notes),
        "key 26 1; key 26 0; at 7 8; move 3 -4; at 0 0; button 1 1; wheel 2; focus 0; "
        "visible 0; fullscreen; ");
    finish(&host);
}

static bool use_gamepad(rp_host *host) {
    int device = SDL_NumJoysticks() - 1;
    if (host->rounds == 1) {
        rp_buffer_clear(&host->notes);
        require(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0) >= 0);
    } else if (host->rounds == 2) {
        host->gamepad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
        require(host->gamepad);
        SDL_JoystickSetVirtualButton(host->gamepad, SDL_CONTROLLER_BUTTON_X, SDL_PRESSED);
        SDL_JoystickSetVirtualAxis(host->gamepad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    } else if (host->rounds == 3) {
        SDL_JoystickDetachVirtual(device);
    } else {
        push((SDL_Event){.type = SDL_QUIT});
    }
    return host->rounds < 10;
}

TEST(a_gamepad_plugged_in_during_play_works_and_lets_go_when_unplugged) {
    rp_host host = start(t, use_gamepad);
    assert_ok(rp_desktop_play(&host));
    assert_int_equal(host.rounds, 4);
    assert_string_equal(rp_buffer_text(&host.notes), "pad 2 100%; west of pad 1 100%; pad 15 100%; "
                                                     "west of pad 1 0%; pad 2 0%; pad 15 0%; ");
    finish(&host);
}

TEST_MAIN(TEST_CASE(play_ends_when_the_run_is_over_and_a_screenshot_can_follow),
          TEST_CASE(a_screenshot_ignores_the_display_and_reports_a_path_that_cannot_be_written),
          TEST_CASE(with_no_display_play_suggests_headless),
          TEST_CASE(a_video_driver_without_opengl_is_reported),
          TEST_CASE(the_host_is_told_of_a_failure_on_the_render_thread),
          TEST_CASE(loading_ends_with_a_drawn_frame_and_the_window_follows_its_settings),
          TEST_CASE(keys_mouse_and_focus_reach_the_host_and_closing_the_window_quits),
          TEST_CASE(a_gamepad_plugged_in_during_play_works_and_lets_go_when_unplugged))
