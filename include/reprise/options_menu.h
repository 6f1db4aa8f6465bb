// A ready-made menu of the player's settings, for frame hooks.
//
//     if (rp_ui_button(cx, "Options")) {   // In a menu of the game's.
//         rp_ui_open(cx, RP_UI_OPTIONS);
//     }
//     ...
//     rp_ui_options(cx, NULL);             // Each frame, after the game's other menus.
#pragma once

#include "reprise/ui.h"

#define RP_UI_OPTIONS "options"

/// Shows the menu while RP_UI_OPTIONS is open, and says whether it did. Back closes it. `theme` may
/// be null.
RP_API bool rp_ui_options(rp_frame_context *cx, const rp_theme *theme);

/// Only its headings and controls, for a menu that has the game's own options too.
RP_API void rp_ui_settings(rp_frame_context *cx);
