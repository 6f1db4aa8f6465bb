// The menu kit as its host sees it: devices in, and requests for the journal out.
//
// Each frame goes: events, rp_ui_begin_frame, the game's frame hooks, rp_ui_begin_overlay, the
// engine's own menus, rp_ui_end_frame, and then rp_ui_take_request until it is false.
#pragma once

#include "reprise/ui.h"

/// `services` must outlive it. Null on failure.
rp_ui *rp_ui_create(const rp_services *services);

/// Null is ignored.
void rp_ui_destroy(rp_ui *ui);

/// Forgets open menus, the focus and requests, as for a restart.
void rp_ui_reset(rp_ui *ui);

void rp_ui_set_reduced_motion(rp_ui *ui, bool is_reduced);

typedef enum rp_ui_key {
    RP_UI_UP,
    RP_UI_DOWN,
    RP_UI_LEFT,
    RP_UI_RIGHT,
    RP_UI_NEXT,
    RP_UI_PREVIOUS,
    RP_UI_ACCEPT,
    RP_UI_BACK,
    RP_UI_KEY_COUNT,
} rp_ui_key;

// Events may come at any rate, and a tap shorter than a frame counts. Give them all, menu or not.

/// Says whether a key is held. Saying the same again does nothing: the kit does its own repeating.
void rp_ui_set_key(rp_ui *ui, rp_ui_key key, bool is_held);

/// In pixels of the picture, from the top left. Not while the mouse is captured.
void rp_ui_move_pointer(rp_ui *ui, float x, float y);

/// The primary button.
void rp_ui_set_button(rp_ui *ui, bool is_held);

/// Positive is away from the player, which scrolls up.
void rp_ui_turn_wheel(rp_ui *ui, float notches);

/// Lets go of everything and forgets where the pointer is, as when the window loses the focus or
/// the mouse is captured.
void rp_ui_release_input(rp_ui *ui);

/// Whether the last frame had a menu. Then the game must get no presses of the kit's keys, or of
/// the mouse, and the mouse must not be captured.
bool rp_ui_has_focus(const rp_ui *ui);

/// Whether a press or a turn of the wheel now is the kit's: a menu has the focus, or the pointer is
/// on a control of the HUD.
bool rp_ui_wants_pointer(const rp_ui *ui);

/// `seconds` is real time since the last frame, pause or not. With 0, as for a screenshot, menus
/// appear without their transitions. `sim` is where tools are looked up, until the frame ends.
void rp_ui_begin_frame(rp_ui *ui, rp_sim *sim, float seconds);

/// Ends what the game's hooks left open, and resets the opacity. Whatever is drawn from here on is
/// over the game's menus, in the order of drawing, and a menu takes the focus from them.
void rp_ui_begin_overlay(rp_frame_context *cx);

/// Fails if memory ran out during the frame.
rp_status rp_ui_end_frame(rp_ui *ui);

typedef struct rp_ui_request {
    const char *name;      ///< Of a tool or of an action.
    const char *arguments; ///< A tool's, as a JSON object. Null for an action.
    float value;           ///< An action's. It is finite.
} rp_ui_request;

/// Takes the oldest request. Its texts last until the next frame begins, which drops any left.
bool rp_ui_take_request(rp_ui *ui, rp_ui_request *request);
