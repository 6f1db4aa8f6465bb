// The editor in a window of the desktop.
#pragma once

#include "edit/editor.h"

typedef struct ed_window_desc {
    const rp_services *services;
    const char *project;
    const char *scene, *recording, *trace; ///< Each may be null.
    float zoom;                            ///< Of the text and the widgets. 0 means 1.
    /// Returning false closes it at once, and leaves unsaved work for recovery.
    bool (*goes_on)(void *unused, uint64_t tick);
} ed_window_desc;

/// Runs until the user quits. Call it on the main thread, before the process has others.
rp_status ed_window_run(const ed_window_desc *desc);
