// Play as the window drives it: real time, pausing, and moving through the timeline.
#pragma once

#include "editor/commands.h"

/// Lets a frame's time pass, and goes on with a seek or a search.
void ed_advance_play(ed_app *app);
void ed_run_play_command(ed_app *app, ed_command command);

/// Pauses, and goes to a tick over as many frames as that takes.
void ed_seek(ed_app *app, uint64_t tick);

/// Plots a field, and with a `direction` of -1 or 1 also seeks its last or its next change.
void ed_watch(ed_app *app, uint64_t uid, const char *path, int direction);
void ed_seek_change(ed_app *app, size_t watch, int direction);

/// False if the field is not plotted.
bool ed_find_watch(const ed_app *app, uint64_t uid, const char *path, size_t *index);

/// Whether the timeline has ticks after the present.
bool ed_is_in_the_past(const ed_app *app);
