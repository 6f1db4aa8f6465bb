// Everything that a menu, a button or a key can ask for.
#pragma once

#include "reprise/base.h"

typedef struct ed_app ed_app;

typedef enum ed_command {
    ED_NO_COMMAND,
    ED_NEW_SCENE,
    ED_OPEN_SCENE,
    ED_SAVE,
    ED_SAVE_AS,
    ED_REVERT,
    ED_OPEN_RECORDING,
    ED_SAVE_RECORDING,
    ED_QUIT,
    ED_UNDO,
    ED_REDO,
    ED_CUT,
    ED_COPY,
    ED_PASTE,
    ED_DUPLICATE,
    ED_DELETE,
    ED_RENAME,
    ED_SELECT_ALL,
    ED_DESELECT,
    ED_SELECT_ABOVE,
    ED_SELECT_BELOW,
    ED_SEARCH,
    ED_MAKE_PREFAB,
    ED_UNPARENT,
    ED_ALIGN_WITH_VIEW,
    ED_MOVE_TOOL,
    ED_ROTATE_TOOL,
    ED_SCALE_TOOL,
    ED_LOCAL_AXES,
    ED_SNAP,
    ED_FRAME,
    ED_LOOK_FROM_FRONT,
    ED_LOOK_FROM_SIDE,
    ED_LOOK_FROM_TOP,
    ED_ORTHOGRAPHIC,
    ED_SHOW_GRID,
    ED_SHOW_ICONS,
    ED_SHOW_COLLIDERS,
    ED_SHOW_CELLS,
    ED_PLAY,
    ED_PAUSE,
    ED_STEP_BACK,
    ED_STEP,
    ED_FOLLOW,
    ED_TAKE_OVER,
    ED_FREE_CAMERA,
    ED_SHORTCUTS,
    ED_COMMAND_COUNT,
} ed_command;

const char *ed_command_label(ed_app *app, ed_command command);

/// Null if it has none.
const char *ed_command_keys(ed_command command);
bool ed_command_is_enabled(const ed_app *app, ed_command command);
bool ed_command_is_on(const ed_app *app, ed_command command);

/// For ed_serve_requests. Panels use ed_request.
void ed_command_run(ed_app *app, ed_command command);

/// Requests what a key stands for, as things are. `key` is an SDL_Keycode. False if it is nothing.
bool ed_press_key(ed_app *app, int32_t key, bool control, bool shift, bool is_repeat);
