// All that a platform sees of a running game. Call everything on one thread, except that the
// mailbox's reading side belongs to the render thread.
#pragma once

#include "host/messages.h"
#include "reprise/profiler.h"
#include "reprise/settings.h"

typedef struct rp_host rp_host;
typedef struct rp_mailbox rp_mailbox;

typedef struct rp_window_settings {
    const char *title;
    uint32_t width, height; ///< Also the size of a screenshot.
    bool vsync;
    bool capture_mouse; ///< The game steers with mouse movement, so hide and hold the pointer.
} rp_window_settings;

typedef enum rp_mouse_button {
    RP_MOUSE_LEFT,
    RP_MOUSE_RIGHT,
    RP_MOUSE_MIDDLE,
    RP_MOUSE_BACK,
    RP_MOUSE_FORWARD,
} rp_mouse_button;

/// By position, so the same on every make of gamepad.
typedef enum rp_gamepad_control {
    RP_GAMEPAD_SOUTH,
    RP_GAMEPAD_EAST,
    RP_GAMEPAD_WEST,
    RP_GAMEPAD_NORTH,
    RP_GAMEPAD_BACK,
    RP_GAMEPAD_START,
    RP_GAMEPAD_LEFT_STICK,
    RP_GAMEPAD_RIGHT_STICK,
    RP_GAMEPAD_LEFT_SHOULDER,
    RP_GAMEPAD_RIGHT_SHOULDER,
    RP_GAMEPAD_UP,
    RP_GAMEPAD_DOWN,
    RP_GAMEPAD_LEFT,
    RP_GAMEPAD_RIGHT,
    RP_GAMEPAD_LEFT_X, ///< Sticks go from -1 to 1, positive right and up.
    RP_GAMEPAD_LEFT_Y,
    RP_GAMEPAD_RIGHT_X,
    RP_GAMEPAD_RIGHT_Y,
    RP_GAMEPAD_LEFT_TRIGGER, ///< Triggers go from 0 to 1.
    RP_GAMEPAD_RIGHT_TRIGGER,
} rp_gamepad_control;

enum {
    RP_MAX_GAMEPADS = 8,
    RP_GAMEPAD_CONTROLS = RP_GAMEPAD_RIGHT_TRIGGER + 1,
};

const rp_services *rp_frontend_services(const rp_host *host);

/// As the project has it.
rp_window_settings rp_frontend_window(const rp_host *host);

/// As the player has it. It may change at any frame.
rp_window_options rp_frontend_window_options(const rp_host *host);
void rp_frontend_toggle_fullscreen(rp_host *host);

/// For whoever draws to report finished frames to, until a dispose.
struct rp_frame_meter *rp_frontend_meter(rp_host *host);

/// Commands are obeyed at once, unless the host is in the middle of telling its shell something.
/// Stop drawing from the mailbox before a dispose. After one, every function here does nothing.
void rp_frontend_send(rp_host *host, rp_command command);
rp_run_state rp_frontend_state(const rp_host *host);

/// Whether loading waits only for RP_COMMAND_WARMED, so that frames now show the game.
bool rp_frontend_wants_warming(const rp_host *host);

/// `usage` is the key's USB HID usage number, which names its position and not its letter.
void rp_frontend_key(rp_host *host, uint32_t usage, bool down);
void rp_frontend_mouse_button(rp_host *host, rp_mouse_button button, bool down);
/// In pixels, positive right and up.
void rp_frontend_mouse_move(rp_host *host, float x, float y);
/// In pixels of the picture, from the top left. For menus, while the mouse is not captured.
void rp_frontend_pointer(rp_host *host, float x, float y);
/// In notches, positive away from the player.
void rp_frontend_mouse_wheel(rp_host *host, float notches);
/// For all gamepads as one, and for one of them, counted from 1. Tell both.
void rp_frontend_gamepad(rp_host *host, rp_gamepad_control control, float value);
void rp_frontend_own_gamepad(rp_host *host, uint32_t gamepad, rp_gamepad_control control,
                             float value);
/// Losing focus releases everything that is held, and pauses a game that asks for that.
void rp_frontend_focus(rp_host *host, bool focused);

/// For a window that is minimised or a page that is hidden, which pauses such a game too.
void rp_frontend_visibility(rp_host *host, bool is_visible);

/// Whether the mouse steers the game now, so that the pointer should be hidden and held.
bool rp_frontend_captures_mouse(const rp_host *host);

/// Lets real time pass: loads for a moment, or reloads what was saved and runs the ticks that fall
/// due. It needs no frames. False once the host has ended.
bool rp_frontend_advance(rp_host *host, double seconds);

/// Gives or ends RP_PAUSE_DEBUG. A pause stops ticks. Frames and rewinding go on, and the world,
/// its time scale included, knows nothing of it. The next tick gets the controls as they are held
/// by then: taps and mouse movement during the pause are dropped.
void rp_frontend_set_paused(rp_host *host, bool paused);
bool rp_frontend_is_paused(const rp_host *host);

/// Pause, and go one tick on, or one back if the past is kept. Neither acts once the run is over.
void rp_frontend_step(rp_host *host);
void rp_frontend_step_back(rp_host *host);

/// Plays the ticks that were rewound again, with the input that they had, until they run out or
/// the player acts. It ends a pause, which comes back if they run out. False if there are none.
bool rp_frontend_replay_forward(rp_host *host);
bool rp_frontend_is_replaying_forward(const rp_host *host);

/// Asks for the deepest reload of a watched project: the run ends as soon as its files are in
/// order, for a new process to go on with.
void rp_frontend_restart(rp_host *host);

/// Draws the profiler of the host's services over the picture, timing at this level or at the one
/// that it started with, whichever is higher. RP_PROFILE_OFF hides it.
void rp_frontend_show_profiler(rp_host *host, rp_profile_level level);

/// Publishes a frame, for a picture of this size in pixels, to the mailbox.
rp_status rp_frontend_publish(rp_host *host, uint32_t width, uint32_t height);

/// Says how publishing and drawing a frame went. The third failure in a row is fatal.
void rp_frontend_frame_ended(rp_host *host, rp_status status);

/// Says that the renderer has uploaded all that the frame with this number had coming. Once a
/// platform does this, layers wait for it.
void rp_frontend_uploaded(rp_host *host, uint64_t frame);

/// What to play now. Call it after each advance and publish, also when there is no picture.
const struct rp_sound_frame *rp_frontend_hear(rp_host *host);

/// For a host with no player, there is one only once a frame has been published.
rp_mailbox *rp_frontend_mailbox(rp_host *host);
