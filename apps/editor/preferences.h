// How the user has arranged the editor for a project, and where its camera was in the last scene.
// It is kept in .reprise/editor/window.json.
#pragma once

#include "editor/commands.h"

#define ED_LEAST_PANEL 7.0f

typedef struct ed_preferences {
    float left, right, bottom; ///< The sizes of panels, in heights of the text.
    float move_step, turn_step, scale_step, fly_speed;
    bool snaps, is_local, shows_grid, shows_icons, shows_colliders, shows_cells;
} ed_preferences;

/// What cannot be read has its default, and what cannot be written is forgotten.
void ed_preferences_load(ed_app *app);
void ed_preferences_save(ed_app *app);
